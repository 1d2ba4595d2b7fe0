import { beforeAll, expect, test } from 'vitest';
import { writeJson } from '../../../src/app/tools/copy/json.js';
import { testCaseOf } from '../../../src/app/tools/copy/test-case.js';
import { parseTestCase, thingsOfTestCase } from '../../../src/app/tools/paste/test-case.js';
import { init } from '../../../src/core/index.js';
import { SceneEditor } from '../../../src/input/scene-editor.js';
import { sceneHandles } from '../../../src/input/scene-handles.js';
import { DEFAULT_OVERLAYS } from '../../../src/render/overlays.js';
import { ScenePicture } from '../../../src/render/picture/scene-picture.js';
import { Viewport } from '../../../src/render/viewport.js';
import { explainQuery } from '../../../src/scene/explain.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

const ROOM = `plane floor
box wall at (4, 1, 0) halfExtents (0.5, 1, 3)
box curtain at (2, 1, 0) halfExtents (0.1, 1, 3) layers (1)
sphere far at (3, 0.5, 6) radius 0.5
sphere ball at (0, 1.5, 0) radius 0.5
move wish body (ball) by (6, -3, 0) mask (0) skin 0.001
`;

const viewport = new Viewport({ position: [0, 4, 12], target: [0, 0, 0], fovY: 0.6 }, { width: 800, height: 500 });
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 2));

function open(text: string) {
  const live = createLiveScene();
  live.update(parseScene(text));
  return live;
}

test('a move bends at each plane, ends where moveAndSlide does, and moves nothing', () => {
  const live = open(ROOM);
  const { hits, slide } = live.results.wish;
  expect(hits.map(({ body }) => body)).toEqual(['floor', 'wall']);
  expect(hits.map(({ distance }) => distance)).toEqual(near([Math.sqrt(5), Math.sqrt(5) + 1]));
  expect(slide).toMatchObject({ position: near([3, 0.5, 0]), outcome: 'stopped' });
  expect(slide.path.slice(0, 2)).toEqual([[0, 1.5, 0], near([2, 0.5, 0])]);
  const { id } = live.body('ball');
  expect(live.world.body(id).position).toEqual([0, 1.5, 0]);
  expect(live.world.moveAndSlide(id, [6, -3, 0], { mask: 1, skin: 0.001 }).position).toEqual(slide.position);
});

test('each body gets a verdict', () => {
  const live = open(ROOM);
  const { verdicts } = explainQuery(live.world, live.queries[0]);
  expect(verdicts.map(({ outcome }) => outcome)).toEqual(['hit', 'hit', 'masked', 'missed', 'excluded']);
  expect(verdicts[3].margin).toBeCloseTo(5, 2);
});

test('its handle is at the wish, and writes the move from the body', () => {
  const live = open(ROOM);
  const set = (name, values) => live.update(live.scene.set(name, values));
  const editor = new SceneEditor({ live, viewport, snapping: false, colliding: false, set });
  const handle = sceneHandles(editor, null).find(({ id }) => id === 'wish.by');
  expect(handle.at).toEqual([6, -1.5, 0]);
  handle.move([1, 2.5, 0]);
  expect(live.scene.text).toContain('by (1, 1, 0)');
  expect(live.results.wish).toMatchObject({ hit: null, slide: { position: [1, 2.5, 0], outcome: 'arrived' } });
});

test('the wish of a triangle is measured from the triangle, wherever its position is', () => {
  const live = open('triangle sail a (3, 0, 0) b (6, 0, 0) c (3, 3, 0)\nmove wish body (sail) by (0, 0, 2)');
  const editor = new SceneEditor({ live, viewport, snapping: false, colliding: false, set() {} });
  expect(sceneHandles(editor, null).find(({ id }) => id === 'wish.by').at).toEqual(near([4, 1, 2]));
});

test('a copied case is pasted back as the same move', () => {
  const live = open(ROOM);
  const things = thingsOfTestCase(parseTestCase(writeJson(testCaseOf(live, live.queries[0]))));
  const pasted = things.reduce((scene, [kind, name, values]) => scene.add(kind, name, values), parseScene(''));
  expect(open(pasted.text).results.wish).toEqual(live.results.wish);
});

test.each([
  ['move m', false],
  ['plane p\nmove m body (p)', false],
  ['sphere s\nmove m body (s) by (0, 0, 0)', true],
  ['sphere s\nbox b\nmove m body (s)', true],
  ['plane p\nmesh s builtin torus at (0, 2, 0)\nmove m body (s) by (1, -3, 0)', true],
  ['plane p\nmesh s builtin torus collider box at (0, 2, 0)\nmove m body (s) by (1, -3, 0)', true],
  ['plane p\nslider k min 0 max 3 value 2\ncone s at (0, {k}, 0)\nmove m body (s) by ({k}, -3, 0)', true],
])('%j is drawn and explained', (text, moves) => {
  const live = open(text);
  expect(Boolean(live.results.m.slide)).toBe(moves);
  expect(explainQuery(live.world, live.queries[0]).verdicts.length > 0).toBe(moves);
  if (live.scene.isAuthored) return;
  const { list } = new ScenePicture(live).draw(viewport, { overlays: DEFAULT_OVERLAYS, flat: false });
  expect(list.marks.some(({ kind, color }) => kind === 'dot' && color === 'query')).toBe(moves);
});
