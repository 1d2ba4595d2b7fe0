// A figure whose page answers each change by setting the scene, and the buttons that a guest figure offers.

import { expect, type Page } from '@playwright/test';
import {
  BALL_AND_RAY,
  dragPoint,
  eventsOf,
  expectNear,
  keyOf,
  openArticle,
  passFrames,
  show,
  tag,
  test,
  write,
} from './figure-page.js';

const ECHOES = {
  'the property': 'lab.text = lab.text',
  'the property, a moment later': 'const { text } = lab; queueMicrotask(() => { lab.text = text; })',
  'the attribute': "lab.setAttribute('text', lab.text)",
  'the text inside': 'lab.firstChild.textContent = lab.text',
};

const onChange = (page: Page, code: string) =>
  page.evaluate(`addEventListener('hitlab-change', ({ target: lab }) => { ${code} })`);

test('a drag goes on while the page writes the scene back', async ({ page }) => {
  for (const [way, code] of Object.entries(ECHOES)) {
    const figure = await show(page);
    await onChange(page, code);
    await dragPoint(figure, [4, 1, 0], [2, 3, 0]);
    expectNear(await keyOf(figure, 'look', 'to'), [2, 3, 0]);
    expect(await eventsOf(page), way).toEqual(['end']);
  }
});

test('a page can clamp a handle, and Escape still puts it back', async ({ page }) => {
  const figure = await show(page);
  await onChange(
    page,
    `const [x, y, z] = lab.live.queries[0].to;
    lab.text = lab.scene.set('look', { to: [x, Math.min(y, 2), z] }).text;`,
  );
  await dragPoint(figure, [4, 1, 0], [2, 3.5, 0], { release: false });
  expectNear(await keyOf(figure, 'look', 'to'), [2, 2, 0]);
  await page.keyboard.press('Escape');
  expect(await keyOf(figure, 'look', 'to')).toEqual([4, 1, 0]);
});

test('a drag ends when the page takes away what is held', async ({ page }) => {
  const figure = await show(page);
  await dragPoint(figure, [4, 1, 0], [2, 3, 0], { release: false });
  await figure.evaluate((lab) => void Object.assign(lab, { text: 'box look' }));
  await page.mouse.move(300, 300);
  await page.mouse.up();
  expect(await figure.evaluate((lab) => lab.text)).toBe('box look');
  expect(await eventsOf(page)).toEqual(['cancel']);
});

test('“Open in the playground” shows only if site/ lies beside dist/', async ({ page }) => {
  const hosts = [
    { reply: { status: 404 }, buttons: 0 },
    { reply: { body: '<title>My blog</title>' }, buttons: 0 },
    { reply: { path: 'www/index.html' }, buttons: 1 },
  ];
  for (const { reply, buttons } of hosts) {
    await page.route('**/site/index.html', (route) => route.fulfill(reply));
    await openArticle(page);
    const asked = page.waitForResponse('**/site/index.html');
    // A script that is written as markup is not run.
    const figure = await write(page, `<script src="dist/hitlab.js"></script>${tag()}`);
    await asked;
    await passFrames(page, 5);
    await expect(figure.getByRole('button', { name: 'Open in the playground' })).toHaveCount(buttons);
  }
});

test.describe(() => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 320, height: 640 } });

  test('on a phone, no button covers the picture or the answer', async ({ page }) => {
    const figure = await show(page, tag(BALL_AND_RAY, 'playground="/"'));
    const stage = await figure.locator('.stage').boundingBox();
    const answer = await figure.locator('.readouts').boundingBox();
    const buttons = await figure.locator('.tools button').all();
    expect(buttons).toHaveLength(2);
    for (const button of buttons) {
      const { y, height } = await button.boundingBox();
      expect(y).toBeGreaterThanOrEqual(stage.y + stage.height);
      expect(y + height).toBeLessThanOrEqual(answer.y);
    }
  });
});
