import type { Vec3 } from '../core/index.js';
import { boundsOf } from '../math/bounds.js';
import { add, scale, subtract } from '../math/vector.js';
import { ORIGIN, vectorKey } from './keys.js';
import type { ShapeKind, ShapeTools } from './kind.js';
import { UNIT_TRIANGLE } from './unit-shapes.js';

export interface Triangle {
  readonly type: 'triangle';
  readonly a: Readonly<Vec3>;
  readonly b: Readonly<Vec3>;
  readonly c: Readonly<Vec3>;
}

const CORNERS = ['a', 'b', 'c'] as const;

export const triangle: ShapeKind<Triangle> = {
  help: 'One triangle',
  keys: {
    a: vectorKey('First corner', [-1, 0, 0]),
    b: vectorKey('Second corner', [1, 0, 0]),
    c: vectorKey('Third corner', [0, 2, 0]),
  },
  create: ({ read }) => ({ type: 'triangle', a: read<Vec3>('a'), b: read<Vec3>('b'), c: read<Vec3>('c') }),
  bounds: ({ a, b, c }) => boundsOf([a, b, c]),
  middle: ({ a, b, c }) => scale(add(add(a, b), c), 1 / 3),
  look: ({ a, b, c }) => ({
    type: 'faceted',
    triangles: UNIT_TRIANGLE,
    unit: 'triangle',
    frame: [subtract(b, a), ORIGIN, subtract(c, a), a],
    closed: false,
    faces: () => [[a, b, c]],
  }),
  handles: (shape) => CORNERS.map((key) => ({ type: 'point', key, label: `corner ${key}`, at: shape[key] })),
};

export const triangleTools: ShapeTools<Triangle> = {
  icon: 'M9 3.5 17 16H3z',
  firstValues: ({ point }) => ({ a: point(-1.2, -0.8), b: point(1.2, -0.8), c: point(0, 1.2) }),
  rust: ({ a, b, c }, { vector }) =>
    `Triangle(Triangle {\n    a: ${vector(a)},\n    b: ${vector(b)},\n    c: ${vector(c)},\n})`,
};
