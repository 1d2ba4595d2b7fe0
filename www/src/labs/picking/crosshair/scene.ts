import { ROOM } from '../../../lab-kit/room/player.js';

export const SCENE = `${ROOM}
capsule player at (0, 0.9, 3.8) radius 0.3 halfHeight 0.6 layers (2)

sphere marble at (-0.08, 1.28, 1.5) radius 0.14 color teal restitution 0.6 friction 0.25
box crate at (0.2, 1.12, 0.4) halfExtents 0.22 rotate (0, 20, 0) color blue restitution 0.2
sphere ball at (-0.24, 0.94, -1.2) radius 0.34 color purple restitution 0.7 friction 0.2
mesh ring builtin torus at (-2.9, 1.25, -2.4) rotate (90, 0, 0) scale 0.35 color pink restitution 0.3
capsule pill at (-1.9, 1.26, -2.4) radius 0.16 halfHeight 0.2 color green restitution 0.4

box plinth at (-0.08, 0.57, 1.5) halfExtents (0.11, 0.57, 0.11) layers (1) color "#d9cdb8"
box stand at (0.3, 0.45, 0.4) halfExtents (0.2, 0.45, 0.2) layers (1) color "#d9cdb8"
box step at (-0.3, 0.3, -1.2) halfExtents (0.3, 0.3, 0.3) layers (1) color "#d9cdb8"
box counter at (-2.4, 0.45, -2.4) halfExtents (1.1, 0.45, 0.4) layers (1) color brown
box glass at (-2.4, 1.1, -1.8) halfExtents (1.2, 1.1, 0.02) layers (1) color blue

box "bin front" at (2.8, 0.3, -2.9) halfExtents (1.3, 0.3, 0.05) layers (1) color yellow
box "bin left" at (1.55, 0.3, -3.975) halfExtents (0.05, 0.3, 1.025) layers (1) color yellow
box "bin right" at (4.05, 0.3, -3.975) halfExtents (0.05, 0.3, 1.025) layers (1) color yellow
box backboard at (2.8, 1.1, -4.97) halfExtents (1.2, 1.1, 0.03) layers (1) color yellow
mesh target builtin torus detail 4 at (2.8, 1.45, -4.93) rotate (90, 0, 0) scale (0.5, 0.05, 0.5) layers (3) color white
`;
