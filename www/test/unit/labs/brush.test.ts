import { beforeAll, expect, test } from 'vitest';
import { Camera, init } from '../../../src/core/index.js';
import { ControlBar } from '../../../src/lab-kit/controls.js';
import { Settings } from '../../../src/lab-kit/settings.js';
import { Painter } from '../../../src/labs/picking/brush/painter.js';
import { DEFAULT_OVERLAYS } from '../../../src/render/overlays.js';
import { ScenePicture } from '../../../src/render/picture/scene-picture.js';
import { Viewport } from '../../../src/render/viewport.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

/** A row of ten triangles, each 0.5 wide, whose left corners are at x = −5, −4 and so on. */
const TEETH = Array.from({ length: 10 }, (_, at) => `(${at - 5}, 0, 0), (${at - 4.5}, 0, 0), (${at - 5}, 0.5, 0)`);
const SCENE = `mesh comb positions (${TEETH})\nsphere ball at (0, 2, 0) radius 0.5\nplane floor at (0, -3, 0)`;

/** The lab with no page, seen square on at 50 pixels a unit. */
function open(settings: string[] = [], text = SCENE) {
  const live = createLiveScene();
  live.update(parseScene(text));
  const view = { position: [0, 0, 10], target: [0, 0, 0], orthographic: { height: 8 } };
  const viewport = new Viewport(view, { width: 600, height: 400 });
  const host = { redraw() {}, guarded: (work) => work(), startingStep: () => undefined };
  const controls = new ControlBar(host, new Settings(['radius=5', ...settings]));
  const camera = new Camera(viewport.cameraOptions);
  function edit(scene) {
    live.update(scene);
    painter.sceneChanged();
  }
  const painter = new Painter({ live, edit, controls, view, camera, size: viewport.size, defaults: {}, announce() {} });

  const point = (type, place) => painter.pointer({ type, pixel: viewport.project(place), event: { button: 0 } });
  function drag(places, end = 'up') {
    const isTaken = point('down', places[0]);
    for (const place of places.slice(1)) point('move', place);
    point(end, places.at(-1));
    return isTaken;
  }
  function paintedRuns() {
    const sketch = new ScenePicture(live).draw(viewport, { overlays: DEFAULT_OVERLAYS });
    painter.draw(sketch);
    return sketch.list.extras.map(({ shape }) => shape);
  }
  const press = (...keys) => keys.map((key) => painter.key({ key }));
  return {
    live,
    edit,
    viewport,
    painter,
    drag,
    press,
    paintedRuns,
    painted: () => paintedRuns()[0],
    picked: () => painter.readouts()[0].value,
  };
}

const ALONG_THREE = [
  [-4.9, 0.1],
  [-2.9, 0.1],
];

test('one quick move of the brush paints all that it passes, and those triangles are what is drawn', () => {
  const { drag, picked, painted } = open();
  expect(drag(ALONG_THREE)).toBe(true);
  expect(picked()).toBe('3 of 10 triangles');
  expect([...painted().positions].filter((_, at) => at % 9 === 0)).toEqual([-5, -4, -3]);
});

test('a brush that starts on nothing leaves the drag to the camera, and a cancelled stroke leaves no paint', () => {
  const { drag, picked } = open();
  expect(drag([[-4.9, 3], ...ALONG_THREE])).toBe(false);
  drag(ALONG_THREE, 'cancel');
  expect(picked()).toBe('0 of 10 triangles');
});

test('a stroke can be erased, and each change undone', () => {
  const { painter, drag, picked, painted } = open();
  drag(ALONG_THREE);
  const first = painted();
  painter.erase.value = true;
  drag([[-3.9, 0.1]]);
  expect(picked()).toBe('2 of 10 triangles');
  expect([painted().mesh.disposed, first.mesh.disposed]).toEqual([false, true]);
  painter.clear();
  const history = [0, 1, 2].map(() => {
    painter.undo();
    return Number.parseInt(picked(), 10);
  });
  expect(history).toEqual([2, 3, 0]);
});

test.each([
  [[], '3 of 10 triangles, and 1 whole body'],
  [['contained=on'], '2 of 10 triangles'],
])('a lasso with settings %j picks %s', (settings, expected) => {
  const { drag, picked } = open(['tool=lasso', ...settings]);
  drag([
    [-2.2, -1],
    [0.2, -1],
    [0.2, 3],
    [-2.2, 3],
  ]);
  expect(picked()).toBe(expected);
});

test('the keys draw a stroke, and Escape takes one back', () => {
  const { press, picked } = open();
  press('ArrowUp', ' ', ...Array(6).fill('ArrowRight'), ' ');
  expect(picked()).toBe('2 of 10 triangles');
  press(' ', ...Array(5).fill('ArrowRight'));
  expect(picked()).toBe('3 of 10 triangles');
  expect(press('Escape', 'Escape')).toEqual([true, false]);
  expect(picked()).toBe('2 of 10 triangles');
});

