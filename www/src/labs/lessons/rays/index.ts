import type { Lab, LabController, LabFrame } from '../../../lab-kit/lab.js';
import { strideOf } from '../../../lab-kit/lesson/subject.js';
import { addScaled, length } from '../../../math/vector.js';
import { formatNumber } from '../../../render/numbers.js';
import type { Sketch } from '../../../render/sketch.js';
import type { CastQuery } from '../../../scene/index.js';

const SCENE = `camera at (-2.2, 3.8, 8.7) target (-0.5, 0.85, 0)
ray look from (-4, 0.9, 0) direction (1.7, 0.2, 0.1)
sphere ball at (2.2, 1.2, 0) radius 1.2
`;

/** How far away the end is put when a direction becomes an end, in lengths of that direction. */
const END_STEPS = 2;
const MAX_TICKS = 12;

const tidy = (vector: number[]) => vector.map((value) => Number(value.toFixed(3)));

function start(frame: LabFrame): LabController {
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
  const t = frame.controls.slider({ id: 't', label: 't', value: 1.7, min: -1, max: 4, step: 0.05, color: 'bounds' });

  function followScene(): void {
    form.value = findRay()?.to ? 'end' : 'direction';
    t.min = form.value === 'end' ? -0.5 : -1;
    t.max = form.value === 'end' ? 2 : 4;
  }
  followScene();

  const isOnRay = (ray: CastQuery) => t.value >= 0 && t.value * length(strideOf(ray)) <= ray.range * (1 + 1e-9);

  function draw(sketch: Sketch): void {
    const ray = findRay();
    if (!ray) return;
    const stride = strideOf(ray);
    const at = (steps: number) => addScaled(ray.origin, stride, steps);
    const point = at(t.value);
    sketch.label('start', ray.origin, 'start', 'query');
    sketch.label('aim', at(1), ray.to ? 'end' : 'direction', 'query');
    if (!ray.to && length(stride) > sketch.pixels(30, ray.origin)) {
      for (let step = 2; step <= MAX_TICKS; step++) sketch.dot(at(step), { color: 'query', radius: 3, hidden: 'hide' });
    }
    if (!isOnRay(ray)) sketch.line([at(t.value < 0 ? 0 : 1), point], { color: 'muted', dashed: true, width: 1.25 });
    sketch.dot(point, { color: 'bounds', radius: 5.5, marker: isOnRay(ray) ? 'disc' : 'ring' });
    sketch.label('point', point, `t = ${formatNumber(t.value, 2)}`, 'bounds', { toward: [0, -1, 0] });
  }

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
    draw,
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
