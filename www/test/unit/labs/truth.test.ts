// No lesson prints a dash for a number or a false equation, whatever the reader does to its scene.

import { renderToString } from 'preact-render-to-string';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { init } from '../../../src/core/index.js';
import { formatValue, isForScene, sceneValue } from '../../../src/element/live-values.js';
import { SceneEditor } from '../../../src/input/scene-editor.js';
import { sceneHandles } from '../../../src/input/scene-handles.js';
import { ControlBar } from '../../../src/lab-kit/controls.js';
import { writeParagraph } from '../../../src/lab-kit/prose-text.js';
import { Settings } from '../../../src/lab-kit/settings.js';
import { LABS } from '../../../src/labs/index.js';
import { flatView } from '../../../src/render/framing.js';
import { DEFAULT_OVERLAYS } from '../../../src/render/overlays.js';
import { LIGHT_PALETTE } from '../../../src/render/palette.js';
import { markDrawing, ScenePicture } from '../../../src/render/picture/scene-picture.js';
import { Viewport } from '../../../src/render/viewport.js';
import { createLiveScene, loadAllKinds, parseScene, SceneError } from '../../../src/scene/index.js';
import { isAuthored } from '../../../src/scene/kinds.js';
import { lineText } from '../../../src/scene/text/edit-line.js';
import { claimsIn, MISSING_NUMBER } from './falsehoods.js';

vi.mock('../../../src/lab-kit/mount.js', () => ({ mount: (frame, _, view) => frame.views.push(view) }));
vi.mock('../../../src/lab-kit/lesson/shading.js', async (original) => ({
  ...(await original()),
  // Shading tries every pixel, and says nothing.
  Shading: class {
    draw() {}
  },
}));

beforeAll(() => Promise.all([init(), loadAllKinds(), markDrawing.load()]));

const LESSONS = LABS.filter(({ id, group }) => ['Lessons', '2D'].includes(group) && !['race', 'arena'].includes(id));
/** What a figure showed before the lesson. So many bodies leave its world using a tree. */
const CROWD = Array.from({ length: 12 }, (_, at) => `sphere s${at} at (${at}, 0, 0)`).join('\n');
const DRAGS = 60;

const textOf = (pieces) => pieces.map((piece) => piece.text ?? textOf(piece.pieces)).join('');

/** Runs a lab with no page. `read` draws a frame, and gives all that it says. */
async function open(id: string, { past = '', settings = [] } = {}) {
  const lab = (await LABS.find((entry) => entry.id === id).load()).default;
  const live = createLiveScene();
  for (const text of [past, lab.scene]) live.update(parseScene(text));
  let controller = {};
  const edit = (scene) => {
    live.update(typeof scene === 'string' ? parseScene(scene) : scene);
    controller.sceneChanged?.();
  };
  const host = { redraw() {}, guarded: (work) => work(), startingStep: () => undefined };
  const controls = new ControlBar(host, new Settings(settings));
  const frame = {
    ...{ live, edit, load: edit, controls, views: [], defaults: {}, look() {}, addStyle() {} },
    ...{ overlays: DEFAULT_OVERLAYS, highlight: [] },
    ...{ signal: new AbortController().signal, size: { width: 800, height: 500 }, palette: LIGHT_PALETTE },
    view: lab.flat ? flatView(lab.flat.center, lab.flat.height) : live.camera,
  };
  controller = await lab.start(frame);
  const viewport = () => new Viewport(frame.view, frame.size);

  function read() {
    const sketch = new ScenePicture(live).draw(viewport(), { overlays: DEFAULT_OVERLAYS, flat: Boolean(lab.flat) });
    controller.draw?.(sketch);
    controller.inset?.();
    const readouts = controller.readouts?.() ?? [];
    const values = { ...Object.fromEntries(readouts.map((each) => [each.id, each.value])), ...controller.values?.() };
    const inScene = (path) => (isForScene(live, path, true) ? sceneValue(live, path) : undefined);
    const lookUp = (path) => (path in values ? values[path] : (controls.valueFor(path) ?? inScene(path)));
    const paragraphs = lab.prose.map((source) => writeParagraph(source, lookUp));
    const views = [...frame.views, ...controls.views(null, LIGHT_PALETTE)];
    const all = [
      ...paragraphs.map(({ pieces }) => textOf(pieces)),
      ...readouts.map(({ label, value }) => `${label} ${formatValue(value)}`),
      ...sketch.list.labels.map(({ text }) => text),
      ...views.map((view) => renderToString(view).replace(/<pre.*<\/pre>|<code.*<\/code>|(<[^>]*>)+/gs, ' ')),
    ].join('\n');
    return {
      all,
      list: sketch.list,
      formulas: paragraphs.filter(({ isFormula }) => isFormula).map(({ pieces }) => textOf(pieces)),
    };
  }

  const set = (name, values) => edit(live.scene.set(name, values));
  const editor = () => new SceneEditor({ live, viewport: viewport(), snapping: false, colliding: false, set });
  const handles = () => [...(controller.handles?.() ?? []), ...sceneHandles(editor(), null)];
  return { lab, live, controls, edit, read, handles };
}

