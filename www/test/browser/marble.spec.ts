import { expect, type Page, test } from '@playwright/test';
import { file, PlaygroundPage } from './playground-page.js';

const SPRINT = `marble player at (0, 6.5, 0)
box deck at (0, 5.7, -2) halfExtents (3, 0.3, 5)
goal finish at (0, 6, -5)
`;

async function rollToTheGoal(page: Page, device = 'keyboard') {
  await expect(page.getByText('Your level')).toBeVisible();
  if (device === 'keyboard') await page.keyboard.down('w');
  await expect(page.locator('.marble-card')).toContainText('Finished in');
  await page.keyboard.up('w');
}

async function playOwn(page: Page, text: string) {
  const app = new PlaygroundPage(page);
  await app.open();
  await app.figure.evaluate((figure, text) => Object.assign(figure, { text }).ready, text);
  await app.button('Play').click();
  return app;
}

test('a level is edited, played by keyboard, looked into and explained, and is still there after', async ({ page }) => {
  const app = await playOwn(page, SPRINT);
  await rollToTheGoal(page);
  await expect(page.locator('.marble-score')).toContainText('best');

  await page.keyboard.press('x');
  await page.keyboard.press(',');
  await expect(page.getByRole('region', { name: 'The open call' }).getByText(/1 sweep, touching deck/)).toBeVisible();
  await app.button('Explain this step').click();
  await expect(page).toHaveURL(/lab=steps/);
  await expect.poll(app.text).toMatch(/^spherecast step from/m);

  await app.open('#');
  await expect.poll(app.text).toBe(SPRINT);
});

test('Play starts on the level, and has the keys before its first picture', async ({ page }) => {
  const app = new PlaygroundPage(page);
  await app.open();
  await app.figure.evaluate((figure, text) => Object.assign(figure, { text }).ready, SPRINT);
  const start = await app.figure.evaluateHandle((figure) => ({
    seen: new Promise((resolve) => {
      figure.addEventListener('hitlab-lab', () => resolve([figure.text, figure.matches(':focus-within')]));
    }),
  }));
  await app.button('Play').click();
  expect(await start.evaluate(({ seen }) => seen)).toEqual([SPRINT, true]);
});

test('the keys reach the game on arrival and from its controls, and start it under reduced motion', async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await new PlaygroundPage(page).open('#lab=marble');
  const timer = page.getByRole('timer');
  async function rollsBy(key: string) {
    await expect(timer).toHaveText('0.00');
    await page.keyboard.down(key);
    await expect(timer).not.toHaveText('0.00');
    await page.keyboard.up(key);
  }
  await rollsBy('w');
  await page.getByRole('radio', { name: '2' }).click();
  await rollsBy('ArrowUp');
  await page.getByRole('radio', { name: '2' }).press('ArrowRight');
  await expect(page.getByRole('radio', { name: '3' })).toBeFocused();
  await rollsBy('w');

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Back to the checkpoint');
});

test('a gamepad rolls it', async ({ page }) => {
  await page.addInitScript(() => {
    const pad = { connected: true, mapping: 'standard', axes: [0, -1, 0, 0], buttons: [] };
    Object.assign(navigator, { getGamepads: () => [pad] });
  });
  await playOwn(page, SPRINT);
  await rollToTheGoal(page, 'gamepad');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test('the touch stick rolls it', async ({ page }) => {
    await playOwn(page, SPRINT);
    await expect(page.getByText('Your level')).toBeVisible();
    const stick = (await page.locator('.stick').boundingBox()) ?? { x: 0, y: 0, width: 0 };
    const touchPoints = [{ x: stick.x + stick.width / 2, y: stick.y + 8 }];
    const session = await page.context().newCDPSession(page);
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await rollToTheGoal(page, 'touch');
  });
});

test('a shared level opens in the game, and plays', async ({ page, browser }) => {
  const app = await playOwn(page, SPRINT);
  await expect(page.getByText('Your level')).toBeVisible();
  await app.button('Share').click();
  const link = page.getByRole('textbox', { name: 'Link', exact: true });
  await expect(link).toHaveValue(/#./);

  const friend = await browser.newPage();
  await friend.goto(await link.inputValue());
  await page.close();
  await expect(friend.getByText('Your level')).toBeVisible();
  await friend.locator('hit-lab').click({ position: { x: 300, y: 200 } });
  await rollToTheGoal(friend);
  await friend.close();
});

test('an imported mesh is a level', async ({ page }) => {
  const app = new PlaygroundPage(page);
  await app.open();
  await app.figure.evaluate((figure) => Object.assign(figure, { text: '' }).ready);
  await app.choose(file('strip.obj', 'v -1 0 0\nv 1 0 0\nv 1 0 -20\nv -1 0 -20\nf 1 2 3 4\n'));
  await expect.poll(app.text).toContain('strip.obj');
  await app.button('Play').click();
  await expect(page.getByText('Your level')).toBeVisible();
  await expect(page.getByText('Roll to the golden ring.')).toBeVisible();
  await page.keyboard.down('w');
  await expect(page.getByRole('timer')).not.toHaveText('0.00');
});
