import { beforeAll, expect, test } from 'vitest';
import { init } from '../../../src/core/index.js';
import { review } from '../../../src/print/faults.js';
import { withScene } from '../../../src/print/open-scene.js';
import { drawSvg, USUAL_SIZE } from '../../../src/print/picture.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';
import { refusal } from './helpers.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

function open(...lines: string[]) {
  const live = createLiveScene();
  live.update(parseScene(lines.join('\n')));
  return live;
}

const ELL = 'polygon ell points ((0, 0), (4, 0), (4, 2), (2, 2), (2, 4), (0, 4))';
const SQUARE = 'points ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))';

test.each([
  ['point q at (1, 1)', { location: 'inside', hit: { body: 'ell', inside: true } }],
  ['point q at (10, 1)', { location: 'boundary', hit: { body: 'coin', inside: false } }],
  ['point q at (1, 1) exclude (ell)', { location: 'outside', hit: null }],
  ['ray2d q from (6, 3) to (0, 3)', { hit: { body: 'ell', distance: 4, point: [2, 3, 0], normal: [1, 0, 0] } }],
  ['ray2d q from (6, 3) to (3, 3)', { hit: null, hits: [] }],
  ['ray2d q from (14, 0) to (0, 0) radius 1', { hit: { body: 'coin', distance: 2, point: [11, 0, 0] } }],
  [`ray2d q from (3, 6) to (3, 0) ${SQUARE}`, { hit: { body: 'ell', distance: 3.5, point: [3, 2, 0] } }],
  [`ray2d q from (10, 5) to (10, 0) ${SQUARE}`, { hit: { body: 'coin', distance: 3.5, point: [10, 1, 0] } }],
  [`ray2d q from (3, 6) to (3, 0) ${SQUARE} rotate 45`, { hit: { distance: expect.closeTo(4 - Math.SQRT1_2) } }],
  [`ray2d q from (5.5, 2.5) to (0, 2.5) ${SQUARE}`, { hit: { distance: 3, normal: [1, expect.closeTo(0), 0] } }],
  ['ray2d q from (4, 0) to (0, 0) points ((0, 0), (1, 0), (1, 2), (0, 2))', { hit: { distance: 0, inside: false } }],
  ['ray2d q from (4, 0) to (6, 0) points ((0, 0), (1, 0), (1, 2), (0, 2))', { hit: null }],
  [
    'ray2d q from (3.5, 0) to (6, 0) points ((0, 0), (1.5, 0), (1.5, 1), (0, 1))',
    { hit: { depth: 0.5, inside: true } },
  ],
  ['disc q at (3, 2.25) radius 0.5', { hit: { body: 'ell', depth: 0.25, normal: [0, 1, 0] } }],
  ['disc q at (11.5, 0)', { hit: { body: 'coin', depth: 0.5, normal: [1, 0, 0] } }],
  [`polygon q at (11.25, 0) ${SQUARE}`, { hit: { body: 'coin', depth: 0.25 } }],
])('%s', (line, result) => {
  expect(open(ELL, 'disc coin at (10, 0)', line).results.q).toMatchObject(result);
});

test('both bodies of an overlap report it, until they part', () => {
  const live = open(ELL, 'disc coin at (3, 2.25) radius 0.5');
  expect(live.results.ell.hit).toMatchObject({ body: 'coin', depth: 0.25, normal: [0, -1, 0] });
  live.update(live.scene.set('coin', { at: [3, 3] }));
  expect(live.results).toEqual({ ell: { hit: null, hits: [] }, coin: { hit: null, hits: [] } });
  live.update(parseScene('sphere ball'));
  expect([live.results, live.planar]).toEqual([{}, null]);
});

test('expressions place 2D lines and read their answers, in any order and through a drag', () => {
  const live = open(
    'disc mark at {look.hit.point} radius 0.1',
    'let where is {p.location}',
    'point p at {look.from + 5 * look.direction} exclude (mark)',
    'ray2d look from (-5, 0) to (5, 0) exclude (mark)',
    'disc coin at (0, 0) radius {r} color {if(look.hit, "red", "blue")}',
    'slider r max 3 value 2',
    'dot rider at (0, 9) on coin',
  );
  expect(live.compute('(mark.at, rider, p)')).toEqual([
    [-2, 0],
    [0, 2],
    [0, 0],
  ]);
  expect(live.evaluation.values.where).toBe('inside');
  live.update(live.scene.set('coin', { at: [3, 0] }));
  expect([live.compute('mark.at'), live.evaluation.values.where]).toEqual([[1, 0], 'outside']);
  live.update(live.scene.set('coin', { at: [3, 5] }));
  expect(live.planar.bodies.map(({ name }) => name)).toEqual(['coin']);
});

test('a body that is placed by a ray that can see it is a cycle', () => {
  expect(refusal(() => open('disc mark at {look.hit.point}', 'ray2d look')).message).toMatch(/cycle/);
});

test('a mixed scene opens, leaves its 3D lines out of the picture, and names them', async () => {
  const lines = ['point p at (0.2, 0.2)', 'triangle sail a (0, 0, 0) b (1, 0, 0) c (0, 1, 0)', 'ray look'];
  const print = (text: string, lab?: string) =>
    withScene({ text, lab }, '.', async (scene) => ({
      svg: await drawSvg(scene, {}, USUAL_SIZE),
      warnings: (await review(scene, {})).warnings.map(({ message }) => message),
    }));
  const mixed = await print(lines.join('\n'));
  expect(mixed.svg).toBe((await print(lines[0])).svg);
  expect(mixed.warnings).toEqual([expect.stringMatching(/line 2.*leaves out the 3D lines "sail", "look"/)]);
  expect((await print(lines.join('\n'), 'rays')).warnings).toEqual([expect.stringMatching(/2D line "p"/)]);
});

test('a swept polygon that crosses itself is a fault', async () => {
  const text = 'ray2d bow points ((0, 0), (2, 2), (2, 0), (0, 2))';
  const { faults } = await withScene({ text }, '.', (scene) => review(scene, {}));
  expect(faults.map(({ message }) => message)).toEqual([expect.stringMatching(/bow: ring 0 crosses itself/)]);
});
