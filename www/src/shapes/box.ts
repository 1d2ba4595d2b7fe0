import type { Vec3 } from '../core/index.js';
import { BOX_FACES, boxCorners, centeredBounds } from '../math/bounds.js';
import { extentsKey } from './keys.js';
import type { ShapeKind, ShapeTools } from './kind.js';
import { stretchedBy, UNIT_BOX } from './unit-shapes.js';

export interface Box {
  readonly type: 'box';
  readonly halfExtents: Readonly<Vec3>;
}

export const box: ShapeKind<Box> = {
  help: 'A solid box',
  keys: { halfExtents: extentsKey('Half its size along each axis', [1, 1, 1]) },
  floor: true,
  create: ({ read }) => ({ type: 'box', halfExtents: read<Vec3>('halfExtents') }),
  bounds: ({ halfExtents }) => centeredBounds(halfExtents),
  look: ({ halfExtents }) => ({
    type: 'faceted',
    triangles: UNIT_BOX,
    unit: 'box',
    frame: stretchedBy(halfExtents),
    closed: true,
    faces() {
      const corners = boxCorners(centeredBounds(halfExtents));
      return BOX_FACES.map((face) => face.map((corner) => corners[corner]));
    },
  }),
  handles: () => [],
};

export const boxTools: ShapeTools<Box> = {
  icon: 'M10 2.5 16.5 6v8L10 17.5 3.5 14V6zM3.5 6 10 9.5 16.5 6M10 9.5v8',
  firstValues: ({ point, length }) => ({ at: point(0), halfExtents: Array(3).fill(length(0.8)) }),
  rust: ({ halfExtents }, { vector }) => `Box { half_extents: ${vector(halfExtents)} }`,
};
