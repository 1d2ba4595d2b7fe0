import { expect } from 'vitest';
import { Random } from '../../../../bench/inputs/random.js';
import { loadMesh, MeshFileError } from '../../../src/formats/index.js';

const encode = (text: string) => new TextEncoder().encode(text);

/** A pyramid on a square base. No coordinate is whole, so that every way of writing a fraction is exercised. */
export const POINTS = [
  [-1.5, -0.25, -1.5],
  [1.5, -0.25, -1.5],
  [1.5, -0.25, 1.5],
  [-1.5, -0.25, 1.5],
  [0.125, 2.5, 0.125],
];
const FACES = [
  [0, 1, 2, 3],
  [1, 0, 4],
  [2, 1, 4],
  [3, 2, 4],
  [0, 3, 4],
];
const TRIANGLES = [[0, 1, 2], [0, 2, 3], ...FACES.slice(1)];
export const PYRAMID = TRIANGLES.map((triangle) => triangle.map((vertex) => POINTS[vertex]));

export function obj(points = POINTS, faces = FACES) {
  const vertices = points.map((point) => `v ${point.join(' ')}\n`);
  return `# NAME\no NAME\n${vertices.join('')}${faces.map((face) => `f ${face.map((v) => v + 1).join(' ')}\n`).join('')}`;
}

export function textStl() {
  const facets = PYRAMID.map((corners) => {
    const vertices = corners.map((corner) => `vertex ${corner.join(' ')}\n`).join('');
    return `facet normal 0 0 0\nouter loop\n${vertices}endloop\nendfacet\n`;
  });
  return `solid NAME\n${facets.join('')}endsolid NAME\n`;
}

export function binaryStl(header = 'exported', count = PYRAMID.length) {
  const bytes = Buffer.alloc(84 + 50 * PYRAMID.length);
  bytes.write(header);
  bytes.writeUInt32LE(count, 80);
  PYRAMID.forEach((corners, triangle) => {
    corners.flat().forEach((value, at) => void bytes.writeFloatLE(value, 96 + 50 * triangle + 4 * at));
  });
  return bytes;
}

export function plyHeader(format: string, vertices = POINTS.length, faces = FACES.length) {
  const vertex = `element vertex ${vertices}\nproperty float x\nproperty float y\nproperty float z\n`;
  const face = `element face ${faces}\nproperty list uchar int vertex_indices\n`;
  return `ply\nformat ${format} 1.0\ncomment NAME\n${vertex}${face}end_header\n`;
}

export function textPly() {
  const rows = [...POINTS, ...FACES.map((face) => [face.length, ...face])];
  return plyHeader('ascii') + rows.map((row) => `${row.join(' ')}\n`).join('');
}

export function binaryPly(littleEndian = true, lineEnd = '\n', points = POINTS) {
  const ordered = (words: Float32Array | Int32Array) =>
    littleEndian ? Buffer.from(words.buffer) : Buffer.from(words.buffer).swap32();
  return Buffer.concat([
    encode(plyHeader(littleEndian ? 'binary_little_endian' : 'binary_big_endian').replaceAll('\n', lineEnd)),
    ordered(new Float32Array(points.flat())),
    ...FACES.flatMap((face) => [Uint8Array.of(face.length), ordered(new Int32Array(face))]),
  ]);
}

