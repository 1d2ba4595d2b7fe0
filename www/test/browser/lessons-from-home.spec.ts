// Lessons as a reader meets them: after the home page's scene, in the same figure.

import { expect } from '@playwright/test';
import { MISSING_NUMBER } from '../unit/labs/falsehoods.js';
import { type PlaygroundPage, test } from './playground-page.js';

async function goTo(app: PlaygroundPage, id: string) {
  await app.page.evaluate((hash) => void Object.assign(location, { hash }), `lab=${id}`);
  await expect.poll(() => app.figure.evaluate((figure) => figure.loadedLab?.id)).toBe(id);
  await app.ready();
}

test('a lesson shows its working for a miss, and none of it beside a fault that lacks its body', async ({
  app,
  page,
}) => {
  const prose = page.locator('.hitlab-prose');
  await app.open();

  await goTo(app, 'ray-sphere');
  await app.drag([-3.3, 2.4, 0], [-1.5, 4.2, 0]);
  await app.drag([3.4, 3.2, 0], [3, 4.2, 0]);
  await expect(prose).toContainText(/It is 2\.\d\d, which is more than the radius of 1\.80/);
  await expect(prose).not.toContainText(MISSING_NUMBER);

  await goTo(app, 'ray-box');
  await app.drag([-3.6, 0.5, 1.5], [-3.2, 3.4, 1.2]);
  await expect(page.locator('.timeline')).toContainText(/x slab\d.*all threenever/);

  await goTo(app, 'ray-triangle');
  await expect(prose).toContainText('≈ 1');
  await page.locator('[data-fault=tiny]').click();
  await expect(prose).not.toContainText(/\d\.\d/);
  await expect(prose).not.toContainText(MISSING_NUMBER);
});

test('a lesson shares its step only while the stepper is on', async ({ app, page }) => {
  const shared = () => app.figure.evaluate(async (figure) => (await figure.share()).step);
  await app.open();
  await goTo(app, 'ray-sphere');
  await page.getByLabel('Step through the code').check();
  await page.getByRole('button', { name: 'Next step' }).click();
  await expect(page.locator('.step-question')).toHaveText('Is that within the radius?');
  await expect(page.locator('.rust-keyword').first()).toBeVisible();
  expect(await shared()).toBe('2');
  await page.getByLabel('Step through the code').uncheck();
  expect(await shared()).toBeUndefined();
});

test('Backspace and Delete on a control leave the selection alone', async ({ app, page }) => {
  await app.open();
  await app.thing('look').click();
  const before = await app.text();
  await app.button('Steps').click();
  for (const control of [page.getByRole('slider', { name: 'Step' }), app.button('Next step')]) {
    await control.press('Backspace');
    await control.press('Delete');
  }
  expect(await app.text()).toBe(before);
  await app.figure.locator('.stage').press('Backspace');
  expect(await app.text()).not.toContain('ray look');
});
