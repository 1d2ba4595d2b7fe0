import { describe, expect, test } from 'vitest';
import { carryEdit } from '../../../src/app/state/draft.js';
import { readWorkFile, writeWorkFile } from '../../../src/app/storage/work-file.js';
import { parseScene, type Scene } from '../../../src/scene/index.js';

describe('an edit while the text has an error', () => {
  const GOOD = 'sphere ball at (0, 1, 0)\nbox crate\n';
  const TYPED = 'box one\nbox two # mine\ncapsul three\n';
  const carry = (draft: string, change: (scene: Scene) => Scene) =>
    carryEdit(draft, parseScene(GOOD), change(parseScene(GOOD)));
  const drag = (scene: Scene) => scene.set('ball', { at: [2, 1, 0] });

  test.each<[string, (scene: Scene) => Scene, string]>([
    ['a drag', drag, `sphere ball at (2, 1, 0)\nbox crate\n${TYPED}`],
    ['Add', (scene) => scene.add('quad', 'quad'), `${GOOD}${TYPED}quad quad\n`],
    ['Add, of a name that was typed', (scene) => scene.add('quad', 'one'), `${GOOD}${TYPED}quad one2\n`],
    ['Delete', (scene) => scene.remove('crate'), `sphere ball at (0, 1, 0)\n${TYPED}`],
    ['a new name', (scene) => scene.rename('crate', 'chest'), `sphere ball at (0, 1, 0)\nbox chest\n${TYPED}`],
  ])('%s keeps every typed line', (_, change, expected) => expect(carry(GOOD + TYPED, change)).toBe(expected));

  test('keeps a key that was typed on the dragged line', () => {
    expect(carry('sphere ball at (0, 1, 0) radius 3\nbox crate at (1,', drag)).toBe(
      'sphere ball at (2, 1, 0) radius 3\nbox crate at (1,',
    );
  });

  test('leaves the dragged line as typed when it is the bad one', () => {
    const draft = 'sphere ball at (0, 1, 0) radi\nbox crate\n';
    expect(carry(draft, drag)).toBe(draft);
  });

  test('keeps a text that is nearly all bad', () => {
    const junk = 'what is this\n'.repeat(500);
    expect(carry(junk, (scene) => scene.add('quad', 'quad'))).toBe(`${junk}quad quad\n`);
  });
});

describe('a saved file', () => {
  const extras = { lab: 'marble', settings: 'textbook=on', step: '2', caption: 'A\n"café"', draft: 'box a\ncapsul' };

  test('carries all that was showing, with any line ends, and is still a scene', () => {
    const file = writeWorkFile('box a\n', extras);
    expect(readWorkFile(file)).toEqual({ ...extras, body: 'box a\n' });
    expect(readWorkFile(file.replaceAll('\n', '\r\n'))).toEqual({ ...extras, body: 'box a\r\n' });
    expect(parseScene(file).items).toHaveLength(1);
  });

  test('is read with non-breaking spaces, or a note, in its first line', () => {
    const file = writeWorkFile('box a', { lab: 'marble' })
      .replace('\n', ' mine\n')
      .replace(/ (?!a$)/g, '\u00a0');
    expect(readWorkFile(file)).toEqual({ lab: 'marble', body: 'box a' });
  });

  test('is the bare text when there is no more to say', () => expect(writeWorkFile('box a', {})).toBe('box a'));

  test('whose first line is cut says so', () => {
    expect(() => readWorkFile(writeWorkFile('box a', extras).slice(0, 50))).toThrow('first line');
  });
});
