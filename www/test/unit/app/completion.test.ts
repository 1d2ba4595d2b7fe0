import { CompletionContext } from '@codemirror/autocomplete';
import { EditorState } from '@codemirror/state';
import { beforeAll, expect, test } from 'vitest';
import { complete } from '../../../src/app/editor/language.js';
import { loadAllKinds } from '../../../src/scene/index.js';

beforeAll(loadAllKinds);

function offersAfter(line: string): string[] {
  const doc = `slider size\nsphere ball\nray look\n${line}`;
  const result = complete(new CompletionContext(EditorState.create({ doc }), doc.length, true));
  return result?.options.map(({ label }) => label) ?? [];
}

test.each([
  ['dim', 'dimension', 'size'],
  ['segment s from {unit(ball.at)} label "to you" ', 'to', 'from'],
  ['dot p color ', 'miss', 'width'],
  ['dot p on ', 'ball', 'width'],
  ['dot p at {2 * s', 'size', 'width'],
  ['dot p at (0, {re', 'reflect', 'width'],
  ['dot p at {ball.', 'radius', 'hit'],
  ['dot p color "#3366cc" label "at {look.', 'hit', 'radius'],
  ['dot p at {look.hit.', 'normal', 'from'],
  ['dot p at {look.hit.point.', 'x', 'normal'],
])('after %s the editor offers %s, and not %s', (line, offered, withheld) => {
  expect(offersAfter(line)).toContain(offered);
  expect(offersAfter(line)).not.toContain(withheld);
});

test.each(['dot p # {', 'dot p label "t_{', 'dot p at {1.'])('after %s it offers nothing', (line) => {
  expect(offersAfter(line)).toEqual([]);
});
