import type { Lab } from '../../../lab-kit/lab.js';
import { BUTTONS, CrosshairGame } from './game.js';
import { SCENE } from './scene.js';

export default {
  scene: SCENE,
  overlays: { axes: false, contacts: false },
  keys: [
    ['W A S D', 'Walk'],
    ['← → ↑ ↓', 'Look'],
    ['E', 'Pull, or drop'],
    ['F', 'Throw'],
    ['Esc', 'Free the mouse'],
  ],
  prose: [
    'A crosshair is the middle of the screen, so its {query:ray} needs no unprojecting: it starts at the eye and runs along the camera’s forward vector. From inside you see it end-on, as a point. The inset shows it from outside.',
    'What the ray meets within its reach of {query=reach} m {hit:changes colour}. A shot wants only the nearest hit; a gravity gun wants them all. Either way a wall or a pane of glass {miss:stops the ray}.',
    'You, and all that you pull or throw, move by `moveAndSlide`. It sweeps the whole step, so nothing passes through a wall however fast it goes.',
  ],
  tryThis:
    'Get all five things into the yellow bin. Line up three and pull them at once, then try to pull the ring through the glass.',
  async start(frame) {
    return new CrosshairGame(frame, await frame.input({ buttons: BUTTONS, look: 'lock', arrows: 'look' }));
  },
} satisfies Lab;
