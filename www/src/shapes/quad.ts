import { BOX_FACES, boxCorners, centeredBounds } from '../math/bounds.js';
import { extentsKey } from './keys.js';
import type { ShapeKind, ShapeTools } from './kind.js';
import { stretchedBy, UNIT_QUAD } from './unit-shapes.js';

export interface Quad {
  readonly type: 'quad';
  readonly halfExtents: readonly [x: number, z: number];
}

const TOP_FACE = BOX_FACES[3];

export const quad: ShapeKind<Quad> = {
  help: 'A rectangle facing +y',
  keys: { halfExtents: { ...extentsKey('Half its size along x and z', [1, 1]), size: 2 } },
  floor: true,
  create: ({ read }) => ({ type: 'quad', halfExtents: read<Quad['halfExtents']>('halfExtents') }),
  bounds: ({ halfExtents: [x, z] }) => centeredBounds([x, 0, z]),
  look: ({ halfExtents: [x, z] }) => ({
    type: 'faceted',
    triangles: UNIT_QUAD,
    unit: 'quad',
    frame: stretchedBy([x, 1, z]),
    closed: false,
    faces() {
      const corners = boxCorners(centeredBounds([x, 0, z]));
      return [TOP_FACE.map((corner) => corners[corner])];
    },
  }),
  handles: () => [],
};

export const quadTools: ShapeTools<Quad> = {
  icon: 'M6.5 6H18l-4.5 8H2z',
  firstValues: ({ point, length }) => ({ at: point(0), halfExtents: [length(1.2), length(1.2)] }),
  rust: ({ halfExtents }, { vector }) => `Quad { half_extents: ${vector(halfExtents)} }`,
};
