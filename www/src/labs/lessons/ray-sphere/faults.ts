import { textbook } from '../../../core/index.js';
import type { Fault } from '../../../lab-kit/lesson/fault.js';
import { rayTrial, unitRay } from '../../../lab-kit/lesson/ray-trial.js';
import { SPECKLED } from '../../../lab-kit/lesson/shading.js';
import { Subject } from '../../../lab-kit/lesson/subject.js';
import { toDigits } from '../../../math/numbers.js';
import { addScaled, distance, length, normalize } from '../../../math/vector.js';
import { formatNumber } from '../../../render/numbers.js';
import { THROUGH } from '../../../render/sketch.js';

/** Level with the ball, so that a drag keeps to the plane of its centre. */
const SIDE_VIEW = `camera at (0, 1.6, 19) target (0, 1.6, 0) fov 16
sphere ball at (1.2, 1.6, 0) radius 1.3`;

export const radiusOf = ({ body }: Subject<'sphere'>) => body.shape.radius * Math.abs(body.scale[0]);
const sphereOf = (subject: Subject<'sphere'>) => [subject.body.position, radiusOf(subject)] as const;

/** How a caller reads an answer in which 0 stands for a miss. */
const ifAboveZero = (answer: number) => (answer > 0 ? answer : null);

const zero: Fault = {
  id: 'zero',
  button: '0 for a miss',
  scene: () => `${SIDE_VIEW}\nray look from (0.6, 1.9, 0) direction (2.6, 0.3, 0)\n`,
  story:
    'This version returns the distance, or 0 for a miss. But a ray that starts inside the ball has hit it at distance 0, and the caller cannot tell the two apart. A shot at point-blank range goes straight through. Drag the start out of the ball and back in.',
  cure: 'Give “nothing” an answer of its own, such as null. hitlab also marks the hit as inside.',
  legend: { lost: 'Start here, and the hit is lost' },
  source: ['ray_sphere.rs', 'ray_sphere_or_zero'],
  start: (frame) =>
    rayTrial(frame, {
      shape: 'sphere',
      varies: 'start',
      glassy: ['ball'],
      textbook: (ray, subject) => ifAboveZero(textbook.raySphereOrZero(unitRay(ray), ...sphereOf(subject))),
      words: (_, answers) => ({
        textbook: answers.textbook === null ? '0, read as a miss' : undefined,
        robust: answers.robust === 0 ? 'starts inside' : undefined,
      }),
    }),
};

const integer: Fault = {
  id: 'integer',
  button: 'A whole-number distance',
  scene: () => `${SIDE_VIEW}\nray look from (-0.75, 1.9, 0) direction (3.8, 0.2, 0)\n`,
  story:
    'This version keeps the distance in an integer, which drops whatever follows the point: 2.7 becomes 2. And 0.7 becomes 0, which means a miss. So the ball vanishes just as you walk up to it. Drag the start to the left, and it comes back.',
  cure: 'Keep distances as floating-point numbers all the way, and never let a distance double as a yes or a no.',
  legend: { lost: 'Start here, and the hit is lost', misplaced: 'Start here, and it is too near' },
  source: ['ray_sphere.rs', 'ray_sphere_integer'],
  start: (frame) =>
    rayTrial(frame, {
      shape: 'sphere',
      varies: 'start',
      glassy: ['ball'],
      tolerance: 0,
      textbook: (ray, subject) => ifAboveZero(textbook.raySphereInteger(unitRay(ray), ...sphereOf(subject))),
      words: (_, answers) => ({ textbook: answers.textbook === null ? '0, read as a miss' : undefined }),
    }),
};

const unit: Fault = {
  id: 'unit',
  button: 'A direction not 1 long',
  scene: () => `${SIDE_VIEW}\nray look from (-2.7, 1.6, 0) direction (1.9, 1.05, 0)\n`,
  story:
    'The formula takes it for granted that the direction is exactly 1 long. Hand it end − start, and it gives no error, only nonsense: a long direction makes the ball seem huge, and a short one makes it vanish. Drag the tip of the direction. The two always agree only on the dashed circle.',
  cure: 'Divide the direction by its length first, which is called normalising it. hitlab does that for you.',
  legend: {
    lost: 'Put the tip here, and the hit is lost',
    invented: 'A hit on thin air',
    misplaced: 'A hit at the wrong distance',
  },
  source: ['ray_sphere.rs', 'ray_sphere'],
  start(frame) {
    const cured = frame.controls.toggle({ id: 'normalise', label: 'Normalise the direction first', value: false });
    return rayTrial(frame, {
      shape: 'sphere',
      varies: 'aim',
      controls: [cured],
      setting: () => cured.value,
      textbook: (ray, subject) => textbook.raySphere(cured.value ? unitRay(ray) : ray, ...sphereOf(subject)),
      draw(sketch, { query: { origin } }) {
        sketch.circle(origin, 1, { color: 'ink', width: 1, dashed: true, ...THROUGH }, sketch.viewport.forward);
        sketch.label('unit', addScaled(origin, sketch.viewport.right, -1), 'length 1', 'muted');
      },
      words({ direction }, { textbook: found }) {
        const says = found === null ? 'miss' : `hit at ${formatNumber(found)}`;
        return { textbook: `${says}, from a direction ${formatNumber(cured.value ? 1 : length(direction))} long` };
      },
    });
  },
};

const DISTANCES = { 100: '100', 1000: '1,000', 4000: '4,000', 10000: '10,000' };
/** From the ball toward the ray's start, and toward the camera. */
const BACKWARD = normalize([0.36, 0.2, 0.91]);
const startAt = (center: readonly number[], away: number) => addScaled(center, BACKWARD, away).map(Math.round);

const far: Fault = {
  id: 'far',
  button: 'b² − c, far away',
  scene: () => `camera at (3.6, 3.6, 9.1) target (0, 1.6, 0) orthographic height 3.4
sphere ball at (0, 1.6, 0) radius 1
ray look from (${startAt([0, 1.6, 0], 4000).join(', ')}) to (-0.35, 1.6, -1.8)
`,
  story:
    'You are looking down the ray, as through a telescope. Most tutorials decide a hit by the sign of b² − c. From 4,000 away, both are about 16,000,000, and a 32-bit float keeps only about seven digits. The answer was in the eighth, so rounding decides, and the ball’s edge turns to noise. Drag the aim about, and change the distance.',
  cure: 'Measure the gap at the closest point, as this lesson does. That never subtracts one huge square from another.',
  legend: { lost: 'Aim here, and the hit is lost', invented: 'A hit on thin air' },
  source: ['ray_sphere.rs', 'ray_sphere'],
  start(frame) {
    const away = frame.controls.choice<string>({
      id: 'away',
      label: 'Start this far away',
      options: DISTANCES,
      value: '4000',
      shared: false,
      onChange(chosen) {
        const subject = Subject.find(frame.live, 'sphere');
        if (!subject) return;
        frame.edit(frame.live.scene.set(subject.query.name, { from: startAt(subject.body.position, Number(chosen)) }));
      },
    });
    return rayTrial(frame, {
      shape: 'sphere',
      varies: 'aim',
      resolution: SPECKLED,
      controls: [away],
      textbook: (ray, subject) => textbook.raySphere(unitRay(ray), ...sphereOf(subject)),
      sceneChanged() {
        const subject = Subject.find(frame.live, 'sphere');
        if (subject) away.value = String(toDigits(distance(subject.query.origin, subject.body.position), 1));
      },
    });
  },
};

export const FAULTS = [zero, integer, unit, far];
