import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { file, octahedron, SIMPLE_SCENE, test } from './playground-page.js';

test("a pasted Unity log opens as a scene, and the reader's own comes back", async ({ app, page }) => {
  await app.open();
  await app.write(SIMPLE_SCENE);
  await app.button('Paste a case').click();
  await expect(page.getByLabel('Logged numbers')).toBeFocused();
  await page.keyboard.insertText(
    'Origin: (0.00, 1.00, -10.00), Dir: (0.00, 0.00, 1.00)\nCenter: (1.03, 1.00, 0.00), Extents: (1.00, 1.00, 1.00)',
  );
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('It reads like Unity');
  await expect(dialog).toContainText('Missed crate passes 0.03 from');
  await page.keyboard.insertText('\nspread: 7 frame 12');
  const marks = page.getByRole('figure', { name: 'What became of each number' });
  await expect(marks.locator('figcaption mark')).toHaveText(['12 used', '1 not used', '1 in question']);
  await expect(app.button('Open as a scene')).toBeDisabled();
  await app.button('Leave out?').click();
  await page.getByLabel('What Extents (1, 1, 1) is').selectOption('Box size');
  await expect(dialog).toContainText('passes 0.53 from');
  await app.button('Open as a scene').click();
  await expect(page.getByRole('status', { name: 'Verdict' })).toContainText('Missed crate passes 0.53');
  expect(await app.value('look', 'from')).toEqual([0, 1, 10]);
  await app.button('Go back to it').click();
  await expect.poll(app.text).toBe(SIMPLE_SCENE);
});

test('ambiguous numbers are asked about before anything is added', async ({ app, page }) => {
  await app.open();
  await app.write(SIMPLE_SCENE);
  await app.button('Paste a case').click();
  await page.getByLabel('Logged numbers').fill('(0, 0, 5)\n(0, 0, 1)');
  await expect(page.getByText('3 questions to answer.')).toBeVisible();
  await expect(app.button('Add to this scene')).toBeDisabled();
  for (const answer of ['Ray start?', 'Ray end?', 'z is up', 'Add to this scene']) await app.button(answer).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await app.text()).toBe(`${SIMPLE_SCENE}ray look2 from (0, 5, 0) to (0, 1, 0)\n`);
  expect(await app.hit('look2')).toMatchObject({ body: 'ball', distance: 3 });
});

test('after an import, Why, Tree and Copy as a test answer for the new ray and mesh', async ({ app, page }) => {
  await app.open();
  await app.choose(octahedron('gem.obj', 1));
  await expect.poll(app.text).toContain('gem.obj');
  await app.button('Copy as a test').click();
  await expect(page.getByLabel('The test')).toHaveValue(/fn probe_hits_gem/);
  await page.keyboard.press('Escape');
  await app.button('Verdicts').click();
  await expect(page.getByRole('list', { name: 'Verdicts' })).toContainText('Hit gem');
  await app.button('Tree').click();
  await expect(page.getByRole('combobox', { name: 'Mesh' })).toHaveValue('gem');
});

for (const viewport of [
  { width: 320, height: 568 },
  { width: 568, height: 320 },
]) {
  test(`at ${viewport.width} × ${viewport.height}, nothing covers the picture`, async ({ app, page }) => {
    await page.setViewportSize(viewport);
    await app.open();
    await expect(app.button('More')).toBeInViewport({ ratio: 1 });
    const expectUnderPicture = async (locator) => {
      await expect(locator).toBeInViewport({ ratio: 0.99 });
      const [picture, box] = [await app.figure.boundingBox(), await locator.boundingBox()];
      expect(box.y).toBeGreaterThanOrEqual(picture.y + picture.height - 1);
      expect(picture.height).toBeGreaterThan(viewport.height / 3);
    };
    await page.mouse.click(...(await app.project([-3.3, 4.2, -1.8])));
    await page.mouse.click(...(await app.project([2.3, 0.6, -1.4])));
    await expectUnderPicture(page.getByRole('status', { name: 'Verdict' }));
    await app.button('Close the verdict').click();
    await expect(page.getByRole('status', { name: 'Verdict' })).not.toContainText('ball');

    await app.button('Play').click();
    await app.choose(file('empty.obj', ''));
    await expectUnderPicture(app.alert('empty.obj'));
    await app.alert('empty.obj').getByRole('button', { name: 'Dismiss' }).click();
    await expect(app.alert('empty.obj')).toBeHidden();
  });
}

