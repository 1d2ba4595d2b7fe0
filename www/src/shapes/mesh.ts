import { type Fault, type Keys, positiveKey, type ReadKey } from './keys.js';
import type { SceneMesh, ShapeKind, ShapeTools } from './kind.js';

export interface MeshShape extends SceneMesh {
  readonly type: 'mesh';
}

export const BUILTIN_MESHES = ['icosphere', 'cube', 'torus', 'knot', 'bowl', 'cylinder', 'cone', 'hills'] as const;

/** Triangles that are written in the line itself. */
export const TRIANGLE_KEYS: Keys = {
  positions: { type: 'points', help: 'Vertices, as a list or base64', group: 'source' },
  indices: { type: 'indices', help: 'Three vertex numbers a triangle, as a list or base64' },
};

/** The three places that a line's triangles can come from. */
export const MESH_KEYS: Keys = {
  src: { type: 'text', help: 'A mesh file, or the name of a meshdata line', group: 'source' },
  builtin: { type: 'choice', help: 'A generated mesh', choices: BUILTIN_MESHES, default: 'torus', group: 'source' },
  detail: {
    ...positiveKey('How fine a generated mesh is', 3),
    rule: ['a whole number from 1 to 8', (value) => Number.isInteger(value) && value >= 1 && value <= 8],
  },
  ...TRIANGLE_KEYS,
  triangles: {
    type: 'vector',
    size: 2,
    help: 'Only some of its triangles: the first, from 0, and how many',
    rule: ['whole and 0 or more', (value) => Number.isInteger(value) && value >= 0],
  },
};

/** The largest of each list of indices, kept because every edit of a line checks it again. */
const largestIndices = new WeakMap<Uint32Array, number>();

export function checkTriangles(read: ReadKey): Fault | undefined {
  const vertices = (read<Float32Array | undefined>('positions')?.length ?? 0) / 3;
  const indices = read<Uint32Array | undefined>('indices');
  if (!indices) return vertices % 3 ? ['positions', 'without indices, every 3 vertices are a triangle'] : undefined;
  if (vertices === 0) return ['indices', 'indices needs positions'];

  const largest = largestIndices.get(indices) ?? indices.reduce((most, index) => Math.max(most, index));
  largestIndices.set(indices, largest);
  return largest < vertices ? undefined : ['indices', `there is no vertex ${largest}; the last is ${vertices - 1}`];
}

export const mesh: ShapeKind<MeshShape> = {
  help: 'A surface of triangles',
  keys: MESH_KEYS,
  check: (read) =>
    read<number[] | undefined>('triangles')?.[1] === 0
      ? ['triangles', 'triangles needs a count above 0']
      : checkTriangles(read),
  create(line) {
    const found = line.mesh();
    return found && { type: 'mesh', ...found };
  },
  resource: (shape) => shape.mesh,
  bounds: (shape) => shape.mesh.bounds,
  look: (shape) => ({
    type: 'faceted',
    triangles: shape,
    // Working this out takes a pass over the mesh, and only SVG asks.
    get closed() {
      return shape.mesh.closed;
    },
  }),
  handles: () => [],
};

export const meshTools: ShapeTools<MeshShape> = {
  icon: 'M10 2.5 17.3 8l-2.8 9h-9L2.7 8zM2.7 8 10 10.5 17.3 8M10 2.5v8L5.5 17M10 10.5l4.5 6.5',
  firstValues: ({ point, length }) => ({ builtin: 'torus', at: point(0), scale: Array(3).fill(length(1.4)) }),
  rust: (shape, write) => `Mesh(${write.shared(shape)}.clone())`,
  data: ({ positions, indices }) => ({
    className: 'Mesh',
    fields: { positions, indices },
    rust: (list) => `Mesh::new(${list('positions')}, Some(${list('indices')}))`,
  }),
};
