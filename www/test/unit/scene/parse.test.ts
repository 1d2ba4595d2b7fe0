import { describe, expect, test } from 'vitest';
import { decodeText } from '../../../src/formats/text.js';
import { KINDS, readKey } from '../../../src/scene/kinds.js';
import { SCENE_LIMITS } from '../../../src/scene/limits.js';
import { parseScene } from '../../../src/scene/scene.js';
import { meaning, refusal, VERSION_1 } from './helpers.js';

const read = (text: string) => meaning(parseScene(text));

test('reads kinds, names, values and flags', () => {
  expect(
    read(`hitlab 1
camera at (0, 2, 9) target (0, 1, 0)
triangle sail a (2, 0, -1) b (2, 0, 1) c (2, 3, 0) locked  # a comment
mesh part src "a # b.stl" layers (0, 2)
ray look origin (-4, 1, 0) maxDistance 3 backFaces false nearest exclude sail`),
  ).toEqual([
    { kind: 'camera', name: '', at: [0, 2, 9], target: [0, 1, 0] },
    { kind: 'triangle', name: 'sail', a: [2, 0, -1], b: [2, 0, 1], c: [2, 3, 0], locked: true },
    { kind: 'mesh', name: 'part', src: 'a # b.stl', layers: [0, 2] },
    { kind: 'ray', name: 'look', from: [-4, 1, 0], range: 3, backFaces: false, all: false, exclude: ['sail'] },
  ]);
});

test('a name may be spelt like a key, a kind or a property of Object', () => {
  const names = parseScene('triangle a a (0, 0, 1)\nray all all\nbox box\nsphere __proto__\nbox at at (1, 2, 3)').items;
  expect(names.map(({ name }) => name)).toEqual(['a', 'all', 'box', '__proto__', 'at']);
});

test('every key left out has its default', () => {
  const ball = parseScene('sphere ball').items[0];
  expect(['at', 'radius', 'scale', 'layers'].map((key) => readKey(ball, key))).toEqual([[0, 0, 0], 1, [1, 1, 1], [0]]);
});

test('the version 1 fixture uses every kind and key that the first release had', () => {
  const { items } = parseScene(VERSION_1);
  expect(new Set(items.map(({ kind }) => kind)).size).toBe(12);
  const used = new Set(items.flatMap(({ fields }) => fields.map(({ key }) => key)));
  const keys = Object.keys({ ...KINDS.mesh.keys, ...KINDS.ray.keys, ...KINDS.camera.keys });
  const addedSince = 'matrix group triangles sensor opacity wire hidden on along across picked sensors'.split(' ');
  expect(keys.filter((key) => !used.has(key))).toEqual(addedSince);
});

