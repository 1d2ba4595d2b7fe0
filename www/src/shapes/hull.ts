import { Hull, type Vec3 } from '../core/index.js';
import { toDigits } from '../math/numbers.js';
import { cross, dot, normalize, type Point, subtract, toVec3 } from '../math/vector.js';
import type { ReadKey } from './keys.js';
import type { HandleSpec, ShapeKind, ShapeTools, Triangles } from './kind.js';

export interface HullShape extends Triangles {
  readonly type: 'hull';
  readonly hull: Hull;
}

/** With more points than this, handles would hide the hull. */
const MAX_POINTS_WITH_HANDLES = 32;
/** A hull with more edges than this is outlined by its silhouette alone. */
const MAX_OUTLINED_EDGES = 96;
/** Two triangles whose normals agree this well are one face. */
const SAME_FACE_COSINE = 1 - 1e-9;

const GEM = [
  [-1, -0.6, 0.5],
  [0.8, -0.6, 0.8],
  [0.9, -0.6, -0.6],
  [-0.5, -0.6, -0.9],
  [-0.6, 0.5, 0.3],
  [0.5, 0.9, 0.2],
  [0, 0.6, -0.6],
];

/** Builds the core's hull, and keeps its boundary beside it for drawing. */
export function createHullShape(positions: ArrayLike<number>): HullShape {
  const hull = new Hull({ positions });
  return { type: 'hull', hull, positions: Float32Array.from(hull.positions), indices: hull.indices };
}

/** Undefined where there are too many to drag. */
function draggablePoints(read: ReadKey): Vec3[] | undefined {
  const listed = read<Float32Array | undefined>('positions');
  if (listed && listed.length > 3 * MAX_POINTS_WITH_HANDLES) return undefined;
  // Seven digits give back the decimals that were typed.
  const points = listed ? inThrees(Array.from(listed, (value) => toDigits(value, 7))) : read<Point[]>('points');
  return points.length <= MAX_POINTS_WITH_HANDLES ? points.map(toVec3) : undefined;
}

function inThrees(numbers: readonly number[]): Vec3[] {
  return Array.from({ length: numbers.length / 3 }, (_, index) => toVec3(numbers.slice(3 * index, 3 * index + 3)));
}

interface Edge {
  ends: Vec3[];
  /** Of the two faces that meet in it. */
  normals: Vec3[];
}

/** The edges between faces. Those that only cut a flat face into triangles are left out. */
function edgesOf({ hull, indices }: HullShape): Edge[] {
  const vertices = inThrees([...hull.positions]);
  const edges = new Map<number, Edge>();
  for (const corners of inThrees([...indices])) {
    const [a, b, c] = corners.map((corner) => vertices[corner]);
    const normal = normalize(cross(subtract(b, a), subtract(c, a)));
    corners.forEach((from, side) => {
      const to = corners[(side + 1) % 3];
      const key = Math.min(from, to) * vertices.length + Math.max(from, to);
      const edge = edges.get(key) ?? { ends: [vertices[from], vertices[to]], normals: [] };
      edge.normals.push(normal);
      edges.set(key, edge);
    });
  }
  return [...edges.values()].filter(({ normals: [first, second] }) => dot(first, second) < SAME_FACE_COSINE);
}

function isOnSilhouette({ ends, normals }: Edge, eye: Point): boolean {
  const toEye = subtract(eye, ends[0]);
  return dot(normals[0], toEye) > 0 !== dot(normals[1], toEye) > 0;
}

export const hull: ShapeKind<HullShape> = {
  help: 'The smallest convex solid that holds some points',
  keys: {
    points: { type: 'corners', help: 'At least four points that span a volume', default: GEM, group: 'source' },
    positions: { type: 'points', help: "The same in the form of a mesh's vertices, as 32-bit floats", group: 'source' },
  },
  create({ read, shared }) {
    const numbers = () => read<Float32Array | undefined>('positions') ?? read<Point[]>('points').flatMap(toVec3);
    return shared(
      ['points', 'positions'],
      () => createHullShape(numbers()),
      (shape) => shape.hull,
    );
  },
  resource: (shape) => shape.hull,
  bounds: (shape) => shape.hull.bounds,
  look(shape) {
    let edges: Edge[] | undefined;
    const contour = (eye: Point) => {
      edges ??= edgesOf(shape);
      const shown = edges.length > MAX_OUTLINED_EDGES ? edges.filter((edge) => isOnSilhouette(edge, eye)) : edges;
      return shown.map(({ ends }) => ends);
    };
    return { type: 'faceted', triangles: shape, closed: true, contour };
  },
  handles(_, read, isSelected) {
    const points = draggablePoints(read) ?? [];
    return points.map(
      (at, index): HandleSpec => ({
        type: 'point',
        key: 'points',
        part: `point${index + 1}`,
        label: `point ${index + 1}`,
        at,
        shy: !isSelected,
        valueAt: (to) => points.with(index, to),
      }),
    );
  },
};

export const hullTools: ShapeTools<HullShape> = {
  icon: 'M7 3.5 14 4l3.5 7-6 6.5-9-5zM7 3.5l2.5 6L14 4M2.5 12.5l7-3 2 8M9.5 9.5l8 1.5',
  firstValues: ({ point, length }) => ({ at: point(0), points: GEM.map((corner) => corner.map(length)) }),
  rust: (shape, write) => `Hull(${write.shared(shape)}.clone())`,
  data: ({ hull }) => ({
    className: 'Hull',
    fields: { positions: hull.positions },
    rust: (list) => `Hull::new(&${list('positions')}.chunks(3).map(DVec3::from_slice).collect::<Vec<_>>())`,
  }),
};
