import { expect } from '@playwright/test';
import { PlaygroundPage, test } from './playground-page.js';

const OCTAHEDRON = `v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1
f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n`;

const picked = (app: PlaygroundPage) => app.figure.evaluate((figure) => figure.value?.('picked'));

test.use({ hasTouch: true });

test('the reader’s own mesh is picked by mouse, by touch and by keys', async ({ app, page }) => {
  await app.open('#lab=brush');
  await app.figure.evaluate((figure) => {
    figure.text = '';
  });
  const file = { name: 'gem.obj', mimeType: 'text/plain', buffer: Buffer.from(OCTAHEDRON) };
  await page.getByLabel('A mesh to paint').setInputFiles(file);
  await expect.poll(() => picked(app)).toBe('0 of 8 triangles');
  const stage = app.figure.getByRole('application');
  const { x, y, width, height } = await stage.boundingBox();
  const middle = [x + width / 2, y + height / 2];

  const strokes = [
    () => page.mouse.click(...middle),
    () => page.touchscreen.tap(...middle),
    async () => {
      for (const key of ['Space', 'ArrowLeft', 'Space']) await stage.press(key);
    },
  ];
  for (const stroke of strokes) {
    await stroke();
    await expect.poll(() => picked(app)).toMatch(/^[1-7] of 8/);
    await app.button('Undo stroke').click();
    await expect.poll(() => picked(app)).toBe('0 of 8 triangles');
  }

  await app.figure.getByLabel('Lasso').check();
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + 5, y + height - 5);
  await page.mouse.move(x + width - 5, y + height - 5);
  await page.mouse.move(x + width - 5, y + 5);
  await page.mouse.up();
  await expect.poll(() => picked(app)).toBe('8 of 8 triangles');
});

test('picks survive undo and redo, a reload, a second tab and a link', async ({ app, page, context }) => {
  await app.open('#lab=brush');
  await expect.poll(() => picked(app)).toMatch(/^0 of/);
  const { x, y, width, height } = await app.figure.getByRole('application').boundingBox();
  await app.figure.getByLabel('Lasso').check();
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 5);
  await page.mouse.move(x + width / 2, y + height - 5);
  await page.mouse.move(x + 5, y + height - 5);
  await page.mouse.up();
  await expect.poll(() => picked(app)).toMatch(/^[1-9].*whole body$/);
  const picks = await picked(app);

  await page.keyboard.press('Control+z');
  await expect.poll(() => picked(app)).toMatch(/^0 of [\d,]+ triangles$/);
  await page.keyboard.press('Control+Shift+z');
  await expect.poll(() => picked(app)).toBe(picks);
  await page.reload();
  await expect.poll(() => picked(app)).toBe(picks);

  await app.button('Share').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  for (const address of [page.url(), link]) {
    const other = new PlaygroundPage(await context.newPage());
    await other.page.goto(address);
    await expect.poll(() => picked(other)).toBe(picks);
  }
});
