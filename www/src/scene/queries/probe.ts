// A probe: a convex shape that is written in a query's own line, and is in no world.

import { SOLID_SHAPES } from '../../core/generated/shape-table.js';
import type { Vec3 } from '../../core/index.js';
import { boxCorners } from '../../math/bounds.js';
import { toWorld } from '../../math/pose.js';
import { AXES, type Point, scale } from '../../math/vector.js';
import { type SceneShape, shapeBounds } from '../../shapes/index.js';
import type { Fault, KeySpec, Keys, ReadKey, Values } from '../../shapes/keys.js';
import { checkNotZero, extentsKey, notNegativeKey, positiveKey } from '../../shapes/keys.js';
import type { HandleSpec, ShapeKind } from '../../shapes/kind.js';
import { SHAPE_KINDS } from '../../shapes/table.js';
import { POSE_KEYS, rotationIn } from '../common-keys.js';
import type { PlacedShape, QueryLine } from './kind.js';

export type ProbeType = (typeof SOLID_SHAPES)[number];

const KINDS: Record<ProbeType, ShapeKind<SceneShape>> = SHAPE_KINDS;

const PROBE_TYPES = SOLID_SHAPES.filter((type) => !KINDS[type].endless);

/** These have no defaults of their own: each shape has its usual ones. */
const SIZE_KEYS: Record<string, KeySpec> = {
  halfExtents: extentsKey("A box's half size along each axis"),
  radius: positiveKey('The radius of a round shape'),
  halfHeight: notNegativeKey("Half the height of a cylinder or a cone, or of a capsule's straight part"),
  points: { type: 'corners', help: "A hull's points" },
};

// Any other size of a solid is described in its shape's own words.
for (const type of PROBE_TYPES) {
  for (const [key, spec] of Object.entries(KINDS[type].keys)) {
    if (spec.default !== undefined) SIZE_KEYS[key] ??= { ...spec, default: undefined };
  }
}

export const PROBE_KEYS: Keys = {
  shape: { type: 'choice', help: 'Its shape', choices: PROBE_TYPES, default: 'box', group: 'probe' },
  ...SIZE_KEYS,
  rotate: POSE_KEYS.rotate,
  quat: POSE_KEYS.quat,
  scale: POSE_KEYS.scale,
};

const kindOf = (read: ReadKey): ShapeKind<SceneShape> => KINDS[read<ProbeType>('shape')];

/** Reads a query's line as if it were the line of its shape. */
function shapeReader(read: ReadKey): ReadKey {
  return ((key: string) => read(key) ?? kindOf(read).keys[key]?.default) as ReadKey;
}

/** Whether a key of a probe's line is a size that its shape does not have. */
export function isForeignSize(read: ReadKey, key: string): boolean {
  return key in SIZE_KEYS && !(key in kindOf(read).keys);
}

export function checkProbe(read: ReadKey): Fault | undefined {
  const foreign = Object.keys(SIZE_KEYS).find((key) => read(key) !== undefined && isForeignSize(read, key));
  if (!foreign) return checkNotZero(read, 'quat');
  const suited = PROBE_TYPES.find((type) => foreign in KINDS[type].keys);
  return [foreign, `a ${read('shape')} has no ${foreign}; name another shape, like "shape ${suited}"`];
}

/** The edit that gives a probe another shape. The sizes that both shapes have are kept. */
export function withProbeShape(read: ReadKey, shape: ProbeType): Values {
  const { keys } = KINDS[shape];
  const sizes = Object.keys(SIZE_KEYS).map((key) => [key, keys[key] && (read(key) || keys[key].default)]);
  return { shape, ...Object.fromEntries(sizes), scale: undefined };
}

export function createProbe({ shared }: QueryLine, read: ReadKey, position: Vec3): PlacedShape {
  const shape = kindOf(read).create({ read: shapeReader(read), shared, mesh: () => undefined }) as SceneShape;
  return { shape, position, rotation: rotationIn(read), scale: read<Vec3>('scale') };
}

/** The probe as the core takes it, without its place. */
export function unplaced({ shape, rotation, scale }: PlacedShape): Pick<PlacedShape, 'shape' | 'rotation' | 'scale'> {
  return { shape, rotation, scale };
}

export function cornersOfProbe(probe: PlacedShape, position: Readonly<Vec3> = probe.position): Vec3[] {
  return boxCorners(shapeBounds(probe.shape)).map((corner) => toWorld({ ...probe, position }, corner));
}

/** A body that is a box is sized by the gizmo. A probe's faces are pulled instead. */
function faceHandles(halfExtents: Point): HandleSpec[] {
  return AXES.map((along, axis) => ({
    type: 'point',
    key: 'halfExtents',
    part: `half${'XYZ'[axis]}`,
    label: `half extent along ${'xyz'[axis]}`,
    at: scale(along, halfExtents[axis]),
    along,
    valueAt: (to) => halfExtents.with(axis, Math.abs(to[axis])),
  }));
}

/** The handles that size a probe. They wait until it is selected, to leave its place easy to grab. */
export function probeHandles(probe: PlacedShape, read: ReadKey, isSelected: boolean): HandleSpec[] {
  if (!isSelected) return [];
  const { shape } = probe;
  const own =
    shape.type === 'box' ? faceHandles(shape.halfExtents) : kindOf(read).handles(shape, shapeReader(read), true);
  return own.map((spec) => ({ ...spec, pose: probe }));
}
