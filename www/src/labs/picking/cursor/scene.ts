import { assemble, withModel } from '../../../lab-kit/room/models.js';

/** The name of the model that the mugs share. */
export const MODEL = 'model';

const MUG = assemble([
  { of: 'cylinder', size: [0.26, 0.3, 0.26], at: [-0.1, 0, 0] },
  { of: 'torus', size: [0.22, 0.16, 0.22], at: [0.2, 0, 0], upright: true },
  { of: 'torus', size: [0.28, 0.1, 0.28], at: [-0.1, 0.3, 0] },
]);

export const SCENE = withModel(
  `camera at (0.3, 3.1, 9) target (-0.1, 1.55, 0) fov 31
# Layer 0 can be selected, 1 blocks, and 3 is only for show.
mesh "red mug" src ${MODEL} at (2.2, 0.9, 0.1) color red
mesh "green mug" src ${MODEL} at (-2.05, 0.9, -0.1) rotate (0, 30, 0) color green
mesh "blue mug" src ${MODEL} at (0.55, 0.9, -0.1) rotate (0, -20, 0) color blue
mesh ring builtin torus detail 4 at (0.1, 1.1, 0.65) rotate (90, 0, 0) scale 0.5 color yellow
sphere ball at (0.75, 0.9, -0.75) radius 0.3 color purple restitution 0.5

plane floor layers (1)
box counter at (0, 0.3, 0) halfExtents (3.2, 0.3, 1.1) layers (1) color "#d9cdb8"
box wall at (0, 1.6, -1.2) halfExtents (3.2, 1.6, 0.1) layers (1)
box shelf at (-0.75, 2.1, -0.2) halfExtents (2.15, 0.05, 0.9) layers (1) color "#c9a47c"
box divider at (-1.1, 1.325, -0.2) halfExtents (0.05, 0.725, 0.9) layers (1) color "#c9a47c"
box screen at (-2.45, 1.1, 0.85) halfExtents (0.55, 0.5, 0.04) layers (1) color grey
box "red mat" at (-2.4, 2.17, -0.1) halfExtents (0.45, 0.02, 0.6) layers (3) color red
box "green mat" at (-0.9, 2.17, -0.1) halfExtents (0.45, 0.02, 0.6) layers (3) color green
box "blue mat" at (0.6, 2.17, -0.1) halfExtents (0.45, 0.02, 0.6) layers (3) color blue
`,
  MUG,
);
