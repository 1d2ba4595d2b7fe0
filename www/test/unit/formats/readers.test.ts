import { describe, expect, test } from 'vitest';
import { loadMeshInBackground } from '../../../src/formats/background.js';
import { loadMesh } from '../../../src/formats/index.js';
import {
  areaVector,
  binaryPly,
  binaryStl,
  cornersOf,
  obj,
  POINTS,
  PYRAMID,
  plyHeader,
  refusalOf,
  seededRandom,
  textPly,
  textStl,
  trianglesOf,
} from './fixtures.js';

const CORNERS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
const TRIANGLE = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
];

describe('OBJ', () => {
  test.each([
    ['every kind of corner', `${CORNERS}vt 0 0\nvn 0 0 1\nf 1/1/1 2//1 3//`],
    ['relative numbers', `v 9 9 9\n${CORNERS}f -3/-1 -2 -1\nv 8 8 8`],
    ['a face before its vertices', `f 1 2 3\n${CORNERS}`],
    ['continued lines', 'v 0 \\\n0 0\nv 1 0\\\r\n 0\nv 0 1 0\nl 1 \\\n2\nf 1 \\ \r2\\\n3'],
    ['a comment that ends in a backslash', `# C:\\models\\\n${CORNERS}f 1 2 3 # the face`],
    ['a path that ends in a backslash', `mtllib C:\\models\\\n${CORNERS}f 1 2 3`],
    ['comments as C writes them', `// v 9 9 9\n//v 9 9 9\n${CORNERS}f 1 2 3`],
    ['weights and colours', 'v 0 0 0 2\nv 1 0 0 1 0.5 0\nv 0 1 0\nfo 1 2 3'],
    ['an unused vertex that a scanner missed', `${CORNERS}v nan -1.#IND inf\nf 1 2 3`],
  ])('reads %s', async (_, text) => {
    const mesh = await loadMesh(text);
    expect(cornersOf(mesh)).toEqual([TRIANGLE]);
    expect(mesh.positions).toHaveLength(9);
    expect(mesh.warnings).toEqual([]);
  });

  test.each([
    [`${CORNERS}f 1 2 4\n`, /line 4: .*vertex 4.*3 vertices/],
    [`${CORNERS}f 0 1 2\n`, /line 4: .*from 1/],
    [`${CORNERS}\r\r\nf -4 1 2\n`, /line 6: .*vertex -4/],
    [`${CORNERS}f 1 2 x\n`, /line 4: .*"x"/],
    [`${CORNERS}f 1 2 2.5\n`, /line 4: .*"2.5"/],
    [`${CORNERS}f 1 2\n`, /line 4: .*three corners/],
    [`${CORNERS}v 1 2\nf 1 2 3`, /line 4: .*three coordinates/],
    [`${CORNERS}v 1 2 3abc\n`, /line 4: .*"3abc"/],
    [`${CORNERS}v 1 2 1e\n`, /line 4: .*"1e"/],
    [`${CORNERS}v 1 NaN 3\nf 1 2 4`, /line 4: .*NaN/],
    [`${CORNERS}v 1 1e39 3\nf 1 2 4`, /line 4: .*too large/],
    [`${CORNERS}v\u00b71 2 3\nf 1 2 3`, /line 4: .*plain spaces/],
    [`v 9 9 9 v 8 8 8\n${CORNERS}f 1 2 3`, /line 1: .*line break is missing/],
    [`${CORNERS}l 1 2 3`, /no triangles.*only lines/],
  ])('refuses %j', async (text, message) => {
    expect((await refusalOf(text)).message).toMatch(message);
  });

  test('says what it left out', async () => {
    const { warnings } = await loadMesh(`${CORNERS}f 1 2 3\nf 1 2\nsurf 0 1 0 1 1 2 3\nwobble 3`);
    expect(warnings.join('\n')).toMatch(/free-form.*\n.*"wobble" on line 7.*\n.*1 face .* line 5/);
  });

  test('rounds numbers as the language does', async () => {
    const random = seededRandom(1);
    const values = Array.from({ length: 9000 }, () => (random() - 0.5) * 10 ** Math.floor(random() * 60 - 30));
    const points = Array.from({ length: 3000 }, (_, at) => values.slice(3 * at, 3 * at + 3));
    const faces = Array.from({ length: 1000 }, (_, at) => [3 * at, 3 * at + 1, 3 * at + 2]);
    expect((await loadMesh(obj(points, faces))).positions).toEqual(new Float32Array(values));
  });

  test('warns when 32 bits lose detail, and only then', async () => {
    const movedBy = (offset: number) => loadMesh(obj(POINTS.map((point) => point.map((value) => value + offset))));
    expect((await movedBy(4_500_000.123)).warnings).toEqual([expect.stringMatching(/Precision was lost/)]);
    expect((await movedBy(100.123)).warnings).toEqual([]);
  });
});

