import { expect, type Page, test } from '@playwright/test';
import { recordTexts } from './figure-page.js';

const readout = (page: Page, label: string) =>
  page.locator('hit-lab .readouts div', { has: page.getByText(label, { exact: true }) }).locator('dd');

async function open(page: Page, lab: string, scene = '') {
  await page.goto('/test/browser/pages/figure.html');
  await page.evaluate(
    async ([lab, scene]) => {
      await customElements.whenDefined('hit-lab');
      const figure = Object.assign(document.createElement('hit-lab'), { textContent: scene });
      if (lab) figure.setAttribute('lab', lab);
      await document.body.appendChild(figure).ready;
    },
    [lab, scene],
  );
}

/** Presses at the first point and moves through the rest, leaving the button down. */
async function dragThrough(page: Page, ...points: number[][]) {
  for (const [index, point] of points.entries()) {
    const [x, y] = await page.locator('hit-lab').evaluate((figure, at) => figure.project([...at, 0]), point);
    await page.mouse.move(x, y, { steps: index === 0 ? 1 : 4 });
    if (index === 0) await page.mouse.down();
  }
}

const ELL = 'polygon L points ((0,0), (4,0), (4,2), (2,2), (2,4), (0,4)) at (-3, -2)\npoint p at (-2, 1)\n';

test('a dragged point is inside, on the boundary and outside', async ({ page }) => {
  await open(page, 'polygons', ELL);
  await expect(readout(page, 'p')).toHaveText('inside L');
  await dragThrough(page, [-2, 1], [0, 0]);
  await expect(readout(page, 'p')).toHaveText('on the boundary of L');
  await page.mouse.up();
  await dragThrough(page, [0, 0], [0, 1]);
  await expect(readout(page, 'p')).toHaveText('outside');
});

test('a scene of 2D lines needs no lab named', async ({ page }) => {
  await open(page, '', ELL);
  await expect(readout(page, 'p')).toHaveText('inside L');
});

test('a corner dragged across an edge is marked, and the drag carries on', async ({ page }) => {
  await open(page, 'polygons', ELL);
  await dragThrough(page, [-1, 0], [-4, 0]);
  await expect(readout(page, 'Refused')).toContainText('crosses itself');
  await expect(page.getByText('not a polygon')).toBeVisible();
  await dragThrough(page, [-4, 0], [0, 1]);
  await page.mouse.up();
  await expect(readout(page, 'area of L')).toHaveText('14.00');
});

test('a polygon is dragged by its inside, into a contact', async ({ page }) => {
  await open(page, 'polygons', `${ELL}polygon B points ((0,0), (2,0), (2,1), (0,1)) at (3, -1.5)`);
  await expect(readout(page, 'overlap')).toHaveText('none');
  await dragThrough(page, [4.4, -1], [2.1, -1]);
  await expect(readout(page, 'overlap')).toHaveText('0.30');
  await page.keyboard.press('Escape');
  await expect(readout(page, 'overlap')).toHaveText('none');
});

test('the three triangle tests part ways on a flat triangle', async ({ page }) => {
  await open(page, 'point-in-triangle');
  const answers = page.locator('hit-lab .readouts dd');
  for (const name of ['Counter-clockwise', 'Obtuse', 'Clockwise']) {
    await page.getByRole('radio', { name, exact: true }).check();
    await expect(answers).toHaveText(['inside', 'inside', 'inside']);
  }
  const labels = await recordTexts(page.locator('hit-lab .layer[aria-hidden]').first());
  await page.getByRole('button', { name: 'Play the move' }).click();
  await expect.poll(labels).toContainEqual(expect.not.stringContaining('Trigonometry: inside'));
  await expect(page.getByText('Trigonometry: inside')).toBeVisible();
  await page.getByRole('radio', { name: 'Flat' }).check();
  await expect(answers).toHaveText(['on the edge', 'divides by 0', 'outside']);
});

test('each case of the overlap lesson shows what it is named for', async ({ page }) => {
  await open(page, 'polygon-overlap');
  for (const [name, ...answers] of [
    ['Near miss', 'overlap', '0', '0', 'apart'],
    ['Corner in', 'overlap', '1', '2', 'collide'],
    ['In a hole', 'overlap', '0', '0', 'apart'],
    ['Swallowed', 'overlap', '4', '0', 'collide'],
    ['Crossed bars', 'overlap', '0', '4', 'collide'],
  ]) {
    await page.getByRole('radio', { name }).check();
    await expect(page.locator('hit-lab .readouts dd')).toHaveText(answers);
  }
  await expect(page.getByText('The corners alone missed this hit')).toBeVisible();
  await page.getByRole('button', { name: 'Previous step' }).click();
  await expect(page.getByText('each triangle of A: none inside')).toBeVisible();
});

test('a disc on a rail carries its marks along, and 3D lines are named but not drawn', async ({ page }) => {
  const lines = [
    'disc coin at (0, 0) along (1, 0)',
    'ray2d look from (-4, 0) to (4, 0)',
    'label note at {look.hit.point} text "meets it at {look.hit.point.x:0}"',
    'slider unused',
    'sphere ball',
  ];
  await open(page, '', lines.join('\n'));
  await expect(page.getByText('leaves out the 3D line "ball"')).toBeVisible();
  await expect(page.locator('[data-handle^="ball"]')).toHaveCount(0);
  await expect(page.locator('hit-lab .range').first()).toHaveCSS('display', 'flex');
  await dragThrough(page, [0, -0.5], [2, 1]);
  await expect(page.getByText('meets it at 1')).toBeVisible();
  expect(await page.locator('hit-lab').evaluate((figure) => figure.results.look.hit.distance)).toBeCloseTo(5, 1);
});
