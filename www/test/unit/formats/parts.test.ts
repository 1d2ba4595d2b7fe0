import { expect, test } from 'vitest';
import { loadMesh } from '../../../src/formats/index.js';

const partsOf = async (file: string | Uint8Array) =>
  (await loadMesh(file)).parts.map(({ name, firstTriangle, triangleCount }) => [name, firstTriangle, triangleCount]);

const VERTICES = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n';
const FACET = 'facet normal 0 0 1 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet';

test("an OBJ's objects cover all its triangles, however the file was saved", async () => {
  const text = `${VERTICES}f 1 2 3\no empty\no café  door # oak\ng a\nf 1 2 3 4\ng b\nf 1 2 3\no key\nf 1 2 3\no last\n`;
  for (const file of [
    text,
    text.replaceAll('\n', ' \r\n'),
    Buffer.from(text, 'latin1'),
    Buffer.from(text, 'utf16le'),
  ]) {
    expect(await partsOf(file)).toEqual([
      ['', 0, 1],
      ['café door', 1, 3],
      ['key', 4, 1],
    ]);
  }
});

test('an OBJ with no objects is parted by its groups', async () => {
  const text = `g default\n${VERTICES}g wall\nf 1 2 3\ng wall\nf 1 2 3\ng\nf 1 2 3\ng wall\nf 1 2 3\n`;
  expect(await partsOf(text)).toEqual([
    ['wall', 0, 2],
    ['', 2, 1],
    ['wall', 3, 1],
  ]);
});

test("a text STL's solids", async () => {
  const text = `solid left arm\n${FACET}\n${FACET}\nendsolid left arm\nsolid leg ${FACET} endsolid\n`;
  expect(await partsOf(text)).toEqual([
    ['left arm', 0, 2],
    ['leg', 2, 1],
  ]);
});

test("a glTF's nodes, named by their mesh where they have no name", async () => {
  const corners = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer);
  const primitive = { attributes: { POSITION: 0 } };
  const json = {
    asset: { version: '2.0' },
    buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${corners.toString('base64')}` }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    meshes: [{ name: 'tile', primitives: [primitive, primitive] }, { primitives: [primitive] }],
    nodes: [{ name: 'room', children: [1, 2, 3] }, { name: 'floor', mesh: 0 }, { mesh: 0 }, { name: 7, mesh: 1 }],
  };
  expect(await partsOf(JSON.stringify(json))).toEqual([
    ['floor', 0, 2],
    ['tile', 2, 2],
    ['', 4, 1],
  ]);
});

test('a format with no names is one part', async () => {
  const stl = new Uint8Array(84 + 100);
  stl[80] = 2;
  expect(await partsOf(stl)).toEqual([['', 0, 2]]);
  const header = 'ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n';
  const faces = 'element face 1\nproperty list uchar int vertex_indices\nend_header\n';
  expect(await partsOf(`${header}${faces}${VERTICES.replaceAll('v ', '')}4 0 1 2 3\n`)).toEqual([['', 0, 2]]);
});
