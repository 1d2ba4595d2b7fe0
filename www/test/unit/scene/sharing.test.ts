import { expect, test } from 'vitest';
import { readFence, writeFence } from '../../../src/element/fence-text.js';
import { packLink } from '../../../src/scene/link.js';
import { isSceneLink, readSceneLink, sceneLink } from '../../../src/scene/shared-scene.js';

const SHARED = { lab: 'rays', caption: 'A "ray": <b>', step: '2', text: 'sphere "```" radius 2\n' };
const fragment = async () => new URL(await sceneLink('http://localhost/play/', SHARED)).hash;

test('a link reads back, even with a full stop after it', async () => {
  expect(await readSceneLink(`${await fragment()}.`)).toEqual(SHARED);
});

test('a link that is cut anywhere in its fragment says so', async () => {
  const whole = await fragment();
  for (let length = 2; length < whole.length; length++) {
    expect(isSceneLink(whole.slice(0, length))).toBe(true);
    await expect(readSceneLink(whole.slice(0, length))).rejects.toMatchObject({ code: 'cut-short' });
  }
});

test('a link sets only the attributes that Share writes', async () => {
  const packed = await packLink(JSON.stringify({ text: 'box b', 'allow-origins': '*', lab: 7 }));
  expect(await readSceneLink(`#scene=${packed}`)).toEqual({ text: 'box b' });
  await expect(readSceneLink(`#scene=${await packLink('null')}`)).rejects.toMatchObject({ code: 'damaged' });
});

test('a fence outgrows the backticks in it, and reads back', () => {
  const [opening, ...lines] = writeFence(SHARED).trimEnd().split('\n');
  expect([opening, lines.pop()]).toEqual(['````hitlab', '````']);
  expect(readFence(lines.join('\n'))).toEqual({ ...SHARED, text: expect.stringContaining(SHARED.text.trim()) });
});

test('a fence takes attributes after its language, but only those of a figure', () => {
  expect(readFence('', 'lab=rays caption="A ray" prose')).toEqual({ lab: 'rays', caption: 'A ray', prose: '' });
  expect(() => readFence('#| height: 9\n#| onclick: x')).toThrow('line 2, column 1: unknown option "onclick"');
});
