import { beforeAll, expect, test } from 'vitest';
import { init } from '../../../src/core/index.js';
import { findMark, markHandles } from '../../../src/input/mark-handles.js';
import { SceneRestraints } from '../../../src/input/restraints.js';
import { SceneEditor } from '../../../src/input/scene-editor.js';
import { sceneHandles } from '../../../src/input/scene-handles.js';
import { renderSvg } from '../../../src/render/backends/svg.js';
import { LIGHT_PALETTE } from '../../../src/render/palette.js';
import { LabelLayout } from '../../../src/render/picture/label-layout.js';
import { markDrawing, pictureOfScene } from '../../../src/render/picture/scene-picture.js';
import { Viewport } from '../../../src/render/viewport.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';

beforeAll(() => Promise.all([init(), loadAllKinds(), markDrawing.load()]));

const size = { width: 720, height: 400 };

function open(lines: string) {
  const live = createLiveScene();
  live.update(parseScene(`camera at (0, 0, 10)\n${lines}`));
  const list = pictureOfScene(live, size);
  const viewport = new Viewport(list.view, size);
  const set = (name, values) => live.update(live.scene.set(name, values));
  const editor = new SceneEditor({ live, viewport, snapping: false, colliding: false, set });
  editor.restraints = new SceneRestraints(editor);
  const handles = [...sceneHandles(editor, null), ...markHandles(editor, live.evaluation?.marks ?? [], null)];
  return { live, list, viewport, editor, handles };
}

test.each([
  ['gap {1 / 3} {2:0} {(1, 2)} {1 < 2}', 'gap 0.33 2 (1.00, 2.00) yes'],
  ['*t*_0 + t_{i+1}^2', '[italic t][sub 0] + t[sub i+1][super 2]'],
  ['a * b * c, _x, 2*3', 'a * b * c, _x, 2*3'],
  ['\\{a\\_b} \\*c\\*', '{a_b} *c*'],
  ["{'*a*_b'}", '*a*_b'],
])('the label %s', (text, expected) => {
  const [label] = open(`label note text "${text}"`).list.labels;
  const spell = (run) => (run.script || run.italic ? `[${run.script ?? 'italic'} ${run.text}]` : run.text);
  expect(label.runs?.map(spell).join('') ?? label.text).toBe(expected);
});

test("an author's text stays text in SVG", () => {
  const { list } = open('label a text "<script>*x</text>*_{<b>}"');
  const svg = renderSvg({ list, size, palette: LIGHT_PALETTE });
  expect(svg).toContain('font-style="italic">x&#60;/text&#62;</tspan>');
  expect(svg).not.toMatch(/<script|<b>/);
});

test('a right angle is a square, and any other an arc', () => {
  const corners = (to: string) =>
    open(`angle a from (2, 0, 0) to ${to}`).list.marks.find(({ kind }) => kind === 'line').points;
  expect(['(0, 2, 1)', '(0.1, 2, 0)', '(-2, 0, 0)'].map((to) => corners(to).length)).toEqual([3, 9, 17]);
  expect(corners('(-2, 0, 0)').flat().every(Number.isFinite)).toBe(true);
});

test.each([1, 1.5])('labels at one point keep clear of each other and of the hit, at %f times the size', (scale) => {
  const notes = [1, 2, 3, 4].map((number) => `label n${number} at {look.hit.point} text "note ${number}"`);
  const { list, viewport } = open(`sphere ball\nray look from (-4, 0, 0) to (4, 0, 0)\n${notes.join('\n')}`);
  const placed = new LabelLayout().place(list, viewport, scale);
  const [x, y] = viewport.project([-1, 0, 0]);
  const boxes = [...placed, { x, y, width: 20, height: 20 }];
  const meet = (a, b) => Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;
  expect(placed.filter(({ label }) => label.text.startsWith('note'))).toHaveLength(4);
  expect(boxes.filter((a) => boxes.some((b) => a !== b && meet(a, b)))).toEqual([]);
});

