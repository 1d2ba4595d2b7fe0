import { describe, expect, test } from 'vitest';
import { decodeText, loadMesh } from '../../../src/formats/index.js';
import {
  binaryPly,
  binaryStl,
  cornersOf,
  gltfParts,
  obj,
  PYRAMID,
  refusalOf,
  textPly,
  textStl,
  trianglesOf,
} from './fixtures.js';

const utf16 = (text: string) => Buffer.from(text, 'utf16le');

const SAVINGS: Record<string, (text: string) => string | Uint8Array> = {
  'as it is': (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-16LE with a mark': (text) => utf16(`\ufeff${text}`),
  'UTF-16BE with a mark': (text) => utf16(`\ufeff${text}`).swap16(),
  'UTF-16LE': (text) => utf16(text.replaceAll('NAME', '立方体')),
  'UTF-16 with long names that are not Latin': (text) => utf16(text.replaceAll('NAME', '模型'.repeat(400))),
  'UTF-16BE': (text) => utf16(text).swap16(),
  'Latin-1': (text) => Buffer.from(text.replaceAll('NAME', 'Würfel à café'), 'latin1'),
  'names in any script': (text) => text.replaceAll('NAME', 'هرم пирамида 角錐 🔺'),
  tabs: (text) => text.replaceAll(' ', '\t'),
  'blank lines': (text) => `\n\n${text.replaceAll('\n', '\n \n\n')}`,
  'spaces at both ends': (text) => `  ${text.replaceAll('\n', ' \t\n   ')}`,
  'no last newline': (text) => text.trimEnd(),
  'a DOS end mark': (text) => `${text}\x1a`,
};

const OUR_SAVINGS: typeof SAVINGS = {
  'non-breaking spaces': (text) => text.replaceAll(' ', '\u00a0'),
  'non-breaking spaces in Latin-1': (text) => Buffer.from(text.replaceAll(' ', '\xa0\xa0'), 'latin1'),
  'a byte-order mark on every line': (text) => `\ufeff${text.replace(/^/gm, '\ufeff')}`,
  'upper case': (text) => text.toUpperCase(),
  'decimal commas': (text) => text.replaceAll('.', ','),
  exponents: (text) => text.replace(/-?\d\.\d+/g, (number) => Number(number).toExponential(6).replace(/e(.)/, 'E$100')),
  'plus signs and bare points': (text) => text.replace(/(?<![-\d])0\./g, '+.'),
};

const TEXTS = { obj: obj(), stl: textStl(), ply: textPly(), gltf: gltfParts().text() };

describe.each(Object.entries(TEXTS))('%s text', (format, text) => {
  test.each(Object.entries({ ...SAVINGS, ...(format !== 'gltf' && OUR_SAVINGS) }))('%s', async (_, save) => {
    for (const name of [`A.${format.toUpperCase()}`, 'wrong.glb', 'wrong.stl', undefined]) {
      const mesh = await loadMesh(save(text), { name });
      expect(cornersOf(mesh)).toEqual(PYRAMID);
      expect(mesh).toMatchObject({ format, warnings: [] });
    }
  });
});

test.each([
  ['STL', binaryStl()],
  ['STL that begins with "solid"', binaryStl('solid part\n facet normal')],
  ['little-endian PLY', binaryPly()],
  ['big-endian PLY', binaryPly(false)],
  ['GLB', gltfParts().glb()],
])('binary %s is told from its bytes, wherever they lie', async (_, bytes) => {
  const shifted = new Uint8Array(bytes.length + 9);
  shifted.set(bytes, 3);
  const before = shifted.slice();
  for (const file of [shifted.subarray(3, -6), shifted.slice(3, -6).buffer, new Blob([bytes])]) {
    expect(await trianglesOf(file, { name: 'wrong.obj' })).toEqual(PYRAMID);
  }
  expect(shifted).toEqual(before);
});

describe('commas', () => {
  const withVertex = (line: string) => `v 0 0 0\nv 1 0 0\n${line}\nf 1 2 3`;

  test.each([
    ['v 1,5 0 2,5', [1.5, 0, 2.5]],
    ['v 1,250 0,500 -1,5e1', [1.25, 0.5, -15]],
    ['v 1,250 1,000 2,000\nvn 0,000 0,000 1,000', [1.25, 1, 2]],
  ])('%s is read', async (line, point) => {
    expect((await trianglesOf(withVertex(line)))[0][2]).toEqual(point);
  });

  test.each([
    'v 1,5,0,2,5',
    'v 1,5, 0, 2,5',
    'v 1, 2, 3',
    'v 1,5 2',
    'v 1,234 0.5 0',
    'v 1.234,5 0 0',
    'v,1,2,3',
    'v 1\u202f234,5 0 0',
  ])('%s names the comma', async (line) => {
    expect((await refusalOf(withVertex(line))).message).toMatch(/^part, line 3: .*comma/);
  });

  test('in JSON they are named too', async () => {
    const text = gltfParts().text();
    for (const member of ['"scale": [1,5, 1, 1]', '"scale": [0,05, 1, 1]', '"extras": 1,5']) {
      expect((await refusalOf(text.replace('"mesh": 0', `"mesh": 0, ${member}`))).message).toMatch(/decimal comma/);
    }
  });
});

test.each([
  ['version https://git-lfs.github.com/spec/v1\noid sha256:12\nsize 9\n', /Git LFS pointer/],
  ['\n<!DOCTYPE html>\n<html><title>404</title>', /HTML page/],
  ['<br />\n<b>Warning</b>: no such file', /HTML page/],
  ['404: Not Found', /server's error/],
  ['429: Too Many Requests\nTry again later.', /server's error/],
  ['<?xml version="1.0"?>\n<Error><Code>AccessDenied</Code></Error>', /server's error/],
  ['# a comment\nOFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n', /OFF file/],
  [`\0\x05\x16\x07\0\x02\0\0Mac OS X${'\0'.repeat(200)}`, /macOS/],
  ['//X Y Z\n1 2 3\n', /point cloud/],
  ['\n Gr\xc3\xbc\xc3\x9fe\nan alle', /begins with "Grüße"/],
  [`PK\x03\x04${'\0'.repeat(200)}`, /ZIP archive/],
  [`Kaydara FBX Binary  \0\x1a${'\0'.repeat(200)}`, /FBX/],
  ['; FBX 7.4.0 project file\n', /FBX/],
  ['\x1f\x8b\x08\0\0\0', /gzip/],
  ['\x89PNG\r\n\x1a\n\0\0\0\rIHDR', /image/],
  ['newmtl wood\nKd 1 1 1\n', /MTL/],
  ['{"name": "package"}', /JSON, but not glTF/],
  ['1.5 2 3\n4 5 6\n', /no triangles.*point cloud/],
  ['v 1 2 3\nv 4 5 6\n', /no triangles.*point cloud of 2 points/],
  [textPly().replace('face 5', 'face 0'), /no triangles.*point cloud of 5 points/],
  ['Dear reader,\nthere is no mesh here.', /not an OBJ, STL, PLY or glTF.*Dear reader/],
  ['', /empty/],
])('%j is named for what it is', async (contents, what) => {
  for (const name of ['a.obj', 'a.stl', 'a.glb', 'a']) {
    const { message } = await refusalOf(Buffer.from(contents, 'latin1'), { name });
    expect(message.startsWith(name)).toBe(true);
    expect(message).toMatch(what);
  }
});

test('spaces are made plain in a copy', async () => {
  const bytes = Buffer.from(obj().replaceAll(' ', '\u00a0'));
  const before = Buffer.from(bytes);
  expect(await trianglesOf(bytes)).toEqual(PYRAMID);
  expect(bytes).toEqual(before);
});

test('decodeText takes any view of bytes, and nothing else', () => {
  expect(decodeText(new DataView(Uint8Array.of(0x61, 0xe9, 0x62, 0x63).buffer, 1, 2))).toBe('éb');
  for (const wrong of [null, 'text', 5, {}]) {
    expect(() => decodeText(wrong)).toThrow(expect.objectContaining({ code: 'invalid-argument' }));
  }
});

test.each(['café', '球', '🎱'])('a stray byte in UTF-8 leaves %s as it is', (name) => {
  const bytes = Buffer.concat([Buffer.from(`sphere ${name} # it`), Buffer.of(0x92), Buffer.from('s here')]);
  expect(decodeText(bytes)).toBe(`sphere ${name} # it\ufffds here`);
});

test('decodeText reads each encoding, and drops the mark', () => {
  const text = 'sphere “café” at (0, 1, 0)';
  const windows = Buffer.from(text.replace('“', '\x93').replace('”', '\x94'), 'latin1');
  const marked = `\ufeff${text}`;
  for (const bytes of [
    Buffer.from(text),
    Buffer.from(marked),
    utf16(text),
    utf16(marked),
    utf16(text).swap16(),
    windows,
  ]) {
    expect(decodeText(bytes)).toBe(text);
  }
});
