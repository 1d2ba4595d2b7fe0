import { beforeAll, expect, test } from 'vitest';
import { withCharacter } from '../../../src/app/state/character.js';
import { OPENING_SCENE } from '../../../src/app/state/opening-scene.js';
import { init } from '../../../src/core/index.js';
import { readLevel } from '../../../src/labs/games/character/level.js';
import { Run } from '../../../src/labs/games/character/run.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

const SETTINGS = { maxSlope: 45, stepHeight: 0.36, snapDistance: 0.36, speed: 4, jump: 7 };

test.each([
  ['a deck', 'box deck at (0, 2, 0) halfExtents (5, 0.5, 5)', 'deck', 2.5],
  ['a deck far from the origin', 'box deck at (900, -30, 40) halfExtents (5, 0.5, 5)', 'deck', -29.5],
  [
    'a room with a roof',
    'box deck halfExtents (5, 0.5, 5)\nbox roof at (0, 4, 0) halfExtents (5, 0.2, 5)',
    'deck',
    0.5,
  ],
  [
    'a floor with a ball in the way',
    'plane ground\nsphere ball at (0, 0.5, 0) radius 0.5\nbox far at (6, 1, 6)',
    'ground',
    0,
  ],
  ['the first scene, which has no floor', OPENING_SCENE, 'floor', 0],
  ['a ball below the origin', 'sphere ball at (0, -3, 0) radius 0.5', 'floor', -3.5],
  ['an empty scene', '', 'floor', 0],
])('a character that is added to %s stands clear, on the ground', (_, text, ground, groundHeight) => {
  const live = createLiveScene();
  live.update(parseScene(text));
  live.update(withCharacter(live));
  expect(live.world.contacts(live.body('player').id)).toEqual([]);

  const run = new Run(readLevel(live), live);
  for (let tick = 0; tick < 30; tick++) run.tick([0, 0, 0], false, SETTINGS);
  expect(live.nameOf(run.now.ground.body)).toBe(ground);
  expect(run.now.position[1]).toBeCloseTo(groundHeight + 0.9, 2);
});
