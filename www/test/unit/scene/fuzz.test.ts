import { afterAll, beforeAll, expect, test } from 'vitest';
import { Random } from '../../../../bench/inputs/random.js';
import { init } from '../../../src/core/index.js';
import { DEFAULT_VIEW } from '../../../src/render/framing.js';
import { markDrawing, pictureOfScene } from '../../../src/render/picture/scene-picture.js';
import {
  createLiveScene,
  KINDS,
  type LiveScene,
  loadAllKinds,
  parseScene,
  type Scene,
  SceneError,
} from '../../../src/scene/index.js';
import { meaning, VERSION_1 } from './helpers.js';

const ROUNDS = Number(process.env.HITLAB_FUZZ_ROUNDS ?? 500);
const SEEDS = [1, 2];

/** Whole numbers below a bound, from a linear congruential generator. */
function dice(seed: number) {
  const random = new Random(seed);
  const roll = (bound: number) => Math.floor(random.between(0, bound));
  return { roll, pick: <T>(choices: readonly T[]) => choices[roll(choices.length)] };
}

const WORDS = Object.entries(KINDS).flatMap(([kind, { keys }]) => [kind, ...Object.keys(keys)]);
const SCRAPS = [
  ...'()[]"“”\'#,;\\ \t\r\n\0-.e0\ufeff\u2028\ud800',
  '1e308',
  '1e-320',
  '-0',
  '1,5',
  'false',
  '__proto__',
];

/** Runs `work`, which may refuse only with a `SceneError` that has a place. */
function attempt<T>(work: () => T, text: string): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SceneError)) throw new Error(`${error} for ${JSON.stringify(text)}`, { cause: error });
    expect(Math.min(error.line, error.column), text).toBeGreaterThan(0);
    return undefined;
  }
}

let live: LiveScene;
beforeAll(async () => {
  await Promise.all([init(), loadAllKinds()]);
  live = createLiveScene();
});
afterAll(() => live.dispose());

/** A world that has followed many edits must answer as one built afresh does. */
function expectFollows(scene: Scene) {
  attempt(() => live.update(scene), scene.text);
  const fresh = createLiveScene();
  fresh.update(parseScene(live.scene.text));
  const distances = ({ results }: LiveScene) =>
    Object.entries(results).map(([name, { hits }]) => [name, hits.map((hit) => hit.distance)]);
  expect(distances(live), live.scene.text).toEqual(distances(fresh));
  expect(live.bodies.map(({ name }) => name)).toEqual(fresh.bodies.map(({ name }) => name));
  expect(live.missing.toSorted()).toEqual(fresh.missing.toSorted());
  fresh.dispose();
}

test.each(SEEDS)('damaged text is read whole or refused with a place (seed %i)', { timeout: 0 }, (seed) => {
  const { roll, pick } = dice(seed);
  let accepted = 0;
  for (let round = 0; round < ROUNDS; round++) {
    let text = VERSION_1;
    for (let damage = roll(3); damage >= 0; damage--) {
      const at = 1 + roll(text.length);
      text = text.slice(0, at) + pick(['', pick(SCRAPS), pick(SCRAPS), ` ${pick(WORDS)} `]) + text.slice(at + roll(4));
    }
    const scene = attempt(() => parseScene(text), text);
    if (!scene) continue;
    accepted++;
    // Adding and removing a line makes the scene join its text again from the pieces.
    expect(
      scene
        .add('box', 'extra')
        .remove('extra')
        .text.replace(/[\r\n]+$/, ''),
    ).toBe(text.replace(/[\r\n]+$/, ''));
    expectFollows(scene);
  }
  expect(accepted).toBeGreaterThan(ROUNDS / 20);
});

