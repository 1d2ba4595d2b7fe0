import { expect } from '@playwright/test';
import { file, test } from './playground-page.js';

const DECK = file('deck.obj', 'v -9 3 -9\nv -9 3 9\nv 9 3 9\nv 9 3 -9\nf 1 2 3 4\n');

test('a played scene says why the character stopped, and a slider lets it by', async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await app.open();
  const text =
    'plane floor\nbox ledge at (0, 0, -51) halfExtents (9, 0.5, 50)\ncapsule player at (0, 0.9, 0) radius 0.3 halfHeight 0.6\n';
  await app.figure.evaluate((figure, text) => Object.assign(figure, { text }).ready, text);
  await app.button('Play').click();
  const reason = page.locator('.character-reason');
  await expect(reason).toContainText('On the ground');
  await page.keyboard.down('w');
  await expect(reason).toContainText('The step is 0.50 high, and stepHeight is 0.36.');
  await page.keyboard.press('x');
  await page.keyboard.up('w');
  await expect(page.locator('.move-steps .outcome')).toContainText('the step is 0.50 high');

  await page.getByRole('slider', { name: 'stepHeight' }).fill('0.6');
  await app.figure.getByRole('application').focus();
  await page.keyboard.press('x');
  await page.keyboard.down('w');
  await expect(reason).toContainText('On the ground · ledge');
});

test('an imported level is stood on, and outlasts the course and a reload', async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await app.open('#lab=character');
  const reason = page.locator('.character-reason');
  await expect(reason).toContainText('yard');
  const chooser = page.waitForEvent('filechooser');
  await app.button('Import a level…').click();
  await (await chooser).setFiles({ ...DECK, mimeType: 'text/plain' });
  await expect(reason).toContainText('On the ground · level');
  await app.reload();
  await expect(reason).toContainText('On the ground · level');

  await app.figure.getByText('Course', { exact: true }).click();
  await expect(reason).toContainText('yard');
  await app.reload();
  await app.figure.getByText('Yours', { exact: true }).click();
  await expect(reason).toContainText('On the ground · level');
});

test('a gamepad walks and jumps', async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 16 }, () => ({ pressed: false, value: 0 }));
    Object.assign(window, { pad: { mapping: 'standard', axes: [0, 0, 0, 0], buttons } });
    navigator.getGamepads = () => [pad];
  });
  await app.open('#lab=character');
  await app.figure.getByRole('application').focus();
  const reason = page.locator('.character-reason');
  await page.evaluate(() => Object.assign(pad, { axes: [0, -1, 0, 0] }));
  await expect(reason).toContainText('Step too high · terrace');
  await page.evaluate(() => Object.assign(pad.buttons[0], { pressed: true }));
  const isHigh = () => Number(document.querySelector('hit-lab').value('position').split(', ')[1]) > 1.2;
  await page.waitForFunction(isHigh);
});
