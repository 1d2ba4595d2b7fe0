import type { Lab } from '../../../lab-kit/lab.js';
import { openSession } from '../../../storage/index.js';
import { FIRST_LEVEL, levelScene } from '../../../storage/script-text.js';
import { addControls } from './controls.js';
import { openDriverInput } from './driver-input.js';
import { Game } from './game.js';
import { ScriptStore } from './script-store.js';
import { ARENA_CSS } from './styles.js';

export default {
  scene: levelScene(FIRST_LEVEL),
  flat: { center: [0, 0], height: 32 },
  hint: 'Drive with the arrows. Space brakes, and R starts again.',
  keys: [
    ['↑ ↓ W S', 'Drive and reverse'],
    ['← → A D', 'Steer'],
    ['Space', 'Brake'],
    ['H', 'Sound the horn'],
    ['R', 'Start again'],
    ['Ctrl+Enter', 'In the editor: run'],
    ['Esc Tab', 'Leave the editor'],
  ],
  prose: [
    'A level is a **Python script**. It adds roads, walls, cones and goals to `arena`, and may define entities of its own. The {query:car} collides as a polygon, and cannot pass through a wall however fast it goes.',
    'Drive with the arrows or W, A, S, D, a gamepad, or the stick on a touch screen. Space brakes, H sounds the horn, and R starts again.',
    'Or let the script drive. A **driver** is a generator: it reads its sensors, sets `car.throttle` and `car.steering`, and says `yield` to let one sixtieth of a second pass. `yield from` runs another generator to its end, so small manoeuvres add up to large ones.',
    '$ car at {query=position}, heading {query=heading}°',
    'Scripts run in a sandbox, with no way to reach this page, its storage or the network. One that hangs is stopped.',
  ],
  tryThis: 'Choose *Follow the road*, and make the driver faster. How far can you push it before it leaves the road?',
  async start(frame) {
    // `hitlab check` starts a lab with no page, to learn its settings.
    if (!frame.panel) {
      addControls(frame, {});
      return {};
    }
    frame.defaults.camera = false;
    frame.addStyle(ARENA_CSS);
    const [readInput, session] = await Promise.all([openDriverInput(frame), openSession()]);
    return frame.signal.aborted ? {} : new Game(frame, readInput, new ScriptStore(frame, session));
  },
} satisfies Lab;