/** Gives how many sums were checked. */
function expectTruth(lesson): number {
  const { all, formulas } = lesson.read();
  const scene = lesson.live.scene.text;
  expect(
    all.split('\n').filter((line) => MISSING_NUMBER.test(line)),
    scene,
  ).toEqual([]);
  const claims = formulas.flatMap(claimsIn);
  expect(
    claims.filter(({ isTrue }) => !isTrue),
    scene,
  ).toEqual([]);
  return claims.length;
}

/** Drags handles about: mostly a little, sometimes far, and sometimes exactly onto or level with another. */
function dragAbout(lesson, seed: number): number {
  let state = seed;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  let checked = 0;
  for (let drag = 0; drag < DRAGS; drag++) {
    const handles = lesson.handles();
    const [held, other] = [pick(handles), pick(handles)];
    const reach = pick([0.01, 1, 1, 3, 3, 50]);
    const to = held.at.map((value, axis) => (random() < 0.3 ? other.at[axis] : value + reach * (2 * random() - 1)));
    try {
      held.move(random() < 0.1 ? [...other.at] : to);
    } catch (error) {
      if (!(error instanceof SceneError)) throw error;
    }
    lesson.controls.goToStep(Math.floor(random() * 8));
    checked += expectTruth(lesson);
    if (drag % 6 === 5) lesson.edit(lesson.first);
  }
  return checked;
}

/** A line that marks read cannot go while they stay, so they go first. */
function withoutEachLine(scene) {
  const lines = scene.items.filter((item) => !isAuthored(item));
  const plain = scene.isAuthored ? parseScene(lines.map(lineText).join('\n')) : scene;
  return plain.items.map(({ name }) => plain.remove(name));
}

test('the calculator refuses what is false', () => {
  const verdicts = (text) => claimsIn(text).map(({ isTrue }) => isTrue);
  const wrong = [
    '2.40 ÷ 0.017 = 138.57',
    '2.40 ÷ 0.017 ≈ 150.00',
    '5.64 < 1.53',
    '(1, 2, 3) + 2 × (1, 0, 0)\n= (3, 2, 4)',
  ];
  const right = [
    '2.40 ÷ 0.017 ≈ 138.57',
    '√(5² − 3²) = 4',
    '−(1, 2, 3) · (0, 1, 0) = −2',
    'the largest of −∞, 1, 2 = 2',
  ];
  expect(wrong.flatMap(verdicts)).toEqual([false, false, false, false]);
  expect(right.flatMap(verdicts)).toEqual([true, true, true, true]);
  expect(['It is –, which', 'edge a–b'].map((text) => MISSING_NUMBER.test(text))).toEqual([true, false]);
});

describe.each(LESSONS.map(({ id }) => id))('%s', (id) => {
  test.each([[[]], [['code=on']]])(
    'is true through drags, and without any one line, with settings %j',
    async (settings) => {
      const lesson = await open(id, { past: CROWD, settings });
      const first = lesson.live.scene;
      const checked = expectTruth(lesson) + dragAbout({ ...lesson, first }, 12345 + settings.length);
      const hasSums = !['sphere-triangle', 'steps', 'polygons', 'polygon-overlap'].includes(id);
      if (hasSums) expect(checked).toBeGreaterThan(DRAGS / 2);
      for (const scene of [...withoutEachLine(first), '']) {
        lesson.edit(scene);
        expectTruth(lesson);
      }
    },
  );

  test('says the same, at every step, whatever the figure showed before', async () => {
    const settings = ['code=on'];
    const lessons = [await open(id, { settings }), await open(id, { settings, past: CROWD })];
    for (let step = 0; step < 12; step++) {
      for (const { controls } of lessons) controls.goToStep(step);
      expect(lessons[1].read()).toEqual(lessons[0].read());
    }
  });
});

