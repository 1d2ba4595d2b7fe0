// Adds to a case what the player saw and did: the camera, and the true ray under the pointer.

import type { Camera as ThreeCamera } from 'three';
import { type Camera, HitlabError, type QueryOptions, type Ray } from '../core/index.js';
import { boundsOf } from '../math/bounds.js';
import { mix, type Point } from '../math/vector.js';
import { cameraKeys, readCamera } from './game-camera.js';
import { type Cause, TRUE_RAY } from './handover.js';
import type { ViewOptions } from './options.js';
import { readPointer } from './pointer-place.js';
import { comparePointer } from './pointer-slips.js';
import { writeQuery } from './queries.js';
import type { SceneWriter } from './writer.js';

export const VIEW_KEYS = ['camera', 'event', 'canvas'];

/** A query that is a cast. */
export interface Aim {
  ray: Ray;
  options?: QueryOptions;
  /** The options for another ray, where they depend on it. */
  optionsFor?(ray: Ray): QueryOptions;
}

/** Gives what is wrong with the way that the ray was made. */
export function writeView(writer: SceneWriter, { camera: given, event, canvas }: ViewOptions, aim?: Aim): Cause[] {
  if (event && !given) throw new HitlabError('invalid-argument', 'camera must be given with an event');
  if (event && !aim) throw new HitlabError('invalid-argument', 'event must come with a query that has a ray');
  if (!given) return [];
  const camera = readCamera(given as Camera | ThreeCamera);
  writer.addCamera(cameraKeys(camera, focusOf(writer, aim ?? { ray: camera.rayAt([0, 0]) })));
  if (!event || !aim) return [];

  const { trueRay, slips } = comparePointer(aim.ray, camera, readPointer(event, canvas));
  if (slips.length === 0) return [{ kind: 'true-ray', message: 'The ray is the true one under the pointer.' }];
  const options = aim.optionsFor?.(trueRay) ?? aim.options;
  writeQuery(writer, TRUE_RAY, { type: 'raycast', ...trueRay, options });
  writer.addToLast('color green');
  const hit = writer.world.raycast(trueRay, options);
  const body = hit ? writer.namesById.get(hit.body) : undefined;
  const message = `The true ray is drawn in green, and ${body ? `hits "${body}"` : 'hits nothing'}.`;
  return [...slips, { kind: 'true-ray', message }];
}

/** The hit, or else the middle of the world. */
function focusOf({ world }: SceneWriter, { ray, options }: Aim): Point {
  const hit = world.raycast(ray, options);
  if (hit) return hit.point;
  const corners = world.ids().flatMap((id) => Object.values(world.bounds(id) ?? {}) as Point[]);
  if (corners.length === 0) return ray.origin;
  const { min, max } = boundsOf(corners);
  return mix(min, max, 0.5);
}