test.each(SEEDS)('after any edits, the text says what the model says (seed %i)', { timeout: 0 }, (seed) => {
  const { roll, pick } = dice(seed);
  const start = parseScene(`${VERSION_1}box"tight"at(1,2,3)locked scale[1,5 2 2]color"red"friction 0,5#end`);
  const number = () => pick([0, 1, -1, 2.5, 7, 1e-7, 1e21, Number.NaN]);
  let scene = start;
  for (let round = 0; round < ROUNDS; round++) {
    if (round % 40 === 0 || scene.items.length === 0) scene = start;
    const { name, kind } = pick(scene.items);
    const fresh = pick(['a', 'at', '7', 'true', 'x y', '"', '\\', '#', '', '球', 'a\nb', 'part.stl', name]);
    const value = pick([
      undefined,
      true,
      false,
      number(),
      [number(), number(), number()],
      [roll(3)],
      fresh,
      [name],
      'sphere',
    ]);
    const set = () => scene.set(name, { [pick(Object.keys(KINDS[kind].keys))]: value });
    const edit = pick([
      ...Array(8).fill(set),
      () => scene.add(pick(Object.keys(KINDS)), fresh),
      () => scene.remove(name),
      () => scene.duplicate(name, fresh),
      () => scene.rename(name, fresh),
    ]);
    const edited = attempt<Scene>(edit, scene.text);
    if (!edited) continue;
    scene = edited;
    expect(meaning(parseScene(scene.text)), scene.text).toEqual(meaning(scene));
    expectFollows(scene);
  }
});

const AUTHORED = `slider r min -1 max 2 value 1
sphere ball at (0, 1, 0) radius {r}
ray look from (-4, 1, 0) to (4, {r}, 0) all exclude (lid)
dot p at (1, 2) on ball
`;

const NUMBERS = ['0', '1', '-2.5', '1e308', 'r', 'p.x', 'ball.radius', 'look.hit.distance', 'look.hits.length'];
const VECTORS = ['p', '(0, 0, 0)', 'ball.at', 'look.direction', 'look.hit.normal', 'look.hits[1].point'];
/** `N`, `V` and `F` stand for a number, a vector and a flag. */
const FORMS = {
  N: [...NUMBERS, '(N + N)', 'N / N', '-N^N', 'sqrt(N)', 'tan(N)', 'dot(V, V)', 'angle(V, V)', 'if(F, N, N)', '(V)[N]'],
  V: [...VECTORS, '(N, N)', '(N, N, N)', '(V - V)', '(V / (N))', 'unit(V)', 'rotate(V, V, N)', 'if(F, V, V)'],
  F: ['true', 'look.hit', '(N < N)', '(V == V)', 'not F', '(F and F)', '(F or F)', 'exists(N)'],
};
const USES = [
  'let x is {V}',
  'box lid at {V} halfExtents {N} hidden {F}',
  'ray x from {V} direction {V}',
  'angle x at {V} from {V} to {V} size {N} label "*a*_1 {N:1} {V}" when {F}',
  'circle x at {V} radius {N}',
  'dimension x from {V} to {V} offset {N}',
  'face x points ({V}, {V}, (1, {N}))',
];

test.each(SEEDS)(
  'expressions, whole or damaged, are drawn or refused with a place (seed %i)',
  { timeout: 0 },
  async (seed) => {
    await markDrawing.load();
    const { roll, pick } = dice(seed);
    const expand = (form: string, depth: number): string =>
      form.replace(/\b[NVF]\b/g, (type) => expand(pick(depth > 0 ? FORMS[type] : FORMS[type].slice(0, 2)), depth - 1));
    let drawn = 0;
    for (let round = 0; round < ROUNDS; round++) {
      let line = expand(pick(USES), roll(5));
      for (let damage = round % 2 === 0 ? 0 : 1 + roll(2); damage > 0; damage--) {
        const at = roll(line.length);
        line = line.slice(0, at) + pick(['', pick(SCRAPS), pick([...'{}*_^.:<=']), ' x ']) + line.slice(at + roll(3));
      }
      const text = `${AUTHORED}${line.startsWith('box') ? '' : 'box lid\n'}${line}\n`;
      const scene = attempt(() => parseScene(text), text);
      if (!scene) continue;
      const renamed = scene.rename('r', 'q').rename('q', 'r');
      expect(renamed.text.replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
      const picture = attempt(() => {
        live.update(scene.set('r', { value: pick([-1, 0, 1, 2]) }));
        return pictureOfScene(live, { width: 300, height: 200 }, { view: DEFAULT_VIEW });
      }, text);
      if (!picture) continue;
      drawn++;
      expect(picture.labels.map((label) => label.text).join(), text).not.toMatch(/undefined|\[object/);
      expect(Object.values(live.evaluation?.values ?? {}).flat(), text).not.toContain(Number.NaN);
    }
    expect(drawn).toBeGreaterThan(ROUNDS / 4);
  },
);
