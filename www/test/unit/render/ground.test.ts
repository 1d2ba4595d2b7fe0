import { expect, test } from 'vitest';
import { fitAspect } from '../../../src/render/framing.js';
import { LIGHT_PALETTE } from '../../../src/render/palette.js';
import { groundPaths } from '../../../src/render/picture/ground.js';
import { Viewport } from '../../../src/render/viewport.js';

/** How strongly the most closely spaced lines of the grid are drawn. */
function gridStrength(width: number, height: number): number {
  const size = { width, height };
  const view = fitAspect({ position: [1.5, 4.8, 8], target: [0, 1.7, -3] }, size);
  const list = { view, grid: true, solids: [], extras: [], tints: new Map() };
  return groundPaths(list, new Viewport(view, size), LIGHT_PALETTE, [])[0].opacity;
}

test('the grid is as strong in a portrait picture as in a wide one', () => {
  expect(gridStrength(360, 700)).toBeCloseTo(gridStrength(900, 600), 6);
});
