/** Makes each kind of scene line from its parts. A new kind of body is a row of `BODIES`, with its roles and terms. */

import type { Quat } from '../../../core/index.js';
import { rotate, unit } from '../../../math/rotation.js';
import { AXES, add, addScaled, cross, dot, length, normalize, scale, subtract, toVec3 } from '../../../math/vector.js';
import { KINDS, type Scene, type Values } from '../../../scene/index.js';
import { combine, type Frame, frameOf, quatOfFrame, tidy } from './orientation.js';
import type { Role } from './roles.js';

export type Thing = [kind: string, name: string, values: Values];
/** The numbers of one thing, in hitlab's axes. */
export type Parts = Partial<Record<Role, readonly number[]>>;
export type BodyKind = 'sphere' | 'box' | 'capsule' | 'triangle' | 'plane';

export const BODIES: Record<BodyKind, { roles: Role[]; build(parts: Parts): Thing }> = {
  sphere: { roles: ['sphere', 'radius', 'diameter'], build: sphereOf },
  box: { roles: ['box', 'halfSize', 'size', 'min', 'max'], build: boxOf },
  capsule: {
    roles: ['capsule', 'capsuleEnd', 'capsuleRadius', 'height', 'halfWhole', 'straight', 'halfHeight', 'axis'],
    build: capsuleOf,
  },
  triangle: { roles: ['corner'], build: triangleOf },
  plane: { roles: ['normal', 'planePoint', 'offset', 'constant'], build: planeOf },
};

/** These place a body of any kind. Its other parts are then in its own space. */
export const POSE_ROLES: Role[] = ['position', 'rotation', 'scale', 'matrixByAxes'];

export const RAY_ROLES: Role[] = [
  'start',
  'direction',
  'end',
  'delta',
  'range',
  'maxTime',
  'minDistance',
  'sweepRadius',
  'sweepEnd',
  'sweepHeight',
  'sweepHalfWhole',
  'sweepHalfHeight',
  'sweepHalfSize',
  'sweepSize',
  'sweepRotation',
  'sweepDegrees',
  'sweepRotator',
  'mask',
  'backFaces',
  'solid',
  'all',
];

/** Adds the things under names that are free. */
export function addThings(scene: Scene, things: readonly Thing[]): Scene {
  const names = new Map<unknown, string>();
  return things.reduce((grown, [kind, wish, values]) => {
    const name = grown.freeName(wish);
    names.set(wish, name);
    const renamed = Object.entries(values).map(([key, value]) => {
      const isNames = KINDS[kind]?.keys[key]?.type === 'names' && Array.isArray(value);
      return [key, isNames ? value.map((each) => names.get(each) ?? each) : value];
    });
    return grown.add(kind, name, Object.fromEntries(renamed));
  }, scene);
}

/** The layers whose bits are set. */
export function layersOf(bits: number): number[] {
  return Array.from({ length: 32 }, (_, layer) => layer).filter((layer) => (bits >>> layer) & 1);
}

function lacking(thing: string, what: string): never {
  throw new Error(`${thing} needs ${what}. Give a value that role, or add it to the text.`);
}

export function rayOf(parts: Parts): Thing {
  const { start, direction, end, delta, maxTime, minDistance, sweepRadius, mask, backFaces, solid, all } = parts;
  const swept = sweptShapeOf(parts);
  const from = start ?? swept?.center ?? lacking('A ray', 'a start');
  const to = end ?? (delta && tidy(add(from, delta)));
  const along = direction ?? (to ? tidy(subtract(to, from)) : lacking('A ray', 'a direction or an end'));
  if (direction && to && dot(normalize(direction), normalize(subtract(to, from))) < 0.99) {
    throw new Error("The ray's direction does not lead to its end. Leave one of them out.");
  }
  const range = parts.range?.[0] ?? (maxTime ? maxTime[0] * length(along) : Infinity);
  const values = {
    from,
    ...(to ? { to } : { direction }),
    ...(Number.isFinite(range) && { range }),
    ...(sweepRadius && { radius: sweepRadius[0] }),
    ...swept?.values,
    ...(minDistance?.[0] && { minDistance: minDistance[0] }),
    ...(mask && { mask: layersOf(mask[0]) }),
    ...(backFaces?.[0] === 0 && { backFaces: false }),
    ...(solid?.[0] === 0 && { solid: false }),
    ...(all?.[0] && { all: true }),
  };
  if (swept) return ['shapecast', 'sweep', values];
  return sweepRadius ? ['spherecast', 'sweep', values] : ['ray', 'look', values];
}

