// Each example in examples/, built from the packed tarball and used.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { ensureMdBook } from '../../../scripts/lib/toolchain.js';
import { FIGURE_CSS } from '../../src/element/styles.js';
import { LABS } from '../../src/labs/index.js';
import { lend, lendTools, shell, test } from './packed.js';

const CAPTION = 'Drag the ray until it misses the <ball> & its shadow.';

let problems: string[];

test.beforeEach(({ page }) => {
  problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('response', (response) => {
    if (response.status() >= 400 && !response.url().endsWith('favicon.ico')) problems.push(response.url());
  });
});

test.afterEach(() => expect(problems).toEqual([]));

async function drag(page: Page, from: number[], to: number[]): Promise<void> {
  await page.mouse.move(from[0], from[1]);
  await page.mouse.down();
  await page.mouse.move(to[0], to[1], { steps: 4 });
  await page.mouse.up();
}

async function dragRayOffBall(page: Page): Promise<void> {
  const figure = page.locator('hit-lab');
  await page.evaluate(() => customElements.whenDefined('hit-lab'));
  await figure.evaluate((lab) => lab.ready);
  expect(await figure.evaluate((lab) => lab.results.look.hit)).toMatchObject({ body: 'ball', distance: 2 });
  const [end, above] = await figure.evaluate((lab) => [lab.project([3, 1, 0]), lab.project([-1.5, 3, 0])]);
  await drag(page, end, above);
  await expect.poll(() => figure.evaluate((lab) => lab.results.look.hit)).toBeNull();
}

/** A mesh needs the importers, which are chunks of their own. */
async function loadMeshLazily(page: Page): Promise<void> {
  const distance = await page.locator('hit-lab').evaluate(async (lab) => {
    const square = btoa('v 0 -1 -1\nv 0 1 -1\nv 0 1 1\nv 0 -1 1\nf 1 2 3 4\n');
    lab.text = `mesh wall src "data:model/obj;base64,${square}"\nray look from (-3, 0.2, 0) to (3, 0.2, 0)`;
    await lab.ready;
    return lab.results.look.hit?.distance;
  });
  expect(distance).toBeCloseTo(3);
}

async function useFigureAt(url: string, page: Page): Promise<void> {
  await page.goto(url);
  await dragRayOffBall(page);
  await loadMeshLazily(page);
}

test('a plain page over HTTP', async ({ page, packed, serve }) => {
  await useFigureAt(await serve(packed.project('plain')), page);
});

test('the build compacts the style sheet and the shaders without changing them', async ({ page, packed, serve }) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto(await serve(packed.project('plain')));
  const [built, written] = await page.locator('hit-lab').evaluate(async (lab, css) => {
    await lab.ready;
    const sheets = [lab.shadowRoot.adoptedStyleSheets[0], await new CSSStyleSheet().replace(css)];
    return sheets.map(({ cssRules }) => [...cssRules].map(({ cssText }) => cssText.replace(/\s/g, '')));
  }, FIGURE_CSS);
  expect(built).toEqual(written);
  // Shaders that did not link would bring the rasteriser.
  expect(fetched.filter((url) => url.includes('raster'))).toEqual([]);
});

test('a plain page from file://', async ({ page, packed }) => {
  await useFigureAt(pathToFileURL(join(packed.project('plain'), 'index.html')).href, page);
});

test('every lab loads from file://', async ({ page, packed }) => {
  test.slow();
  await page.goto(pathToFileURL(join(packed.project('plain'), 'index.html')).href);
  for (const { id } of LABS) {
    const outcome = await page.locator('hit-lab').evaluate(async (figure, lab) => {
      figure.lab = lab;
      await figure.ready;
      return figure.error?.message ?? figure.loadedLab?.id;
    }, id);
    expect(outcome).toBe(id);
  }
});

test('the arena and its Python, from file://', async ({ page, packed }) => {
  await page.goto(pathToFileURL(join(packed.project('plain'), 'index.html')).href);
  await page.locator('hit-lab').evaluate((figure) => figure.setAttribute('lab', 'arena'));
  await page.getByRole('radio', { name: 'Parking' }).check();
  await expect(page.getByRole('log')).toContainText('There is room');
});

test('Vite', async ({ page, packed, serve }) => {
  const project = packed.project('vite');
  shell('npm run build', project);
  await useFigureAt(await serve(join(project, 'dist')), page);
  await expect(page.locator('body > output')).toHaveText('Hit at 3.00');
});

