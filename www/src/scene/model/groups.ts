// `group` lines. The pose of a body that names one is measured from the group's.

import type { Quat, Vec3 } from '../../core/index.js';
import { boundsOf, boxCorners } from '../../math/bounds.js';
import { lastDigitOf, roundTo, toDigits } from '../../math/numbers.js';
import { type Pose, toLocal, toWorld } from '../../math/pose.js';
import { compose, degreesFromQuat, inverse, quatFromDegrees } from '../../math/rotation.js';
import { length, scale } from '../../math/vector.js';
import { isEndless, shapeBounds } from '../../shapes/index.js';
import { rotationIn } from '../common-keys.js';
import { readerOf, readKey } from '../kinds.js';
import type { Item, SceneBody, SceneGroup, Values } from '../types.js';

/** By the list of bodies that they were found in, which is the same array until a body changes. */
const knownGroups = new WeakMap<readonly SceneBody[], WeakMap<Item, SceneGroup>>();

function poseOfGroup(group: Item): Pose {
  const size = readKey<number>(group, 'scale');
  return { position: readKey<Vec3>(group, 'at'), rotation: rotationIn(readerOf(group)), scale: [size, size, size] };
}

/** A member's pose in the world. A group scales evenly, so it adds no shear. */
export function poseInGroup(own: Pose, group: Item): Pose {
  const outer = poseOfGroup(group);
  return {
    ...own,
    position: toWorld(outer, own.position),
    rotation: compose(outer.rotation, own.rotation),
    scale: scale(own.scale, outer.scale[0]),
  };
}

/** An edit of a member's place in the world, as its own line must have it. */
export function editInGroup(changes: Values, group: Item): Values {
  const outer = poseOfGroup(group);
  const turnedBack = (rotation: Quat) => compose(inverse(outer.rotation), rotation);
  const { at, rotate, quat, scale: stretch } = changes;
  return {
    ...changes,
    ...(at && { at: tidy(toLocal(outer, at as Vec3)) }),
    ...(rotate && { rotate: degreesFromQuat(turnedBack(quatFromDegrees(rotate as Vec3))).map(hundredths) }),
    ...(quat && { quat: tidy(turnedBack(quat as Quat)) }),
    ...(stretch && { scale: (stretch as Vec3).map((value) => toDigits(value / outer.scale[0], 5)) }),
  };
}

const hundredths = (degrees: number) => roundTo(degrees, 0.01);

/** Eight digits of the vector's length, which hides the rounding from the change to the group's space. */
function tidy(numbers: readonly number[]): number[] {
  const step = lastDigitOf(length(numbers) || 1, 8);
  return numbers.map((value) => roundTo(value, step));
}

export function groupAmong(bodies: readonly SceneBody[], item: Item): SceneGroup {
  const known = knownGroups.get(bodies) ?? new WeakMap<Item, SceneGroup>();
  const group = known.get(item) ?? findGroup(bodies, item);
  knownGroups.set(bodies, known.set(item, group));
  return group;
}

function findGroup(bodies: readonly SceneBody[], item: Item): SceneGroup {
  const pose = poseOfGroup(item);
  const members = bodies.filter(({ group }) => group?.name === item.name);
  const cornersOf = (body: SceneBody) => (isEndless(body.shape) ? [] : boxCorners(shapeBounds(body.shape)));
  const corners = members.flatMap((body) => cornersOf(body).map((corner) => toLocal(pose, toWorld(body, corner))));
  const bounds = boundsOf(corners.length > 0 ? corners : [[0, 0, 0]]);
  return { ...pose, name: item.name, item, locked: readKey(item, 'locked'), members, bounds };
}
