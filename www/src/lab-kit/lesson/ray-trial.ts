/** The trial of a textbook ray test: both versions cast the scene's ray, and every ray that one drag could make of it. */

import type { Ray, Vec3 } from '../../core/index.js';
import { add, length, normalize, subtract } from '../../math/vector.js';
import { formatNumber } from '../../render/numbers.js';
import type { Sketch } from '../../render/sketch.js';
import { THROUGH } from '../../render/sketch.js';
import type { LabFrame } from '../lab.js';
import { type Answers, compared, differenceOf, type Part } from './fault.js';
import { type Resolution, Shading } from './shading.js';
import { Subject, strideOf } from './subject.js';

export interface RayTrial<Type extends 'sphere' | 'box'> extends Pick<Part, 'controls' | 'glassy' | 'sceneChanged'> {
  shape: Type;
  /** The point of the ray whose every place is tried: where it starts, or the tip of its direction. */
  varies: 'start' | 'aim';
  /** The textbook's distance. The ray's direction is as it was written, and may have any length. */
  textbook(ray: Ray, subject: Subject<Type>): number | null;
  /** What else `textbook` depends on. */
  setting?(): unknown;
  words?(ray: Ray, answers: Answers, subject: Subject<Type>): Partial<Record<keyof Answers, string>>;
  draw?(sketch: Sketch, subject: Subject<Type>): void;
  /** How far apart, as a share, two distances may be and still agree. */
  tolerance?: number;
  resolution?: Resolution;
}

export const unitRay = ({ origin, direction }: Ray): Ray => ({ origin, direction: normalize(direction) });

export function rayTrial<Type extends 'sphere' | 'box'>(frame: LabFrame, trial: RayTrial<Type>): Part {
  const shading = new Shading(frame, trial.resolution);
  const find = () => Subject.find(frame.live, trial.shape);
  const writtenRay = ({ query }: Subject<Type>): Ray => ({ origin: query.origin, direction: strideOf(query) });

  function answer(ray: Ray, subject: Subject<Type>): Answers {
    const range = subject.query.to ? length(ray.direction) : subject.query.range;
    const textbook = trial.textbook(ray, subject);
    return { textbook: textbook !== null && textbook <= range ? textbook : null, robust: subject.cast(ray, range) };
  }

  function draw(sketch: Sketch): void {
    const subject = find();
    if (!subject) return;
    const { origin, direction } = writtenRay(subject);
    const variesStart = trial.varies === 'start';
    const causes = [subject.body, String(variesStart ? direction : origin), subject.query.to ? 0 : subject.query.range];
    shading.draw(sketch, variesStart ? origin : add(origin, direction), [...causes, trial.setting?.()], (at: Vec3) => {
      const ray = variesStart ? { origin: at, direction } : { origin, direction: subtract(at, origin) };
      return length(ray.direction) > 0 ? differenceOf(answer(ray, subject), trial.tolerance) : null;
    });
    trial.draw?.(sketch, subject);

    const answers = answer({ origin, direction }, subject);
    if (!differenceOf(answers, trial.tolerance)) return;
    const { textbook, robust } = answers;
    const at = subject.at(textbook ?? robust ?? 0);
    sketch.dot(at, { color: 'ink', marker: textbook === null ? 'cross' : 'diamond', radius: 5, ...THROUGH });
    const says = textbook === null ? 'miss' : `hit at ${formatNumber(textbook)}`;
    sketch.label('textbook', at, `textbook: ${says}`, 'ink', { toward: [0, -1, 0] });
  }

  return {
    controls: trial.controls,
    glassy: trial.glassy,
    sceneChanged: trial.sceneChanged,
    draw,
    readouts() {
      const subject = find();
      if (!subject) return [];
      const ray = writtenRay(subject);
      const answers = answer(ray, subject);
      return compared(answers, trial.words?.(ray, answers, subject), differenceOf(answers, trial.tolerance));
    },
  };
}
