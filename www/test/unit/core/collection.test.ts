// In a file of its own, because memory that other tests had grown would hide a leak.

import { setTimeout as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { init, Mesh, memoryBytes, World } from '../../../src/core/index.js';
import { strip } from './shapes.js';

const WARM_UP = 10;

// A thread cannot be started with this flag, but a context that is made after it is set has `gc`.
setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

test('meshes that are dropped without dispose() leave nothing behind', async () => {
  await init();
  const positions = strip(100_000);
  const buildAndDrop = (round: number) => {
    const mesh = new Mesh({ positions });
    if (round % 2 === 1) new World().add({ shape: { type: 'mesh', mesh } });
  };
  const sizes = [];
  for (let round = 0; round < WARM_UP + 100; round++) {
    buildAndDrop(round);
    collectGarbage();
    // The engine runs the finalisers of one class in each turn.
    for (let turn = 0; turn < 3; turn++) await nextTurn();
    sizes.push(memoryBytes());
  }
  expect(sizes.at(-1)).toBe(sizes[WARM_UP - 1]);
});
