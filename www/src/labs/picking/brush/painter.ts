/** Turns the pointer and the keys into strokes. */

import type { LabController, LabFrame, LabPointer, Readout } from '../../../lab-kit/lab.js';
import { counted } from '../../../lab-kit/words.js';
import { clamp } from '../../../math/numbers.js';
import { distance } from '../../../math/vector.js';
import type { Sketch } from '../../../render/sketch.js';
import type { Pixel } from '../../../render/viewport.js';
import type { Scene } from '../../../scene/index.js';
import { drawBrush, drawCursor, drawLasso } from './marks.js';
import { Paint } from './paint.js';
import { PickHistory } from './pick-history.js';
import { brushAt, brushesAlong, lassoOf } from './regions.js';
import { hitsIn, isMeshBody, type RegionHit, Selection } from './selection.js';

const TOOLS = { brush: 'Brush', lasso: 'Lasso', move: 'Move' };
const ARROWS: Readonly<Record<string, Pixel>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const KEY_PIXELS = { usual: 10, withShift: 40 };
/** A lasso gains a corner each time the pointer has gone this far. */
const LASSO_PIXELS = 4;
/** On more triangles than this, a lasso picks only when it is let go, so that drawing it stays smooth. */
const MAX_PREVIEWED = 100_000;

interface Stroke {
  before: Selection;
  path: Pixel[];
}

export class Painter implements LabController {
  private readonly tool;
  private readonly size;
  private readonly erase;
  private readonly contained;
  private readonly paint = new Paint();
  private readonly history;
  private selection = new Selection();
  private stroke: Stroke | undefined;
  private cursor: { pixel: Pixel; byKeys: boolean } | undefined;
  private underBrush: RegionHit[] = [];

  constructor(private readonly frame: LabFrame) {
    const { controls } = frame;
    const onChange = () => this.followTool();
    this.tool = controls.choice({ id: 'tool', label: 'Tool', options: TOOLS, value: 'brush', onChange });
    const format = (pixels: number) => `${pixels} px`;
    this.size = controls.slider({ id: 'radius', label: 'Radius', value: 30, min: 4, max: 120, step: 1, format });
    this.erase = controls.toggle({ id: 'erase', label: 'Erase', value: false, shared: false });
    this.contained = controls.toggle({ id: 'contained', label: 'Only what is wholly inside', value: false });
    controls.button({ id: 'back', label: 'Undo stroke', onPress: () => this.undo() });
    controls.button({ id: 'clear', label: 'Clear', onPress: () => this.clear() });
    this.history = new PickHistory(frame.live.scene);
    this.followTool();
    this.sceneChanged();
  }

  pointer({ type, pixel, event }: LabPointer): boolean {
    if (this.tool.value === 'move') return false;
    // The pointer leaves alone a stroke that the keys began.
    if (this.stroke && this.cursor?.byKeys) {
      if (type !== 'down') return false;
      this.finish();
    }
    const isGone = type === 'leave' || (event.pointerType === 'touch' && type !== 'down' && type !== 'move');
    this.cursor = isGone ? undefined : { pixel, byKeys: false };
    if (type === 'move') this.extend(pixel);
    if (type === 'up') this.finish();
    if (type === 'cancel') this.cancel();
    if (type !== 'down' || event.button !== 0) return false;

    // A brush that starts on nothing leaves the drag to the camera.
    if (this.tool.value === 'brush' && !brushAt(this.frame, pixel, this.size.value)) return false;
    this.begin(pixel);
    return true;
  }

  key(event: KeyboardEvent): boolean {
    if (this.tool.value === 'move' || event.ctrlKey || event.metaKey || event.altKey) return false;
    if (event.key === 'Escape') return this.cancel();
    const { width, height } = this.frame.size;
    const [x, y] = this.cursor?.pixel ?? [width / 2, height / 2];
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== ' ' && event.key !== 'Enter') return false;
    // The pointer is in the middle of a stroke.
    if (this.stroke && !this.cursor?.byKeys) return true;

