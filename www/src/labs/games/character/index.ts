import type { Lab } from '../../../lab-kit/lab.js';
import { openSession } from '../../../storage/index.js';
import { COURSE } from './course.js';
import { BUTTONS, Game } from './game.js';

export default {
  scene: COURSE,
  overlays: { axes: false },
  keys: [
    ['W A S D', 'Walk, as do the arrows'],
    ['Space', 'Jump'],
    ['I J K L', 'Turn the camera'],
    ['R', 'Restart'],
    ['X', 'X-ray'],
    [', .', 'In X-ray: back and forth'],
    ['[ ]', 'In X-ray: the last or the next stop'],
  ],
  prose: [
    'Walk the {query:character} [[{?onCourse}up to the terrace, and ride the ferry to the tower]][[{?onOwnLevel}through your level]]. **W A S D**, the arrows, a gamepad or the touch stick move it, and **Space** jumps. Whenever something {miss:stops} it, the corner of the picture says why.',
    'The game only makes a {bounds:wish}: so far forward, and so far down for gravity. A `Character` grants it in three slides, which are up, along and down. A slope that is steeper than `maxSlope` counts as a wall. At a ledge it tries going up by `stepHeight`, forward and down again, and keeps that only if it lands on {normal:ground}.',
    '**X** stops the clock and shows each {query:cast} and {normal:plane} of the last moves. The comma and the full stop go back and forth.',
    'The level is scene text, so change it and walk on. *Import a level* takes any mesh file, and finds a place in it to stand.',
  ],
  tryThis:
    'Walk into [[{?onCourse}the red steps]][[{?onOwnLevel}steps that stop it]], and raise *stepHeight* until the character climbs them. Then set *snapDistance* to 0, and run down [[{?onCourse}the green ramp]][[{?onOwnLevel}a slope]].',
  async start(frame) {
    const [input, session] = await Promise.all([frame.input({ buttons: BUTTONS, look: 'drag' }), openSession()]);
    return frame.signal.aborted ? {} : new Game(frame, input, session);
  },
} satisfies Lab;
