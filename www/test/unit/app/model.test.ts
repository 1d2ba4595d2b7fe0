import { beforeAll, describe, expect, test } from 'vitest';
import { formatPrecise } from '../../../src/app/state/rounding.js';
import { placeMesh } from '../../../src/app/storage/mesh-placement.js';
import { init } from '../../../src/core/index.js';
import {
  BUILTIN_MESHES,
  builtinMesh,
  createLiveScene,
  createSceneMesh,
  parseScene,
  readKey,
} from '../../../src/scene/index.js';
import { History } from '../../../src/storage/history.js';

describe('history', () => {
  const undone = (history: History<{ text: string }>) => {
    const texts = [history.present.text];
    while (history.step(-1)) texts.push(history.present.text);
    return texts;
  };

  test('quick edits of one run are one step, and a pause or another edit ends the run', () => {
    const history = new History({ text: 'a' });
    history.record({ text: 'ab' }, 'typing', 0);
    history.record({ text: 'abc' }, 'typing', 100);
    history.record({ text: 'abcd' }, 'typing', 9000);
    history.record({ text: 'x' }, undefined, 9001);
    history.record({ text: 'xy' }, undefined, 9002);
    expect(undone(history)).toEqual(['xy', 'x', 'abcd', 'abc', 'a']);
  });

  test('an edit after undo drops what could be redone', () => {
    const history = new History({ text: 'a' });
    history.record({ text: 'b' });
    history.step(-1);
    expect(history.canRedo).toBe(true);
    history.record({ text: 'c' });
    expect([history.canRedo, undone(history)]).toEqual([false, ['c', 'a']]);
  });
});

test.each([
  [3, '3'],
  [-1.234567, '−1.2346'],
  [0.00123456, '0.001235'],
  [2.5e-7, '2.5e−7'],
  [1234567.89, '1234567.9'],
  [-0, '0'],
])('%d is shown as %s', (value, text) => expect(formatPrecise(value)).toBe(text));

describe('an imported mesh', () => {
  beforeAll(() => init());
  const alone = { obstacles: [], floor: -Infinity };
  const flat = (...positions: number[]) => ({
    positions: new Float32Array(positions),
    indices: new Uint32Array([0, 1, 2]),
  });
  const meshes = {
    ...Object.fromEntries(BUILTIN_MESHES.map((name) => [name, builtinMesh(name, 4)])),
    floor: flat(0, 0, 0, 0, 0, 1, 1, 0, 0),
    wall: flat(0, 0, 0, 0, 1, 0, 0, 0, 1),
    sliver: flat(0, 0, 0, 9, 0, 0, 9, 0.001, 0),
  };

  test.each(Object.entries(meshes))('gets a ray that hits it, whatever its units: %s', (_, { positions, indices }) => {
    for (const units of [1e-6, 1, 3e5]) {
      const mesh = createSceneMesh(
        positions.map((value) => value * units),
        indices,
      );
      const live = createLiveScene(() => mesh);
      live.update(placeMesh(parseScene(''), 'm', 'm.obj', mesh, alone));
      expect(live.results.probe.hit?.body, `units of ${units}`).toBe('m');
    }
  });

  test('keeps its place unless a floor or a body would hide it', () => {
    const placeAmong = (around) => readKey(placeMesh(parseScene(''), 'm', 'm.obj', meshes.cube, around).get('m'), 'at');
    expect(placeAmong({ ...alone, obstacles: [{ min: [20, 0, 0], max: [22, 2, 2] }] })).toEqual([0, 0, 0]);
    expect(placeAmong({ ...alone, floor: 0 })).toEqual([0, 1, 0]);
    expect(placeAmong({ ...alone, obstacles: [{ min: [-2, -2, -2], max: [2, 2, 2] }] })[2]).toBeGreaterThan(3);
  });
});
