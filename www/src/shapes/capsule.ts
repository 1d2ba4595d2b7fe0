import { centeredBounds } from '../math/bounds.js';
import { notNegativeKey, ORIGIN, positiveKey } from './keys.js';
import type { ShapeKind, ShapeTools } from './kind.js';

export interface Capsule {
  readonly type: 'capsule';
  readonly radius: number;
  readonly halfHeight: number;
}

const UP = [0, 1, 0];

export const capsule: ShapeKind<Capsule> = {
  help: 'A solid pill, along y',
  keys: {
    radius: positiveKey('Radius', 0.5),
    halfHeight: notNegativeKey('Half the length of its straight part', 0.5),
  },
  evenAxes: [0, 1, 2],
  create: ({ read }) => ({ type: 'capsule', radius: read('radius'), halfHeight: read('halfHeight') }),
  bounds: ({ radius, halfHeight }) => centeredBounds([radius, radius + halfHeight, radius]),
  look: ({ radius, halfHeight }) => ({ type: 'round', radius, halfHeight }),
  handles: ({ radius, halfHeight }) => [
    { type: 'radius', key: 'radius', label: 'radius', value: radius, from: ORIGIN, along: UP },
    { type: 'length', key: 'halfHeight', label: 'height', value: halfHeight, from: [0, radius, 0], along: UP },
  ],
};

export const capsuleTools: ShapeTools<Capsule> = {
  icon: 'M6 6.5a4 4 0 0 1 8 0v7a4 4 0 0 1-8 0zM6 7c1.5 1.7 6.5 1.7 8 0',
  firstValues: ({ point, length }) => ({ at: point(0), radius: length(0.6), halfHeight: length(0.7) }),
  rust: ({ radius, halfHeight }, { float }) =>
    `Capsule { radius: ${float(radius)}, half_height: ${float(halfHeight)} }`,
};
