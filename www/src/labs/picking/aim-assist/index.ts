import type { Lab } from '../../../lab-kit/lab.js';
import { AimAssistGame, BUTTONS } from './game.js';
import { SCENE } from './scene.js';

export default {
  scene: SCENE,
  overlays: { axes: false, contacts: false },
  keys: [
    ['W A S D', 'Walk'],
    ['← → ↑ ↓', 'Look'],
    ['E', 'Use'],
    ['Q', 'Change what is in hand'],
    ['Esc', 'Free the mouse'],
  ],
  prose: [
    'Picking up a small key should not need pixel-perfect aim. So `selectTarget` {query:sweeps a sphere} along the view, and then narrows down all that it touches. Step through the stages under the picture.',
    'An object with {muted:no title} cannot be used right now: the book has none until the lamp is on. The sphere passes through walls, so lines from the eye to each object’s centre and corners drop what is {miss:hidden}, like the gem.',
    'The {hit:winner} is the one nearest to the middle of the screen, and not the one nearest to you. Manhattan distance goes across and then up, which favours what is level with the crosshair. Stickiness gives the last winner a head start, so the popup does not flicker in a near tie.',
    '$ Manhattan: |x| + |y|\nEuclidean: √(x² + y²)',
  ],
  tryThis:
    'Fetch the gem from behind the wall: the door opens only with the right key in hand. Then start again with the plain ray, and feel the difference.',
  async start(frame) {
    return new AimAssistGame(frame, await frame.input({ buttons: BUTTONS, look: 'lock', arrows: 'look' }));
  },
} satisfies Lab;
