import type { BodyId, BodyOptions, Quat, QueryOptions, Vec3 } from '../../core/index.js';
import { quatFromDegrees, unit } from '../../math/rotation.js';
import { readKey, writtenKey } from '../kinds.js';
import type { Item, SceneBody, SceneCamera, SceneMesh, SceneQuery, SceneShape } from '../types.js';
import { fitCollider } from './collider.js';

/** A body before the world has given it an id. */
export type BodyPlan = Omit<SceneBody, 'id'>;

const bitsToMask = (bits: readonly number[]) => bits.reduce((mask, bit) => mask | (1 << bit), 0) >>> 0;

/** A line's `rotate` or `quat`, as a unit quaternion. */
export function rotationOf(item: Item): Quat {
  const quat = readKey<Quat | undefined>(item, 'quat');
  return quat ? unit(quat) : quatFromDegrees(readKey<Vec3>(item, 'rotate'));
}

const SHAPE_KEYS = ['radius', 'halfHeight', 'halfExtents', 'a', 'b', 'c'];

/** A shape's keys are named as the core's fields are. */
function shapeOf(item: Item, mesh: SceneMesh | undefined): SceneShape {
  const fields = SHAPE_KEYS.map((key) => [key, readKey(item, key)]).filter(([, value]) => value !== undefined);
  return { type: item.kind, ...mesh, ...Object.fromEntries(fields) };
}

/** Whether the core would see no difference. */
export function sameShape(first: SceneShape, second: SceneShape): boolean {
  if (first.type === 'mesh' || second.type === 'mesh') {
    return first.type === 'mesh' && second.type === 'mesh' && first.mesh === second.mesh;
  }
  return JSON.stringify(first) === JSON.stringify(second);
}

/** `former` is the shape that the body had, which is kept if it is the same. */
export function resolveBody(item: Item, mesh: SceneMesh | undefined, former?: SceneShape): BodyPlan {
  const shape = shapeOf(item, mesh);
  const drawn = {
    shape: former && sameShape(former, shape) ? former : shape,
    position: readKey<Vec3>(item, 'at'),
    rotation: rotationOf(item),
    scale: readKey<Vec3>(item, 'scale'),
  };
  return {
    ...drawn,
    name: item.name,
    item,
    collider: fitCollider(item, drawn),
    locked: readKey(item, 'locked'),
    color: readKey(item, 'color'),
  };
}

/** What `World.add` is given for a body. */
export function bodyOptions(body: BodyPlan): BodyOptions & { shape: SceneShape } {
  const { shape, position, rotation, scale } = body.collider ?? body;
  return {
    shape,
    position,
    rotation,
    scale,
    layers: bitsToMask(readKey(body.item, 'layers')),
    restitution: readKey<number>(body.item, 'restitution'),
    friction: readKey<number>(body.item, 'friction'),
  };
}

export function resolveQuery(item: Item, idOf: (name: string) => BodyId | undefined): SceneQuery {
  const common = { name: item.name, item, locked: readKey<boolean>(item, 'locked') };
  const mask = readKey<number[] | undefined>(item, 'mask');
  const exclude = readKey<string[] | undefined>(item, 'exclude');
  let range = readKey<number | undefined>(item, 'range') ?? Infinity;

  const options: QueryOptions = {};
  if (mask) options.mask = bitsToMask(mask);
  if (exclude) options.exclude = exclude.flatMap((name) => idOf(name) ?? []);
  if (item.kind === 'closest') {
    if (range < Infinity) options.maxDistance = range;
    return { ...common, kind: 'closest', point: readKey(item, 'at'), options };
  }

  const origin = readKey<Vec3>(item, 'from');
  const to = readKey<Vec3 | undefined>(item, 'to') ?? null;
  const along = to ? (to.map((value, axis) => value - origin[axis]) as Vec3) : readKey<Vec3>(item, 'direction');
  if (to) range = Math.min(range, Math.hypot(...along));
  if (range < Infinity) options.maxDistance = range;
  for (const key of ['minDistance', 'backFaces', 'solid']) {
    if (writtenKey(item, key) !== undefined) Object.assign(options, { [key]: readKey(item, key) });
  }
  const kind = item.kind === 'ray' ? 'ray' : 'spherecast';
  const radius = readKey<number | undefined>(item, 'radius') ?? 0;
  return { ...common, kind, origin, direction: unit(along), to, range, radius, all: readKey(item, 'all'), options };
}

export function resolveCamera(item: Item): SceneCamera {
  const position = readKey<Vec3>(item, 'at');
  const target = readKey<Vec3>(item, 'target');
  const fovY = (readKey<number>(item, 'fov') * Math.PI) / 180;
  // Without a height, an orthographic view shows as much at the target as the perspective one would.
  const distance = Math.hypot(...target.map((value, axis) => value - position[axis]));
  const height = readKey<number | undefined>(item, 'height') ?? 2 * distance * Math.tan(fovY / 2);
  const orthographic = readKey(item, 'orthographic') ? { height } : null;
  return { position, target, up: readKey(item, 'up'), fovY, orthographic };
}
