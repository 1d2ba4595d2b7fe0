import { beforeAll, expect, test } from 'vitest';
import { startingValues } from '../../../src/app/state/new-things.js';
import { testCaseOf } from '../../../src/app/tools/copy/test-case.js';
import { init } from '../../../src/core/index.js';
import { toDegrees, toRadians } from '../../../src/math/angles.js';
import { explainQuery } from '../../../src/scene/explain.js';
import { createLiveScene, isCast, loadAllKinds, parseScene } from '../../../src/scene/index.js';
import { addRows, bodySpec } from '../../../src/scene/kinds.js';
import { LINE_TOOLS } from '../../../src/scene/tools.js';
import type { ShapeKind } from '../../../src/shapes/kind.js';
import { sphere } from '../../../src/shapes/sphere.js';
import { refusal } from './helpers.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

test.each([
  ['ray r from (-2, 0, 0) to (0, 0, 0) minDistance 3', 0],
  ['ray r from (-2, 0, 0) to (0, 0, 0) minDistance 3 all', 0],
  ['spherecast r from (-2, 0, 0) direction (1, 0, 0) range 2 minDistance 2.5', 0],
  ['ray r from (-2, 0, 0) to (0, 0, 0) minDistance 2', 1],
])('Results, Why and Copy as a test agree on %s', (line, count) => {
  const live = createLiveScene();
  live.update(parseScene(`sphere ball\n${line}`));
  const [query] = live.queries.filter(isCast);
  const { result, verdicts } = explainQuery(live.world, query);
  const testCase = testCaseOf(live, query);

  expect(live.results.r.hits).toHaveLength(count);
  expect([result ?? []].flat()).toHaveLength(count);
  expect([testCase.expect ?? []].flat()).toHaveLength(count);
  expect(verdicts.map(({ outcome }) => outcome)).toEqual([count ? 'hit' : 'beyond-range']);
  if (!count) expect(testCase.remarks[0].message).toMatch(/minDistance is .*beyond the end at 2/);
});

test('every kind that Add offers can be added with its first values', () => {
  for (const kind of Object.keys(LINE_TOOLS)) {
    const live = createLiveScene();
    live.update(parseScene('').add(kind, 'it', startingValues(kind, { at: [1, 2, 3], size: 1, right: [1, 0, 0] })));
    const { bodies, queries, evaluation } = live;
    const made = [bodies, queries, evaluation?.marks, evaluation?.stages, Object.keys(evaluation?.values ?? {})];
    expect(
      made.flatMap((things) => things ?? []),
      kind,
    ).toHaveLength(1);
  }
});

test('a row that is a function is loaded by the first scene that has such a line', async () => {
  let loads = 0;
  const orb = async () => {
    loads++;
    return sphere;
  };
  addRows<ShapeKind<unknown>>({ orb }, bodySpec);

  parseScene('sphere ball');
  expect(refusal(() => parseScene('orbb ball')).reason).toContain('did you mean "orb"?');
  expect(loads).toBe(0);
  await Promise.resolve('orb ball')
    .then(parseScene)
    .catch((missing) => missing.load());
  expect(parseScene('orb ball radius 2\norb other').items).toHaveLength(2);
  expect(loads).toBe(1);
});

test('the angles that scenes line things up by convert exactly', () => {
  for (let eighths = -8; eighths <= 8; eighths++) {
    expect(toRadians(45 * eighths)).toBe(45 * eighths * (Math.PI / 180));
    expect(toDegrees(toRadians(45 * eighths))).toBe(45 * eighths);
  }
});