test('paint follows a body that moves, and does not pass to another mesh of the same name', () => {
  const { live, edit, drag, picked, painted } = open();
  drag(ALONG_THREE);
  edit(live.scene.set('comb', { at: [0, 1, 0] }));
  expect(picked()).toBe('3 of 10 triangles');
  edit(live.scene.set('comb', { builtin: 'cube', detail: 1 }));
  expect(picked()).toMatch(/^0 of \d+ triangles; the picks of comb do not fit/);
  expect(painted()).toBeUndefined();
});

test('picks are in the scene’s text, and come back from it', () => {
  const { live, drag } = open();
  drag(ALONG_THREE);
  drag([[4.1, 0.1]]);
  drag([[0, 2]]);
  expect(live.scene.text).toBe(
    `mesh comb positions (${TEETH}) picked "0-2 9 of 10"\nsphere ball at (0, 2, 0) radius 0.5 picked "all"\nplane floor at (0, -3, 0)`,
  );
  const again = open([], live.scene.text);
  expect(again.picked()).toBe('4 of 10 triangles, and 1 whole body');
  expect([...again.painted().positions].filter((_, at) => at % 9 === 0)).toEqual([-5, -4, -3, 4]);
  again.painter.undo();
  expect(again.live.scene.text).toBe(live.scene.text);
  again.painter.clear();
  expect(again.live.scene.text).toBe(SCENE);
});

test('picks follow the page’s undo and a new name, and Undo stroke leaves other edits alone', () => {
  const { live, edit, painter, drag, picked } = open();
  drag(ALONG_THREE);
  const first = live.scene;
  drag([[4.1, 0.1]]);
  edit(first);
  expect(picked()).toBe('3 of 10 triangles');
  edit(live.scene.rename('comb', 'rake'));
  painter.undo();
  expect(picked()).toBe('3 of 10 triangles');
  drag([[0, 2]]);
  edit(live.scene.set('ball', { radius: 1 }));
  painter.undo();
  expect([picked(), live.body('ball').shape.radius]).toEqual(['3 of 10 triangles', 1]);
});

test('picks stay in the text while their mesh is missing or another, and in a scene with expressions', () => {
  const others = 'mesh far src "far.obj" picked "1 of 2"\nmesh odd builtin cube at (0, 9, 0) picked "1 of 2"';
  const { live, drag, picked } = open([], `${SCENE}\n${others}`);
  drag(ALONG_THREE);
  expect(picked()).toMatch(/^3 of \d+ triangles; the picks of odd do not fit its shape$/);
  expect(live.scene.text).toContain(others);

  const authored = open([], `let r is 0.5\n${SCENE.replace('radius 0.5', 'radius {r}')}`);
  authored.drag([[0, 2]]);
  expect(authored.picked()).toBe('0 of 10 triangles, and 1 whole body');
  expect(authored.live.scene.text).toContain('radius {r} picked "all"');
});

test.each([
  ['1, 3–4', '3 of 10 triangles'],
  [' ALL ', '10 of 10 triangles'],
  ...['10', '4-2', '1 of 11', 'some', '-1', '1.5', 'of'].map((text) => [
    text,
    '0 of 10 triangles; the picks of comb do not fit its shape',
  ]),
])('picked "%s", as typed, is %s', (text, expected) => {
  expect(open([], `mesh comb positions (${TEETH}) picked "${text}"`).picked()).toBe(expected);
});

test('on a large mesh, a lasso takes every triangle, and a dab builds only part of the paint again', () => {
  const { live, painter, drag, picked, paintedRuns } = open(['tool=lasso']);
  live.update(parseScene('mesh ball builtin icosphere detail 7 scale 2'));
  const total = live.body('ball').shape.mesh.triangleCount;
  drag([
    [-5, -3.5],
    [5, -3.5],
    [5, 3.5],
    [-5, 3.5],
  ]);
  const before = paintedRuns();
  expect(before.reduce((sum, { mesh }) => sum + mesh.triangleCount, 0)).toBe(total);
  painter.tool.value = 'brush';
  painter.erase.value = true;
  drag([[0.3, 0.4]]);
  const kept = paintedRuns().filter((shape) => before.includes(shape));
  expect(Number(picked().split(' ')[0].replaceAll(',', ''))).toBeLessThan(total);
  expect([kept.length > 0, kept.length < before.length]).toEqual([true, true]);
});

test('a body that a ray hits does not look painted', () => {
  const { live, painter, viewport } = open();
  live.update(parseScene(`${SCENE}\nray probe from (0, 2, 5) to (0, 2, 0)`));
  const sketch = new ScenePicture(live).draw(viewport, { overlays: DEFAULT_OVERLAYS });
  expect(sketch.list.tints.size).toBe(1);
  painter.draw(sketch);
  expect(sketch.list.tints.size).toBe(0);
});
