import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { test } from './playground-page.js';

const SCENE = `camera at (0, 1, 16) target (0, 1, 0)
sphere ball at (-1, 2.25, 0) radius 1
box wall at (1.5, 1, 0) halfExtents (0.5, 0.5, 0.5)
mesh globe builtin icosphere at (3.5, 1, 0)
ray look from (-4, 1, 0) to (5, 1, 0)
`;
/** The ray goes through the box round the ball, so the ball itself has to be tested. */
const NEAR_MISS = `camera at (0, 1, 16) target (0, 1, 0)
sphere ball at (-1, 1.75, 1) radius 1.1
ray look from (-4, 1, 0) to (5, 1, 0)
`;
const ON_BALL = [-1.3, 2.5, 0];

/** What the picture holds, as the figure would draw it now. */
const picture = (app) =>
  app.figure.evaluate((figure) => {
    const { marks, labels } = figure.snapshot().list;
    return { marks, labels: labels.map(({ text }) => text) };
  });

async function openWith(app, text) {
  await app.open();
  await app.write(text);
  await app.thing('look').click();
}

test('pointing at a body gives its verdict and draws the gap, and a click keeps it during a drag', async ({
  app,
  page,
}) => {
  await openWith(app, SCENE);
  const card = page.getByRole('status', { name: 'Verdict' });
  await page.mouse.move(...(await app.project(ON_BALL)));
  await expect(card).toHaveText('Missed ball passes 0.25 from the surface');
  const { marks, labels } = await picture(app);
  expect(labels).toContain('gap 0.25');
  expect(marks.filter(({ color }) => color === 'miss').map(({ points }) => points)).toContainEqual([
    [-1, 1, 0],
    [-1, 1.25, 0],
  ]);

  await page.mouse.move(...(await app.project([3.5, 1.7, 0.7])));
  await expect(card).toContainText(/Blocked globe would hit at 6\.5\d*, but wall is in the way at 5/);
  await expect(card).toContainText(/triangle \d+ was/);

  await page.mouse.click(...(await app.project(ON_BALL)));
  await app.drag([-4, 1, 0], [-4, 2.5, 0], false);
  await expect(card).toContainText('Hit ball');
  await page.mouse.up();
  await page.keyboard.press('Escape');
  await expect(card).toBeEmpty();
});

test('the keyboard reaches every verdict, and any triangle', async ({ app, page }) => {
  await openWith(app, SCENE.replace('box wall', '# box wall'));
  await app.button('Verdicts').press('Enter');
  await page.getByRole('list', { name: 'Verdicts' }).getByRole('button').first().focus();
  // The hit comes first, though it is last in the text.
  await expect(page.locator(':focus')).toContainText('Hit globe');
  await page.keyboard.press('Tab');
  await expect.poll(async () => (await picture(app)).labels).toContain('gap 0.25');
  await page.keyboard.press('Tab');
  await page.keyboard.type('99999');
  await expect(page.getByText(/triangles of globe go from 0 to/)).toBeVisible();
  for (let digit = 0; digit < 3; digit++) await page.keyboard.press('Backspace');
  await expect(page.getByText(/^triangle 99 was skipped with its box/)).toBeVisible();
  expect((await picture(app)).labels.join()).toContain('lost at this box');
  expect(await app.text()).toContain('ray look');
});

test('the slider moves the picture, the numbers and the source together', async ({ app, page }) => {
  await openWith(app, NEAR_MISS);
  await app.button('Steps').click();
  const lit = page.getByRole('group', { name: 'Rust source' }).locator('[aria-current]');
  await page.getByRole('slider', { name: 'Step' }).press('End');
  await app.button('Previous step').click();
  await expect(lit.filter({ hasText: 'let along' })).toBeInViewport();
  expect((await picture(app)).labels).toContain('along 3.00');

  await page.getByRole('slider', { name: 'Step' }).press('ArrowRight');
  await expect(lit.filter({ hasText: 'let gap_squared' })).toBeInViewport();
  await expect(page.getByText('No. The gap is 1.25, which is 0.15 more than the radius.')).toBeVisible();
  expect((await picture(app)).labels).toEqual(['radius 1.10', 'gap 1.25']);
  await expect(page.getByRole('group', { name: 'Rust source' })).not.toContainText('note!');

  const view = () => app.figure.evaluate((figure) => figure.view.target);
  await app.button('Zoom in on each step').click();
  await expect.poll(view).toEqual([-1, 1.75, 1].map((value) => expect.closeTo(value)));
  await app.button('Zoom in on each step').click();
  await expect.poll(view).toEqual([0, 1, 0]);

  await app.drag([-4, 1, 0], [-4, 2.5, 0]);
  await expect(page.getByText(/Yes\. The gap is .* so the line goes through/)).toBeVisible();
});