describe('text as people save and paste it', () => {
  const plain = 'hitlab 1\nsphere café at (1.5, -2, 0.001) radius 0.5\nmesh m src "a b.stl" locked\n';
  const forms: Record<string, string> = {
    CRLF: plain.replaceAll('\n', '\r\n'),
    CR: plain.replaceAll('\n', '\r'),
    'a byte-order mark': `\ufeff${plain}`,
    tabs: plain.replace(/ (?!b\.)/g, '\t'),
    'blank lines and trailing spaces': `\n\n${plain.replaceAll('\n', '  \n \n')}`,
    'no last newline': plain.trimEnd(),
    'an indented block': plain.replace(/^/gm, '    '),
    'upper-case keywords': plain.replace(/hitlab|sphere|at|radius|mesh|src|locked/g, (word) => word.toUpperCase()),
    'curly quotes': plain.replace('"a b.stl"', '“a b.stl”'),
    'German quotes': plain.replace('"a b.stl"', '„a b.stl“'),
    'single quotes': plain.replace('"a b.stl"', '‘a b.stl’'),
    'non-breaking spaces': plain.replace(/ (?!b\.)/g, '\u00a0'),
    'zero-width spaces': plain.replace('radius', '\u200bradius\u200b'),
    'marks of direction': `\u202a${plain.replace('-2', '\u200e−2').replace('café', 'café\u200f')}`,
    'a DOS end mark': `${plain}\x1a`,
    'float suffixes and no spaces': plain.replace('1.5, -2, ', '1.5f,-2f,'),
    'a Unicode minus': plain.replace('-2', '−2'),
    'float suffixes': plain.replace('1.5', '1.5f').replace('0.5', '.5F'),
    exponents: plain.replace('0.001', '1e-3').replace('1.5', '+0.15E+1'),
    'square brackets': plain.replace('(', '[').replace(')', ']'),
    'no commas': plain.replaceAll(',', ''),
    'no spaces in lists': plain.replaceAll(', ', ','),
    'a list over lines': plain.replaceAll(', ', ', # note\n  '),
    'decimal commas': plain.replace(/(\d)\.(\d)/g, '$1,$2'),
    'decimal commas and spaces': plain.replaceAll(', ', ' ').replace(/(\d)\.(\d)/g, '$1,$2'),
    'decimal commas and semicolons': plain.replaceAll(', ', ';').replace(/(\d)\.(\d)/g, '$1,$2'),
  };
  test.each(Object.entries(forms))('%s', (_, text) => {
    expect(read(text)).toEqual(read(plain));
    expect(parseScene(text).set('m', { locked: false }).set('m', { locked: true }).text).toContain('locked');
  });

  test.each(['utf8', 'utf16le', 'latin1'] as const)('bytes in %s', (encoding) => {
    expect(read(decodeText(Buffer.from(plain, encoding)))).toEqual(read(plain));
  });

  test('names in any script', () => {
    const names = ['球', 'шар', 'كرة', 'गेंद', '🎱', "Bob's"];
    expect(parseScene(names.map((name) => `sphere ${name}`).join('\n')).items.map(({ name }) => name)).toEqual(names);
  });

  test('a degree sign', () => {
    expect(read('box b rotate (90°,0°,45)')[0].rotate).toEqual([90, 0, 45]);
  });

  test('a Windows path keeps its backslashes', () => {
    expect(read('mesh m src "C:\\new\\tea.stl"')[0].src).toBe('C:\\new\\tea.stl');
  });

  test('decimal commas in a flat list of vertices', () => {
    const expected = new Float32Array([0, 0, 0, 1.5, 0, 0, 0, 2.5, 0]);
    expect(read('mesh m positions (0 0 0  1,5 0 0  0 2,5 0)')[0].positions).toEqual(expected);
    expect(read('mesh m positions (0,0,0, 1.5,0,0, 0,2.5,0)')[0].positions).toEqual(expected);
  });
});

