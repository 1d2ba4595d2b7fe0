// Mesh files of the kinds that exporters write, made in memory.

import { bumpyRing, type Triangles } from './meshes.js';
import { Random } from './random.js';

interface GlbKind {
  meshes: number;
  /** Whether a normal and texture coordinates stand beside each position. */
  isInterleaved?: boolean;
  hasShortIndices?: boolean;
  hasTransforms?: boolean;
}

export const GLB_KINDS: Record<string, GlbKind> = {
  'one mesh': { meshes: 1 },
  interleaved: { meshes: 1, isInterleaved: true },
  '16-bit indices': { meshes: 80, hasShortIndices: true },
  '2,000 nodes': { meshes: 2000, hasTransforms: true },
};

const FLOAT = 5126;
const UNSIGNED_SHORT = 5123;
const UNSIGNED_INT = 5125;

function interleave(positions: Float32Array): Float32Array {
  const vertices = new Float32Array((positions.length / 3) * 8);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    vertices.set([...positions.subarray(3 * vertex, 3 * vertex + 3), 0, 1, 0, 0.5, 0.5], 8 * vertex);
  }
  return vertices;
}

function packGlb(json: object, binary: ArrayBufferView[], binaryBytes: number): ArrayBuffer {
  const text = JSON.stringify(json);
  const head = new TextEncoder().encode(text.padEnd(4 * Math.ceil(text.length / 4)));
  const file = new Uint8Array(28 + head.length + binaryBytes);
  const chunks = [
    Uint32Array.of(0x46546c67, 2, file.length, head.length, 0x4e4f534a),
    head,
    Uint32Array.of(binaryBytes, 0x004e4942),
    ...binary,
  ];
  let offset = 0;
  for (const { buffer, byteLength } of chunks) {
    file.set(new Uint8Array(buffer), offset);
    offset += byteLength;
  }
  return file.buffer;
}

/** A GLB of about this size. Each node has a mesh of its own, and each mesh has bytes of its own. */
export function makeGlb(kind: GlbKind, bytes: number): ArrayBuffer {
  // A closed surface has half as many vertices as triangles.
  const bytesPerTriangle = (kind.isInterleaved ? 16 : 6) + (kind.hasShortIndices ? 6 : 12);
  const ring = bumpyRing(bytes / kind.meshes / bytesPerTriangle);
  const vertices = kind.isInterleaved ? interleave(ring.positions) : ring.positions;
  const indices = kind.hasShortIndices ? Uint16Array.from(ring.indices) : ring.indices;
  const meshBytes = vertices.byteLength + indices.byteLength;

  const accessors: object[] = [];
  const bufferViews: object[] = [];
  const addAccessor = (accessor: object) => accessors.push(accessor) - 1;
  const addView = (view: object) => bufferViews.push({ buffer: 0, ...view }) - 1;
  const meshes = Array.from({ length: kind.meshes }, (_, mesh) => {
    const byteOffset = mesh * meshBytes;
    const bufferView = addView({
      byteOffset,
      byteLength: vertices.byteLength,
      byteStride: kind.isInterleaved ? 32 : undefined,
    });
    const attribute = { bufferView, componentType: FLOAT, count: ring.positions.length / 3 };
    const attributes = {
      POSITION: addAccessor({ ...attribute, type: 'VEC3', min: [-2, -1, -2], max: [2, 1, 2] }),
      ...(kind.isInterleaved && {
        NORMAL: addAccessor({ ...attribute, type: 'VEC3', byteOffset: 12 }),
        TEXCOORD_0: addAccessor({ ...attribute, type: 'VEC2', byteOffset: 24 }),
      }),
    };
    const corners = addAccessor({
      bufferView: addView({ byteOffset: byteOffset + vertices.byteLength, byteLength: indices.byteLength }),
      componentType: kind.hasShortIndices ? UNSIGNED_SHORT : UNSIGNED_INT,
      count: indices.length,
      type: 'SCALAR',
    });
    return { primitives: [{ attributes, indices: corners }] };
  });

  const random = new Random(9);
  const transform = () => ({
    translation: random.within([-50, 0, -50], [50, 10, 50]),
    rotation: random.rotation(),
    scale: [1, 2, 1],
  });
  const nodes = meshes.map((_, mesh) => ({ name: `part${mesh}`, mesh, ...(kind.hasTransforms && transform()) }));
  const scenes = [{ nodes: nodes.map(({ mesh }) => mesh) }];
  const buffers = [{ byteLength: kind.meshes * meshBytes }];
  const json = { asset: { version: '2.0' }, scene: 0, scenes, nodes, meshes, accessors, bufferViews, buffers };
  return packGlb(
    json,
    meshes.flatMap(() => [vertices, indices]),
    buffers[0].byteLength,
  );
}

interface StlKind {
  spell(coordinate: number): string;
  indent: string;
  lineEnd: string;
}

export const STL_KINDS: Record<string, StlKind> = {
  exponents: { spell: (coordinate) => coordinate.toExponential(6), indent: '   ', lineEnd: '\r\n' },
  'six decimals': { spell: (coordinate) => coordinate.toFixed(6), indent: '', lineEnd: '\n' },
  'all digits': { spell: String, indent: '\t', lineEnd: '\n' },
};

export function makeTextStl({ spell, indent, lineEnd }: StlKind, { positions, indices }: Triangles): ArrayBuffer {
  const spelled = (vertex: number) => Array.from(positions.subarray(3 * vertex, 3 * vertex + 3), spell).join(' ');
  const lines = ['solid ring'];
  const add = (depth: number, line: string) => lines.push(indent.repeat(depth) + line);
  for (let at = 0; at < indices.length; at += 3) {
    // Neither reader uses the normal, so any three numbers serve.
    add(1, `facet normal ${spelled(indices[at])}`);
    add(2, 'outer loop');
    for (const vertex of indices.subarray(at, at + 3)) add(3, `vertex ${spelled(vertex)}`);
    add(2, 'endloop');
    add(1, 'endfacet');
  }
  add(0, `endsolid ring${lineEnd}`);
  return new TextEncoder().encode(lines.join(lineEnd)).buffer;
}
