import type { Vec3 } from '../../core/index.js';
import { rotate } from '../../math/rotation.js';
import { add } from '../../math/vector.js';
import { lookOf, shapeBounds } from '../../shapes/index.js';
import type { ShapeLine } from '../../shapes/kind.js';
import { readKey } from '../kinds.js';
import type { Item, PlacedShape, SceneShape } from '../types.js';
import { rareKeys } from './rare-keys-loading.js';

const perAxis = (value: (axis: number) => number): Vec3 => [value(0), value(1), value(2)];

/** A collider's least thickness, as a share of its size, so that one fitted to a flat body is still a solid. */
const MIN_THICKNESS = 0.01;

/** The shape that a line's `collider` asks for: about the middle of the drawn shape, and by default fitted to it. */
export function fitCollider(item: Item, drawn: PlacedShape, shared: ShapeLine['shared']): PlacedShape | null {
  const type = readKey<'sphere' | 'box' | 'capsule' | 'hull' | undefined>(item, 'collider');
  if (!type) return null;
  if (type === 'hull') return rareKeys.get().hullAround(drawn, shared);

  const { shape, position, rotation, scale } = drawn.shear ? rareKeys.get().boxAroundSheared(drawn) : drawn;
  const { min, max } = shapeBounds(shape);
  const middle = perAxis((axis) => ((min[axis] + max[axis]) / 2) * scale[axis]);
  const fitted = perAxis((axis) => ((max[axis] - min[axis]) / 2) * Math.abs(scale[axis]));
  const half = perAxis((axis) => Math.max(fitted[axis], MIN_THICKNESS * Math.hypot(...fitted)));
  const given = <T extends number | Vec3>(key: string) => readKey<T | undefined>(item, key);

  let collider: SceneShape;
  if (type === 'box') {
    collider = { type, halfExtents: given<Vec3>('colliderHalfExtents') ?? half };
  } else if (type === 'sphere') {
    collider = { type, radius: given<number>('colliderRadius') ?? reach(shape, scale, middle, fitted) };
  } else {
    const radius = given<number>('colliderRadius') ?? Math.max(half[0], half[2]);
    collider = { type, radius, halfHeight: given<number>('colliderHalfHeight') ?? Math.max(0, half[1] - radius) };
  }
  return { shape: collider, position: add(position, rotate(rotation, middle)), rotation, scale: [1, 1, 1] };
}

/** A mesh's last answer, since a drag asks again on every frame. */
const lastReach = new WeakMap<object, { scale: string; reach: number }>();

/** How far the scaled shape gets from `middle`. */
function reach(shape: SceneShape, scale: Readonly<Vec3>, middle: Vec3, half: Vec3): number {
  const farthest = (points: ArrayLike<number>) => {
    let distance = 0;
    for (let at = 0; at < points.length; at += 3) {
      const [x, y, z] = perAxis((axis) => points[at + axis] * scale[axis] - middle[axis]);
      distance = Math.max(distance, Math.sqrt(x * x + y * y + z * z));
    }
    return distance;
  };
  const look = lookOf(shape);
  if (look.type !== 'faceted') return half[1];
  if (look.unit === 'triangle') return farthest(look.faces?.().flat(2) ?? []);
  if (look.curvedFaces) return farthest(look.curvedFaces(4).flat(2));
  // A stretched unit shape, such as a box, may fill its bounds.
  if (look.frame) return Math.hypot(...half);

  const { positions } = look.triangles;
  let last = lastReach.get(positions);
  if (!last || last.scale !== scale.join()) {
    last = { scale: scale.join(), reach: farthest(positions) };
    lastReach.set(positions, last);
  }
  return last.reach;
}