/** The box or the capsule of a shape cast, if the parts have one. */
function sweptShapeOf(parts: Parts): { values: Values; center?: number[] } | undefined {
  const { sweepRadius, sweepEnd, sweepHeight, sweepHalfWhole, sweepHalfHeight, sweepHalfSize, sweepSize } = parts;
  const turned = quatKey(parts.sweepRotation);
  const half = sweepHalfSize ?? (sweepSize && scale(sweepSize, 0.5));
  if (half) return { values: { shape: 'box', halfExtents: half.map(Math.abs), ...turned } };
  if (!sweepEnd && !sweepHeight && !sweepHalfWhole && !sweepHalfHeight) return undefined;

  const [radius] = sweepRadius ?? lacking('A swept capsule', 'a radius');
  if (sweepEnd) {
    const { at, ...rest } = capsuleBetween(sweepEnd);
    return { values: { shape: 'capsule', ...rest }, center: at };
  }
  const halfHeight = sweepHalfHeight?.[0] ?? Math.max((sweepHalfWhole?.[0] ?? (sweepHeight?.[0] ?? 0) / 2) - radius, 0);
  return { values: { shape: 'capsule', halfHeight: tidy([halfHeight])[0], ...turned } };
}

/** No key for no turn. */
function quatKey(quat: readonly number[] | undefined): Values {
  return quat?.slice(0, 3).some((part) => part !== 0) ? { quat } : {};
}

/** The shortest turn from +y to a direction. */
function turnFromUp(direction: readonly number[]): number[] {
  const up = normalize(direction);
  return tidy(unit(up[1] > -1 ? [...cross([0, 1, 0], up), 1 + up[1]] : [1, 0, 0, 0]));
}

/** The place, the turn and the half height of a capsule, from the centres of its two caps. */
function capsuleBetween(ends: readonly number[]) {
  if (ends.length !== 6) lacking('A capsule', 'the centres of both caps');
  const first = ends.slice(0, 3);
  const along = subtract(ends.slice(3), first);
  // It is the same either way up.
  const quat = turnFromUp(scale(along, along[1] < 0 ? -1 : 1));
  return { at: tidy(addScaled(first, along, 0.5)), halfHeight: tidy([length(along) / 2])[0], ...quatKey(quat) };
}

/** Where a body's own axes and origin go. */
function frameOfParts({ position, rotation, scale: factors, matrixByAxes }: Parts): Frame {
  const matrix = matrixByAxes && frameOf(matrixByAxes);
  if (matrix && (rotation || (position && length(matrix[3]) > 0))) {
    throw new Error('A body takes a matrix, or a position and a rotation, but not both. Leave one out.');
  }
  if (rotation?.every((part) => part === 0)) throw new Error('A rotation cannot be all zeros.');
  const turned = matrix ?? AXES.map((axis) => (rotation ? rotate(unit(rotation) as Quat, axis) : axis));
  const [x, y, z] = AXES.map((_, axis) => scale(turned[axis], factors?.[axis] ?? 1));
  return [x, y, z, toVec3(position ?? matrix?.[3] ?? [0, 0, 0])];
}

/** A centre is an offset from the body's position if it has one. Otherwise the body turns and grows about it. */
function centerOf(parts: Parts, frame: Frame, center: readonly number[] | undefined) {
  const isPlaced = parts.position || (parts.matrixByAxes && (!center || length(frame[3]) > 0));
  return isPlaced ? tidy(add(frame[3], combine(frame, center ?? [0, 0, 0]))) : center && tidy(center);
}

const layersKey = ({ layers }: Parts) => layers && { layers: layersOf(layers[0]) };

function sphereOf(parts: Parts): Thing {
  const frame = frameOfParts(parts);
  const at = centerOf(parts, frame, parts.sphere) ?? lacking('A sphere', 'a centre');
  const own = parts.radius?.[0] ?? (parts.diameter ?? lacking('A sphere', 'a radius'))[0] / 2;
  const stretches = AXES.map((_, axis) => length(frame[axis]));
  const largest = Math.max(...stretches);
  if (Math.min(...stretches) < 0.99 * largest) {
    throw new Error('A sphere cannot have an uneven scale. Unity uses the largest of the three: write that one alone.');
  }
  return ['sphere', 'ball', { at, radius: tidy([own * largest])[0], ...layersKey(parts) }];
}

