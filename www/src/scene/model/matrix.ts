// The key `matrix`, which stands in place of a body's position, rotation and scale.

import { HitlabError, type Quat, type Vec3, World } from '../../core/index.js';
import { boundsOf, boxCorners, halfExtentsOf } from '../../math/bounds.js';
import { lastDigitOf, toDigits } from '../../math/numbers.js';
import { IDENTITY_POSE, type Pose, toWorld } from '../../math/pose.js';
import { quatFromDegrees, rotate, unit } from '../../math/rotation.js';
import { AXES, add, mix } from '../../math/vector.js';
import { shapeBounds } from '../../shapes/index.js';
import { readKey, writtenKey } from '../kinds.js';
import type { Item, PlacedShape, Values } from '../types.js';

const REPLACED_KEYS = ['at', 'rotate', 'quat', 'scale'];
/** Any shape that takes a shear would do. */
const SHEARABLE = { type: 'triangle', a: AXES[0], b: AXES[1], c: AXES[2] } as const;

/** The core takes the matrix apart, so the body is drawn just where it is tested. */
export function poseOfMatrix(item: Item): Pose {
  const clash = REPLACED_KEYS.find((key) => writtenKey(item, key));
  if (clash) throw new HitlabError('invalid-argument', `give matrix or ${clash}, not both`);
  const world = new World();
  try {
    const id = world.add({ shape: SHEARABLE, matrix: readKey<number[]>(item, 'matrix') });
    const { position, rotation, scale, shear } = world.body(id);
    return { position, rotation, scale, shear };
  } finally {
    world.dispose();
  }
}

/** An edit of a line that has a matrix. Any new position, rotation or scale goes into the matrix. */
export function editOfMatrix(item: Item, { at, rotate: degrees, quat, scale, ...others }: Values): Values {
  if (!at && !degrees && !quat && !scale) return others;
  const written = readKey<number[]>(item, 'matrix');
  const position = (at ?? written.slice(12, 15)) as Vec3;
  if (!degrees && !quat && !scale) return { ...others, matrix: [...written.slice(0, 12), ...position, 1] };

  const before = poseOfMatrix(item);
  const rotation = degrees ? quatFromDegrees(degrees as Vec3) : unit((quat as Quat | undefined) ?? before.rotation);
  return { ...others, matrix: matrixOfPose({ ...before, position, rotation, scale: (scale as Vec3) ?? before.scale }) };
}

export function matrixOfPose(pose: Pose): number[] {
  const unmoved = { ...pose, position: IDENTITY_POSE.position };
  return [...AXES.flatMap((axis) => [...tidy(toWorld(unmoved, axis)), 0]), ...pose.position, 1];
}

/** Ten digits of the column's length, which is too fine for the core to take as a shear. */
function tidy(column: Vec3): number[] {
  const step = lastDigitOf(Math.hypot(...column), 10);
  // Adding zero turns −0 into 0.
  return column.map((value) => toDigits(Math.round(value / step) * step, 10) + 0);
}

/** The upright box round a sheared shape, in its body's own axes. A collider is fitted to this. */
export function boxAroundSheared(placed: PlacedShape): PlacedShape {
  const { shape, position, rotation, scale, shear } = placed;
  const unturned = { ...IDENTITY_POSE, scale, shear };
  const bounds = boundsOf(boxCorners(shapeBounds(shape)).map((corner) => toWorld(unturned, corner)));
  return {
    shape: { type: 'box', halfExtents: halfExtentsOf(bounds) },
    position: add(position, rotate(rotation, mix(bounds.min, bounds.max, 0.5))),
    rotation,
    scale: IDENTITY_POSE.scale,
  };
}