describe('STL', () => {
  test.each([
    ['on one line', textStl().replaceAll('\n', ' ')],
    ['with tabs in its normals', textStl().replaceAll('0 0 0', '0\t0\t0')],
    ['with a keyword in a comment', textStl().replaceAll('0 0 0', '0 0 0 # an\touter loop')],
    ['with a line for each word', textStl().replace(/ (?!NAME)/g, '\n')],
    ['with a name padded with zeros', textStl().replaceAll('NAME', 'part'.padEnd(74, '\0'))],
    ['with broken normals', textStl().replaceAll('0 0 0', '-1.#IND nan')],
    ['with a name that is a keyword', textStl().replaceAll('NAME', 'facet vertex')],
    ['with split keywords', textStl().replaceAll('end', 'end ')],
    ['with several solids', textStl().replace('endfacet\n', 'endfacet\nendsolid\nsolid\nendsolid\nsolid b\n')],
  ])('reads text %s', async (_, text) => {
    expect(await trianglesOf(text)).toEqual(PYRAMID);
  });

  test.each([
    ['no last endsolid', textStl().replace('endsolid NAME', ''), /cut short/],
    ['a signature after the solid', `${textStl()}\nMade with a trial version`, /outside the solids, from line \d+/],
    ['a title like XML, and a last line end', Buffer.concat([binaryStl('<stl> '), Buffer.from('\r\n')]), /2 bytes/],
    ['a count of zero', binaryStl('stream', 0), /counts no triangles/],
    ['bytes at the end', Buffer.concat([binaryStl('solid'), Buffer.alloc(7)]), /7 bytes/],
  ])('reads a file with %s, and warns', async (_, file, warning) => {
    const mesh = await loadMesh(file);
    expect(cornersOf(mesh)).toEqual(PYRAMID);
    expect(mesh.warnings).toEqual([expect.stringMatching(warning)]);
  });

  test.each([
    ['cut text', textStl().split('endloop')[0], /line 6: .*cut short/],
    ['a short facet', textStl().replace(/vertex.*\n/, ''), /line 6: .*has 2/],
    ['a cut binary', binaryStl().subarray(0, 200), /byte 200: .*6 triangles.*after 2/],
    ['a NaN', binaryStl().fill(0xff, 100, 104), /byte 100: .*NaN/],
    ['a title and a count alone', binaryStl('solid'.padEnd(80)).subarray(0, 84), /byte 84: .*cut short/],
    ['four billion triangles', binaryStl('big', 4e9), /byte 80: .*4,000,000,000 triangles.*limit/],
  ])('refuses %s', async (_, file, message) => {
    expect((await refusalOf(file)).message).toMatch(message);
  });
});

