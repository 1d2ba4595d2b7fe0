import { beforeAll, expect, test } from 'vitest';
import { aimedByDirection, aimedByEnd } from '../../../src/app/state/aim.js';
import { OPENING_SCENE, withoutSamples } from '../../../src/app/state/opening-scene.js';
import { placeNewThing } from '../../../src/app/state/placement.js';
import { init } from '../../../src/core/index.js';
import { distance } from '../../../src/math/vector.js';
import { createLiveScene, parseScene } from '../../../src/scene/index.js';

beforeAll(init);

function open(text: string) {
  const live = createLiveScene();
  live.update(parseScene(text));
  return live;
}

test.each([
  ['direction (1, 0, 0)', [19]],
  ['direction (0.001, 0, 0) all', [19, 499]],
  ['direction (1, 0, 0) minDistance 100', [499]],
  ['direction (3, 0, 0) range 19', [19]],
  ['direction (1, 0, 0) range 18.99999', []],
  ['direction (1, 0, 0) range 0', []],
  ['direction (1, 0.050062, 0)', [expect.closeTo(19.97, 1)]],
  ['direction (1, 0.050063, 0)', []],
])('a ray with %s keeps its hits when it is aimed the other way', (aim, distances) => {
  const live = open(`sphere near at (20, 0, 0)\nsphere far at (500, 0, 0)\nray r ${aim}`);
  const found = () => live.results.r.hits.map((hit) => Number(hit.distance.toFixed(6)));
  expect(found()).toEqual(distances);
  live.update(live.scene.set('r', aimedByEnd(live.scene.get('r'), live.results.r.hits, 6)));
  expect(live.scene.text).toContain(' to (');
  expect(found()).toEqual(distances);
  live.update(live.scene.set('r', aimedByDirection(live.scene.get('r'))));
  expect(found()).toEqual(distances);
});

test.each([
  [['quad', 'mesh', 'closest', 'closest', 'sphere', 'box', 'capsule', 'mesh', 'quad', 'closest'], 'at', 1],
  [['ray', 'spherecast', 'ray', 'spherecast'], 'from', 0.5],
])('Add gives each of %j a place of its own', (kinds, key, apart) => {
  const live = open(OPENING_SCENE);
  const places: number[][] = [];
  for (const kind of kinds) {
    const values = placeNewThing(live, kind, { at: [0, 1.7, -3], size: 1, right: [1, 0, 0] }, [0, 4, 9]);
    for (const earlier of places) expect(distance(earlier, values[key])).toBeGreaterThan(apart);
    places.push(values[key]);
    live.update(live.scene.add(kind, live.scene.freeName(kind), values));
  }
});

test('a new body is not put behind another', () => {
  const live = open('box wall at (0, 0, 5) halfExtents (0.5, 0.5, 0.1)');
  const spot = { at: [0, 0, 0], size: 1, right: [1, 0, 0] };
  expect(placeNewThing(live, 'sphere', spot, [0, 0, 10]).at).toEqual([2.6, 0, 0]);
  expect(placeNewThing(live, 'sphere', spot, [0, 0, -10]).at).toEqual([0, 0, 0]);
});

test('removing the samples leaves the camera, and all that the reader added', () => {
  const scene = parseScene(`${OPENING_SCENE}box level\nray probe\n`).remove('ball');
  expect(withoutSamples(scene).items.map(({ kind, name }) => name || kind)).toEqual(['camera', 'level', 'probe']);
});
