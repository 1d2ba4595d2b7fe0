import { test as base, expect } from '@playwright/test';
import type { Page } from 'puppeteer-core';
import { launchFirefox } from '../../../scripts/lib/firefox.js';
import { ADVICE, committed } from '../same-bits/committed.js';
import { SIMPLE_SCENE } from './playground-page.js';

const HASH_QUERIES = `import('/test/same-bits/workload.ts').then(({ hashQueries }) => hashQueries())`;
const PLAIN_PAGE = 'test/browser/pages/figure.html';

const test = base.extend<{ firefox: Page }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  firefox: async ({}, use) => {
    const browser = await launchFirefox();
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    page.setDefaultTimeout(0);
    await use(page);
    await browser.close();
    expect(errors).toEqual([]);
  },
});

test('Chromium gives the committed bits', async ({ page }) => {
  await page.goto(PLAIN_PAGE);
  expect(await page.evaluate(HASH_QUERIES), ADVICE).toEqual(committed);
});

test('Firefox gives the committed bits', async ({ firefox, baseURL }) => {
  await firefox.goto(baseURL + PLAIN_PAGE);
  expect(await firefox.evaluate(HASH_QUERIES), ADVICE).toEqual(committed);
});

/** The colour of the screen at a place, as the reader sees it. */
async function colorAt(page: Page, [x, y]: number[]): Promise<number[]> {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 }, encoding: 'base64' });
  return page.evaluate(async (address) => {
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(await createImageBitmap(await (await fetch(address)).blob()), 0, 0);
    return [...context.getImageData(0, 0, 1, 1).data];
  }, `data:image/png;base64,${png}`);
}

test('the playground draws, drags and undoes in Firefox without WebGL', async ({ firefox, baseURL }) => {
  await firefox.goto(baseURL);
  expect(await firefox.evaluate(() => document.createElement('canvas').getContext('webgl2'))).toBeNull();
  const figure = await firefox.waitForSelector('hit-lab');
  await figure.evaluate((lab) => lab.ready);
  await figure.evaluate((lab, text) => Object.assign(lab, { text }).ready, SIMPLE_SCENE);
  const project = (point: number[]) => figure.evaluate((lab, at) => lab.project(at).map(Math.round), point);
  const distance = () => figure.evaluate((lab) => lab.results.look.hit?.distance ?? null);
  const results = () => firefox.$eval('article[aria-label=look]', (article) => article.textContent);
  expect(await distance()).toBe(2);

  const contrast = async () => {
    const ball = await colorAt(firefox, await project([0, 0.5, 0]));
    const sky = await colorAt(firefox, await project([2, 1.6, 0]));
    return Math.hypot(...ball.map((channel, index) => channel - sky[index]));
  };
  await expect.poll(contrast, 'the ball is drawn').toBeGreaterThan(20);

  await firefox.mouse.move(...(await project([3, 1, 0])));
  await firefox.mouse.down();
  await firefox.mouse.move(...(await project([0, 3, 0])), { steps: 5 });
  await firefox.mouse.up();
  await expect.poll(results).toContain('misses');
  await firefox.click('button[aria-label=Undo]');
  await expect.poll(distance).toBe(2);
  await expect.poll(results).toContain('hits ball');
});
