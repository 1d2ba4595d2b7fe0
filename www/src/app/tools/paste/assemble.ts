/** Sorts values that have roles into things, in hitlab's axes. */

import { toRadians } from '../../../math/angles.js';
import { type Axes, convertFrame, convertRotation, convertVector } from './axes.js';
import { frameOf, quatOfAngles, quatOfRotator, tidy, transposed } from './orientation.js';
import { ROLES, type Role } from './roles.js';
import { BODIES, type BodyKind, type Parts, POSE_ROLES, RAY_ROLES, rayOf, type Thing } from './things.js';

export interface Part {
  role: Role;
  numbers: readonly number[];
}

/** A part as it was logged. Euler angles are listed as x, y, z, and turn in an order such as `YXZ`. */
export interface LoggedPart extends Part {
  order: string;
}

/** Throws an error that says what is lacking. */
export function assemble(logged: readonly LoggedPart[], axes: Axes): Thing[] {
  const parts = logged.filter(({ role }) => role !== 'ignore').map((part) => convert(part, axes));
  if (parts.length === 0) throw new Error('Every value is left out, so there is nothing to show.');
  const bodies = gatherBodies(parts.filter(({ role }) => !RAY_ROLES.includes(role)));
  const rays = gatherRays(parts.filter(({ role }) => RAY_ROLES.includes(role)));
  return [...bodies.map((body) => BODIES[kindOf(body) ?? 'box'].build(byRole(body))), ...rays.map(byRole).map(rayOf)];
}

/** Into hitlab's axes, with every rotation as a quaternion, and every matrix as 16 numbers, axis by axis. */
function convert(part: LoggedPart, axes: Axes): Part {
  const { role, numbers } = part;
  const quaternion = quaternionOf(part);
  if (quaternion)
    return {
      role: RAY_ROLES.includes(role) ? 'sweepRotation' : 'rotation',
      numbers: convertRotation(quaternion, axes),
    };
  if (role === 'matrixByAxes' || role === 'matrixByRows') {
    const frame = convertFrame(frameOf(role === 'matrixByRows' ? transposed(numbers) : numbers), axes);
    return { role: 'matrixByAxes', numbers: frame.flatMap((vector, index) => [...vector, index === 3 ? 1 : 0]) };
  }
  if (ROLES[role][1] !== 3) return part;
  const vector = numbers.length === 1 ? [numbers[0], numbers[0], numbers[0]] : numbers;
  // A scale changes places with the axes, but has no direction to reverse.
  if (role === 'scale') return { role, numbers: axes.up === 'y' ? vector : [vector[0], vector[2], vector[1]] };
  return { role, numbers: convertVector(vector, axes) };
}

function quaternionOf({ role, numbers, order }: LoggedPart): readonly number[] | undefined {
  if (role === 'degrees' || role === 'sweepDegrees') return tidy(quatOfAngles(numbers.map(toRadians), order));
  if (role === 'radians') return tidy(quatOfAngles(numbers, order));
  if (role === 'rotator' || role === 'sweepRotator') return tidy(quatOfRotator(numbers));
  return role === 'rotation' || role === 'sweepRotation' ? numbers : undefined;
}

/** The numbers of a role that comes several times, as a triangle's corners do, are joined. */
function byRole(parts: readonly Part[]): Parts {
  const joined: Parts = {};
  for (const { role, numbers } of parts) joined[role] = [...(joined[role] ?? []), ...numbers];
  return joined;
}

function kindOf(parts: readonly Part[]): BodyKind | undefined {
  const kinds = Object.keys(BODIES) as BodyKind[];
  return kinds.find((kind) => parts.some(({ role }) => BODIES[kind].roles.includes(role)));
}

/** How often a role comes in one thing, where that is more than once. */
const REPEATS: Partial<Record<Role, number>> = { corner: 3, capsuleEnd: 2, sweepEnd: 2 };
/** A swept capsule's ends say where it starts. */
const RIVALS: Partial<Record<Role, Role>> = { start: 'sweepEnd', sweepEnd: 'start' };

function hasRoomFor(parts: readonly Part[], role: Role): boolean {
  if (parts.some((part) => part.role === RIVALS[role])) return false;
  return parts.filter((part) => part.role === role).length < (REPEATS[role] ?? 1);
}

/** A role that comes again begins the next ray. */
function gatherRays(parts: readonly Part[]): Part[][] {
  const rays: Part[][] = [];
  for (const part of parts) {
    if (rays.length === 0 || !hasRoomFor(rays[rays.length - 1], part.role)) rays.push([]);
    rays[rays.length - 1].push(part);
  }
  return rays;
}

/** A role that comes again, or that belongs to another kind of body, begins the next body. */
function gatherBodies(parts: readonly Part[]): Part[][] {
  const bodies: Part[][] = [];
  for (const part of parts) {
    const kind = kindOf([part]);
    const last = bodies.at(-1);
    const unfinished = kind && bodies.find((body) => kindOf(body) === kind && isUnfinished(body, part.role));
    if (unfinished) unfinished.push(part);
    else if (last && hasRoomFor(last, part.role) && (!kind || (kindOf(last) ?? kind) === kind)) last.push(part);
    else bodies.push([...(last ? takeSparePose(last, part) : []), part]);
  }
  return bodies;
}

const SIZE_ROLES: Role[] = ['radius', 'diameter', 'halfSize', 'size', 'capsuleRadius'];

/** Some logs list every centre first, and every size after them. */
function isUnfinished(body: readonly Part[], role: Role): boolean {
  return SIZE_ROLES.includes(role) && body.every((part) => part.role === 'sphere' || part.role === 'box');
}

/** If a transform follows a body that already has a position, and only a size follows it, it places that next body. */
function takeSparePose(body: Part[], next: Part): Part[] {
  const first = body.findLastIndex(({ role }) => !POSE_ROLES.includes(role)) + 1;
  const hasPlace = (parts: Part[], roles: Role[]) => parts.some(({ role }) => roles.includes(role));
  const isPlaced = hasPlace(body.slice(0, first), ['sphere', 'box', 'min', 'corner', 'normal']);
  const isSpare = isPlaced && hasPlace(body.slice(first), ['position', 'matrixByAxes']);
  return isSpare && SIZE_ROLES.includes(next.role) ? body.splice(first) : [];
}
