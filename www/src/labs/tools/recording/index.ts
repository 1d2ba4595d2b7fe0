import type { Lab } from '../../../lab-kit/lab.js';
import { loadAllKinds } from '../../../scene/index.js';
import { Viewer } from './viewer.js';

export default {
  scene: `# With no recording line, this lab shows an example.
camera at (-5.2, 6.6, 10.4) target (0.2, 0.3, -0.2)
`,
  keys: [
    [', .', 'A frame back or forward'],
    ['[ ]', 'The last or the next event'],
  ],
  prose: [
    'These are the last frames of a program. Drag along the strip, whose bars show how many calls each frame made. Open a {query:query} to see each body’s verdict and its steps, or a move to see its casts and {normal:planes}.',
    'A {miss:diamond} marks where a body went through something, and a {bounds:square} where one was stopped. The whole recording has been run again here, and a {miss:ring} marks any result that did not come out bit for bit.',
    'To see your own game, call `record(world)` from `hitlab/inspect`, and `recording.frame()` once a frame. Then call `inspect(recording)`, or drop its file here.',
  ],
  tryThis:
    'Press **]** to go from one event to the next. Then step back with the comma, and open the queries just before it.',
  async start(frame) {
    await loadAllKinds();
    const viewer = new Viewer(frame);
    await viewer.load();
    return viewer;
  },
} satisfies Lab;
