import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { file, test } from './playground-page.js';

const FIXTURE = readFileSync(new URL('../unit/inspect/fixtures/recording-1.hitlab', import.meta.url), 'utf8');

test('a recording opens on its timeline, outlasts a reload, and gives up a query as a scene', async ({ app, page }) => {
  await app.open();
  const own = await app.text();
  await app.choose(file('broken.hitlab', FIXTURE.replace(/(.{900}).{4}/, '$1AAAA')));
  await expect(app.alert('broken.hitlab: this recording is damaged')).toBeVisible();
  expect(await app.text()).toBe(own);

  await app.choose(file('bug.hitlab', FIXTURE));
  const slider = page.getByRole('slider', { name: 'Frame' });
  await expect(slider).toHaveAttribute('aria-valuetext', 'Frame 17');
  const kept = await app.figure.evaluateHandle((figure) => ({
    told: new Promise((resolve) => {
      figure.addEventListener('hitlab-settings', ({ detail }) => detail.settings === 'frame=16' && resolve(true));
    }),
  }));
  await app.button('Previous frame').click();
  await kept.evaluate(({ told }) => told);
  await app.saved();
  await app.reload();
  await expect(slider).toHaveAttribute('aria-valuetext', 'Frame 16');

  await page.getByRole('button', { name: /^sphereCast wall/ }).click();
  await expect(app.figure.getByRole('list', { name: 'Verdicts' })).toContainText('player would hit');
  await app.figure.getByRole('button', { name: 'Steps' }).click();
  await expect(app.figure.locator('.step-question')).toBeVisible();
  await app.button('Open as a scene').click();
  await expect.poll(async () => (await app.hit('query'))?.body).toBe('wall');
});

test('the keys go from one event to the next', async ({ app, page }) => {
  await app.open('#lab=recording');
  const call = page.getByRole('region', { name: 'The open call' });
  await expect(call).toContainText('bolt went through fence');
  await page.getByRole('slider', { name: 'Frame' }).press(']');
  await expect(call).toContainText('player was stopped by ledge');
  await app.figure.getByRole('application').press(',');
  await expect(call).not.toContainText('stopped');
});
