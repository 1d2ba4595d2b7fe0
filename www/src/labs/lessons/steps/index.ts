import type { Lab } from '../../../lab-kit/lab.js';
import { addStepper } from '../../../lab-kit/stepper/index.js';

/** With a scene inside its tag, this is how an author embeds the steps slider. */
export default {
  scene: `camera at (-1.2, 4.5, 11.4) target (-0.1, 1.2, 0)
sphere ball at (-1.6, 1.1, 0) radius 0.9
box crate at (1, 0.7, 0) halfExtents 0.7 rotate (0, 25, 0)
triangle sail a (3, 0, 1.4) b (3, 2.8, 0) c (3.4, 0, -1.4)
ray look from (-4.5, 2.9, 0.3) to (5, 0.4, 0)
`,
  prose: [
    'A {query@look:ray} does not glide along until it bumps into something. It asks each body a few short questions, and drops that body at the first *no*.',
    'The slider goes through the questions that this ray really asked. The code under it is the Rust that asked them.',
  ],
  tryThis: 'Stop at a step that rules a body out, then drag the ray until the answer changes.',
  start: (frame) => addStepper(frame, { keep: (step) => step.label !== 'body.filter' || step.outcome === 'reject' }),
} satisfies Lab;
