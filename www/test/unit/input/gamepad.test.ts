import { afterEach, expect, test, vi } from 'vitest';
import { readGamepads } from '../../../src/input/gamepad.js';

afterEach(() => vi.unstubAllGlobals());

function read(id: string, mapping: string, axes: number[], pressed: number[] = []) {
  const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: pressed.includes(index), value: 0 }));
  vi.stubGlobal('navigator', { getGamepads: () => [{ id, index: 0, mapping, axes, buttons }] });
  const { left, right, buttons: held } = readGamepads();
  return {
    sticks: [...left, ...right].map((value) => value + 0),
    held: held.flatMap((value, at) => (value ? at : [])),
  };
}

test('a standard pad has two sticks', () => {
  expect(read('pad', 'standard', [1, 0, -1, 0], [7])).toEqual({ sticks: [1, 0, -1, 0], held: [7] });
});

test('a pad of another layout is still while untouched, though its triggers rest at −1, and its stick works', () => {
  expect(read('old pad', '', [0, 0, -1, 0, 0, -1], [12])).toEqual({ sticks: [0, 0, 0, 0], held: [] });
  expect(read('old pad', '', [1, 0, -1, 0, 0, -1], [0])).toEqual({ sticks: [1, 0, 0, 0], held: [0] });
});

test('pedals, which never rest in the middle, are not a stick', () => {
  expect(read('pedals', '', [1, 1, 1]).sticks).toEqual([0, 0, 0, 0]);
});
