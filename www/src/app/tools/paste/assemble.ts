/** Puts values that have roles together into the things of a scene. */

import { add, addScaled, cross, dot, length, normalize, scale, subtract } from '../../../math/vector.js';
import type { Scene, Values } from '../../../scene/index.js';
import { type Axes, convertFrame, convertRotation, convertVector } from './axes.js';
import {
  combine,
  type Frame,
  frameOf,
  quatOfAngles,
  quatOfFrame,
  quatOfRotator,
  toRadians,
  transposed,
} from './orientation.js';
import { ROLES, type Role } from './roles.js';

export interface Part {
  role: Role;
  numbers: readonly number[];
  /** Of Euler angles, such as `YXZ`. */
  order: string;
}

type Thing = [kind: string, name: string, values: Values];
type Converted = Omit<Part, 'order'>;
type Parts = Partial<Record<Role, readonly number[]>>;

/** The roles that make up one thing. A role that comes again begins the next thing of that kind. */
const GROUPS = {
  ray: ['start', 'direction', 'end', 'range', 'sweepRadius'],
  sphere: ['sphere', 'radius'],
  box: ['box', 'halfSize', 'size', 'min', 'max', 'rotation', 'matrixByAxes'],
  plane: ['normal', 'planePoint', 'offset', 'constant'],
} satisfies Record<string, Role[]>;

/** Adds what the parts describe to a scene. Throws an error that says what is lacking. */
export function addParts(scene: Scene, parts: readonly Part[], axes: Axes): Scene {
  const converted = parts.map((part) => convert(part, axes));
  const things = [
    ...gather(converted, GROUPS.sphere).map(sphereOf),
    ...gather(converted, GROUPS.box).map(boxOf),
    ...trianglesOf(converted.filter(({ role }) => role === 'corner')),
    ...gather(converted, GROUPS.plane).map(planeOf),
    ...gather(converted, GROUPS.ray).map(rayOf),
  ];
  if (things.length === 0) throw new Error('Every value is left out, so there is nothing to show.');
  return things.reduce((grown, [kind, name, values]) => grown.add(kind, grown.freeName(name), values), scene);
}

/** Into hitlab's axes, with every rotation as a quaternion, and every matrix axis by axis. */
function convert(part: Part, axes: Axes): Converted {
  const { role, numbers } = part;
  const quaternion = quaternionOf(part);
  if (quaternion) return { role: 'rotation', numbers: convertRotation(quaternion, axes) };
  if (ROLES[role][1] === 16) {
    const frame = convertFrame(frameOf(role === 'matrixByRows' ? transposed(numbers) : numbers), axes);
    return { role: 'matrixByAxes', numbers: frame.flatMap((vector, index) => [...vector, index === 3 ? 1 : 0]) };
  }
  return { role, numbers: ROLES[role][1] === 3 ? convertVector(numbers, axes) : numbers };
}

function quaternionOf({ role, numbers, order }: Part): readonly number[] | undefined {
  if (role === 'degrees') return tidy(quatOfAngles(toRadians(numbers), order));
  if (role === 'radians') return tidy(quatOfAngles(numbers, order));
  if (role === 'rotator') return tidy(quatOfRotator(numbers));
  return role === 'rotation' ? numbers : undefined;
}

function gather(parts: readonly Converted[], roles: readonly Role[]): Parts[] {
  const groups: Parts[] = [];
  for (const { role, numbers } of parts.filter((part) => roles.includes(part.role))) {
    if (groups.length === 0 || role in groups[groups.length - 1]) groups.push({});
    groups[groups.length - 1][role] = numbers;
  }
  return groups;
}

function lacking(thing: string, what: string): never {
  throw new Error(`${thing} needs ${what}. Give a value that role, or add it to the text.`);
}

/** Takes off the last bits that arithmetic adds to short decimals. */
const tidy = (vector: readonly number[]) => vector.map((value) => Number(value.toPrecision(15)) + 0);

function rayOf({ start, direction, end, range, sweepRadius }: Parts): Thing {
  const from = start ?? lacking('A ray', 'a start');
  const aim = end ? { to: end } : { direction: direction ?? lacking('A ray', 'a direction or an end') };
  const values = { from, ...aim, ...(range && { range: range[0] }) };
  return sweepRadius ? ['spherecast', 'sweep', { ...values, radius: sweepRadius[0] }] : ['ray', 'look', values];
}

function sphereOf({ sphere, radius }: Parts): Thing {
  const values = {
    at: sphere ?? lacking('A sphere', 'a centre'),
    radius: radius?.[0] ?? lacking('A sphere', 'a radius'),
  };
  return ['sphere', 'ball', values];
}

/** A size was converted like a direction, so it still leads from one corner to the other. */
function extentOf({ box, halfSize, size, min, max }: Parts) {
  const across = min && max ? subtract(max, min) : (size ?? (halfSize && scale(halfSize, 2)));
  if (!across) lacking('A box', 'a size, a half size, or both corners');
  const center = box ?? (min ? addScaled(min, across, 0.5) : lacking('A box', 'a centre or a min corner'));
  return { center, halfExtents: across.map((value) => Math.abs(value) / 2) };
}

function boxOf(parts: Parts): Thing {
  const { rotation, matrixByAxes } = parts;
  if (matrixByAxes) return placedBox(parts, frameOf(matrixByAxes));
  const { center, halfExtents } = extentOf(parts);
  return ['box', 'crate', { at: tidy(center), halfExtents: tidy(halfExtents), ...(rotation && { quat: rotation }) }];
}

/** The other parts are in the box's own space. Without them it is a cube 1 wide, as most engines' own is. */
function placedBox(parts: Parts, frame: Frame): Thing {
  if (parts.rotation) throw new Error('A box takes a matrix or a rotation, not both. Leave one out.');
  const own = extentOf(parts.min || parts.max ? parts : { box: [0, 0, 0], halfSize: [0.5, 0.5, 0.5], ...parts });
  const at = tidy(add(frame[3], combine(frame, own.center)));
  const halfExtents = tidy(own.halfExtents.map((half, axis) => half * length(frame[axis])));
  return ['box', 'crate', { at, halfExtents, quat: tidy(quatOfFrame(frame)) }];
}

function trianglesOf(corners: readonly Converted[]): Thing[] {
  if (corners.length % 3 !== 0) lacking('A triangle', `three corners, and there are ${corners.length} in all`);
  return Array.from({ length: corners.length / 3 }, (_, index): Thing => {
    const [a, b, c] = corners.slice(index * 3).map(({ numbers }) => numbers);
    return ['triangle', 'face', { a, b, c }];
  });
}

function planeOf({ normal, planePoint, offset, constant }: Parts): Thing {
  if (!normal || length(normal) === 0) lacking('A plane', 'a normal that is not zero');
  const along = offset?.[0] ?? (constant ? -constant[0] : undefined);
  const at = planePoint ?? scale(normal, (along ?? lacking('A plane', 'a distance or a point')) / dot(normal, normal));
  // The shortest turn from +y to the normal.
  const up = normalize(normal);
  const turn = up[1] > -1 ? [...cross([0, 1, 0], up), 1 + up[1]] : [1, 0, 0, 0];
  const quat = tidy(turn.map((value) => value / Math.hypot(...turn)));
  return ['plane', 'ground', { at: tidy(at), ...(up[1] < 1 && { quat }) }];
}