    const stride = event.shiftKey ? KEY_PIXELS.withShift : KEY_PIXELS.usual;
    const [right, down] = arrow ?? [0, 0];
    const pixel: Pixel = [clamp(x + right * stride, 0, width), clamp(y + down * stride, 0, height)];
    this.cursor = { pixel, byKeys: true };
    if (arrow) this.extend(pixel);
    else if (!event.repeat) this.toggleStroke(pixel);
    return true;
  }

  draw(sketch: Sketch): void {
    const { frame, cursor, stroke } = this;
    this.paint.draw(sketch, frame.live.bodies, this.selection);
    const brush = this.tool.value === 'brush' && cursor ? brushAt(frame, cursor.pixel, this.size.value) : undefined;
    this.underBrush = brush ? hitsIn(frame.live, brush, this.contained.value) : [];
    if (brush) drawBrush(sketch, brush, this.underBrush);
    if (stroke && this.tool.value === 'lasso') drawLasso(sketch, stroke.path);
    if (cursor?.byKeys) drawCursor(sketch, cursor.pixel, Boolean(stroke));
  }

  readouts(): Readout[] {
    const picked: Readout = { id: 'picked', label: 'Picked', value: this.describe(), color: 'hit' };
    if (this.tool.value !== 'brush') return [picked];
    const triangles = this.underBrush.reduce((total, each) => total + (each.triangles?.length ?? 0), 0);
    return [picked, { id: 'under', label: 'Under the brush', value: counted(triangles, 'triangle'), color: 'query' }];
  }

  sceneChanged(): void {
    const { live } = this.frame;
    this.cancel();
    this.selection = this.selection.following(live);
    this.history.follow(live.scene);
  }

  dispose(): void {
    this.paint.dispose();
  }

  private triangleCount(): number {
    return this.frame.live.bodies.filter(isMeshBody).reduce((sum, { shape }) => sum + shape.indices.length / 3, 0);
  }

  private describe(): string {
    const picked = this.selection.count(this.frame.live.bodies);
    const triangles = `${picked.triangles.toLocaleString('en')} of ${counted(this.triangleCount(), 'triangle')}`;
    const whole = picked.bodies > 0 ? `, and ${counted(picked.bodies, 'whole body', 'whole bodies')}` : '';
    const misfits = this.selection.misfits.map((name) => `; the picks of ${name} do not fit its shape`);
    return [triangles, whole, ...misfits].join('');
  }

  private followTool(): void {
    this.cancel();
    this.cursor = undefined;
    const isMoving = this.tool.value === 'move';
    this.frame.defaults.dragging = isMoving;
    // An imported mesh comes with a ray, which would be in the way.
    this.frame.defaults.queries = isMoving;
    this.frame.cursor = isMoving ? null : 'crosshair';
    this.size.disabled = this.tool.value !== 'brush';
  }

  private toggleStroke(pixel: Pixel): void {
    if (this.stroke) {
      this.finish();
      return;
    }
    this.begin(pixel);
    this.frame.announce('Started. The arrows draw, and Space ends it.');
  }

  private begin(pixel: Pixel): void {
    this.stroke = { before: this.selection, path: [pixel] };
    this.extend(pixel);
  }

  private extend(pixel: Pixel): void {
    const { frame, stroke } = this;
    if (!stroke) return;
    const last = stroke.path[stroke.path.length - 1];
    if (this.tool.value === 'brush') {
      stroke.path = [pixel];
      const brushes = brushesAlong(frame, last, pixel, this.size.value);
      const hits = brushes.flatMap((brush) => hitsIn(frame.live, brush, this.contained.value));
      this.selection = this.selection.with(hits, !this.erase.value);
    } else if (distance(last, pixel) >= LASSO_PIXELS) {
      stroke.path.push(pixel);
      if (this.triangleCount() <= MAX_PREVIEWED) this.pullLasso(stroke);
    }
  }

  /** A longer outline can hold less, so each starts again from how things were. */
  private pullLasso({ before, path }: Stroke): void {
    const lasso = lassoOf(this.frame, path);
    if (lasso) this.selection = before.with(hitsIn(this.frame.live, lasso, this.contained.value), !this.erase.value);
  }

  private finish(): void {
    if (!this.stroke) return;
    if (this.tool.value === 'lasso') this.pullLasso(this.stroke);
    this.stroke = undefined;
    this.keep(this.selection.writtenIn(this.frame.live));
  }

  /** False if there was no stroke to take back. */
  private cancel(): boolean {
    const { stroke } = this;
    this.selection = stroke?.before ?? this.selection;
    this.stroke = undefined;
    return Boolean(stroke);
  }

  private clear(): void {
    this.cancel();
    this.keep(this.history.cleared());
  }

  private undo(): void {
    this.keep(this.cancel() ? this.frame.live.scene : this.history.undo());
  }

  private keep(scene: Scene): void {
    this.frame.edit(scene);
    this.frame.announce(`Picked ${this.describe()}.`);
  }
}
