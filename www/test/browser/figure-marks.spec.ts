import { expect } from '@playwright/test';
import {
  dragPixels,
  dragPoint,
  eventsOf,
  keyOf,
  openArticle,
  passFrames,
  show,
  tag,
  test,
  write,
} from './figure-page.js';

const SCENE = `camera at (0, 1, 10) target (0, 1, 0) locked
slider r min 0.2 max 2 value 1 label "radius"
clock t max 100 paused
sphere ball at (0, 1, 0) radius {r}
ray look from (-4, 1, 0) to (4, 1, 0)
let gap is {look.hit.distance}
dot p at (2, 0, 0) along (1, 0, 0)
label note at {p} text "&lt;b>*x*_0 {p.x:0}"
stage one caption "First"
stage two caption "Then {gap}" show note
`;

test('a reader slides, drags, plays and pages through an authored figure', async ({ page }) => {
  const figure = await show(page, `${tag(SCENE, 'style="font-size: 24px"')}<hit-value of="gap * 2"></hit-value>`);
  await figure.getByRole('slider', { name: 'radius' }).fill('2');
  await expect(page.locator('hit-value')).toHaveText('4.00');
  expect(await figure.evaluate((lab) => lab.values)).toEqual({ r: 2, t: 0, gap: 2 });

  await dragPoint(figure, [2, 0, 0], [3, 1, 0]);
  expect(await keyOf(figure, 'p', 'at')).toEqual([expect.closeTo(3, 0), 0, 0]);
  expect(await eventsOf(page)).toEqual(['end', 'end']);

  const view = await figure.evaluate((lab) => lab.view);
  await dragPixels(page, [300, 40], [400, 60]);
  expect(await figure.evaluate((lab) => lab.view)).toEqual(view);

  const note = figure.locator('.label', { hasText: '<b>' });
  await expect(note).toHaveCount(0);
  await figure.getByRole('button', { name: 'Next stage' }).click();
  await expect(figure.getByText('Then 2.00', { exact: true })).toBeVisible();
  await expect(note).toHaveText('<b>x0 3');
  await expect(note).toHaveCSS('font-size', '19.5px');

  await figure.getByRole('button', { name: 'Play' }).click();
  await expect.poll(() => figure.evaluate((lab) => lab.values.t)).toBeGreaterThan(0);
  await figure.getByRole('button', { name: 'Pause' }).click();
  await passFrames(page);
  expect(await passFrames(page)).toBe(0);
});

test('a plain figure loads expressions only for a value that needs them, and a wrong one is an error', async ({
  page,
}) => {
  const bodies = [];
  page.on('response', (response) => bodies.push(response.text().catch(() => '')));
  const hasExpressions = async () => (await Promise.all(bodies)).some((body) => body.includes('depends on itself'));
  await openArticle(page);
  await write(
    page,
    `${tag('sphere ball\nray look from (0, 5, 0) to (1, 5, 0)')}<hit-value of="look.hit.distance"></hit-value>`,
  );
  await expect(page.locator('hit-value')).toHaveText('–');
  expect(await hasExpressions()).toBe(false);

  await write(
    page,
    `${tag()}<hit-value of="ball.radius + 1"></hit-value><hit-value of="look.hit.distnace"></hit-value>`,
  );
  await expect(page.locator('hit-value')).toHaveText(['2.00', /did you mean "distance"/]);
  expect(await hasExpressions()).toBe(true);
  expect(await eventsOf(page)).toEqual([expect.stringContaining('distnace')]);
});
