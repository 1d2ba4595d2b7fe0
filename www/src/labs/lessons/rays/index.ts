import type { Lab, LabController, LabFrame } from '../../../lab-kit/lab.js';
import { LessonFigure } from '../../../lab-kit/lesson/figure.js';
import { strideOf } from '../../../lab-kit/lesson/subject.js';
import { addScaled, length } from '../../../math/vector.js';
import { type CastQuery, readKey } from '../../../scene/index.js';
import { SCENE } from './scene.js';

/** How far away the end is put when a direction becomes an end, in lengths of that direction. */
const END_STEPS = 2;

const tidy = (vector: number[]) => vector.map((value) => Number(value.toFixed(3)));

async function start(frame: LabFrame): Promise<LabController> {
  const figure = await LessonFigure.start(frame, SCENE, ['look']);
  const findRay = () => frame.live.queries.find((query): query is CastQuery => query.kind === 'ray');

  const form = frame.controls.choice({
    id: 'form',
    label: 'Given by',
    options: { direction: 'start and direction', end: 'start and end' },
    value: 'direction',
    shared: false,
    onChange(chosen) {
      const ray = findRay();
      if (!ray) return;
      const stride = strideOf(ray);
      const values =
        chosen === 'end'
          ? { to: tidy(addScaled(ray.origin, stride, END_STEPS)) }
          : { direction: tidy(stride.map((value) => value / END_STEPS)) };
      // The marked point stays where it is, though its t changes.
      t.value *= chosen === 'end' ? 1 / END_STEPS : END_STEPS;
      frame.edit(frame.live.scene.set(ray.name, values));
    },
  });
  const t = frame.controls.slider({
    id: 't',
    label: 't',
    value: 1.7,
    min: -1,
    max: 4,
    step: 0.05,
    color: 'bounds',
    onChange: (value) => figure.hold('t', value),
  });
  let writtenT = 1.7;

  function followScene(): void {
    form.value = findRay()?.to ? 'end' : 'direction';
    t.min = form.value === 'end' ? -0.5 : -1;
    t.max = form.value === 'end' ? 2 : 4;
    // The control stands for the text's slider, and so follows an edit of its value.
    const slider = frame.live.scene.get('t');
    const written = slider?.kind === 'slider' ? readKey<number>(slider, 'value') : writtenT;
    if (Number.isFinite(written) && written !== writtenT) t.value = written;
    writtenT = written;
    figure.hold('t', t.value);
  }
  followScene();

  const isOnRay = (ray: CastQuery) => t.value >= 0 && t.value * length(strideOf(ray)) <= ray.range * (1 + 1e-9);

  function measure() {
    const ray = findRay();
    if (!ray) return {};
    const stride = strideOf(ray);
    const distance = frame.live.results[ray.name].hit?.distance;
    const offRay = t.value < 0 ? 'behind the start' : 'past the end';
    return {
      start: ray.origin,
      stride,
      strideLength: length(stride),
      point: addScaled(ray.origin, stride, t.value),
      place: isOnRay(ray) ? 'on the ray' : offRay,
      distance,
      misses: distance === undefined,
      hitT: distance === undefined ? undefined : distance / length(stride),
    };
  }

  return {
    draw: figure.draw,
    sceneChanged: followScene,
    values: measure,
    readouts() {
      const { place, hitT, distance } = measure();
      if (!place) return [];
      return [
        { id: 'place', label: 'The point is', value: place, color: 'bounds' },
        { id: 'hitT', label: 'Hit at t', value: hitT ?? 'no hit', color: hitT === undefined ? 'miss' : 'hit' },
        { id: 'distance', label: 'Distance', value: distance ?? 'none', color: hitT === undefined ? 'miss' : 'hit' },
      ];
    },
  };
}

export default {
  scene: SCENE,
  hint: 'Drag the blue points, the ball or the view.',
  prose: [
    'A {query@look:ray} is a straight path that begins somewhere and goes one way, like the beam of a torch. Games use one to ask: *what is the first thing over there?*',
    'Two things describe it: a {query:start}, and a {query:direction}, which is one stride along the path. Take {bounds:t} strides and you reach a {bounds:point} of the ray.',
    '$ {bounds:point} = {query:start} + {bounds:t} × {query:direction}\n= {query=start} + {bounds=t} × {query=stride}\n= {bounds=point}',
    'You can give a start and an {query:end} instead. The direction is then end − start, so one stride goes the whole way: {bounds:t} runs from 0 to 1, and whatever lies past the end is missed.',
    'Either way, {bounds:t} counts strides, not distance. The two agree only when the direction is exactly 1 long, and mixing them up is a common bug. hitlab always answers with the {hit:distance}.',
    '$ {hit:distance} = t at the hit × length of {query:direction}\n= {=hitT} × {query=strideLength} = {hit=distance}\n{?misses}This ray hits nothing, so it has no such distance.',
  ],
  tryThis:
    'Make the direction longer without turning it. The t of the hit shrinks, but its distance stays. Then switch to *start and end*, and drag the end until the ray just reaches the {ink@ball:ball}.',
  start,
} satisfies Lab;
