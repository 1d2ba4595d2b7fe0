import { assemble, withModel } from '../../../lab-kit/room/models.js';
import { ROOM } from '../../../lab-kit/room/player.js';

const KEY = assemble([
  { of: 'torus', size: [0.04, 0.03, 0.04], at: [-0.06, 0, 0] },
  { of: 'cube', size: [0.065, 0.008, 0.008], at: [0.035, 0, 0] },
  { of: 'cube', size: [0.007, 0.008, 0.018], at: [0.09, 0, 0.024] },
  { of: 'cube', size: [0.007, 0.008, 0.013], at: [0.064, 0, 0.019] },
]);

export const SCENE = withModel(
  `${ROOM}
capsule player at (0, 0.9, 2.5) radius 0.3 halfHeight 0.6 layers (2)

mesh "brass key" src key at (0.26, 0.93, 0.5) rotate (30, 20, 0) color "#d9a520"
mesh "iron key" src key at (-0.36, 0.93, 0.62) rotate (30, -25, 0) color black
box book at (-0.3, 0.93, 0.16) halfExtents (0.16, 0.03, 0.11) rotate (0, 12, 0) color red
box switch at (1.2, 1.1, -0.47) halfExtents (0.045, 0.07, 0.03) color white
box door at (2.2, 1.05, -0.75) halfExtents (0.65, 1.05, 0.04) layers (0, 1) color "#c9a47c"
mesh gem builtin icosphere detail 1 at (0.3, 0.62, -1.3) scale 0.13 color pink

box table at (0, 0.87, 0.4) halfExtents (0.9, 0.03, 0.45) layers (1) color "#efe7d8"
box "left leg" at (-0.75, 0.42, 0.4) halfExtents (0.04, 0.42, 0.36) layers (1) color brown
box "right leg" at (0.75, 0.42, 0.4) halfExtents (0.04, 0.42, 0.36) layers (1) color brown
box wall at (-1.7, 1.4, -0.6) halfExtents (3.3, 1.4, 0.1) layers (1)
box "short wall" at (3.9, 1.4, -0.6) halfExtents (1.1, 1.4, 0.1) layers (1)
box lintel at (2.2, 2.45, -0.6) halfExtents (0.6, 0.35, 0.1) layers (1)
box plinth at (0.3, 0.25, -1.3) halfExtents (0.16, 0.25, 0.16) layers (1) color "#d9cdb8"
capsule stem at (-0.7, 1.08, 0.15) radius 0.015 halfHeight 0.18 layers (3) color black
mesh lamp builtin cone detail 4 at (-0.7, 1.33, 0.15) scale (0.17, 0.12, 0.17) layers (3) color grey
box rug at (0, 0.005, 0.9) halfExtents (1.5, 0.005, 1.2) layers (3) color "#6f8f9c"
`,
  KEY,
);
