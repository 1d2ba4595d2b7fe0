import type { Lab } from '../../../lab-kit/lab.js';
import { BUTTONS, CursorGame } from './game.js';
import { SCENE } from './scene.js';

export default {
  scene: SCENE,
  overlays: { axes: false, contacts: false },
  keys: [
    ['← → ↑ ↓', 'Move the cursor'],
    ['Space', 'Pick up, or drop'],
    ['I J K L', 'Orbit'],
    ['Esc', 'Put back'],
  ],
  prose: [
    'A cursor is a place on the screen, and the camera *unprojects* it to a ray. In perspective the rays fan out from the eye. In an orthographic view they are parallel, and it is their start that moves.',
    'Each selectable body gets a cheap test first, against a {bounds:sphere} around it. Only if that is hit are its triangles tried, through the tree of boxes that holds them. In the hole of the ring {miss:the sphere is hit and the mesh is not}. Just now that took {bounds=spheres} sphere tests, {=boxes} box tests and {hit=triangles} triangle tests.',
    'Walls cannot be selected, but still block. The three mugs share one model. A *selector* decides what a gesture means: the nearest body, the next one under the cursor at each click, or all in a rectangle.',
    'A carried body keeps its depth, so it follows the camera as well as the cursor. With collision it slides along whatever is in the way.',
  ],
  tryThis:
    'Put each mug on the mat of its colour; the shelf is in the way unless you go round it. Then pick by spheres only, and see how much air you can grab.',
  async start(frame) {
    return new CursorGame(frame, await frame.input({ buttons: BUTTONS, stick: false }));
  },
} satisfies Lab;
