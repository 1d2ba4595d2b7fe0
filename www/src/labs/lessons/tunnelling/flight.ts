/** A ball's flight toward a wall, tested both frame by frame and by a sweep. */

import { textbook, type Vec3 } from '../../../core/index.js';
import type { Readout } from '../../../lab-kit/lab.js';
import { type Answers, compared, type Difference, differenceOf } from '../../../lab-kit/lesson/fault.js';
import { Subject, stretched, strideOf } from '../../../lab-kit/lesson/subject.js';
import { addScaled, distance, length } from '../../../math/vector.js';
import { formatNumber } from '../../../render/numbers.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import type { LiveScene } from '../../../scene/index.js';

const MAX_FRAMES = 400;
const MAX_GHOSTS = 60;
/** Frames are numbered when they are at least this far apart. */
const NUMBERED_PIXELS = 26;

export class Flight {
  /** How far the ball moves in one frame. */
  readonly stride: Vec3;
  private readonly wall: textbook.Wall & { halfExtents: Vec3 };

  static find(live: LiveScene): Flight | undefined {
    const subject = Subject.find(live, 'box', 'spherecast');
    return subject && new Flight(subject);
  }

  private constructor(readonly subject: Subject<'box'>) {
    const { position, rotation, shape } = subject.body;
    this.stride = strideOf(subject.query);
    this.wall = { position, rotation, halfExtents: stretched(shape.halfExtents, subject.body) };
  }

  get thickness(): number {
    return 2 * Math.min(...this.wall.halfExtents);
  }

  /** Both versions fly for the same number of frames, which is enough to pass the wall. */
  fly(stride = this.stride): Answers & { frame: number | null; isCutShort: boolean } {
    const { query, body } = this.subject;
    const step = length(stride);
    const pastWall = distance(query.origin, body.position) + length(this.wall.halfExtents) + query.radius;
    const frames = Math.min(Math.ceil(pastWall / step), MAX_FRAMES);
    const frame = textbook.stepBall({ start: query.origin, stride, radius: query.radius }, frames, this.wall);
    const robust = this.subject.cast({ origin: query.origin, direction: stride }, frames * step);
    return { frame, textbook: frame === null ? null : frame * step, robust, isCutShort: frames * step < pastWall };
  }

  /** Testing by frames is nearly always late. That is not the fault on show, so only a lost hit counts. */
  differenceAt(stride: Vec3): Difference | null {
    return length(stride) > 0 ? differenceOf(this.fly(stride), Infinity) : null;
  }

  /** The ball in each frame, up to the one in which the textbook notices the wall. */
  draw(sketch: Sketch): void {
    const { origin, radius } = this.subject.query;
    const { frame: caught, robust } = this.fly();
    const isRoomy = length(this.stride) > sketch.pixels(NUMBERED_PIXELS, origin);
    for (let frame = 1; frame <= Math.min(caught ?? Infinity, MAX_GHOSTS); frame++) {
      const center = addScaled(origin, this.stride, frame);
      const hasTunnelled = caught === null && robust !== null && frame * length(this.stride) > robust;
      const color = frame === caught ? 'hit' : hasTunnelled ? 'miss' : 'muted';
      sketch.sweptSphere(center, center, radius, { color, fill: 0.22, width: 1.25, ...THROUGH });
      if (!isRoomy) continue;
      const under = addScaled(center, sketch.viewport.up, -radius - sketch.pixels(13, center));
      sketch.label(`frame${frame}`, under, String(frame), color, { centered: true });
    }
    if (robust === null) return;
    const top = addScaled(this.subject.at(robust), sketch.viewport.up, radius);
    sketch.label('sweep', top, `the sweep stops after ${formatNumber(robust)}`, 'query', { toward: [-1, 1, 0] });
  }

  readouts(): Readout[] {
    const answers = this.fly();
    const limit = answers.isCutShort ? ` in ${MAX_FRAMES} frames` : '';
    const words = {
      textbook: answers.frame === null ? `no frame overlaps${limit}` : `overlap in frame ${answers.frame}`,
      robust:
        answers.robust === null
          ? `miss${limit}`
          : `touch in frame ${formatNumber(answers.robust / length(this.stride))}`,
    };
    const [byFrames, bySweep, verdict] = compared(answers, words, differenceOf(answers, Infinity));
    return [{ ...byFrames, label: 'Frame by frame' }, { ...bySweep, label: 'Sweep' }, verdict];
  }
}
