// The manual as the package ships it, served under a sub-path.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { filesUnder } from '../../../scripts/lib/paths.js';
import { test } from './packed.js';

/** The relative addresses in the manual's tags that name no file, or no id in that file. */
function brokenAddresses(folder: string, pages: string[]): string[] {
  return pages.flatMap((page) => {
    const html = readFileSync(join(folder, page), 'utf8');
    const addresses = [...html.matchAll(/<(?:a|img|link|script) [^>]*?\b(?:href|src)="(?![a-z]+:)([^"]+)"/g)];
    const isBroken = (address: string) => {
      const target = new URL(address, pathToFileURL(join(folder, page)));
      if (!existsSync(target)) return true;
      return target.hash !== '' && !readFileSync(target, 'utf8').includes(`id="${target.hash.slice(1)}"`);
    };
    return addresses.filter(([, address]) => isBroken(address)).map(([, address]) => `${page}: ${address}`);
  });
}

test('the playground leads to the manual, whose gallery is live', async ({
  packed,
  context,
  page: playground,
  serve,
}) => {
  const site = join(packed.project(), 'node_modules/hitlab/site');
  const pages = filesUnder(join(site, 'manual')).filter((path) => path.endsWith('.html'));
  expect(brokenAddresses(join(site, 'manual'), pages)).toEqual([]);

  const url = await serve(site);
  await playground.goto(url);
  const opened = context.waitForEvent('page');
  await playground.getByRole('link', { name: 'Manual' }).click();
  const page = await opened;
  await playground.close();

  const navigation = page.getByRole('navigation', { name: 'Manual' });
  // Every page but the contents themselves.
  await expect(navigation.getByRole('link')).toHaveCount(pages.length - 1);
  await navigation.getByRole('link', { name: 'Pick with the mouse' }).click();
  await expect.poll(() => page.locator('hit-lab').evaluate(({ results }) => results?.pointer?.hit?.body)).toBe('ball');

  await navigation.getByRole('link', { name: 'Gallery' }).click();
  await expect(page).toHaveURL(`${url}manual/gallery.html`);
  await expect(page.locator('.example')).toHaveCount(12);
  for (const example of await page.locator('.example').all()) {
    const figure = example.locator('hit-lab');
    const text = await example.locator('> pre').textContent();
    expect(text.trim().split('\n').length).toBeLessThanOrEqual(20);
    expect(text.trim()).toBe(await figure.getAttribute('text'));
    await figure.scrollIntoViewIfNeeded();
    await expect(figure.locator('.label').first()).toBeVisible();
    await expect(figure.locator('.error:visible, .warning:visible')).toHaveCount(0);
  }

  const segment = page.locator('#the-closest-point-on-a-segment ~ .example').first().locator('hit-lab');
  await segment.scrollIntoViewIfNeeded();
  const onPage = (point: number[]) => segment.evaluate((figure, at) => figure.project(at), point);
  await page.mouse.move(...(await onPage([-0.2, 1.5, 0])));
  await page.mouse.down();
  await page.mouse.move(...(await onPage([2.4, 1, 0])), { steps: 3 });
  await page.mouse.up();
  const { t, near } = await segment.evaluate(({ values }) => values);
  expect(t).toBeGreaterThan(1);
  expect(near.slice(0, 2)).toEqual([expect.closeTo(1.7), expect.closeTo(-0.1)]);

  await page.setViewportSize({ width: 360, height: 700 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`${url}manual/library.html`);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
});