test('React, with types, as a controlled component', async ({ page, packed, serve }) => {
  const project = packed.project('react');
  for (const name of ['react', 'react-dom', '@types/react', '@types/react-dom']) lend(name, project);
  shell('npm run build', project);
  await page.goto(await serve(join(project, 'dist')));
  await dragRayOffBall(page);
  await expect(page.locator('main > output')).toHaveText('The ray misses.');

  const figure = page.locator('hit-lab');
  const [end, below] = await figure.evaluate((lab) => [lab.project(lab.live.queries[0].to), lab.project([2, -1, 0])]);
  await drag(page, end, below);
  await expect(page.getByRole('textbox')).toHaveValue(/ to \([\d.]+, 0, /);
});

test('fences as Pandoc and VitePress write them, also on a page that is swapped in', async ({
  page,
  packed,
  serve,
}) => {
  await page.goto(await serve(packed.project('plain')));
  const code =
    '<code>camera at (0, 2, 9)\nsphere ball at (0, 1, 0) radius 1\nray look from (-3, 1, 0) to (3, 1, 0)</code>';
  for (const fence of [
    `<pre class="hitlab">${code}</pre>`,
    `<div class="language-hitlab"><button></button><span class="lang">hitlab</span><pre>${code}</pre></div>`,
  ]) {
    await page.locator('body').evaluate((body, html) => Object.assign(body, { innerHTML: html }), fence);
    await expect(page.locator('body > hit-lab')).toHaveCount(1);
    await dragRayOffBall(page);
  }
});

test('webpack', async ({ page, packed, serve }) => {
  const project = packed.project('webpack');
  expect(shell('npm run build', project)).not.toMatch(/Critical dependency|Module not found/);
  await useFigureAt(await serve(project), page);
});

for (const [format, name] of Object.entries({ Markdown: 'post.html', MDX: 'article.html' })) {
  test(`hitlab/remark on ${format}`, async ({ page, packed, serve, browser }) => {
    const project = packed.project('remark');
    lendTools('remark', project);
    shell('npm run build', project);
    const url = (await serve(project)) + name;

    const withoutScripts = await browser.newPage({ javaScriptEnabled: false });
    await withoutScripts.goto(url);
    await expect(withoutScripts.getByRole('img', { name: CAPTION })).toHaveJSProperty('naturalWidth', 720);
    await withoutScripts.close();

    await page.goto(url);
    await dragRayOffBall(page);
    await expect(page.locator('hit-lab img')).toBeHidden();
    await expect(page.getByText(CAPTION).first()).toBeVisible();
    await expect(page.getByRole('button', { name: 'Reset view' })).toHaveCount(0);
    await expect(page.getByRole('button', { name: 'Look along the ray' })).toHaveCSS('opacity', '1');
  });
}

test('mdBook, through fences', async ({ page, packed, serve }) => {
  test.slow();
  ensureMdBook();
  const project = packed.project('mdbook');
  shell('npm run build', project);
  const url = `${await serve(join(project, 'book'))}picking/rays.html`;
  await page.goto(url);
  await dragRayOffBall(page);
  await expect(page.locator('hit-lab figcaption')).toHaveText(CAPTION);

  const text = () => page.locator('hit-lab').evaluate((lab) => lab.text);
  const before = await text();
  await page.locator('hit-lab [data-handle="look.to"]').press('ArrowLeft');
  await expect.poll(text).not.toBe(before);
  expect(page.url()).toBe(url);

  const opening = page.context().waitForEvent('page');
  await page.getByRole('button', { name: 'Open in the playground' }).click();
  const figure = (await opening).locator('hit-lab');
  await expect.poll(() => figure.evaluate((lab) => lab.text)).toBe(await text());
});

test('a worker', async ({ page, packed, serve }) => {
  await page.goto(await serve(packed.project('worker')));
  await expect(page.locator('output')).toHaveText('Ready');
  const { x, y } = await page.locator('canvas').boundingBox();
  await drag(page, [x + 5, y + 5], [x + 150, y + 150]);
  await expect(page.locator('output')).toHaveText('Hit at 2.00');
  await drag(page, [x + 150, y + 150], [x + 5, y + 5]);
  await expect(page.locator('output')).toHaveText('Miss');
});

test('Node', ({ packed }) => {
  expect(shell('node main.js', packed.project('node')).trim()).toBe('Hit triangle 0 at height 1.50');
});

test('the built playground exports a page that works from disk', async ({ page, packed, serve }, { outputDir }) => {
  await page.goto(`${await serve(join(packed.project(), 'node_modules/hitlab/site'))}#lab=arena`);
  await page.getByRole('banner').getByRole('button', { name: 'Share' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'HTML' }).click(),
  ]);
  await download.saveAs(join(outputDir, 'arena.html'));
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(join(outputDir, 'arena.html')).href);
  await page.locator('hit-lab').evaluate((lab) => lab.ready);
  expect(await page.locator('hit-lab').evaluate((lab) => lab.error?.message ?? lab.loadedLab.id)).toBe('arena');
});

test('the built playground, under a sub-path', async ({ page, packed, serve }) => {
  await page.goto(await serve(join(packed.project(), 'node_modules/hitlab/site')));
  const hits = () =>
    page.locator('hit-lab').evaluate((lab) => Object.values(lab.results ?? {}).filter(({ hit }) => hit).length);
  await expect.poll(hits).toBeGreaterThan(0);
});
