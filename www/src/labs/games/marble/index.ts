import type { Lab } from '../../../lab-kit/lab.js';
import { openSession } from '../../../storage/index.js';
import { BUTTONS, Game } from './game.js';
import { LEVELS } from './levels.js';

export default {
  scene: LEVELS[0].scene,
  overlays: { axes: false },
  keys: [
    ['W A S D', 'Roll, as do the arrows'],
    ['I J K L', 'Turn the camera'],
    ['C', 'Back to the checkpoint'],
    ['R', 'Restart'],
    ['P', 'Pause'],
    ['X', 'X-ray'],
    [', .', 'In X-ray: back and forth'],
    ['[ ]', 'In X-ray: the last or the next stop'],
    ['Enter', 'After the finish: go on'],
  ],
  prose: [
    'Get the {query:marble} to the golden ring. **W A S D**, the arrows, a gamepad or the touch stick push it, and dragging or **I J K L** turns the camera. **P** pauses, **R** restarts and **C** goes back to the last {normal:checkpoint}.',
    'Nothing tells the marble to roll. It is only pushed, and friction at the {hit:point of contact} does the rest. That is why it skids when you reverse, and keeps spinning in the air.',
    'It never jumps to its next place. 120 times a second it is {query:swept} there, and stops at the first thing in the way. **X** shows each of those steps, with its {normal:contacts} and {bounds:velocity}; the comma and the full stop go back and forth.',
    'A level is scene text, so change it and roll on. *Edit level* opens it with the move and rotate tools, and *Play* there brings you back. That works on any scene, an imported mesh too.',
  ],
  tryThis:
    'Switch on *Textbook planes* and roll slowly off an edge. That test only looks straight down from the centre, so the marble drops through the corner instead of rolling round it. Go back in X-ray to see it happen.',
  async start(frame) {
    const [input, session] = await Promise.all([frame.input({ buttons: BUTTONS, look: 'drag' }), openSession()]);
    return frame.signal.aborted ? {} : new Game(frame, input, session);
  },
} satisfies Lab;
