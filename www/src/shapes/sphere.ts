import { centeredBounds } from '../math/bounds.js';
import { ORIGIN, positiveKey } from './keys.js';
import type { ShapeKind, ShapeTools } from './kind.js';

export interface Sphere {
  readonly type: 'sphere';
  readonly radius: number;
}

export const sphere: ShapeKind<Sphere> = {
  help: 'A solid ball',
  keys: { radius: positiveKey('Radius', 1) },
  evenAxes: [0, 1, 2],
  create: ({ read }) => ({ type: 'sphere', radius: read('radius') }),
  bounds: ({ radius }) => centeredBounds([radius, radius, radius]),
  look: ({ radius }) => ({ type: 'round', radius, halfHeight: 0 }),
  handles: ({ radius }) => [{ type: 'radius', key: 'radius', label: 'radius', value: radius, from: ORIGIN }],
};

export const sphereTools: ShapeTools<Sphere> = {
  icon: 'M3 10a7 7 0 1 0 14 0a7 7 0 1 0-14 0M3 10c2 3.3 12 3.3 14 0',
  firstValues: ({ point, length }) => ({ at: point(0), radius: length(1) }),
  rust: ({ radius }, { float }) => `Sphere { radius: ${float(radius)} }`,
};