/** A glTF of the pyramid, with its one buffer apart. `add` appends an accessor and gives its index. */
export function gltfParts() {
  const json = { asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0, name: 'NAME' }] };
  Object.assign(json, { buffers: [{ byteLength: 0 }], bufferViews: [], accessors: [] });
  const parts = {
    json,
    bin: Buffer.alloc(0),
    addView(array: ArrayBufferView, extra = {}) {
      const view = { buffer: 0, byteOffset: parts.bin.length, byteLength: array.byteLength, ...extra };
      const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
      parts.bin = Buffer.concat([parts.bin, bytes, Buffer.alloc(-array.byteLength & 3)]);
      json.buffers[0].byteLength = parts.bin.length;
      return json.bufferViews.push(view) - 1;
    },
    add(array: Float32Array | Uint16Array | Int16Array, type: 'SCALAR' | 'VEC3' | 'VEC4' | 'MAT4', extra = {}) {
      const componentType = { Float32Array: 5126, Uint16Array: 5123, Int16Array: 5122 }[array.constructor.name];
      const count = array.length / { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 }[type];
      return json.accessors.push({ bufferView: parts.addView(array), componentType, type, count, ...extra }) - 1;
    },
    text(uri = `data:application/octet-stream;base64,${parts.bin.toString('base64')}`) {
      return JSON.stringify({ ...json, buffers: [{ ...json.buffers[0], uri }, ...json.buffers.slice(1)] }, null, 1);
    },
    glb() {
      const text = Buffer.from(JSON.stringify(json));
      const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
      const words = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer);
      const header = words(0x46546c67, 2, 28 + padded.length + parts.bin.length, padded.length, 0x4e4f534a);
      return Buffer.concat([header, padded, words(parts.bin.length, 0x004e4942), parts.bin]);
    },
  };
  const POSITION = parts.add(new Float32Array(POINTS.flat()), 'VEC3');
  const indices = parts.add(new Uint16Array(TRIANGLES.flat()), 'SCALAR');
  json.meshes = [{ primitives: [{ attributes: { POSITION }, indices }] }];
  return parts;
}

/** A GLB, by default the pyramid's, that glTF Transform has compressed. */
export async function compressedGlb(codec: 'draco' | 'meshopt', glb = gltfParts().glb()) {
  const { NodeIO } = await import('@gltf-transform/core');
  const { KHRDracoMeshCompression, EXTMeshoptCompression } = await import('@gltf-transform/extensions');
  const { MeshoptEncoder } = await import('meshoptimizer/encoder');
  const { default: draco } = await import('draco3dgltf');
  await MeshoptEncoder.ready;
  const extension = codec === 'draco' ? KHRDracoMeshCompression : EXTMeshoptCompression;
  const io = new NodeIO().registerExtensions([extension]);
  io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder });
  const document = await io.readBinary(new Uint8Array(glb));
  document.createExtension(extension).setRequired(true);
  return io.writeBinary(document);
}

/** Each triangle's three corners. */
export function cornersOf({ positions, indices }) {
  const corner = (at: number) =>
    [...positions.subarray(3 * indices[at], 3 * indices[at] + 3)].map((value) => value + 0);
  return Array.from({ length: indices.length / 3 }, (_, triangle) => [0, 1, 2].map((at) => corner(3 * triangle + at)));
}

export async function trianglesOf(file, options?) {
  return cornersOf(await loadMesh(file, options));
}

/** A triangle's normal, as long as the triangle is large. */
export function areaVector([a, b, c]: number[][]) {
  const [u, v] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
  return [0, 1, 2].map((axis) => (u[(axis + 1) % 3] * v[(axis + 2) % 3] - u[(axis + 2) % 3] * v[(axis + 1) % 3]) / 2);
}

export const dot = (a: number[], b: number[]) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Positive when a closed mesh faces outward. */
export const volumeOf = (triangles: number[][][]) =>
  triangles.reduce((sum, t) => sum + dot(t[0], areaVector(t)) / 3, 0);
export const PYRAMID_VOLUME = (3 * 3 * 2.75) / 3;

export async function refusalOf(file, options = {}): Promise<MeshFileError> {
  const outcome = await loadMesh(file, { name: 'part', ...options }).catch((error) => error);
  expect(outcome).toBeInstanceOf(MeshFileError);
  return outcome;
}

/** Numbers in [0, 1) that the seed alone decides. */
export function seededRandom(seed: number) {
  const random = new Random(seed + 1);
  return () => random.between(0, 1);
}
