/** Makes each kind of scene line from its parts. A new kind of body is a row of `BODIES`, with its roles and terms. */

import type { Quat } from '../../../core/index.js';
import { unit } from '../../../math/rotation.js';
import {
  AXES,
  add,
  addScaled,
  cross,
  dot,
  length,
  normalize,
  rotate,
  scale,
  subtract,
  toVec3,
} from '../../../math/vector.js';
import type { Scene, Values } from '../../../scene/index.js';
import { combine, type Frame, frameOf, quatOfFrame, tidy } from './orientation.js';
import type { Role } from './roles.js';

export type Thing = [kind: string, name: string, values: Values];
/** The numbers of one thing, in hitlab's axes. */
export type Parts = Partial<Record<Role, readonly number[]>>;
export type BodyKind = 'sphere' | 'box' | 'triangle' | 'plane';

export const BODIES: Record<BodyKind, { roles: Role[]; build(parts: Parts): Thing }> = {
  sphere: { roles: ['sphere', 'radius', 'diameter'], build: sphereOf },
  box: { roles: ['box', 'halfSize', 'size', 'min', 'max'], build: boxOf },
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
    const exclude = Array.isArray(values.exclude) && values.exclude.map((each) => names.get(each) ?? each);
    return grown.add(kind, name, { ...values, ...(exclude && { exclude }) });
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
  const from = start ?? lacking('A ray', 'a start');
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
    ...(minDistance?.[0] && { minDistance: minDistance[0] }),
    ...(mask && { mask: layersOf(mask[0]) }),
    ...(backFaces?.[0] === 0 && { backFaces: false }),
    ...(solid?.[0] === 0 && { solid: false }),
    ...(all?.[0] && { all: true }),
  };
  return sweepRadius ? ['spherecast', 'sweep', values] : ['ray', 'look', values];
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
  const isTurned = quat?.slice(0, 3).some((part) => part !== 0);
  return ['box', 'crate', { at, halfExtents, ...(isTurned && { quat }), ...layersKey(parts) }];
}

function triangleOf(parts: Parts): Thing {
  const { corner = [] } = parts;
  if (corner.length !== 9) lacking('A triangle', `three corners, and this one has ${corner.length / 3}`);
  const frame = frameOfParts(parts);
  const [a, b, c] = [0, 3, 6].map((first) => tidy(add(frame[3], combine(frame, corner.slice(first, first + 3)))));
  return ['triangle', 'face', { a, b, c, ...layersKey(parts) }];
}

function planeOf(parts: Parts): Thing {
  const { planePoint = parts.position, offset, constant, rotation } = parts;
  if (!parts.normal || length(parts.normal) === 0) lacking('A plane', 'a normal that is not zero');
  if (parts.matrixByAxes) throw new Error('A plane cannot be placed by a matrix. Leave the matrix out.');
  const normal = rotation ? rotate(unit(rotation) as Quat, parts.normal) : parts.normal;
  const along = offset?.[0] ?? (constant ? -constant[0] : undefined);
  const at = planePoint ?? scale(normal, (along ?? lacking('A plane', 'a distance or a point')) / dot(normal, normal));
  // The shortest turn from +y to the normal.
  const up = normalize(normal);
  const turn = up[1] > -1 ? [...cross([0, 1, 0], up), 1 + up[1]] : [1, 0, 0, 0];
  return ['plane', 'ground', { at: tidy(at), ...(up[1] < 1 && { quat: tidy(unit(turn)) }), ...layersKey(parts) }];
}
