import { centeredBounds } from '../math/bounds.js';
import { ORIGIN } from './keys.js';
import type { ShapeKind, ShapeTools } from './kind.js';

export interface Plane {
  readonly type: 'plane';
}

export const plane: ShapeKind<Plane> = {
  help: 'Everything at or below its y = 0',
  keys: {},
  endless: true,
  floor: true,
  create: () => ({ type: 'plane' }),
  bounds: () => centeredBounds(ORIGIN),
  look: () => ({ type: 'ground' }),
  handles: () => [],
};

export const planeTools: ShapeTools<Plane> = {
  icon: 'M2 9h16M6 9l-3 4.5M11 9l-3 4.5M16 9l-3 4.5',
  firstValues: () => ({ at: ORIGIN }),
  rust: () => 'Plane',
};