test('bodies and queries are shown as their keys say, and answer as before', () => {
  const { live, list } =
    open(`sphere own at (-2, 0, 0) color blue opacity 0.4\nsphere plain\nbox gone at (3, 0, 0) hidden
box cage at (6, 0, 0) wire\nray look from (-4, 0, 0) to (9, 0, 0) all color teal\nray unseen from (0, 5, 0) to (0, 9, 0) hidden`);
  expect(live.results.look.hits).toHaveLength(4);
  expect(list.solids.map(({ name, opacity }) => `${name} ${opacity ?? 1}`)).toEqual(['own 0.4', 'plain 1', 'cage 0']);
  expect([...list.tints.keys()].map(({ name }) => name)).toEqual(['plain', 'cage']);
  expect(list.marks.some(({ color }) => color === 'teal')).toBe(true);
  expect(list.marks.some(({ color }) => color === 'query')).toBe(false);
});

test('a key that is an expression has no handle', () => {
  const { handles } = open(`let r is 1\nsphere a radius {r}\nsphere b at (0, {r}, 0)\nray look from {a.at} to (4, 0, 0)
dot p at {b.at}\ndot q\ndot fixed locked\nsegment s from {q} to (1, 1, 0)`);
  expect(handles.map(({ id }) => id)).toEqual(['look.to', 'a.at', 'b.radius', 'q.at', 's.to']);
});

test.each([
  ['dot p at (1, 0, 0) along (1, 1, 0)', 'p.at', 'p', [2.5, 1.5, 0]],
  ['dot p at (1, 0, 0) across (1, 0, 0)', 'p.at', 'p', [1, 1, 0.5]],
  ['dot p at (1, 0)', 'p.at', 'p', [3, 1]],
  ['segment s to (2, 0, 0) locked\ndot p on s', 'p.at', 'p', [2, 0, 0]],
  ['sphere p along (0, 2, 0)', 'p.at', 'p.at', [0, 1, 0]],
  ['ray p from (-1, 0, 0) to (1, 0, 0) across (0, 0, 1)', 'p.to', 'p.to', [3, 1, 0]],
])('%s follows a drag only so far', (lines, id, path, expected) => {
  const { live, handles } = open(lines);
  handles.find((handle) => handle.id === id).move([3, 1, 0.5]);
  expect(live.compute(path)).toEqual(expected);
});

test('a dot on a body stays under the pointer, and on its own side', () => {
  for (const side of [1, -1]) {
    const { live, handles, viewport } = open(`sphere ball radius 2 locked\ndot p at (0, 0, ${2 * side}) on ball`);
    const to = [1, 0.5, 2 * side];
    handles[0].move(to);
    const at = live.compute('p');
    expect(Math.hypot(...at)).toBeCloseTo(2, 9);
    expect(Math.sign(at[2])).toBe(side);
    expect(viewport.project(at)).toEqual(viewport.project(to).map((pixels) => expect.closeTo(pixels, 2)));
  }
});

test('a mark is taken by its line and moved whole, but for its expressions', () => {
  const { live, viewport, editor } = open('dot p at (0, 2, 0)\nface f a (-1, 0, 0) b (1, 0) c {p}');
  const pixel = viewport.project([0.5, 0, 0]);
  expect(findMark(editor, live.evaluation.marks, viewport.project([3, 3, 0]), 6)).toBeNull();
  findMark(editor, live.evaluation.marks, pixel, 6)
    .grab()
    .move(viewport.project([1.5, -1, 0]));
  expect(live.scene.text).toContain('face f a (0, -1, 0) b (2, -1) c {p}');
});

test('a later fill is over an earlier one and under a ray, and only an opaque one covers an earlier outline', () => {
  const orderWith = (fill: number) => {
    const circles = `circle first color red fill 0.5\ncircle second at (0.5, 0, 0) color blue fill ${fill}`;
    const { marks } = open(`ray look from (-2, 0, 0) to (2, 0, 0)\n${circles}`).list;
    const parts = marks.map(({ kind, color }) => (color === 'query' ? 'ray' : `${color} ${kind}`));
    return [...new Set(parts)].filter((part) => /^(ray|red|blue)/.test(part));
  };
  expect(orderWith(0.5)).toEqual(['red face', 'blue face', 'ray', 'red line', 'blue line']);
  expect(orderWith(1)).toEqual(['red face', 'red line', 'blue face', 'ray', 'blue line']);
});
