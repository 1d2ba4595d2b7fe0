import type { LabFrame } from '../../../lab-kit/lab.js';
import type { Part } from '../../../lab-kit/lesson/fault.js';
import { LessonFigure } from '../../../lab-kit/lesson/figure.js';
import { lesson } from '../../../lab-kit/lesson/index.js';
import { verdictReadout } from '../../../lab-kit/lesson/marks.js';
import { Subject } from '../../../lab-kit/lesson/subject.js';
import { subtract } from '../../../math/vector.js';
import { formatNumber } from '../../../render/numbers.js';
import { FAULTS, radiusOf } from './faults.js';
import { SCENE } from './scene.js';

async function picture(frame: LabFrame): Promise<Part> {
  const figure = await LessonFigure.start(frame, SCENE, ['ball', 'look']);
  const find = () => Subject.find(frame.live, 'sphere');

  function values() {
    const subject = find();
    const near = subject?.step('sphere.gap');
    const chord = subject?.step('sphere.chord');
    if (!subject || !near) return {};
    const looksEqual = formatNumber(near.numbers.gap) === formatNumber(radiusOf(subject));
    return {
      toCenter: subtract(near.points.center, subject.query.origin),
      direction: subject.query.direction,
      along: subject.step('sphere.closest')?.numbers.along,
      gap: near.numbers.gap,
      radius: radiusOf(subject),
      relation: chord ? 'no more than' : `${looksEqual ? 'a hair ' : ''}more than`,
      outcome: chord ? 'goes through' : 'misses',
      halfChord: chord?.numbers.halfChord,
      enter: chord?.numbers.enter,
      misses: !chord,
    };
  }

  return { draw: figure.draw, values, glassy: ['ball'], readouts: () => [verdictReadout('The ball:', find())] };
}

export default lesson({
  scene: SCENE,
  hint: 'Drag the ends of the ray, or the ball.',
  overlays: { normals: false, gaps: false },
  prose: [
    'Does the {query@look:ray} hit the {ink@ball:ball}? Picture yourself walking down the ray. At one spot the ball’s centre is exactly at your side, and you will never be nearer to it than that.',
    'How far {query:along} is that spot? The *dot product*, written ·, tells you how much of one arrow goes the way of another. It is only arithmetic: multiply x by x, y by y and z by z, then add up.',
    '$ {query:along} = (centre − start) · {query:direction}\n= {=toCenter} · {query=direction}\n= {query=along}',
    'From that spot, measure the {miss:gap} to the centre. [[It is {miss=gap}, which is {=relation} the {bounds:radius} of {bounds=radius}, so the line **{=outcome}**. ]]If you only want a yes or a no, you are nearly done.',
    'To find *where* it goes in, look at the small triangle. It has a square corner, so Pythagoras gives its third side, the {normal:half chord}. Step back by that much, and you stand on the surface.',
    '$ {normal:half chord} = √({bounds:radius}² − {miss:gap}²)\n= √({bounds=radius}² − {miss=gap}²) = {normal=halfChord}\n{hit:distance} = {query:along} − {normal:half chord}\n= {query=along} − {normal=halfChord} = {hit=enter}\n{?misses}The gap is longer than the radius, so there is no such triangle, and no distance.',
    'A {hit:distance} below zero is behind the start. Then either the whole ball is behind you, or you began inside it.',
  ],
  tryThis:
    'Lift the ray until it only grazes the ball, and watch the {normal:half chord} shrink to nothing. Then drag the start inside the ball.',
  picture,
  hasSteps: true,
  faults: FAULTS,
});
