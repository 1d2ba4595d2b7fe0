// The lines that are neither bodies nor queries: the camera, groups, mesh data, the 2D lines and the marble game's.

import type { KeySpec, Keys } from '../shapes/keys.js';
import { checkApart, checkNotZero, flagKey, notNegativeKey, ORIGIN, positiveKey, vectorKey } from '../shapes/keys.js';
import { checkTriangles, TRIANGLE_KEYS } from '../shapes/mesh.js';
import { LOCKED, LOOK_KEYS, POSE_KEYS } from './common-keys.js';
import { RECORDING_VERSION } from './limits.js';
import type { KindSpec } from './types.js';

const planarKey = (help: string, value = [0, 0]): KeySpec => ({ ...vectorKey(help, value), size: 2 });

const PLANAR_QUERY_KEYS: Keys = {
  exclude: { type: 'names', help: 'Polygons and discs that it ignores', mentions: ['polygon', 'disc'] },
  ...LOOK_KEYS,
};
const PLANAR_PLACE: KeySpec = { ...planarKey('Position'), aliases: ['position'] };
const PLANAR_TURN: KeySpec = { type: 'number', help: 'Degrees counter-clockwise', default: 0 };

const RING_KEYS: Keys = { at: vectorKey('Its middle, on the ground', ORIGIN), radius: positiveKey('Radius', 1.3) };

export const OTHER_KINDS: Readonly<Record<string, KindSpec>> = {
  camera: {
    role: 'other',
    help: 'Where the scene is first seen from',
    keys: {
      at: { ...vectorKey('Position', [0, 2, 9]), aliases: ['position'] },
      target: vectorKey('The point that it looks at', ORIGIN),
      up: vectorKey('Which way is up', [0, 1, 0]),
      fov: {
        ...positiveKey('Vertical field of view, in degrees', 35),
        aliases: ['fovY'],
        rule: ['between 0 and 180', (value) => value > 0 && value < 180],
      },
      orthographic: { ...flagKey('No perspective'), opposite: 'perspective' },
      height: positiveKey('How many units high an orthographic view is'),
      locked: flagKey('The reader cannot move it'),
    },
    check: (read) => checkApart(read, 'at', 'target') ?? checkNotZero(read, 'up'),
  },
  group: {
    role: 'other',
    help: 'Moves, turns and scales the bodies that name it, as one',
    keys: {
      at: POSE_KEYS.at,
      rotate: POSE_KEYS.rotate,
      quat: POSE_KEYS.quat,
      scale: positiveKey('How many times larger its bodies are', 1),
      locked: LOCKED,
    },
    check: (read) => checkNotZero(read, 'quat'),
  },
  meshdata: {
    role: 'other',
    help: 'A mesh file carried in the scene, for src to name',
    keys: TRIANGLE_KEYS,
    check: (read) => (read('positions') ? checkTriangles(read) : ['', 'meshdata needs positions']),
  },
  recording: {
    role: 'other',
    help: 'The frames that a program recorded, which show as a timeline',
    keys: {
      version: positiveKey('Of the format of the data', 1),
      data: { type: 'text', help: 'What the recorder wrote', default: '' },
    },
    check: (read) =>
      read<number>('version') > RECORDING_VERSION ? ['version', 'this recording needs a newer hitlab'] : undefined,
  },
  polygon: {
    role: 'other',
    planar: 'body',
    help: 'A polygon in the plane',
    keys: {
      points: {
        type: 'ring',
        help: 'Its corners, in order',
        default: [
          [-1, -1],
          [1, -1],
          [0, 1],
        ],
      },
      holes: { type: 'rings', help: 'The corners of each hole', default: [] },
      at: PLANAR_PLACE,
      rotate: PLANAR_TURN,
      ...LOOK_KEYS,
    },
  },
  disc: {
    role: 'other',
    planar: 'body',
    help: 'A filled circle in the plane',
    keys: { at: PLANAR_PLACE, radius: positiveKey('Radius', 1), ...LOOK_KEYS },
  },
  point: {
    role: 'other',
    planar: 'query',
    help: 'A point in the plane, to locate',
    keys: { at: PLANAR_PLACE, ...PLANAR_QUERY_KEYS },
  },
  ray2d: {
    role: 'other',
    planar: 'query',
    help: 'A ray in the plane, or a circle or a polygon swept along it',
    keys: {
      from: planarKey('Start'),
      to: planarKey('End', [1, 0]),
      radius: { ...notNegativeKey("The circle's radius", 0), group: 'swept' },
      points: { type: 'ring', help: "The polygon's corners, measured from the start", group: 'swept' },
      rotate: PLANAR_TURN,
      ...PLANAR_QUERY_KEYS,
    },
    check: (read) => checkApart(read, 'from', 'to'),
  },
  marble: {
    role: 'other',
    help: "Where the marble game's marble starts",
    keys: {
      at: vectorKey('Its centre', [0, 0.5, 0]),
      radius: positiveKey('Radius, which sets the scale of the game', 0.5),
    },
  },
  checkpoint: { role: 'other', help: 'A ring that a fallen marble goes back to', keys: RING_KEYS },
  goal: { role: 'other', help: 'A ring that ends a level of the marble game', keys: RING_KEYS },
  motion: {
    role: 'other',
    help: 'Moves bodies during the marble game, and on the character course',
    keys: {
      bodies: { type: 'names', help: 'The bodies that move', default: [] },
      by: vectorKey('How far they go, before they come back', ORIGIN),
      period: positiveKey('Seconds there and back', 4),
      phase: notNegativeKey('How much of a period has passed at the start', 0),
      spin: vectorKey('Degrees a second, about this axis', ORIGIN),
    },
  },
};
