// The keys that every body or every query has, whatever its kind.

import type { Quat, Vec3 } from '../core/index.js';
import { quatFromDegrees, unit } from '../math/rotation.js';
import type { KeySpec, Keys, ReadKey } from '../shapes/keys.js';
import { extentsKey, flagKey, notNegativeKey, ORIGIN, positiveKey, vectorKey } from '../shapes/keys.js';

const COLOR_WORDS = 'red orange yellow green teal blue purple pink brown grey white black'.split(' ');
/** These follow the theme. */
const COLOR_ROLES = 'query hit miss normal bounds selection ink muted paper body x y z'.split(' ');

export const LOCKED = flagKey('Cannot be dragged');

export const COLOR: KeySpec = {
  type: 'color',
  help: 'A colour word, a role, or "#rrggbb"',
  choices: [...COLOR_WORDS, ...COLOR_ROLES],
  aliases: ['colour'],
  display: true,
};

export function shareKey(help: string, value: number): KeySpec {
  return { type: 'number', help, default: value, rule: ['from 0 to 1', (share) => share >= 0 && share <= 1] };
}

export const OPACITY: KeySpec = { ...shareKey('Below 1, it is seen through', 1), display: true };

const RESTRAINT = { group: 'restraint', display: true };

export const RESTRAINT_KEYS: Keys = {
  on: {
    ...RESTRAINT,
    type: 'names',
    help: 'The body, 2D shape, segment or circle that it is dragged on',
    mentions: ['body', 'polygon', 'disc', 'segment', 'circle'],
  },
  along: { ...RESTRAINT, ...vectorKey('The only direction in which it is dragged'), planar: true },
  across: { ...RESTRAINT, ...vectorKey('The normal of the plane in which it is dragged') },
};

/** How a body or a query is shown and dragged. */
export const LOOK_KEYS: Keys = {
  color: COLOR,
  opacity: OPACITY,
  wire: { ...flagKey('Draw only its outline'), display: true },
  hidden: { ...flagKey('Leave it out of the picture, though not out of the results'), display: true },
  locked: LOCKED,
  ...RESTRAINT_KEYS,
};

export const POSE_KEYS: Keys = {
  at: { ...vectorKey('Position', ORIGIN), aliases: ['position'] },
  rotate: { ...vectorKey('Degrees about the fixed x, then y, then z axis', ORIGIN), group: 'rotation' },
  quat: { ...vectorKey('Rotation as (x, y, z, w)'), size: 4, group: 'rotation', aliases: ['rotation'] },
  scale: { ...extentsKey('Stretch along its own axes', [1, 1, 1]), rule: ['other than 0', (value) => value !== 0] },
  matrix: { ...vectorKey('By columns, in place of those four'), size: 16 },
};

export const GROUP: KeySpec = {
  type: 'names',
  help: 'The group that it moves with, and that its pose is measured from',
  mentions: ['group'],
};

/** A line's `rotate` or `quat`, as a unit quaternion. */
export function rotationIn(read: ReadKey): Quat {
  const quat = read<Quat | undefined>('quat');
  return quat ? unit(quat) : quatFromDegrees(read<Vec3>('rotate'));
}

export const MATERIAL_KEYS: Keys = {
  layers: { type: 'bits', help: 'The layers that it is on', default: [0] },
  sensor: flagKey('Queries and moves pass through it'),
  restitution: notNegativeKey('How much speed a bounce gives back', 0),
  friction: notNegativeKey('How much it grips', 0.5),
  ...LOOK_KEYS,
};

export const COLLIDER_KEYS: Keys = {
  collider: {
    type: 'choice',
    help: 'Test it as this shape, fitted round it',
    choices: ['sphere', 'box', 'capsule', 'hull'],
  },
  colliderRadius: positiveKey("The collider's radius, unscaled"),
  colliderHalfHeight: notNegativeKey("The collider's half height, unscaled"),
  colliderHalfExtents: extentsKey("The collider's half extents, unscaled"),
};

export const PICKED: KeySpec = { type: 'text', help: 'What the brush lab has picked of it', display: true };

export const QUERY_KEYS: Keys = {
  range: { ...notNegativeKey('How far it reaches'), aliases: ['maxDistance'] },
  mask: { type: 'bits', help: 'The layers that it sees' },
  exclude: { type: 'names', help: 'Bodies that it ignores' },
  sensors: flagKey('It sees sensors too'),
  ...LOOK_KEYS,
};