const FAULTS = {
  'collide-and-slide': async () => (await import('../../../src/labs/lessons/collide-and-slide/faults.js')).FAULTS,
  'ray-sphere': async () => (await import('../../../src/labs/lessons/ray-sphere/faults.js')).FAULTS,
  'ray-triangle': async () => [
    (await import('../../../src/labs/lessons/ray-triangle/leak.js')).leak,
    (await import('../../../src/labs/lessons/ray-triangle/tiny.js')).tiny,
  ],
  'bounding-volumes': async () => [(await import('../../../src/labs/lessons/bounding-volumes/cube.js')).cube],
  'sphere-triangle': async () => [(await import('../../../src/labs/lessons/sphere-triangle/ledge.js')).ledge],
  'separating-axes': async () => [(await import('../../../src/labs/lessons/separating-axes/edges.js')).edges],
  gjk: async () => [(await import('../../../src/labs/lessons/gjk/endless.js')).endless],
};

test.each(Object.keys(FAULTS))('%s: a fault’s prose is true, and keeps nothing of the scene before', async (id) => {
  const lesson = await open(id);
  const usual = lesson.read().formulas.filter((formula) => /\d\.\d|\d,\d/.test(formula));
  expect(usual).not.toEqual([]);
  for (const fault of await FAULTS[id]()) {
    lesson.edit(`# Textbook fault: ${fault.id}\n${fault.scene()}`);
    expectTruth(lesson);
    expect(lesson.read().formulas.filter((formula) => usual.includes(formula))).toEqual([]);
  }
});

const TRIANGLE = 'triangle sail a (0, 0, 0) b (2, 0, 0) c (0, 2, 0)';
const FLAT_TRIANGLE = 'polygon t points ((-2.2, -3), (-2, 2), (3, 0.2))';

test.each([
  ['ray-sphere', 'sphere ball\nray look from (-3, 4, 0) to (3, 4, 0)', /It is 4\.00, which is more than/],
  ['ray-sphere', 'sphere ball radius 1\nray look from (-3, 1.001, 0) to (3, 1.001, 0)', /a hair more than/],
  ['ray-sphere', 'sphere ball radius 1\nray look from (-3, 0, 0) to (3, 0, 0)', /= 3\.00 − 1\.00 = 2\.00/],
  ['ray-sphere', `${CROWD}\nray look from (-3, 4, 0) to (3, 4, 0)`, /It is 4\.00/],
  ['ray-sphere', 'sphere ball\nray look from (-3, 0, 0) to (3, 0, 0) exclude (ball)', /left out/],
  ['ray-sphere', 'sphere ball scale 2\nray look from (-2, 0, 0) to (0, 0, 0) minDistance 3', /half chord/],
  ['ray-plane', 'plane floor\nray look from (0, 2.4, 0) direction (1, -0.0173, 0)', /≈ 2\.40 ÷ 0\.017 ≈ 138\./],
  ['ray-plane', 'plane floor\nray look from (0, 2, 0) direction (1, 0, 0)', /is level/],
  ['ray-plane', 'plane floor\nray look from (0, 2, 0) direction (1, -1e-10, 0)', /is level/],
  ['ray-plane', 'plane floor rotate (20, 0, 30) scale -1\nray look from (0, -2, 0) direction (1, -1, 0)', /distance/],
  [
    'ray-box',
    'box crate halfExtents 1\nray look from (-3, 5, 0) to (3, 5, 0)',
    /x slab 2\.00 to 4\.00 y slab never z slab not tested/,
  ],
  ['ray-box', 'box crate halfExtents 1\nray look from (-3, 0, 0) to (3, 0, 0)', /y slab always/],
  [
    'ray-box',
    'box crate rotate (10, 20, 30) scale (1, 2, 3)\nray look from (-3, 0, 0) to (3, 1, 0)',
    /inside the box: \d/,
  ],
  ['ray-triangle', `${TRIANGLE}\nray look from (5, 5, 1) to (5, 5, -1)`, /\(?−4\.00\)? \+ 2\.50 \+ 2\.50 = 1/],
  ['ray-triangle', `${TRIANGLE}\nray look from (-1, 0.5, 0) to (3, 0.7, 0)`, /no weights/],
  ['ray-triangle', `${TRIANGLE}\nray look from (1, 1, 1) to (1, 1, -1)`, /none below zero/],
  ['sphere-triangle', `${TRIANGLE}\nspherecast ball from (-3, 1, 0.2) to (3, 1, 0.2) radius 0.5`, /moves level/],
  ['sphere-triangle', `${TRIANGLE}\nspherecast ball from (0.5, 0.5, 1) to (0.5, 0.5, -1) radius 0`, /first touch/],
  [
    'bounding-volumes',
    'mesh one positions ((0,0,0), (1,0,0), (0,1,0))\nray look from (0.2, 0.2, 1) to (0.2, 0.2, -1)',
    /without the tree: 1/,
  ],
  ['pixel-to-ray', 'ray click from (-4, 1.6, 0) direction (-1, 0, 0)', /no ray goes through the screen/],
  ['pixel-to-ray', 'ray click from (2, 5, 0) direction (0, -1, 0)', /Pixel \(12\.0, 8\.0\)/],
  ['tunnelling', 'box wall at (9, 0, 0)\nspherecast ball from (0, 0, 0) direction (0.01, 0, 0)', /miss in 400 frames/],
  [
    'separating-axes',
    'box a halfExtents 1\nbox b halfExtents 1 at (3, 0, 0)\nray axis from (0, 0, 0) to (1, 0, 0)',
    /= 2\.00 − 1\.00 = 1\.00/,
  ],
  [
    'separating-axes',
    'box a halfExtents 1\nbox b halfExtents 1 at (2, 0, 0)\nray axis direction (1, 0, 0)',
    /The boxes touch/,
  ],
  [
    'gjk',
    'sphere a radius 1\nsphere b radius 1 at (5, 0, 0)',
    /5\.00 away, as the simplex is\. The search leaves radii out, so 2\.00 comes off/,
  ],
  ['gjk', 'sphere a\nsphere b', /shapes touch/],
  ['gjk', 'cylinder a rotate (20, 0, 30)\ncone b at (3, 1, 0)', /So the shapes are \d/],
  ['gjk', 'mesh a\nplane b\nbox c', /Add two convex shapes/],
  ['point-in-triangle', `${FLAT_TRIANGLE}\npoint p at (-3, 0)`, /> .*: the left test fails/],
  ['point-in-triangle', `${FLAT_TRIANGLE}\npoint p at (1, -2.5)`, /the height test fails/],
  ['point-in-triangle', 'polygon t points ((0, 0), (1, 1), (3, 3))\npoint p at (2, 2)', /no weights/],
  [
    'polygons',
    'polygon bow points ((0, 0), (2, 2), (2, 0), (0, 2)) at (10, 20) rotate 90',
    /crosses itself at \(9, 21\)/,
  ],
])('%s, on %j', async (id, scene, says) => {
  const lesson = await open(id, { past: CROWD });
  lesson.edit(scene);
  expectTruth(lesson);
  expect(lesson.read().all).toMatch(says);
});

