// Whatever a reader made survives a reload, a second tab, an undo and a visit to another lab. The store's own rules
// are tested in unit/storage; these are the joins, each from the home page.

import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { file, octahedron, PlaygroundPage, SIMPLE_SCENE, test } from './playground-page.js';
import { holdTimeLimit } from './time-limit.js';

const OLD = JSON.parse(readFileSync(new URL('fixtures/local-storage-1.json', import.meta.url), 'utf8'));

const script = ({ page }: PlaygroundPage) => page.getByRole('textbox', { name: 'Level script, in Python' });
const level = ({ page }: PlaygroundPage, name: string) => page.getByRole('radio', { name, exact: true }).check();
const rows = ({ page }: PlaygroundPage) => page.getByRole('dialog').getByRole('listitem');

async function goTo(app: PlaygroundPage, title: string) {
  await app.page.getByRole('navigation').getByRole('link', { name: title }).click();
  await expect(app.page.locator('[aria-current=page]')).toContainText(title);
  await app.ready();
}

async function secondTab({ page }: PlaygroundPage) {
  const other = new PlaygroundPage(await page.context().newPage());
  await other.open();
  return other;
}

async function savedFile(app: PlaygroundPage) {
  const [download] = await Promise.all([app.page.waitForEvent('download'), app.button('Save').click()]);
  return file(download.suggestedFilename(), readFileSync(await download.path()));
}

test('two tabs each keep their scene without a word, and each has a name, a picture and a date', async ({ app }) => {
  await app.open();
  await app.menu('Add', 'Box');
  await app.saved();
  const mine = await app.text();
  const other = await secondTab(app);
  expect(await other.text()).toBe(mine);
  await other.write('sphere theirs');
  await other.saved();
  await expect(app.page.getByRole('alert')).toHaveCount(0);
  await app.reload();
  await other.reload();
  expect([await app.text(), await other.text()]).toEqual([mine, 'sphere theirs']);

  await app.page.bringToFront();
  await app.menu('More', 'Saved scenes');
  await expect(rows(app)).toHaveText([/\d{4}.*Open$/, /\d{4}.*Open now/]);
  await expect(rows(app).locator('img')).toHaveCount(2);
  await rows(app).first().getByLabel('Name').fill('Castle');
  await rows(app).first().getByRole('button', { name: 'Open' }).click();
  await expect.poll(app.text).toBe('sphere theirs');
  await app.reload();
  expect((await savedFile(app)).name).toBe('Castle.hitlab');
});

