import type { Annotations } from '../../../element/api.js';
import { drawMoveStep } from '../../../lab-kit/moves/move-marks.js';
import { drawStep, type Trace } from '../../../lab-kit/stepper/index.js';
import type { Sketch } from '../../../render/sketch.js';
import type { Viewport } from '../../../render/viewport.js';
import { moverOf } from '../../../scene/queries/move.js';
import { causeWord } from '../../inspector/cause-words.js';
import { HeatMap } from './heat-map.js';
import { moveStepsOf } from './move-steps.js';
import { drawTree, type TreeVisit, treeVisit } from './tree-visit.js';
import { drawAnswer } from './verdict-marks.js';
import type { MeshBody, Why, WhyTab } from './why.js';

/** What the open tool adds to the figure's picture. */
export class WhyPicture implements Annotations {
  readonly heatMap = new HeatMap(() => this.redraw());
  /** What the page draws as well, while no tool has the picture to itself. */
  drawMore: ((sketch: Sketch) => void) | undefined;
  private visited: { trace: Trace | null; body: MeshBody; visit: TreeVisit } | null = null;

  constructor(private readonly why: Why) {
    why.subscribe(() => this.redraw());
  }

  get queries(): boolean {
    return !(this.tab === 'steps' && this.why.trace);
  }

  /** What the query did in the chosen mesh. */
  get visit(): TreeVisit | null {
    const { trace, mesh: body } = this.why;
    if (!body) return null;
    if (this.visited?.trace !== trace || this.visited.body !== body) {
      this.visited = { trace, body, visit: treeVisit(trace?.steps ?? [], body) };
    }
    return this.visited.visit;
  }

  draw(sketch: Sketch): void {
    const { why, tab } = this;
    if (tab === 'tree') {
      const { visit } = this;
      const { mesh } = why;
      // The colour and the labels of the hit would hide the boxes round it.
      if (mesh) Object.assign(sketch.list, { labels: [], tints: new Map() });
      if (mesh && visit && !this.showsHeat) {
        drawTree(sketch, mesh, visit, Math.min(why.value.depth, mesh.shape.mesh.treeDepth));
      }
    } else if (tab === 'steps') {
      const { trace, step } = why;
      const mover = trace?.query.kind === 'move' && moverOf(trace.query);
      if (mover) drawMoveStep(sketch, mover, moveStepsOf(trace), step);
      else if (trace) drawStep(sketch, trace, step);
    } else {
      this.drawMore?.(sketch);
      if (!why.answer || !why.trace) return;
      const cause = why.causeOf(why.answer.body.name);
      drawAnswer(sketch, why.trace.query, why.answer, cause && causeWord(cause.kind).toLowerCase());
    }
  }

  paint(context: CanvasRenderingContext2D, viewport: Viewport): void {
    const { live } = this.why.playground.figure;
    if (live && this.showsHeat) this.heatMap.paint(context, viewport, live.world, live.bodies);
    else this.heatMap.stop();
  }

  /** A lab has the picture to itself. */
  private get tab(): WhyTab | null {
    return this.why.playground.lab.value ? null : this.why.value.tab;
  }

  private get showsHeat(): boolean {
    return this.tab === 'tree' && this.why.value.heat && this.why.mesh !== undefined;
  }

  private redraw(): void {
    this.why.playground.figure.annotations = this;
  }
}
