// `inspect` on a page that loads dist/ by an import map. game.spec.ts has three.js and the bundlers.

import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect, type Page, test } from '@playwright/test';

const insideOf = (page: Page) => page.frameLocator('iframe[title="hitlab inspector"]');
const rowsOf = (page: Page) => insideOf(page).getByRole('list', { name: 'Verdicts' }).getByRole('button');
const open = (page: Page) => page.evaluate(async () => void (await inspect(world, query, { camera })));
const leave = (page: Page) => insideOf(page).getByRole('button', { name: 'Back to the game' }).click();

let problems: string[];
let fetched: string[];

test.beforeEach(async ({ page }) => {
  problems = [];
  fetched = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto('test/browser/pages/game.html#level=3');
  await page.waitForFunction(() => 'heard' in window);
});

test.afterEach(() => expect(problems).toEqual([]));

test('it shows the names, the camera and the nearest verdicts, and saves them', async ({ page, baseURL }) => {
  const text = await page.evaluate(() => sceneText(world, { query }));
  const before = fetched.length;
  await open(page);
  // The playground is one file, which `sceneText` did not need.
  expect(fetched.slice(before).filter((url) => url.startsWith('http'))).toEqual([
    expect.stringContaining(`${baseURL}dist/`),
  ]);
  await expect(rowsOf(page)).toHaveText([/^Hit sail/, /^Missed near miss passes 0.25/, /^Missed far off/]);
  const figure = insideOf(page).locator('hit-lab');
  expect(await figure.evaluate((lab) => lab.view.position)).toEqual([4, 3, 14]);
  const { violations } = await new AxeBuilder({ page }).include(['iframe', '.top-bar']).analyze();
  expect(violations).toEqual([]);

  const saving = page.waitForEvent('download');
  await insideOf(page).getByRole('button', { name: 'Save', exact: true }).click();
  const saved = readFileSync(await (await saving).path(), 'utf8');
  expect(saved).toContain('ray raycast from (0, 0, 9)');
  expect(saved).toContain(/^meshdata.*/m.exec(text)[0]);
});

test('closing leaves the game as it was', async ({ page }) => {
  const state = () =>
    page.evaluate(async () => ({
      html: document.documentElement.outerHTML,
      sheets: document.styleSheets.length + document.adoptedStyleSheets.length,
      address: location.href,
      history: [history.length, history.state],
      scroll: scrollY,
      focus: [document.activeElement.localName, document.hasFocus()],
      storage: [{ ...localStorage }, { ...sessionStorage }, await indexedDB.databases()],
      elements: [String(customElements.get('hit-lab')), customElements.get('hit-value')],
      bodies: world.ids().map((id) => world.body(id).position),
      hit: world.raycast(query).distance,
    }));
  await page.evaluate(() => {
    localStorage.setItem('hitlab.arena.slot', 'maze');
    scrollTo(0, 500);
  });
  await page.mouse.click(300, 200);
  const before = await state();

  await page.keyboard.down('w');
  await page.mouse.down();
  await page.evaluate(() => heard.splice(0));
  await open(page);
  await page.keyboard.up('w');
  await page.mouse.up();
  await page.keyboard.type('asd');
  await rowsOf(page).first().hover();
  await page.mouse.wheel(0, 800);
  await insideOf(page).getByRole('button', { name: 'More' }).click();
  await insideOf(page).getByRole('menuitem', { name: 'Switch light and dark' }).click();
  await insideOf(page).getByRole('list', { name: 'Things in the scene' }).getByRole('button', { name: 'sail' }).click();
  await page.keyboard.press('Delete');
  await expect(rowsOf(page)).toHaveCount(2);

  await page.keyboard.press('Escape');
  await expect(insideOf(page).getByText('Your edits end with the inspector')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.locator('iframe')).toHaveCount(0);
  expect(await state()).toEqual(before);
  await page.keyboard.press('d');
  expect(await page.evaluate(() => heard)).toEqual(['keyup KeyW', 'pointerup', 'keydown KeyD', 'keyup KeyD']);
});

test('it borrows the pointer lock', async ({ page }) => {
  const locked = () => page.evaluate(() => document.pointerLockElement?.localName);
  await page
    .locator('canvas')
    .evaluate((canvas) => canvas.addEventListener('click', () => canvas.requestPointerLock()));
  await page.locator('canvas').click();
  await expect.poll(locked).toBe('canvas');
  await open(page);
  expect(await locked()).toBeUndefined();
  await leave(page);
  await expect.poll(locked).toBe('canvas');
});

test('a second call takes the place of the first, and Undo goes back', async ({ page }) => {
  await page.evaluate(() => Promise.all([inspect(world), inspect(world, query)]).then(() => undefined));
  await expect(rowsOf(page).first()).toContainText('Hit sail');
  await page.evaluate(async () => {
    const { closed } = await inspect(world, { ...query, origin: [0, 4, 9] });
    closed.then(() => heard.push('closed'));
  });
  await expect(page.locator('iframe')).toHaveCount(1);
  await expect(rowsOf(page).first()).toContainText('Hit far off');
  await insideOf(page).getByRole('button', { name: 'Undo' }).click();
  await expect(rowsOf(page).first()).toContainText('Hit sail');
  await leave(page);
  expect(await page.evaluate(() => heard)).toEqual(['closed']);
  await open(page);
  await expect(rowsOf(page).first()).toContainText('Hit sail');
});

test("a recording's query opens as a scene, with a way back to the timeline", async ({ page }) => {
  await page.evaluate(async () => {
    const recording = record(world);
    world.raycast(query);
    await inspect(recording);
  });
  const button = (name: string) => insideOf(page).getByRole('button', { name });
  await button('Open as a scene').click();
  await expect(insideOf(page).getByRole('region', { name: 'Results panel' })).toContainText('hits sail');
  await button('Back to the timeline').click();
  await expect(button('Open as a scene')).toBeVisible();
  await expect(insideOf(page).getByRole('link')).toHaveCount(0);
});

test('a policy that forbids its script is named, and nothing is left behind', async ({ page }) => {
  await page.evaluate(() => {
    const content = "script-src 'self' 'wasm-unsafe-eval'";
    document.head.append(
      Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content }),
    );
  });
  await expect(open(page)).rejects.toThrow('Content Security Policy');
  await expect(page.locator('dialog')).toHaveCount(0);
});