/** With no size, a box that is scaled is a cube 1 wide, as most engines' own is. */
function boxOf(parts: Parts): Thing {
  const { box, halfSize, size, min, max, rotation, matrixByAxes } = parts;
  const frame = frameOfParts(parts);
  // A size was converted like a direction, so it still leads from one corner to the other.
  const written = min && max ? subtract(max, min) : (size ?? (halfSize && scale(halfSize, 2)));
  const isScaled = !min && !max && (parts.scale || matrixByAxes);
  const across = written ?? (isScaled ? [1, 1, 1] : lacking('A box', 'a size, a half size, or both corners'));
  const center = box ?? (min && addScaled(min, across, 0.5)) ?? (max && addScaled(max, across, -0.5));
  const at = centerOf(parts, frame, center) ?? lacking('A box', 'a centre or a min corner');
  const quat = matrixByAxes ? tidy(quatOfFrame(frame)) : rotation;
  const stretches = AXES.map((_, axis) => (matrixByAxes ? length(frame[axis]) : (parts.scale?.[axis] ?? 1)));
  const halfExtents = tidy(across.map((value, axis) => Math.abs(value * stretches[axis]) / 2));
  return ['box', 'crate', { at, halfExtents, ...quatKey(quat), ...layersKey(parts) }];
}

/** As in Unity, a scale stretches the height along the capsule's axis, and the radius across it. */
function capsuleOf(parts: Parts): Thing {
  const frame = frameOfParts(parts);
  const [axis] = parts.axis ?? [1];
  if (![0, 1, 2].includes(axis)) throw new Error(`A capsule's axis is 0, 1 or 2, for x, y or z, and not ${axis}.`);
  const across = [1, 2].map((step) => length(frame[(axis + step) % 3]));
  if (Math.min(...across) < 0.99 * Math.max(...across)) {
    throw new Error('A capsule cannot have an uneven scale across it. Unity uses the larger: write that one twice.');
  }
  const [own] = parts.capsuleRadius ?? lacking('A capsule', 'a radius');
  const [radius] = tidy([own * Math.max(...across)]);
  const ends = parts.capsuleEnd ? placedPoints(frame, parts.capsuleEnd) : endsOfCapsule(parts, frame, axis, radius);
  const { at, ...rest } = capsuleBetween(ends.flat());
  return ['capsule', 'pill', { at, radius, ...rest, ...layersKey(parts) }];
}

function endsOfCapsule(parts: Parts, frame: Frame, axis: number, radius: number): number[][] {
  const { height, halfWhole, straight, halfHeight } = parts;
  const at = centerOf(parts, frame, parts.capsule) ?? lacking('A capsule', 'a centre');
  const half =
    (height ?? straight)?.map((whole) => whole / 2) ?? halfWhole ?? halfHeight ?? lacking('A capsule', 'a height');
  const reach = Math.max(half[0] * length(frame[axis]) - (height || halfWhole ? radius : 0), 0);
  return [-reach, reach].map((along) => addScaled(at, normalize(frame[axis]), along));
}

/** Points of a body's own space, given as one list of numbers, in the world. */
function placedPoints(frame: Frame, numbers: readonly number[]): number[][] {
  const starts = Array.from({ length: numbers.length / 3 }, (_, index) => 3 * index);
  return starts.map((first) => tidy(add(frame[3], combine(frame, numbers.slice(first, first + 3)))));
}

function triangleOf(parts: Parts): Thing {
  const { corner = [] } = parts;
  if (corner.length !== 9) lacking('A triangle', `three corners, and this one has ${corner.length / 3}`);
  const [a, b, c] = placedPoints(frameOfParts(parts), corner);
  return ['triangle', 'face', { a, b, c, ...layersKey(parts) }];
}

function planeOf(parts: Parts): Thing {
  const { planePoint = parts.position, offset, constant, rotation } = parts;
  if (!parts.normal || length(parts.normal) === 0) lacking('A plane', 'a normal that is not zero');
  if (parts.matrixByAxes) throw new Error('A plane cannot be placed by a matrix. Leave the matrix out.');
  const normal = rotation ? rotate(unit(rotation) as Quat, parts.normal) : parts.normal;
  const along = offset?.[0] ?? (constant ? -constant[0] : undefined);
  const at = planePoint ?? scale(normal, (along ?? lacking('A plane', 'a distance or a point')) / dot(normal, normal));
  return ['plane', 'ground', { at: tidy(at), ...quatKey(turnFromUp(normal)), ...layersKey(parts) }];
}
