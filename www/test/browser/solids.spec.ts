import { expect } from '@playwright/test';
import { show, tag, test } from './figure-page.js';
import { test as playgroundTest } from './playground-page.js';

const DOWN = 'from (0, 5, 0) direction (0, -1, 0)';

// Each needs other code than the last, which a figure must load by itself.
for (const [lines, distance] of [
  [`box crate\nshapecast look shape cone ${DOWN}`, 3.5],
  [`mesh rock builtin cube collider hull\nray look ${DOWN}`, 4],
  [`mesh rock builtin cube matrix (1, 0, 0, 0, 0.5, 2, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1)\nray look ${DOWN}`, 3],
  ['heightfield land\nsphere ball at (0, 3, 0) sensor\ndistance look between (land, ball)', 2],
] as const) {
  test(`a figure loads what it needs for: ${lines}`, async ({ page }) => {
    const figure = await show(page, tag(`${lines}\n`));
    expect(await figure.evaluate((lab) => lab.results.look.hit.distance)).toBeCloseTo(distance, 6);
    expect(await page.evaluate(() => events)).toEqual([]);
  });
}

playgroundTest('each new kind can be added, and a probe can change its shape', async ({ app, page }) => {
  await app.open();
  for (const kind of ['Cylinder', 'Cone', 'Hull', 'Height field', 'Distance', 'Overlap', 'Shape cast']) {
    await app.button('Add').click();
    await page.getByRole('menuitem', { name: kind, exact: true }).click();
  }
  await page.getByRole('combobox', { name: 'Shape', exact: true }).selectOption('cylinder');
  await expect.poll(app.text).toMatch(/shapecast shapecast shape cylinder .*radius 0.5 halfHeight 0.5/);
  expect((await app.hit('distance')).body).toBe('heightfield');

  const text = await app.text();
  await app.reload();
  expect(await app.text()).toBe(text);
});