describe('errors give the line, the column and the cause', () => {
  test.each([
    ['\n\nsphere b radus 1', 'line 3, column 10: a sphere has no key "radus"; did you mean "radius"?'],
    ['\r\n\rspehre b', 'line 3, column 1: unknown kind "spehre"; did you mean "sphere"?'],
    ['box b radius 1', 'line 1, column 7: a box has no key "radius"; use one of: at, rotate'],
    ['constructor b', 'line 1, column 1: unknown kind'],
    ['box b constructor 1', 'line 1, column 7: a box has no key'],
    ['mesh m builtin tours', 'column 16: unknown builtin "tours"; did you mean "torus"?'],
    ['sphere ball\nray r exclude (bal)', 'line 2, column 7: there is no body named "bal"; did you mean "ball"?'],
    ['sphere at (0, 1, 0)', 'column 8: a sphere needs a name'],
    ['sphere', 'column 7: a sphere needs a name'],
    ['box b\nsphere b', 'line 2, column 8: the name "b" is already taken'],
    ['camera\ncamera', 'line 2, column 1: a scene has only one camera'],
    ['sphere b radius', 'column 10: radius needs a value'],
    ['sphere b radius big', 'column 17: radius needs a number here, not "big"'],
    ['sphere b radius NaN', 'column 17: radius needs a number'],
    ['sphere b radius 1e999', 'column 17: "1e999" is too large'],
    ['sphere b radius -1', 'column 17: radius must be above 0, not -1'],
    ['sphere b radius 1 2', 'column 19: expected a key here: radius takes one value'],
    ['sphere b radius 1 radius 2', 'column 19: radius is given twice'],
    ['sphere b radius 1,000', 'decimal comma or a thousands comma; write 1.000 or 1000'],
    ['sphere b at (1,5,0,2)', 'column 13: at needs 3 numbers, but this list has 4; if a comma here is a decimal comma'],
    ['sphere b radius ,5', 'column 18: the comma before "5" may be a decimal comma'],
    ['sphere b at (,5 0 0)', 'column 15: the comma before "5" may be a decimal comma'],
    ['ray r dir (0, 0, 1)', 'did you mean "direction"?'],
    ['ray r backFaces flase', 'did you mean "false"?'],
    ['version https://git-lfs.github.com/spec/v1', 'line 1, column 1: this is a Git LFS pointer'],
    ['\n<!DOCTYPE html>', 'line 2, column 1: this is an HTML page'],
    ['PK\x03\x04', 'this is a ZIP archive'],
    ['; FBX 7.4.0 project file', 'this is an FBX file'],
    ['# Blender\nv 0 0 0', 'this is a mesh file'],
    ['box b\nv 0 0 0', 'line 2, column 1: unknown kind "v"'],
    ['sphere b at (1, 2)', 'column 13: at needs 3 numbers, but this list has 2'],
    ['sphere b at 1 2 3', 'column 13: at needs 3 numbers in parentheses'],
    ['sphere b at (1, 2, 3\nbox c at (1, 2, 3)', 'line 1, column 13: this list has no closing ")"'],
    ['sphere b at (1, 2, 3))', 'column 22: this ")" closes no list'],
    ['sphere b at (1,\n  x, 3)', 'line 2, column 3: at needs a number here'],
    ['sphere b scale (1, 2, 1)', 'column 10: a sphere needs the same scale'],
    ['box b scale (1, 0, 1)', 'column 17: scale must be other than 0'],
    ['box b quat (0, 0, 0, 0)', 'column 7: quat cannot be all zeros'],
    ['box b rotate (0, 0, 0) quat (0, 0, 0, 1)', 'column 24: give rotate or quat, not both'],
    ['box b layers (32)', 'column 15: layers takes whole numbers from 0 to 31'],
    ['box b layers 4', 'column 14: layers needs a list'],
    ['box b color #ff0000', 'put "#rrggbb" in quotes'],
    ['box b colliderRadius 2', 'column 7: colliderRadius needs a collider'],
    ['mesh m src "a.stl', 'column 12: this string has no closing quote'],
    ['mesh m positions (0 0 0 1 0 0 0 1 0) indices (0 1 3)', 'column 38: there is no vertex 3'],
    ['mesh m positions (1e39 0 0 1 0 0 0 1 0)', 'column 18: positions must fit in 32-bit floats'],
    ['mesh m positions "@@"', 'column 18: this string is not base64'],
    ['ray r from (1, 1, 1) to (1, 1, 1)', 'column 22: from and to are the same point'],
    ['ray r direction (0, 0, 0)', 'column 7: direction cannot be all zeros'],
    ['# new\nhitlab 2\nwormhole w', 'line 2, column 8: this scene is version 2, but this hitlab reads only version 1'],
    ['box b\nhitlab 1', 'line 2, column 1: the version line must come first'],
  ])('%j', (text, message) => {
    expect(refusal(() => parseScene(text)).message).toContain(message);
  });
});

describe('limits', () => {
  test('deep nesting is refused, not a stack overflow', () => {
    expect(refusal(() => parseScene(`box b at ${'('.repeat(1e6)}`)).reason).toContain('nest 8 deep');
  });

  test('too many things', () => {
    const text = Array.from({ length: SCENE_LIMITS.things + 1 }, (_, index) => `box b${index}`).join('\n');
    expect(refusal(() => parseScene(text)).line).toBe(SCENE_LIMITS.things + 1);
  });

  test('too many lines, even blank ones', () => {
    expect(refusal(() => parseScene('\n'.repeat(2 * SCENE_LIMITS.lines))).line).toBe(SCENE_LIMITS.lines + 1);
  });

  test('a very long word is quoted briefly', () => {
    expect(refusal(() => parseScene(`box b at (${'9'.repeat(1e6)}x, 0, 0)`)).message.length).toBeLessThan(120);
  });
});
