import { describe, expect, test } from 'vitest';
import { LIMITS, loadMesh } from '../../../src/formats/index.js';
import {
  areaVector,
  compressedGlb,
  cornersOf,
  gltfParts,
  POINTS,
  PYRAMID,
  PYRAMID_VOLUME,
  refusalOf,
  trianglesOf,
  volumeOf,
} from './fixtures.js';

/** The pyramid's GLB after a change to its parts. */
function edited(edit: (json, parts: ReturnType<typeof gltfParts>) => unknown) {
  const parts = gltfParts();
  edit(parts.json, parts);
  return parts.glb();
}

const mapped = (move: (point: number[]) => number[]) => PYRAMID.map((corners) => corners.map(move));

describe('nodes', () => {
  test('transforms nest, and a matrix keeps its shear', async () => {
    const file = edited((json) => {
      json.nodes = [
        { translation: [10, 0, 0], rotation: [0, 0, 1, 1], scale: [2, 1, 1], children: [1] },
        { matrix: [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 4, 1], mesh: 0 },
      ];
    });
    expect(await trianglesOf(file)).toEqual(mapped(([x, y, z]) => [10 - y, 2 * (x + y), z + 4]));
  });

  test.each([[[-1, 1, 1]], [[-1, -1, 1]], [[-1, -1, -1]]])('scale %j keeps the outside outside', async (scale) => {
    const file = edited((json) => Object.assign(json.nodes[0], { scale }));
    expect(volumeOf(await trianglesOf(file))).toBeCloseTo(PYRAMID_VOLUME);
  });

  test('instances are placed within their node', async () => {
    const file = edited((json, { add }) => {
      const TRANSLATION = add(Float32Array.of(0, 0, 0, 4, 0, 0), 'VEC3');
      const ROTATION = add(Int16Array.of(0, 0, 0, 32767, 0, 32767, 0, 0), 'VEC4', { normalized: true });
      json.nodes[0] = {
        mesh: 0,
        scale: [2, 2, 2],
        extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION, ROTATION } } },
      };
    });
    const turned = mapped(([x, y, z]) => [8 - 2 * x, 2 * y, -2 * z]);
    expect(await trianglesOf(file)).toEqual([...mapped((point) => point.map((value) => 2 * value)), ...turned]);
  });

  test.each([
    [
      'only the default scene',
      (json) => Object.assign(json, { scene: 1, scenes: [{ nodes: [0, 0] }, { nodes: [0] }] }),
    ],
    ['nodes without a scene', (json) => delete json.scenes],
    ['meshes without nodes', (json) => delete json.scenes && delete json.nodes],
    ['a missing texture', (json) => Object.assign(json, { images: [{ uri: 'gone.png' }], textures: [{ source: 0 }] })],
    ['a missing buffer that holds no geometry', (json) => json.buffers.push({ uri: 'walk.bin', byteLength: 4 })],
    [
      'harmless extensions',
      (json) => Object.assign(json, { extensionsUsed: ['ACME_x'], extensionsRequired: ['KHR_texture_basisu'] }),
    ],
    ['lines beside the triangles', (json) => json.meshes[0].primitives.push({ attributes: { POSITION: 0 }, mode: 1 })],
  ])('reads %s', async (_, edit) => {
    expect(await trianglesOf(edited(edit))).toEqual(PYRAMID);
  });
});

