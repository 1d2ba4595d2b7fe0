import type { CallOf } from '../../../inspect/recording/calls.js';
import { sweepOf } from '../../../inspect/recording/case-of.js';
import type { View } from '../../../render/display-list.js';
import { KINDS, type Scene } from '../../../scene/index.js';
import type { Course } from './course.js';

const GAME_KINDS = ['camera', 'marble', 'checkpoint', 'goal', 'motion'];

export type MarbleCall = CallOf<'step' | 'placeMarble'>;

export const stateAfter = (call: MarbleCall) => (call.type === 'step' ? call.result : call.state);

/** The level as it stood at one step, with that step's sweep as a `spherecast`. */
export function sceneOfStep(
  level: Scene,
  { radius, movers }: Course,
  step: MarbleCall,
  seconds: number,
  view: View,
): Scene {
  const { from, to } = sweepOf(stateAfter(step), radius);
  let scene = level;
  for (const { name, scale, poseAt } of movers) {
    const { position, rotation } = poseAt(seconds);
    // The pose is the world's, so the body leaves any group that it is in.
    const ungrouped = level.get(name)?.fields.some(({ key }) => key === 'group') && { group: undefined, scale };
    scene = scene.set(name, { at: position, quat: rotation, ...ungrouped });
  }
  const isDropped = (kind: string) => GAME_KINDS.includes(kind) || KINDS[kind].role === 'query';
  for (const { kind, name } of level.items) if (isDropped(kind)) scene = scene.remove(name);
  return scene
    .add('camera', '', { at: view.position, target: view.target })
    .add('spherecast', scene.freeName('step'), { from, to, radius });
}
