import { runInNewContext } from 'node:vm';
import { beforeAll, expect, test } from 'vitest';
import { findEntry } from '../../../src/app/tools/check/entry.js';
import { argumentsOf, disagreements, problemsFor, sceneOf } from '../../../src/app/tools/check/judge.js';
import { STARTERS } from '../../../src/app/tools/check/starters.js';
import { TESTS } from '../../../src/app/tools/check/tests.js';
import { init } from '../../../src/core/index.js';
import { createLiveScene, parseScene } from '../../../src/scene/index.js';

beforeAll(init);

const BOTH_SIDES = { backFaces: true };

function load(source, usualName) {
  const { script, name } = findEntry(source, usualName);
  return runInNewContext(`${script}\n;${name}`, { self: {} });
}

function check(id, source, rules = BOTH_SIDES) {
  const run = load(source, TESTS[id].name);
  const problems = problemsFor(TESTS[id], rules);
  expect(problems.length).toBeGreaterThan(1500);
  const outcomes = problems.map(({ trial }) => ({ value: run(...structuredClone(argumentsOf(trial))) }));
  return disagreements(problems, outcomes);
}

/** Written apart from the core: how far a point is from a target, and a march that steps by that much. */
const MARCH = `
const sub = (a, b) => a.map((value, axis) => value - b[axis]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
function toTriangle(p, corners) {
  const edges = corners.map((from, index) => [from, sub(corners[(index + 1) % 3], from)]);
  const normal = cross(edges[0][1], edges[1][1]);
  if (edges.every(([from, edge]) => dot(cross(edge, sub(p, from)), normal) > 0))
    return Math.abs(dot(sub(p, corners[0]), normal)) / Math.hypot(...normal);
  return Math.min(...edges.map(([from, edge]) => {
    const along = Math.min(Math.max(dot(sub(p, from), edge) / dot(edge, edge) || 0, 0), 1);
    return Math.hypot(...sub(sub(p, from), edge.map((value) => value * along)));
  }));
}
function march(origin, direction, gapAt) {
  for (let t = 0; t < 2e9; ) {
    const gap = gapAt(origin.map((value, axis) => value + t * direction[axis]));
    if (gap < 1e-10) return t;
    t += gap;
  }
  return null;
}`;

const RIGHT = {
  raySphere: `function hit(o, d, c, r) {
    const to = { x: c.x - o.x, y: c.y - o.y, z: c.z - o.z };
    const along = to.x * d.x + to.y * d.y + to.z * d.z;
    const half = Math.sqrt(r * r - Math.hypot(to.x - along * d.x, to.y - along * d.y, to.z - along * d.z) ** 2);
    return along - half >= 0 ? { t: along - half } : along + half >= 0 ? { t: along + half } : -1;
  }`,
  rayTriangle: STARTERS.rayTriangle.replace('< 1e-6', '<= 1e-12 * Math.hypot(...ab) * Math.hypot(...ac)'),
  rayBox: STARTERS.rayBox.replace('enter = Math.max', 'if (Number.isNaN(first) || Number.isNaN(second)) continue; $&'),
  sweepSphere: `${MARCH}\n(o, d, s, c, r) => march(o, d, (p) => Math.hypot(...sub(p, c)) - r - s)`.replace(
    '}\n(o',
    '};\n(o',
  ),
  sweepTriangle: `${MARCH}\nconst go = (o, d, r, a, b, c) => march(o, d, (p) => toTriangle(p, [a, b, c]) - r);`,
};

test.each(Object.keys(TESTS))('a right %s is not accused', (id) => expect(check(id, RIGHT[id])).toEqual([]));

test.each([
  ['raySphere', 'the ray starts at the centre', 'a miss from very far away'],
  ['rayTriangle', 'the triangle is tiny', 'the triangle is tiny'],
  ['rayBox', 'the ray runs along the top face', 'the ray runs along the bottom face'],
  ['sweepSphere', 'they overlap, and are moving apart', 'a miss from very far away'],
  ['sweepTriangle', 'along an edge, into a corner', 'the sphere clips an edge'],
])("the usual %s is caught, and each case's scene gives the answer that was expected", (id, simplest, another) => {
  const found = check(id, STARTERS[id]);
  expect(found[0].trial.name).toBe(simplest);
  expect(found.map(({ trial }) => trial.name)).toContain(another);
  for (const each of found.slice(0, 20)) {
    const live = createLiveScene();
    live.update(parseScene(sceneOf({ ...each, did: 'threw\nbox trap' }, BOTH_SIDES)));
    expect(live.bodies).toHaveLength(1);
    const { hit } = Object.values(live.results)[0];
    expect(hit?.distance ?? null).toEqual(each.expected === null ? null : expect.closeTo(each.expected, 9));
  }
});

test('a negative distance is a hit behind the start, even when it is -1', () => {
  const unclamped = RIGHT.raySphere.replace(/return along - half.*/, 'return half >= 0 ? along - half : -1;');
  const found = check('raySphere', unclamped);
  expect(found.filter(({ did }) => !did.endsWith('which is behind the start'))).toEqual([]);
  expect(found.map(({ did }) => did)).toContain('says that it hits at -1, which is behind the start');
  expect(found.some(({ trial, expected }) => expected === null && trial.name?.includes('behind'))).toBe(true);
});

test('a fault that no edge case shows is found at random', () => {
  const found = check('raySphere', RIGHT.raySphere.replace('c.z - o.z', '-o.z'));
  expect(found.length).toBeGreaterThan(100);
  expect(found.every(({ trial }) => !trial.name)).toBe(true);
});

test('a function that leaves out back faces is right only when they do not count', () => {
  const culling = RIGHT.rayTriangle.replace('Math.abs(det)', 'det');
  expect(check('rayTriangle', culling, { backFaces: false })).toEqual([]);
  expect(check('rayTriangle', culling).map(({ trial }) => trial.name)).toContain('from the back');
});

test('yes or no is an answer, and NaN or text is none', () => {
  const yesOrNo = `${RIGHT.rayBox}\nconst touches = (...values) => rayBox2(...values) !== null`;
  expect(check('rayBox', yesOrNo.replace('function rayBox', 'function rayBox2'))).toEqual([]);
  expect(check('rayBox', '() => NaN')[0].did).toBe('returned NaN');
  expect(check('rayBox', '() => "2"')[0].did).toMatch(/not a distance/);
});

test.each([
  'export default function (a, b) { return 7; }',
  'export const mine = (a, b) => helper();\nfunction helper(a, b, c) { return 7; }',
  'function usual() { return 7; }\nfunction other(a, b) { return 1; }',
  '// A comment.\n(a, b) => 7',
])('the function is found in %j', (source) => expect(load(source, 'usual')()).toBe(7));
