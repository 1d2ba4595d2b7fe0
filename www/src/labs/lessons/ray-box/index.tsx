import { signal } from '@preact/signals';
import type { LabFrame } from '../../../lab-kit/lab.js';
import type { Part } from '../../../lab-kit/lesson/fault.js';
import { lesson } from '../../../lab-kit/lesson/index.js';
import { verdictReadout } from '../../../lab-kit/lesson/marks.js';
import { Subject, stretched } from '../../../lab-kit/lesson/subject.js';
import { rotate } from '../../../math/rotation.js';
import { add, distance, length } from '../../../math/vector.js';
import { formatNumber } from '../../../render/numbers.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import { describeStretch, type Stretch, TIMELINE_CSS, Timeline, type Track } from './timeline.js';

const SCENE = `camera at (2, 3.9, 8.8) target (0, 1.6, 0)
box crate at (0, 1.6, 0) halfExtents (1.3, 0.7, 0.9)
ray look from (-3.6, 0.5, 1.5) to (2.9, 3.4, -0.9)
`;

const AXIS_NAMES = ['x', 'y', 'z'] as const;
/** A slab's walls have no end, and are drawn this far past the box. */
const WALL_MARGIN = 0.9;
const ALWAYS: Stretch = { enter: -Infinity, exit: Infinity };
const NEVER: Stretch = { enter: Infinity, exit: -Infinity };
const NO_TRACK: Track = { stretches: [], length: 1 };

/** The stretch in each slab, and then in all three. The test stops at a slab that the ray is never in. */
function stretchesOf(subject: Subject<'box'>): (Stretch | undefined)[] {
  const stretches: (Stretch | undefined)[] = [undefined, undefined, undefined, undefined];
  for (const { numbers } of subject.steps('box.slab')) {
    stretches[numbers.axis] = { enter: numbers.near, exit: numbers.far };
  }
  for (const { numbers, outcome } of subject.steps('box.parallel')) {
    stretches[numbers.axis] = outcome === 'reject' ? NEVER : ALWAYS;
  }
  const overlap = subject.step('box.overlap');
  if (overlap?.outcome === 'pass') {
    // On an edge, rounding can put the way out a hair before the way in.
    const { enter, exit } = overlap.numbers;
    stretches[3] = { enter, exit: Math.max(enter, exit) };
  } else if (stretches.some(Boolean)) stretches[3] = NEVER;
  return stretches;
}

function drawWalls(sketch: Sketch, { body }: Subject<'box'>, axis: number): void {
  const half = stretched(body.shape.halfExtents, body);
  const corner = (...signs: number[]) => {
    const local = half.map((size, each) => signs[(each + 3 - axis) % 3] * (size + (each === axis ? 0 : WALL_MARGIN)));
    return add(body.position, rotate(body.rotation, local));
  };
  for (const side of [-1, 1]) {
    const wall = [corner(side, -1, -1), corner(side, 1, -1), corner(side, 1, 1), corner(side, -1, 1)];
    sketch.under(() => sketch.polygon([wall], { color: AXIS_NAMES[axis], fill: 0.11, width: 1, ...THROUGH }));
  }
}

function picture(frame: LabFrame): Part {
  const find = () => Subject.find(frame.live, 'box');
  const options = { x: 'x', y: 'y', z: 'z' };
  const slab = frame.controls.choice({ id: 'slab', label: 'Show the slab of', options, value: 'x' });
  const track = signal(NO_TRACK);
  frame.addStyle(TIMELINE_CSS);

  function draw(sketch: Sketch): void {
    const subject = find();
    if (!subject) {
      track.value = NO_TRACK;
      return;
    }
    const { query, body } = subject;
    const stretches = stretchesOf(subject);
    const pastBox = distance(query.origin, body.position) + 2 * length(stretched(body.shape.halfExtents, body));
    track.value = { stretches, length: Math.min(query.range, pastBox) };

    const axis = AXIS_NAMES.indexOf(slab.value);
    drawWalls(sketch, subject, axis);
    const own = stretches[axis];
    const shared = stretches[3];
    const ends = ({ enter, exit }: Stretch) => [subject.at(enter), subject.at(exit)];
    if (own && Number.isFinite(own.enter)) {
      sketch.line(ends(own), { color: slab.value, width: 9, opacity: 0.4, ...THROUGH });
      for (const [word, at] of Object.entries({ in: own.enter, out: own.exit })) {
        sketch.dot(subject.at(at), { color: slab.value, radius: 4.5, ...THROUGH });
        sketch.label(word, subject.at(at), `${word} ${formatNumber(at)}`, slab.value, { toward: [0, -1, 0] });
      }
    }
    if (shared && shared.enter <= shared.exit) sketch.line(ends(shared), { color: 'hit', width: 3, ...THROUGH });
  }

  function values() {
    const subject = find();
    if (!subject) return {};
    const [x, y, z, shared] = stretchesOf(subject);
    const overlap = subject.step('box.overlap');
    return {
      ...{ xIn: x?.enter, yIn: y?.enter, zIn: z?.enter, xOut: x?.exit, yOut: y?.exit, zOut: z?.exit },
      enter: overlap?.numbers.enter,
      exit: overlap?.numbers.exit,
      inside: shared && describeStretch(shared),
      outsideOf: AXIS_NAMES[[x, y, z].indexOf(NEVER)],
    };
  }

  const readouts = () => [verdictReadout('The box:', find())];
  return { draw, values, readouts, controls: [slab], panel: <Timeline track={track} />, glassy: ['crate'] };
}

export default lesson({
  scene: SCENE,
  hint: 'Drag the ray, and watch the bars.',
  overlays: { normals: false },
  prose: [
    'A {ink@crate:box} has six faces, but you need not test them one by one. Take them in pairs. The space between two opposite walls, carried on for ever, is called a *slab*. The box is simply where the {x:x slab}, the {y:y slab} and the {z:z slab} all overlap.',
    'Each wall is a plane, so one division says where the {query@look:ray} crosses it. That gives each slab an *in* and an *out*: the bars under the picture.',
    'Now think of three friends who each drop in at a café for a while. Are they ever all there together? Only if the last one arrives before the first one leaves.',
    '$ {hit:last in} = the largest of {x=xIn}, {y=yIn}, {z=zIn}\n= {hit=enter}\n{hit:first out} = the smallest of {x=xOut}, {y=yOut}, {z=zOut}\n= {hit=exit}\nThe ray runs along the {=outsideOf} slab, outside it.\ninside the box: {hit=inside}',
    'The {hit:last in} is the distance of the hit, and its slab tells you which face was struck. For a box that is turned, turn the ray the opposite way and do just the same.',
  ],
  tryThis:
    'Lift the start of the ray until it passes over the box. It still goes through every slab, but the bars no longer overlap.',
  picture,
  hasSteps: true,
});
