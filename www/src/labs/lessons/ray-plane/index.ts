import type { LabFrame } from '../../../lab-kit/lab.js';
import type { Part } from '../../../lab-kit/lesson/fault.js';
import { LessonFigure } from '../../../lab-kit/lesson/figure.js';
import { lesson } from '../../../lab-kit/lesson/index.js';
import { verdictReadout } from '../../../lab-kit/lesson/marks.js';
import { Subject } from '../../../lab-kit/lesson/subject.js';
import { subtract } from '../../../math/vector.js';
import { SCENE } from './scene.js';

/** A descent that is no larger than this is written as 0. */
const SHOWS_AS_ZERO = 1e-9;

async function picture(frame: LabFrame): Promise<Part> {
  const figure = await LessonFigure.start(frame, SCENE, ['floor', 'look']);
  const find = () => Subject.find(frame.live, 'plane');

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

  return { draw: figure.draw, values, readouts: () => [verdictReadout('The floor:', find())] };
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