test("a mesh shows its boxes by depth, the core's count of triangles, and a heat map", async ({ app, page }) => {
  await openWith(app, SCENE.replace('box wall', '# box wall'));
  await app.button('Tree').click();
  const { cost, total, opened } = await app.figure.evaluate(({ live }) => {
    const { cost, steps } = live.world.explain({ type: 'raycast', ...live.queries[0] });
    const opened = steps.filter(({ depth }) => depth === 1).length;
    return { cost, opened, total: live.body('globe').shape.mesh.triangleCount.toLocaleString('en') };
  });
  await expect(page.getByText(`${cost.triangles} of ${total} triangles tested`)).toBeVisible();
  const deeper = await picture(app);
  await page.getByRole('slider', { name: 'Depth' }).press('Home');
  await expect(page.getByText(`${opened} visited ${4 - opened} skipped`)).toBeVisible();
  expect((await picture(app)).marks).not.toEqual(deeper.marks);

  const redOverBlue = () =>
    app.figure.evaluate((figure) => {
      const [[x, y], box] = [figure.project([3.5, 1.6, 0.8]), figure.getBoundingClientRect()];
      const canvas = figure.shadowRoot.querySelector('canvas');
      const [column, row] = [x - box.left, y - box.top].map((place) => place * devicePixelRatio);
      const [red, , blue] = canvas.getContext('2d').getImageData(column, row, 1, 1).data;
      return red - blue;
    });
  await page.getByRole('slider', { name: 'Depth' }).press('End');
  await expect.poll(redOverBlue).toBeLessThan(10);
  await page.getByLabel('Heat map of cost per pixel').check();
  await expect(page.getByText(/\d+\+ tests/)).toBeVisible();
  await expect.poll(redOverBlue).toBeGreaterThan(30);
  await page.getByLabel('Heat map of cost per pixel').uncheck();
  await expect.poll(redOverBlue).toBeLessThan(10);
});

test('the tools pass an accessibility audit', async ({ app, page }) => {
  await app.open();
  for (const tool of ['Verdicts', 'Steps', 'Tree']) {
    await app.button(tool).click();
    if (tool === 'Steps') await page.locator('[aria-current=step]').first().waitFor();
    const { violations } = await new AxeBuilder({ page }).include('.why').analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
});

test('an author embeds a scene at its last step', async ({ page }) => {
  await page.goto('test/browser/pages/figure.html');
  await page.evaluate((scene) => {
    document.body.innerHTML = `<hit-lab lab="steps" step="99"><pre>${scene}</pre></hit-lab>`;
  }, NEAR_MISS);
  await expect(page.getByText('Is that within the radius?')).toBeVisible();
  await expect(page.locator('[aria-current=step]').filter({ hasText: 'let gap_squared' })).toBeVisible();
  await page.getByRole('button', { name: 'Previous step' }).click();
  await expect(page.getByText('Where is the line nearest to the centre?')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });

  test('a tap on a body asks about it', async ({ app, page }) => {
    await app.open();
    await app.button('Why').tap();
    const row = page.getByRole('list', { name: 'Verdicts' }).getByRole('button', { name: /ball/ });
    await expect(row).toHaveAttribute('aria-pressed', 'false');
    // The sheet has made the picture smaller.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    const [x, y] = await app.project(await app.value('ball', 'at'));
    await page.touchscreen.tap(x - 10, y - 10);
    await expect(row).toHaveAttribute('aria-pressed', 'true');
    await app.button('Why').tap();
    await expect(page.getByRole('status', { name: 'Verdict' })).toContainText('Missed ball passes');
    expect((await picture(app)).labels.join()).toMatch(/gap \d/);
  });
});
