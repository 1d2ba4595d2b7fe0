import { textbook } from '../../../core/index.js';
import type { Fault } from '../../../lab-kit/lesson/fault.js';
import { rayTrial, unitRay } from '../../../lab-kit/lesson/ray-trial.js';
import { type Subject, stretched } from '../../../lab-kit/lesson/subject.js';
import { THROUGH } from '../../../render/sketch.js';

const halfSizeOf = ({ body }: Subject<'box'>) => Math.max(...stretched(body.shape.halfExtents, body));

function describeFit(fit: number): string {
  if (fit === 0) return 'to the faces';
  return fit === 1 ? 'to the corners' : 'in between';
}

export const cube: Fault = {
  id: 'cube',
  button: 'A cube tested as a sphere',
  // The ray starts just behind the camera, so that its end is like a pointer over the picture.
  scene: () => `camera at (0, 1.6, 8) target (0, 1.6, 0) fov 30
box crate at (0, 1.6, 0) halfExtents 1.1 rotate (12, 20, 0)
ray look from (0, 1.6, 8.01) to (1.75, 0.3, -3)
`,
  story:
    'The sphere test is the shortest, so many picking tutorials draw a cube but test a sphere. The blue point is your click: drag it about. With a small sphere, clicks on the corners do nothing. With a large one, clicks on thin air pick the cube. No size gets both right.',
  cure: 'Let a bounding volume say only “no” or “maybe”. Make it hold the whole shape, and after a maybe, test the real thing.',
  legend: { lost: 'Click here, and the cube is missed', invented: 'Click here, and thin air is picked' },
  source: ['ray_cube.rs', 'ray_cube', 'sphere_for_cube'],
  start(frame) {
    const range = { value: 0.5, min: 0, max: 1, step: 0.05, format: describeFit };
    const fit = frame.controls.slider({ id: 'fit', label: 'Sphere', color: 'bounds', ...range });
    return rayTrial(frame, {
      shape: 'box',
      varies: 'aim',
      // What matters to a click is whether it picks, and not how far away.
      tolerance: Infinity,
      controls: [fit],
      setting: () => fit.value,
      textbook: (ray, subject) => textbook.rayCube(unitRay(ray), subject.body.position, halfSizeOf(subject), fit.value),
      draw(sketch, subject) {
        const { position } = subject.body;
        const radius = textbook.sphereForCube(halfSizeOf(subject), fit.value);
        sketch.sweptSphere(position, position, radius, { color: 'bounds', width: 1.5, ...THROUGH });
      },
    });
  },
};
