// `npm run screenshot`: records the README's picture: a drag in the playground, as a first visit sees it.

import { writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import UPNG from 'upng-js';
import { buildBundles } from './build/package.js';
import { launchChromium } from './lib/chromium.js';
import { say } from './lib/commands.js';
import { fromRoot } from './lib/paths.js';
import { serveFolder } from './lib/serve.js';

const PICTURE = 'docs/images/playground.png';
const SIZE = { width: 1360, height: 760 };
const FRAMES = 36;
const FRAME_MILLISECONDS = 90;
const COLORS = 256;
/** The end of the opening scene's ray. */
const HANDLE = [3.5, 1, -6] as const;

/** Drags the ray's end once round a loop, and returns each frame's pixels. */
async function recordDrag(page: Page): Promise<ArrayBuffer[]> {
  const [x, y] = await page.evaluate(
    (point) => document.querySelector('hit-lab')?.project([...point]) ?? [0, 0],
    HANDLE,
  );
  await page.mouse.move(x, y);
  await page.mouse.down();
  const frames: ArrayBuffer[] = [];
  for (let frame = 1; frame <= FRAMES; frame++) {
    const angle = (2 * Math.PI * frame) / FRAMES;
    await page.mouse.move(x + 30 * (Math.cos(angle) - 1), y + 120 * Math.sin(angle));
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    frames.push(...UPNG.toRGBA8(UPNG.decode(Uint8Array.from(await page.screenshot()).buffer)));
  }
  return frames;
}

await buildBundles();
const server = await serveFolder(fromRoot('site'));
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: SIZE, reducedMotion: 'reduce' });
  page.setDefaultTimeout(120_000);
  await page.goto(server.url);
  await page.getByRole('textbox', { name: 'Scene text' }).waitFor();
  await page.evaluate(() => document.querySelector('hit-lab')?.ready);
  const frames = await recordDrag(page);
  const delays = frames.map(() => FRAME_MILLISECONDS);
  writeFileSync(fromRoot(PICTURE), new Uint8Array(UPNG.encode(frames, SIZE.width, SIZE.height, COLORS, delays)));
  say(`wrote ${PICTURE}`);
} finally {
  await browser.close();
  await server.close();
}