test('a query is copied with its imported mesh, to the clipboard or a file', async ({ app, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.open();
  await app.choose(octahedron('gem.obj', 1));
  await expect.poll(app.text).toContain('gem.obj');
  await app.write('mesh "<b>gem" src "gem.obj"\nray look from (-3, 0, 0) to (3, 0, 0)');
  await app.button('Copy as a test').click();
  await app.button('JSON').click();
  await app.button('Copy').click();
  await expect(page.getByText('Copied.')).toBeVisible();
  const copied = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  expect(copied).toMatchObject({ name: 'look hits <b>gem', call: 'raycast', expect: { body: 0, distance: 2 } });
  expect(copied.bodies[0].shape.indices).toHaveLength(24);

  await app.button('Rust').click();
  const [download] = await Promise.all([page.waitForEvent('download'), app.button('Download').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('fn look_hits_b_gem()');
});

test.describe('Check my function', () => {
  async function type(page, code) {
    await page.getByRole('textbox', { name: 'Your function' }).click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(code);
  }
  const status = (page) => page.getByRole('dialog').getByRole('status').first();

  // The sandbox's time limits never run out by themselves here, however slow the machine is.
  test.beforeEach(({ page }) =>
    page.addInitScript(() => {
      const { setTimeout: set, clearTimeout: clear } = window;
      const held = new Map();
      window.setTimeout = (run, delay, ...values) => {
        if (!(delay >= 1500)) return set(run, delay, ...values);
        const id = set(() => {});
        held.set(id, { run, delay });
        return id;
      };
      window.clearTimeout = (id) => held.delete(id) || clear(id);
      window.fireTimer = (delay) => {
        const timer = [...held.values()].find((each) => each.delay === delay);
        timer?.run();
        return timer !== undefined;
      };
    }),
  );

  test('runs on a click, and opens the simplest disagreement', async ({ app, page }) => {
    await app.open();
    await app.write(SIMPLE_SCENE);
    await app.button('Check my function').click();
    await expect(status(page)).toHaveText('Nothing runs until you press Check.');
    await expect(page.locator('iframe')).toHaveCount(0);
    await app.button('Check').click();
    await expect(page.getByRole('region', { name: 'Disagreement' })).toContainText('the ray starts at the centre');
    await app.button('Open as a scene').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(await app.hit('look')).toMatchObject({ inside: true });
    await app.button('Undo').click();
    await expect.poll(app.text).toBe(SIMPLE_SCENE);
  });

  test('survives an endless loop and errors, passes a right function, and keeps the code', async ({ app, page }) => {
    await app.open();
    await app.button('Check my function').click();
    await type(page, 'function raySphere() { for (;;); }');
    await app.button('Check').click();
    await expect.poll(() => page.evaluate(() => window.fireTimer(3000))).toBe(true);
    await expect(status(page)).toHaveText(/Stopped after 3 s/);
    const outcomes = [
      ['function raySphere() {\n  return 1 +* 2;\n}', /^Line 2: .*SyntaxError/],
      ['const answer = 42;', /defines no function/],
      ['() => { throw new Error("<img src=x>"); }', /disagrees on 11 of 11/],
      [
        `function mine(o, d, c, r) {
          const along = (c.x - o.x) * d.x + (c.y - o.y) * d.y + (c.z - o.z) * d.z;
          const half = Math.sqrt(r * r - Math.hypot(...c.map((v, i) => v - o[i] - along * d[i])) ** 2);
          return along + half >= 0 ? Math.max(along - half, 0) : null;
        }`,
        /It agrees with hitlab on all 11 edge cases/,
      ],
    ];
    for (const [code, outcome] of outcomes) {
      await type(page, code);
      await app.button('Check').click();
      await expect(status(page)).toHaveText(outcome);
      await expect(page.getByRole('dialog').locator('img[src=x]')).toHaveCount(0);
    }
    await expect(page.locator('iframe')).toHaveCount(0);
    await page.getByRole('textbox', { name: 'Your function' }).press('Space');
    await expect(status(page)).toHaveText('Nothing runs until you press Check.');

    await app.reload();
    await app.button('Check my function').click();
    await expect(page.getByRole('textbox', { name: 'Your function' })).toContainText('function mine');
    await expect(status(page)).toHaveText('Nothing runs until you press Check.');
  });
});