describe('PLY', () => {
  test.each(['\n', '\r', '\r\n'])(
    'keeps a body that starts with a line feed after header lines ending %j',
    async (end) => {
      const x = new Float32Array(Uint8Array.of(0x0a, 0, 0x80, 0x3f).buffer)[0];
      expect((await loadMesh(binaryPly(true, end, [[x, 0, 0], ...POINTS.slice(1)]))).positions[0]).toBe(x);
    },
  );

  test('reads elements and properties in any order, and skips the rest', async () => {
    const text = `ply\nformat ascii 1.0\nCreated by Blender3D\nelement nothing 4000000000\nelement face 1
      property list uchar float texcoord\nproperty list uint8 uint32 vertex_index\nproperty uchar red
      element vertex 3\nproperty double z\nproperty list uchar int junk\nproperty short y\nproperty float x
      end_header\n2 0.5 0.5 3 0 1 2 255\n0 0 0 0\n0 1 7 0 1\n0 0 1 0`;
    expect(await trianglesOf(text)).toEqual([TRIANGLE]);
  });

  test('reads records that do not keep to their lines', async () => {
    const [header, body] = textPly().split('end_header\n');
    for (const reflowed of [body.replaceAll('\n', ' '), body.replaceAll(' ', '\n')]) {
      expect(await trianglesOf(`${header}end_header\n${reflowed}`)).toEqual(PYRAMID);
    }
  });

  test('expands triangle strips, all facing one way', async () => {
    const header = plyHeader('ascii', 5, 1).replace('element face', 'element tristrips');
    const triangles = await trianglesOf(`${header}0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 2 0\n9 0 1 2 3 4 -1 0 1 2`);
    expect(triangles.map((triangle) => areaVector(triangle)[2])).toEqual([0.5, 0.5, 0.5, 0.5]);
  });

  test.each([
    ['a vertex that is not there', textPly().replace('3 1 0 4', '3 1 0 5'), /line 17: .*vertex 5/],
    ['a short line', textPly().replace('3 1 0 4', '3 1 0'), /line 17: .*fewer values/],
    ['an unknown type', textPly().replace('float y', 'real y'), /line 6: "real"/],
    ['no z', textPly().replace('float z', 'float w'), /line 4: .*"z"/],
    ['no end to the header', textPly().replace('end_header\n', ''), /line 10: .*end_header/],
    ['too few faces', textPly().replace('face 5', 'face 6'), /cut short/],
    ['a cut body', binaryPly().subarray(0, -3), /byte \d+: .*cut short/],
    ['millions of vertices that are not there', plyHeader('binary_little_endian', 5e7), /cut short/],
    ['four billion faces', plyHeader('ascii', 3, 4e9), /line 8: .*limit/],
  ])('refuses %s', async (_, file, message) => {
    expect((await refusalOf(file)).message).toMatch(message);
  });
});

describe.each([loadMesh, loadMeshInBackground])('%o', (load) => {
  const large = CORNERS + 'f 1 2 3\n'.repeat(200_000);

  test('reports rising progress that ends at 1', async () => {
    const fractions: number[] = [];
    const { indices } = await load(large, { onProgress: (fraction) => fractions.push(fraction) });
    expect(indices).toHaveLength(600_000);
    expect(fractions.length).toBeGreaterThan(4);
    expect(fractions).toEqual([...new Set(fractions)].sort((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
  });

  test('stops when cancelled', async () => {
    const stop = new AbortController();
    let last = 0;
    const onProgress = (fraction: number) => {
      last = fraction;
      if (fraction > 0.2) stop.abort();
    };
    await expect(load(large, { onProgress, signal: stop.signal })).rejects.toMatchObject({ code: 'cancelled' });
    expect(last).toBeLessThan(0.5);
    await expect(load(obj(), { signal: stop.signal })).rejects.toMatchObject({ code: 'cancelled' });
  });

  test.each([
    [null, {}, 'bytes'],
    [[1, 2], {}, 'bytes'],
    ['', null, 'options'],
    ['', { name: 3 }, 'name'],
    ['', { files: { 'a.bin': 7 } }, 'a.bin'],
    ['', { onProgress: 1 }, 'onProgress'],
    ['', { signal: {} }, 'signal'],
  ])('names the wrong argument in (%j, %j)', async (bytes, options, name) => {
    const message = expect.stringContaining(name);
    await expect(load(bytes, options)).rejects.toMatchObject({
      name: 'HitlabError',
      code: 'invalid-argument',
      message,
    });
  });

  test('refuses a huge file without reading it', async () => {
    const huge = Object.defineProperty(new Blob([]), 'size', { value: 2 ** 31 });
    await expect(load(huge)).rejects.toMatchObject({ code: 'limit-exceeded' });
  });
});