test('lines that were typed beside a bad one outlast a drag, Add and a reload', async ({ app, page }) => {
  await app.open();
  await app.write(SIMPLE_SCENE);
  await page.keyboard.insertText('box one at (0, 9, 0)\nbox two at (3, 9, 0)\ncapsul three\n');
  await app.drag([3, 1, 0], [-1.5, 3, 0]);
  await app.menu('Add', 'Quad');
  await app.reload();
  await expect(app.editor).toContainText(/to \(-1\.5.*box one.*box two.*capsul three.*quad quad/);
});

test('arena scripts outlast Ctrl+Z, another level, another tab and Restore', async ({ app, page }) => {
  await app.open();
  await goTo(app, 'Car arena');
  await level(app, 'Mine');
  await script(app).fill('print("first")');
  await app.reload();
  await script(app).press('ControlOrMeta+z');
  await level(app, 'Maze');
  await script(app).press('ControlOrMeta+z');
  await expect(script(app)).not.toContainText('print("first")');
  await level(app, 'Mine');
  await expect(script(app)).toHaveText('print("first")');

  const other = await secondTab(app);
  await goTo(other, 'Car arena');
  await expect(script(other)).toHaveText('print("first")');
  await script(other).fill('print("second")');
  await other.saved();
  await other.page.close();
  await app.reload();
  await expect(script(app)).toHaveText('print("first")');

  await app.button('Restore').click();
  await app.reload();
  await expect(script(app)).toContainText('A level of your own');
  await app.menu('More', 'Saved scenes');
  await expect(rows(app)).toHaveCount(2);
  await page.getByRole('dialog').getByRole('button', { name: 'Open' }).last().click();
  await expect(script(app)).toHaveText('print("first")');
});

test("a lab's edits, setting and caption outlast a reload, and travel in a file and a link", async ({
  app,
  page,
  browser,
  baseURL,
}) => {
  await app.open();
  await goTo(app, 'Bounding volumes');
  await app.menu('Add', 'Quad');
  await page.getByRole('slider', { name: 'Level' }).fill('4');
  await app.button('Share').click();
  await page.getByLabel('Caption').fill('Four deep');
  await expect(page.getByRole('textbox', { name: 'Markdown' })).toHaveValue(/Four deep/);
  const link = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
  await page.keyboard.press('Escape');
  const expectAll = async (shown: PlaygroundPage) => {
    await expect(shown.page.getByRole('slider', { name: 'Level' })).toHaveValue('4');
    await expect(shown.figure.locator('figcaption')).toHaveText('Four deep');
    expect(await shown.text()).toContain('quad quad');
  };
  await goTo(app, 'My scene');
  await app.reload();
  await goTo(app, 'Bounding volumes');
  await expectAll(app);

  const elsewhere = new PlaygroundPage(await browser.newPage({ baseURL }));
  await elsewhere.open(new URL(link).hash);
  await expectAll(elsewhere);
  await goTo(elsewhere, 'My scene');
  await elsewhere.choose(await savedFile(app));
  await expectAll(elsewhere);
  await elsewhere.page.close();
});

test('the marble level "Yours" outlasts another level and a reload, with its mesh', async ({ app }) => {
  await app.open();
  await app.choose(octahedron('gem.obj', 1, [0, 5, 0]));
  await expect.poll(app.text).toContain('gem.obj');
  const yours = await app.text();
  await app.button('Play').click();
  await level(app, '2');
  await goTo(app, 'My scene');
  await app.menu('More', 'New scene');
  await goTo(app, 'Marble run');
  await app.reload();
  await expect(app.page.locator('.marble-score')).toContainText('2 · ');
  await level(app, 'Yours');
  await expect.poll(() => app.hit('probe')).toMatchObject({ body: 'gem' });
  expect(await app.text()).toBe(yours);
  await expect(app.page.getByRole('alert').filter({ hasText: 'gem.obj' })).toHaveCount(0);
});

test("the race's own mesh is kept and saved", async ({ app, page }) => {
  await app.open();
  await goTo(app, 'The race');
  await page.getByLabel('A mesh to race on').setInputFiles({ ...octahedron('gem.obj', 1), mimeType: 'text/plain' });
  await expect.poll(app.text).toContain('gem.obj');
  await app.reload();
  await expect(page.locator('.race-note')).toContainText('gem, 8 triangles');
  expect(String((await savedFile(app)).buffer)).toMatch(/"lab":"race".*meshdata/s);
});

test('what 0.1 kept in localStorage is there, and so is the script of its link', async ({ app, page }) => {
  await app.open();
  await page.evaluate((entries) => Object.assign(localStorage, entries) && undefined, OLD.localStorage);
  await app.reload();
  await goTo(app, 'Marble run');
  await expect(page.locator('.marble-score')).toContainText('best 12.50');
  await goTo(app, 'Car arena');
  await expect(script(app)).toContainText('mine from 0.1');
  await level(app, 'Parking');
  await expect(script(app)).toHaveText('print("my parking")');
  await app.open(OLD.scriptLink);
  await expect(script(app)).toHaveText('print("héllo from a link")');

  await app.menu('More', 'Check my function');
  const code = page.getByRole('textbox', { name: 'Your function' });
  await code.press('ControlOrMeta+z');
  await expect(code).toContainText('return 42');
});

test('an arena on another page keeps its scripts in the same store', async ({ app, page }) => {
  await page.goto('./embed.html#lab=arena');
  await level(app, 'Mine');
  await script(app).fill('print("embedded")');
  await page.reload();
  await expect(script(app)).toHaveText('print("embedded")');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test("the arena's error and its link are in sight", async ({ app, page }) => {
    await holdTimeLimit(page);
    await app.open();
    await app.choose(file('bad.py', 'arena.add(Cone(1))\n'));
    await app.button('Run the script').click();
    await expect(page.getByText('Line 1: TypeError')).toBeInViewport({ ratio: 1 });
    await app.menu('More', 'Share');
    await expect(page.getByRole('textbox', { name: 'Link', exact: true })).toBeInViewport();
  });
});
