import { expect } from '@playwright/test';
import { chromiumFlags, findChromium } from '../../../scripts/lib/chromium.js';
import { expectNear, test } from './figure-page.js';
import { Game } from './game-page.js';

// The headless shell all but stops drawing frames once the pointer is locked, so this needs the whole browser.
test.use({ launchOptions: { executablePath: findChromium(), args: chromiumFlags } });

test('the crosshair lab is played with keys and a locked pointer, and walls stop the player', async ({ page }) => {
  const game = await Game.open(page, 'crosshair');
  const [x, y] = await game.reticle();
  await page.mouse.click(x, y);
  await page.waitForFunction(() => document.pointerLockElement);
  await game.holdKey('KeyS', 1);
  expectNear(await game.positionOf('player'), [0, 0.9, 4.7]);
  await game.holdKey('KeyW', 0.3);

  await game.tapKey('KeyE');
  await game.expectValue('held').toBe('marble, crate');
  await game.play(0.6);
  expect((await game.positionOf('marble'))[2]).toBeGreaterThan(2.4);
  await page.mouse.move(x + 200, y, { steps: 2 });
  await expect.poll(() => game.figure.evaluate((lab) => lab.view.target[0])).toBeGreaterThan(0.5);
});
