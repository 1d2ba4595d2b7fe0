import type { BodyOptions, QueryOptions, Vec3 } from '../../core/index.js';
import { toRadians } from '../../math/angles.js';
import type { Pose } from '../../math/pose.js';
import { subtract } from '../../math/vector.js';
import { type ShapeType, sameShape, shapeKind } from '../../shapes/index.js';
import type { ShapeLine } from '../../shapes/kind.js';
import { rotationIn } from '../common-keys.js';
import { isKind, readerOf, readKey } from '../kinds.js';
import { type QueryType, queryKind } from '../queries/index.js';
import type { QueryLine } from '../queries/kind.js';
import type { Item, SceneBody, SceneCamera, SceneQuery, SceneShape } from '../types.js';
import { fitCollider } from './collider.js';
import { rareKeys } from './rare-keys-loading.js';

/** A body before the world has given it an id. */
export type BodyPlan = Omit<SceneBody, 'id'>;

const bitsToMask = (bits: readonly number[]) => bits.reduce((mask, bit) => mask | (1 << bit), 0) >>> 0;

/** Where a body's line puts it, and then the line of its `group`. */
export function poseOf(item: Item, group?: Item): Pose {
  if (group) return rareKeys.get().poseInGroup(poseOf(item), group);
  const read = readerOf(item);
  if (read('matrix')) return rareKeys.get().poseOfMatrix(item);
  return { position: read<Vec3>('at'), rotation: rotationIn(read), scale: read<Vec3>('scale') };
}

/** `undefined` while its mesh has not arrived. `former` is the body's last shape, which is kept if it is the same. */
export function resolveBody(item: Item, line: ShapeLine, former?: SceneShape, group?: Item): BodyPlan | undefined {
  const shape = shapeKind(item.kind as ShapeType).create(line);
  if (!shape) return undefined;
  const drawn = { shape: former && sameShape(former, shape) ? former : shape, ...poseOf(item, group) };
  return {
    ...drawn,
    name: item.name,
    item,
    collider: fitCollider(item, drawn, line.shared),
    locked: readKey(item, 'locked'),
    color: readKey(item, 'color'),
    ...(group && { group }),
  };
}

/** What `World.add` is given for a body. */
export function bodyOptions(body: BodyPlan): BodyOptions & { shape: SceneShape } {
  const { shape, position, rotation, scale, shear } = body.collider ?? body;
  return {
    shape,
    position,
    rotation,
    scale,
    shear,
    sensor: readKey<boolean>(body.item, 'sensor'),
    layers: bitsToMask(readKey(body.item, 'layers')),
    restitution: readKey<number>(body.item, 'restitution'),
    friction: readKey<number>(body.item, 'friction'),
  };
}

export function resolveQuery(item: Item, scene: Pick<QueryLine, 'shared' | 'bodyNamed'>): SceneQuery {
  const read = readerOf(item);
  const mask = read<number[] | undefined>('mask');
  const exclude = read<string[] | undefined>('exclude');
  const range = read<number | undefined>('range');

  // A probe is drawn by its shape's kind. If that is not here, this throws `NotLoaded`, and the figure loads it.
  isKind(read('shape') ?? item.kind);

  const options: QueryOptions = {};
  if (mask) options.mask = bitsToMask(mask);
  if (exclude) options.exclude = exclude.flatMap((name) => scene.bodyNamed(name)?.id ?? []);
  if (range !== undefined) options.maxDistance = range;
  if (read('sensors')) options.sensors = true;
  const line = { ...scene, name: item.name, item, locked: read<boolean>('locked'), options };
  return queryKind(item.kind as QueryType).create(line, read);
}

export function resolveCamera(item: Item): SceneCamera {
  const position = readKey<Vec3>(item, 'at');
  const target = readKey<Vec3>(item, 'target');
  const fovY = toRadians(readKey(item, 'fov'));
  // Without a height, an orthographic view shows as much at the target as the perspective one would.
  const distance = Math.hypot(...subtract(target, position));
  const height = readKey<number | undefined>(item, 'height') ?? 2 * distance * Math.tan(fovY / 2);
  const orthographic = readKey(item, 'orthographic') ? { height } : null;
  return { position, target, up: readKey(item, 'up'), fovY, orthographic };
}
