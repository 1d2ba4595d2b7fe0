// crate/tests/suite/inspect.rs writes the scene, and what its world answered before it was written.

import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { init } from '../../../src/core/index.js';
import { createLiveScene, KINDS, loadAllKinds, parseScene } from '../../../src/scene/index.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

const fixture = (extension: string) =>
  readFileSync(new URL(`../../../../crate/tests/fixtures/native-case.${extension}`, import.meta.url), 'utf8');

function open() {
  const live = createLiveScene();
  live.update(parseScene(fixture('hitlab')));
  return live;
}

test('a case that the crate wrote gives the crate’s answers', () => {
  const { results, queries } = open();
  const answers = JSON.parse(fixture('json'), (_, value) =>
    typeof value === 'number' ? expect.closeTo(value, 5) : value,
  );
  expect(queries).toHaveLength(answers.length);
  expect(answers.flat().length).toBeGreaterThan(80);
  for (const [index, hits] of answers.entries()) {
    expect(results[`query ${index}`].hits, `query ${index}`).toMatchObject(hits);
  }
});

test('it has every shape, its materials, and one copy of the mesh that several bodies share', () => {
  const live = open();
  const shapes = Object.keys(KINDS).filter((kind) => KINDS[kind].role === 'body');
  expect(new Set(live.bodies.map(({ shape }) => shape.type))).toEqual(new Set(shapes));
  expect(live.world.body(live.body('elder').id)).toMatchObject({ restitution: 0.25, friction: 1e-7 });
  expect(live.scene.items.filter(({ kind }) => kind === 'meshdata')).toHaveLength(1);
});