test('a stepper that is off has no step to share', async () => {
  for (const [settings, step] of [
    [['code=on'], 2],
    [[], undefined],
  ]) {
    const { controls } = await open('ray-sphere', { settings });
    controls.goToStep(2);
    expect(controls.step).toBe(step);
  }
});

test.each([
  ['rays', 'ray beam from (-4, 0.9, 0) direction (1.7, 0.2, 0.1)\nsphere orb at (2.2, 1.2, 0) radius 1.2', 't = 1.70'],
  [
    'ray-sphere',
    'sphere orb at (1, 1.8, 0) radius 0.9 scale 2\nray beam from (-3.3, 2.4, 0) to (3.4, 3.2, 0)',
    'gap 1.11',
  ],
  ['ray-plane', 'plane ground at (5, 0, 0)\nray beam from (-2.8, 2.4, 0) direction (1.3, -0.64, 0)', 'descent 0.44'],
  [
    'ray-triangle',
    'triangle t at (0, 1, 0) a (-1.9, -0.7, 0) b (2.2, -0.6, 0) c (0.2, 2.4, -0.4)\nray beam from (-1.7, 2.2, 2.2) to (3.6, 0.3, -2.6)',
    '0.52',
  ],
])('%s draws the same picture on a scene that has no marks, and leaves its text alone', async (id, scene, label) => {
  const lesson = await open(id);
  const pictureOf = ({ list }) => ({ labels: list.labels.map(({ text }) => text).sort(), marks: list.marks.length });
  const written = pictureOf(lesson.read());
  expect(written.labels).toContain(label);
  lesson.edit(scene);
  expect(pictureOf(lesson.read())).toEqual(written);
  expect(lesson.live.scene.text).toBe(scene);
});

test('a setting of t moves the point that the scene’s own slider places', async () => {
  const { read, live } = await open('rays', { settings: ['t=3'] });
  expect(read().all).toContain('t = 3.00');
  expect(live.evaluation.ranges).toEqual([]);
});