describe('primitives', () => {
  test.each([
    ['strip', 5, [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0]],
    ['fan', 6, [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, -1, 1, 0]],
  ])('a %s faces one way', async (_, mode, points) => {
    const file = edited((json, { add }) => {
      json.meshes[0].primitives = [{ mode, attributes: { POSITION: add(new Float32Array(points), 'VEC3') } }];
    });
    expect((await trianglesOf(file)).map((triangle) => areaVector(triangle)[2])).toEqual([0.5, 0.5, 0.5]);
  });

  test('sparse values replace interleaved ones that start at an offset', async () => {
    const file = edited((json, { addView }) => {
      const interleaved = new Float32Array(
        POINTS.flatMap((point, vertex) => [7, ...(vertex === 4 ? [0, 0, 0] : point)]),
      );
      const indices = { bufferView: addView(Uint8Array.of(4)), componentType: 5121 };
      const sparse = { count: 1, indices, values: { bufferView: addView(new Float32Array(POINTS[4])) } };
      Object.assign(json.accessors[0], { bufferView: addView(interleaved, { byteStride: 16 }), byteOffset: 4, sparse });
    });
    expect(await trianglesOf(file)).toEqual(PYRAMID);
  });

  test('a sparse value for a vertex that is not there is refused', async () => {
    const file = edited((json, { addView }) => {
      const indices = { bufferView: addView(Uint8Array.of(9)), componentType: 5121 };
      json.accessors[0].sparse = { count: 1, indices, values: { bufferView: addView(Float32Array.of(0, 9, 0)) } };
    });
    await expect(loadMesh(file)).rejects.toThrow('accessors[0].sparse replaces item 9, but there are only 5');
  });

  test('the file may start anywhere in its buffer, and is left as it was', async () => {
    const file = edited((json, { addView }) => {
      const indices = { bufferView: addView(Uint8Array.of(4)), componentType: 5121 };
      json.accessors[0].sparse = { count: 1, indices, values: { bufferView: addView(Float32Array.of(0, 9, 0)) } };
    });
    for (const offset of [0, 1, 2]) {
      const placed = new Uint8Array(offset + file.length).subarray(offset);
      placed.set(file);
      const mesh = await loadMesh(placed);
      expect(cornersOf(mesh)).toEqual(mapped((point) => (point === POINTS[4] ? [0, 9, 0] : point)));
      mesh.positions.fill(0);
      mesh.indices.fill(0);
      expect(Buffer.from(placed)).toEqual(file);
    }
  });

  test.each([8, 1000])('primitives that share %i vertices keep only those that they use', async (count) => {
    const file = edited((json, { add }) => {
      const POSITION = add(
        new Float32Array(3 * count).map((_, at) => at),
        'VEC3',
      );
      const primitive = (...corners: number[]) => ({
        attributes: { POSITION },
        indices: add(Uint16Array.from(corners), 'SCALAR'),
      });
      json.meshes[0].primitives = [primitive(7, 2, 5), primitive(5, 0, 1)];
    });
    const { positions, indices } = await loadMesh(file);
    expect([...positions]).toEqual(
      [2, 5, 7, 0, 1, 5].flatMap((vertex) => [3 * vertex, 3 * vertex + 1, 3 * vertex + 2]),
    );
    expect([...indices]).toEqual([2, 0, 1, 5, 3, 4]);
  });

  test.each([
    [Number.NaN, 1],
    [Number.POSITIVE_INFINITY, 1],
    [Number.NaN, 2],
    [3e38, 2],
  ])('a coordinate of %d at scale %i is refused, unless no triangle uses it', async (coordinate, scale) => {
    const withFaultIn = (vertex: number) =>
      edited((json, { add }) => {
        const points = Float32Array.from([...POINTS.flat(), 0, 0, 0]).fill(coordinate, 3 * vertex + 2, 3 * vertex + 3);
        json.meshes[0].primitives[0].attributes.POSITION = add(
          points.subarray(0, Math.max(15, 3 * vertex + 3)),
          'VEC3',
        );
        json.nodes[0].scale = [scale, scale, scale];
      });
    expect((await refusalOf(withFaultIn(4))).message).toMatch(/NaN, infinite or too large/);
    expect(await trianglesOf(withFaultIn(5))).toHaveLength(PYRAMID.length);
  });

  test('a node far from the origin brings a warning of lost detail, and a near one does not', async () => {
    const movedBy = (x: number) => loadMesh(edited((json) => Object.assign(json.nodes[0], { translation: [x, 0, 0] })));
    expect((await movedBy(4_500_000.123)).warnings).toEqual([expect.stringMatching(/up to 0.25, .* edge is 3 long/)]);
    expect((await movedBy(100.123)).warnings).toEqual([]);
  });

  test('normalised integers become fractions', async () => {
    const file = edited((json, { add }) => {
      const POSITION = add(Int16Array.of(0, 0, 0, 32767, 0, 0, 0, -32768, 0), 'VEC3', { normalized: true });
      json.meshes[0].primitives = [{ attributes: { POSITION } }];
    });
    expect([...(await loadMesh(file)).positions]).toEqual([0, 0, 0, 1, 0, 0, 0, -1, 0]);
  });

  test.each(['draco', 'meshopt'] as const)('%s is unpacked, also after a broken file', async (codec) => {
    const file = await compressedGlb(codec);
    const binaryStart = 28 + new DataView(file.buffer, file.byteOffset).getUint32(12, true);
    expect((await refusalOf(file.slice().fill(7, binaryStart))).message).toMatch(/could not be unpacked/);
    expect(volumeOf(await trianglesOf(file))).toBeCloseTo(PYRAMID_VOLUME, 2);
    expect(process).not.toHaveProperty('type');
  });
});

