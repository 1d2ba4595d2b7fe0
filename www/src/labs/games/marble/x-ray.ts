import { addScaled, distance, length } from '../../../math/vector.js';
import type { View } from '../../../render/display-list.js';
import { formatNumber } from '../../../render/numbers.js';
import type { Sketch } from '../../../render/sketch.js';
import { KINDS, type LiveScene, type Scene } from '../../../scene/index.js';
import type { Moment, Run } from './run.js';

/** The velocity's arrow is as long as this many seconds of travel. */
const ARROW_SECONDS = 0.25;
const GAME_KINDS = ['camera', 'marble', 'checkpoint', 'goal', 'motion'];

export function drawStep(sketch: Sketch, { position, velocity, sweeps, contacts }: Moment, radius: number): void {
  for (const { from, goal, to } of sweeps) {
    sketch.sweptSphere(from, to, radius, { color: 'query', width: 1.5, hidden: 'show' });
    if (distance(goal, to) > 0) sketch.sweptSphere(goal, goal, radius, { color: 'miss', dashed: true, hidden: 'show' });
  }
  for (const { point, normal } of contacts) {
    sketch.arrow(point, addScaled(point, normal, 3 * radius), { color: 'normal', hidden: 'show' });
    sketch.dot(point, { color: 'hit', radius: 5, hidden: 'show' });
  }
  const tip = addScaled(position, velocity, ARROW_SECONDS);
  if (length(velocity) > 0) sketch.arrow(position, tip, { color: 'bounds', width: 2.5, hidden: 'show' });
  sketch.label('velocity', tip, `speed ${formatNumber(length(velocity), 2)}`, 'bounds');
}

export function describeStep({ seconds, sweeps, contacts }: Moment, live: LiveScene): string {
  if (sweeps.length + contacts.length === 0) return `${seconds.toFixed(3)} s: set down, with no step taken yet.`;
  const names = new Set(contacts.map(({ body }) => live.nameOf(body)));
  const bump = Math.max(0, ...contacts.map(({ speed }) => speed));
  const touching = names.size > 0 ? `touching ${[...names].join(' and ')}` : 'in the air';
  const count = sweeps.length === 1 ? '1 sweep' : `${sweeps.length} sweeps`;
  return `${seconds.toFixed(3)} s: ${count}, ${touching}${bump > 0.05 ? `, hit at speed ${formatNumber(bump, 2)}` : ''}.`;
}

/** The level as it stood at one step, with that step's sweep as a `spherecast`: the first that was stopped, if any was. */
export function sceneOfStep(level: Scene, { course }: Run, moment: Moment, view: View): Scene {
  const { radius, movers } = course;
  const sweep = moment.sweeps.find(({ goal, to }) => distance(goal, to) > 0) ?? moment.sweeps[0];
  const from = sweep?.from ?? moment.position;
  // A marble at rest sweeps nothing, so ask what it rests on.
  const to = sweep && distance(from, sweep.goal) > 0 ? sweep.goal : addScaled(from, [0, -1, 0], radius);

  let scene = level;
  for (const { name, poseAt } of movers) {
    const { position, rotation } = poseAt(moment.seconds);
    scene = scene.set(name, { at: position, quat: rotation });
  }
  const isDropped = (kind: string) => GAME_KINDS.includes(kind) || KINDS[kind].role === 'query';
  for (const { kind, name } of level.items) if (isDropped(kind)) scene = scene.remove(name);
  return scene
    .add('camera', '', { at: view.position, target: view.target })
    .add('spherecast', scene.freeName('step'), { from, to, radius });
}
