import type { LabFrame } from '../../../lab-kit/lab.js';
import type { Part } from '../../../lab-kit/lesson/fault.js';
import { lesson } from '../../../lab-kit/lesson/index.js';
import { measure, rightAngle, THROUGH, verdictReadout } from '../../../lab-kit/lesson/marks.js';
import { Subject } from '../../../lab-kit/lesson/subject.js';
import { addScaled, scale, subtract } from '../../../math/vector.js';
import { formatNumber } from '../../../render/numbers.js';
import type { Sketch } from '../../../render/sketch.js';

const SCENE = `camera at (0.6, 3.3, 8) target (0, 1.1, 0)
plane floor locked
ray look from (-2.8, 2.4, 0) direction (1.3, -0.64, 0)
`;

const MAX_STAIRS = 40;
/** A descent that is no larger than this is written as 0. */
const SHOWS_AS_ZERO = 1e-9;

function picture({ live }: LabFrame): Part {
  const find = () => Subject.find(live, 'plane');

  function draw(sketch: Sketch): void {
    const subject = find();
    const first = subject?.step('plane.height');
    const second = subject?.step('plane.descent');
    if (!subject || !first || !second) return;
    const { origin, direction } = subject.query;
    const [{ foot }, { normal }, { descent }] = [first.points, first.directions, second.numbers];
    const crossing = subject.step('plane.cross');

    const backward = scale(direction, -1);
    measure(sketch, origin, foot, { name: 'height', value: first.numbers.height, color: 'bounds', toward: backward });
    sketch.dot(foot, { color: 'bounds', radius: 3, ...THROUGH });

    // One stair for each unit of travel. Each drops by the descent.
    const stairs = Math.min(subject.hit?.distance ?? 4, MAX_STAIRS);
    for (let stair = 0; stair < stairs; stair++) {
      const share = Math.min(1, stairs - stair);
      const end = subject.at(stair + share);
      const corner = addScaled(end, normal, descent * share);
      sketch.line([subject.at(stair), corner], { color: 'muted', width: 1, ...THROUGH });
      sketch.line([corner, end], { color: 'miss', width: 3, ...THROUGH });
      if (stair !== Math.min(2, Math.floor(stairs) - 1)) continue;
      sketch.label('descent', corner, `descent ${formatNumber(descent)}`, 'miss', { toward: direction });
    }

    if (!crossing) return;
    const { point } = crossing.points;
    sketch.line([foot, point], { color: 'muted', width: 1, dashed: true, ...THROUGH });
    rightAngle(sketch, foot, origin, point);
    if (crossing.numbers.distance >= 0) {
      sketch.under(() => sketch.face([[origin, foot, point]], { color: 'bounds', opacity: 0.07, ...THROUGH }));
      return;
    }
    sketch.line([origin, point], { color: 'query', width: 1, dashed: true, ...THROUGH });
    sketch.dot(point, { color: 'miss', marker: 'ring', ...THROUGH });
    sketch.label('behind', point, 'behind the start', 'miss');
  }

  function values() {
    const subject = find();
    const first = subject?.step('plane.height');
    if (!subject || !first) return {};
    const descent = subject.step('plane.descent')?.numbers.descent ?? 0;
    const isLevel = Math.abs(descent) <= SHOWS_AS_ZERO;
    return {
      fromPlane: subtract(subject.query.origin, subject.body.position),
      normal: first.directions.normal,
      direction: subject.query.direction,
      height: first.numbers.height,
      descent,
      isLevel,
      crossing: isLevel ? null : subject.step('plane.cross')?.numbers.distance,
    };
  }

  return { draw, values, readouts: () => [verdictReadout('The floor:', find())] };
}

export default lesson({
  scene: SCENE,
  hint: 'Drag the blue points.',
  overlays: { gaps: false },
  prose: [
    'A *plane* is a flat surface with no edges, like an endless floor. Its {normal:normal} is an arrow, 1 long, that points straight out of it.',
    'Think of an aircraft coming in to land. If it is 600 metres up, and drops 50 for each kilometre that it flies, it lands after 600 ÷ 50 = 12 kilometres. That is the whole test.',
    'First find the {bounds:height} of the start. A dot product with the {normal:normal} keeps only the part of an arrow that goes straight out of the plane, however the plane is tilted.',
    '$ {bounds:height} = (start − a point of the plane) · {normal:normal}\n= {=fromPlane} · {normal=normal} = {bounds=height}',
    'Then find the {miss:descent}: how much height the {query@look:ray} loses in one unit of travel. It is the drop of each stair in the picture.',
    '$ {miss:descent} = −{query:direction} · {normal:normal}\n= −{query=direction} · {normal=normal} = {miss=descent}',
    '$ {hit:distance} = {bounds:height} ÷ {miss:descent}\n= {bounds=height} ÷ {miss=descent} = {hit=crossing}\n{?isLevel}This ray is level, so there is nothing to divide by.',
    'Two cases need care. A level ray has a descent of 0 and never lands, so check before you divide. A climbing ray gives a distance below zero: the crossing is behind it.',
  ],
  tryThis:
    'Raise the direction slowly toward level, and watch the hit race off to the horizon. Keep going, and it comes back from behind.',
  picture,
  hasSteps: true,
});