describe('companion files', () => {
  const { text, bin } = gltfParts();

  test.each([
    ['my%20part.bin', 'my part.bin'],
    ['100%.bin', '100%.bin'],
    ['./data/a.bin', 'A.BIN'],
    ['data\\a.bin', 'model/data/a.bin'],
    ['caf\u00e9.bin', 'cafe\u0301.bin'],
  ])('%s is found as %s', async (uri, path) => {
    const files = { 'other/b.bin': new Uint8Array(), [path]: bin };
    expect(cornersOf(await loadMesh(text(uri), { files }))).toEqual(PYRAMID);
    expect(cornersOf(await loadMesh(text(uri), { files: new Map(Object.entries(files)) }))).toEqual(PYRAMID);
  });

  test('all that are missing are asked for at once, and none is fetched', async () => {
    const parts = gltfParts();
    parts.json.buffers.push({ uri: 'https://example.com/b.bin', byteLength: 999 });
    parts.json.bufferViews[1].buffer = 1;
    const error = await refusalOf(parts.text('my%20a.bin'), { files: { 'c.bin': bin } });
    expect(error).toMatchObject({ code: 'missing-file', missingFiles: ['my a.bin', 'https://example.com/b.bin'] });
    expect(error.message).toContain('"my a.bin"');
  });

  test('a file of the same name in another folder is not taken for it', async () => {
    const error = await refusalOf(text('left/a.bin'), { files: { 'right/a.bin': bin } });
    expect(error.missingFiles).toEqual(['left/a.bin']);
  });

  test('one that is wrong is named', async () => {
    const refusal = async (contents) => (await refusalOf(text('a.bin'), { files: { 'a.bin': contents } })).message;
    expect(await refusal(bin.subarray(0, 20))).toMatch(/"a.bin" is cut short/);
    expect(await refusal('version https://git-lfs.github.com/spec/v1'.padEnd(130))).toMatch(/"a.bin".*Git LFS/);
    expect(await refusal('\ufeff<!doctype html>'.padEnd(130))).toMatch(/"a.bin".*HTML page/);
    expect(await refusal('<?xml version="1.0"?><Error>'.padEnd(130))).toMatch(/"a.bin".*server's error/);
  });
});

describe('refusals', () => {
  const chain = (length: number, fanOut: number) => [
    ...Array.from({ length: length - 1 }, (_, at) => ({ children: Array(fanOut).fill(at + 1) })),
    { mesh: 0 },
  ];
  const instanced = (count: number) => (json) => {
    const SCALE = json.accessors.push({ type: 'VEC3', componentType: 5126, count }) - 1;
    json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { SCALE } } };
  };

  test.each([
    ['invalid-file', /nodes\[0\] is its own ancestor/, (json) => (json.nodes = [{ children: [1] }, { children: [0] }])],
    ['invalid-file', /nodes\[0\].mesh refers to meshes\[3\]/, (json) => (json.nodes[0].mesh = 3)],
    ['invalid-file', /accessors\[0\] needs 72 bytes/, (json) => (json.accessors[0].count = 6)],
    ['invalid-file', /primitives\[0\] uses vertex 4/, (json) => (json.accessors[0].count = 4)],
    ['invalid-file', /too large/, (json) => (json.nodes[0].scale = [1e39, 1, 1])],
    ['unsupported-format', /only glTF 2/, (json) => (json.asset.version = '1.0')],
    ['unsupported-format', /ACME_geometry/, (json) => (json.extensionsRequired = ['ACME_geometry'])],
    ['no-triangles', /point cloud/, (json) => (json.meshes[0].primitives[0].mode = 0)],
    ['limit-exceeded', /triangles/, (json) => (json.accessors[1].count = 12e9)],
    ['limit-exceeded', /vertices/, (json) => (json.accessors[0] = { type: 'VEC3', componentType: 5126, count: 4e9 })],
    ['limit-exceeded', /nested/, (json) => (json.nodes = chain(LIMITS.nodeDepth + 1, 1))],
    ['limit-exceeded', /instances/, (json) => (json.nodes = chain(60, 2))],
    ['limit-exceeded', /instances/, instanced(4e9)],
  ])('%s: %s', async (code, message, edit) => {
    expect(await refusalOf(edited(edit))).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test('the deepest hierarchy that is allowed is read', async () => {
    expect(await trianglesOf(edited((json) => (json.nodes = chain(LIMITS.nodeDepth, 1))))).toEqual(PYRAMID);
  });

  test('the line or the byte of the fault is given', async () => {
    const text = gltfParts().text();
    const line = text.split('\n').findIndex((row) => row.includes('"mesh": 0')) + 1;
    for (const wrong of ['"mesh": 9', '"mesh": zero', '"mesh" 0']) {
      expect(await refusalOf(text.replace('"mesh": 0', wrong))).toMatchObject({ line });
    }
    const glb = edited((json) => (json.nodes[0].mesh = 9));
    expect(await refusalOf(glb)).toMatchObject({ byte: glb.indexOf('"mesh":9') + 7 });
    expect((await refusalOf(glb.subarray(0, 100))).message).toMatch(/byte 100: .*cut short/);
  });
});
