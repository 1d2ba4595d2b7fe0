/** Works out what each logged value is, and says so when it cannot tell. */

import { isPose, transposed } from './orientation.js';
import type { Logged } from './read-log.js';

/** Each role's name for the reader, and how many numbers it takes. */
export const ROLES = {
  start: ['Ray start', 3],
  direction: ['Ray direction', 3],
  end: ['Ray end', 3],
  sphere: ['Sphere centre', 3],
  box: ['Box centre', 3],
  halfSize: ['Box half size', 3],
  size: ['Box size', 3],
  min: ['Box min corner', 3],
  max: ['Box max corner', 3],
  corner: ['Triangle corner', 3],
  normal: ['Plane normal', 3],
  planePoint: ['Point on the plane', 3],
  rotation: ['Box rotation', 4],
  degrees: ['Angles in degrees', 3],
  radians: ['Angles in radians', 3],
  rotator: ['Pitch, yaw, roll', 3],
  matrixByAxes: ['Matrix by axes', 16],
  matrixByRows: ['Matrix by rows', 16],
  radius: ['Sphere radius', 1],
  sweepRadius: ['Radius of the sweep', 1],
  range: ['Ray length', 1],
  offset: ['Plane: n·p = d', 1],
  constant: ['Plane: n·p + d = 0', 1],
  ignore: ['Leave out', 0],
} as const;

export type Role = keyof typeof ROLES;

export function rolesFor({ numbers }: Logged): Role[] {
  return (Object.keys(ROLES) as Role[]).filter((role) => [0, numbers.length].includes(ROLES[role][1]));
}

/** The first pattern that a label matches gives its role. Labels are in lower case, without underscores. */
const VECTOR_LABELS: [RegExp, Role][] = [
  [/^hit|impact|^point$|^closest/, 'ignore'],
  [/^rotator$/, 'rotator'],
  [/eulerangles$|degrees$/, 'degrees'],
  [/dir(ection)?$|forward$|^(d|rd)$/, 'direction'],
  [/origin$|start$|from$|^(o|ro|orig)$/, 'start'],
  [/end$|^(ray)?to$/, 'end'],
  [/extents?$|halfsize$/, 'halfSize'],
  [/size$|scale$|^s$/, 'size'],
  [/min$/, 'min'],
  [/max$/, 'max'],
  [/normal$|^n$/, 'normal'],
  [/^([abc]|(v|p|vertex|vert|corner)\d)$/, 'corner'],
];

const TURN_LABEL = /rot|quat|euler|angles/;

/**
 * The roles that each value may have, likeliest first. More than one is a question for the reader.
 * `chosen` are the reader's answers so far, which may settle later values too.
 */
export function possibleRoles(values: readonly Logged[], chosen: ReadonlyMap<number, Role>): Role[][] {
  const labels = values.map(({ label }) => label.toLowerCase().replaceAll('_', ''));
  const byLabel = values.map(({ numbers }, index): Role | undefined => {
    const named = numbers.length === 3 ? VECTOR_LABELS.find(([pattern]) => pattern.test(labels[index])) : undefined;
    return chosen.get(index) ?? named?.[1];
  });

  const likeliest: Role[] = [];
  return values.map((value, index) => {
    const [label, before, after] = [labels[index], likeliest.at(-1), byLabel[index + 1]];
    const has = (role: Role) => likeliest.includes(role) || byLabel.includes(role);
    const around = { label, before, after, has, nextLabel: labels[index + 1] ?? '' };
    let roles: Role[];
    if (chosen.has(index)) roles = [byLabel[index] as Role];
    else if (value.numbers.length === 1) roles = scalarRoles(around);
    else if (value.numbers.length === 4) roles = quaternionRoles(around);
    else if (value.numbers.length === 16) roles = matrixRoles(value, around);
    else roles = vectorRoles(value, byLabel[index], around);
    likeliest.push(roles[0]);
    return roles;
  });
}

interface Surroundings {
  label: string;
  nextLabel: string;
  /** The roles of the values on either side, as far as they are known. */
  before: Role | undefined;
  after: Role | undefined;
  has(role: Role): boolean;
}

function quaternionRoles({ label, has }: Surroundings): Role[] {
  return TURN_LABEL.test(label) && (has('halfSize') || has('size')) ? ['rotation'] : ['rotation', 'ignore'];
}

/** The place of the translation tells the layout. A pure rotation could be either, unless it is three.js's. */
function matrixRoles({ numbers }: Logged, { label }: Surroundings): Role[] {
  const byRows = transposed(numbers);
  if (!isPose(byRows)) return ['matrixByAxes'];
  if (!isPose(numbers)) return ['matrixByRows'];
  const isSettled = /^(elements|x|xaxis)$/.test(label) || numbers.every((value, at) => value === byRows[at]);
  return isSettled ? ['matrixByAxes'] : ['matrixByRows', 'matrixByAxes'];
}

/** Only three.js logs the order beside the angles, and it uses radians. */
function angleRoles({ numbers, order, text }: Logged): Role[] {
  if (order && text.includes('_x')) return ['radians'];
  return numbers.some((angle) => Math.abs(angle) > 2 * Math.PI) ? ['degrees'] : ['radians', 'degrees', 'ignore'];
}

function vectorRoles(value: Logged, named: Role | undefined, around: Surroundings): Role[] {
  const { label, nextLabel, before, after, has } = around;
  const isBoxPart = after === 'halfSize' || after === 'size';
  // Unreal calls the middle of a box its origin.
  if (named === 'start' && after === 'halfSize') return ['box'];
  // A normal with no distance may as well be that of a hit.
  if (named === 'normal' && !/^(d|distance|constant)$/.test(nextLabel)) return ['normal', 'ignore'];
  if (named) return [named];
  if (value.order || TURN_LABEL.test(label)) return angleRoles(value);
  if (TURN_LABEL.test(nextLabel) && has('size')) return ['box'];
  if (label === 'p' && after === 'size') return ['min'];
  if (/cent(er|re)$/.test(label))
    return isBoxPart ? ['box'] : /radius$|^r$/.test(nextLabel) ? ['sphere'] : ['sphere', 'box'];
  if (isBoxPart) return ['box', 'min'];
  if (!has('start')) return ['start', 'sphere', 'corner'];
  if (!has('direction') && !has('end')) {
    return Math.abs(Math.hypot(...value.numbers) - 1) < 0.02 ? ['direction', 'end'] : ['end', 'direction'];
  }
  if (before === 'normal') return ['planePoint', 'ignore'];
  if (before === 'box') return ['halfSize', 'size'];
  if (/radius$|^r$/.test(nextLabel)) return ['sphere'];
  return before === 'corner' ? ['corner', 'sphere', 'ignore'] : ['sphere', 'corner', 'box', 'ignore'];
}

function scalarRoles({ label, before, has }: Surroundings): Role[] {
  // Godot writes D for the plane's distance along its normal. Unity and three.js give the opposite sign.
  if (before === 'normal') return label === 'd' ? ['offset'] : label ? ['constant'] : ['constant', 'offset'];
  if (/radius$|^r$/.test(label)) {
    if (/cast|sweep|trace/.test(label)) return ['sweepRadius'];
    return before === 'sphere' ? ['radius'] : ['sweepRadius', 'radius', 'ignore'];
  }
  if (/^max|length$|range$|^far$/.test(label)) return ['range'];
  if (label.startsWith('hit')) return ['ignore'];
  if (label) return ['range', 'ignore'];
  return has('sphere') && !has('radius') ? ['radius', 'range', 'sweepRadius'] : ['range', 'sweepRadius', 'ignore'];
}
