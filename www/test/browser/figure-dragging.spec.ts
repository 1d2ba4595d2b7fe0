import { expect } from '@playwright/test';
import {
  BALL_AND_RAY,
  dragPixels,
  dragPoint,
  eventsOf,
  expectNear,
  hitOf,
  keyOf,
  passFrames,
  project,
  show,
  swipe,
  tag,
  test,
} from './figure-page.js';

const viewOf = (figure) => figure.evaluate((lab) => lab.view);

test('a drag of a ray end is live, keeps its offset and the comments, and is one change', async ({ page }) => {
  const figure = await show(page);
  const [from, to] = [await project(figure, [4, 1, 0]), await project(figure, [2, 3.5, 0])];
  await dragPixels(page, [from[0] + 7, from[1] - 5], [to[0] + 7, to[1] - 5], { release: false });
  expect(await hitOf(figure)).toBeNull();
  expect(await eventsOf(page)).toEqual([]);
  await page.mouse.up();
  expectNear(await keyOf(figure, 'look', 'to'), [2, 3.5, 0]);
  expect(await eventsOf(page)).toEqual(['end']);
  expect(await figure.evaluate((lab) => lab.text)).toContain('radius 1 # stays');
  await expect(figure.getByRole('status')).toHaveText('look hits nothing.');
});

test('Escape puts a drag back', async ({ page }) => {
  const figure = await show(page);
  await dragPoint(figure, [-4, 1, 0], [-3, 3, 0], { release: false });
  await page.keyboard.press('Escape');
  await page.mouse.move(300, 300);
  await page.mouse.up();
  expect(await figure.evaluate((lab) => lab.text)).toBe(BALL_AND_RAY);
  expect(await eventsOf(page)).toEqual(['cancel']);
});

test('bodies, corners and radii drag; what is locked or not chosen does not', async ({ page }) => {
  const more = 'triangle sail a (2, 2, 0) b (4, 2, 0) c (3, 3.5, 0)\nbox crate at (-3, 3, 0) halfExtents 0.5 locked';
  const figure = await show(page, tag(BALL_AND_RAY + more, 'handles="ball sail.c crate"'));
  await dragPoint(figure, [3, 3.5, 0], [2, 3, 0]);
  expectNear(await keyOf(figure, 'sail', 'c'), [2, 3, 0]);
  await dragPoint(figure, [Math.SQRT1_2, 1 - Math.SQRT1_2, 0], [1, 0, 0]);
  expect(await keyOf(figure, 'ball', 'radius')).toBeCloseTo(Math.SQRT2, 1);
  await dragPoint(figure, [0, 1, Math.SQRT2], [-1, 0, Math.SQRT2]);
  expectNear(await keyOf(figure, 'ball', 'at'), [-1, 0, 0]);

  const text = await figure.evaluate((lab) => lab.text);
  await dragPoint(figure, [-3, 3, 0], [-2, 3, 0]);
  await dragPoint(figure, [4, 1, 0], [3, 0, 0]);
  expect(await figure.evaluate((lab) => lab.text)).toBe(text);
});

for (const [name, style, camera] of [
  ['CSS scale', 'transform: scale(0.6) translate(90px, 40px)', ''],
  ['CSS zoom', 'zoom: 1.4', ''],
  ['an orthographic camera', '', 'orthographic'],
]) {
  test.describe(() => {
    test.use({ deviceScaleFactor: 1.75 });
    test(`dragging is right under ${name}, on a scrolled page`, async ({ page }) => {
      const scene = BALL_AND_RAY.replace('camera', `camera ${camera}`);
      const figure = await show(page, `<div style="padding: 200px 0 900px; ${style}">${tag(scene)}</div>`);
      await page.evaluate(() => scrollTo(0, 150));
      await dragPoint(figure, [-4, 1, 0], [-2.5, 2.5, 0]);
      expectNear(await keyOf(figure, 'look', 'from'), [-2.5, 2.5, 0]);
    });
  });
}

test('a scene a hundred million units out drags the same', async ({ page }) => {
  const far =
    'camera at (1e8, 1, 10) target (1e8, 1, 0)\nsphere ball at (1e8, 1, 0)\nray look from (99999996, 1, 0) to (1e8, 3, 0)';
  const figure = await show(page, tag(far));
  await dragPoint(figure, [1e8, 3, 0], [1e8 + 3, 1, 0]);
  expect((await hitOf(figure)).distance).toBeCloseTo(3, 1);
});

test('a dragged body shows its overlap, or with Collide on stops at the other', async ({ page }) => {
  const figure = await show(page, tag(`${BALL_AND_RAY}box crate at (3, 1, 0)`, 'handles="ball.at" controls="collide"'));
  await dragPoint(figure, [0, 1, 1], [1.4, 1, 1]);
  await expect(figure.getByText(/^depth 0\.(39|40|41)$/)).toBeVisible();
  await dragPoint(figure, [1.4, 1, 1], [-1, 1, 1]);
  await figure.getByRole('button', { name: 'Collide' }).click();
  await dragPoint(figure, [-1, 1, 1], [4, 1, 1]);
  expectNear(await keyOf(figure, 'ball', 'at'), [1, 1, 0]);
  await expect(figure.getByText(/^depth/)).toHaveCount(0);
});

test('keys move a handle, in depth too, and go no further', async ({ page }) => {
  const figure = await show(page);
  await page.evaluate(() => addEventListener('keydown', ({ key }) => key !== 'Tab' && events.push(key)));
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await expect(figure.getByRole('button', { name: 'look: start' })).toBeFocused();
  for (const key of ['ArrowUp', 'ArrowUp', 'ArrowRight', 'PageUp']) await page.keyboard.press(key);
  expect(await keyOf(figure, 'look', 'from')).toEqual([-3.8, 1.4, -0.2]);
  expect(await eventsOf(page)).toEqual(['end', 'end', 'end', 'end']);
});

test('empty space orbits and pans, and the wheel zooms only when asked', async ({ page }) => {
  const figure = await show(page, `${tag()}<div style="height: 2000px"></div>`);
  const corner = await project(figure, [-3, 3, 0]);
  await page.mouse.move(...corner);
  await page.mouse.wheel(0, 40);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(40);
  expect((await viewOf(figure)).position).toEqual([0, 1, 10]);

  await dragPixels(page, corner, [corner[0] + 80, corner[1]]);
  const orbited = await viewOf(figure);
  expect(orbited.position[0]).toBeLessThan(-3);
  expect(orbited.target).toEqual([0, 1, 0]);
  await page.mouse.wheel(0, -120);
  await expect
    .poll(() => figure.evaluate((lab) => Math.hypot(...lab.view.position.map((v, i) => v - lab.view.target[i]))))
    .toBeLessThan(9);
  expect(await page.evaluate(() => scrollY)).toBe(40);

  await figure.getByRole('button', { name: 'Reset view' }).click();
  expect((await viewOf(figure)).position).toEqual([0, 1, 10]);
  expect(await eventsOf(page)).toEqual([]);
});

test('looking along the ray makes it a point', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const figure = await show(page);
  await figure.getByRole('button', { name: 'Look along the ray' }).click();
  expectNear(await project(figure, [-4, 1, 0]), await project(figure, [4, 1, 0]), 0.01);
});

test.describe('by touch', () => {
  test.use({ hasTouch: true, viewport: { width: 380, height: 700 } });

  test('a finger drags a handle from farther off, and elsewhere scrolls the page', async ({ page }) => {
    const figure = await show(page, `${tag()}<div style="height: 2000px"></div>`);
    const [from, to] = [await project(figure, [-4, 1, 0]), await project(figure, [-4, 3, 0])];
    await swipe(page, [
      [from[0], from[1] + 18],
      [to[0], to[1] + 18],
    ]);
    expectNear(await keyOf(figure, 'look', 'from'), [-4, 3, 0]);
    expect(await page.evaluate(() => scrollY)).toBe(0);

    await swipe(page, [
      [300, 330],
      [300, 100],
    ]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
    expect((await viewOf(figure)).position).toEqual([0, 1, 10]);
  });

  test('two fingers zoom', async ({ page }) => {
    const figure = await show(page);
    await swipe(
      page,
      [
        [160, 80],
        [100, 80],
      ],
      [
        [220, 80],
        [280, 80],
      ],
    );
    expect((await viewOf(figure)).position[2]).toBeLessThan(5);
  });
});

test.describe('the gizmo', () => {
  const CRATE = 'camera at (0, 0, 10) target (0, 0, 0)\nbox crate halfExtents 0.3\n';

  /** Selects the crate by a click, and gives the pixel of its middle. */
  async function select(page, mode, scene = CRATE) {
    const figure = await show(page, tag(scene, 'editing'));
    const middle = await project(figure, [0, 0, 0]);
    await page.mouse.click(...middle);
    expect(await figure.evaluate((lab) => lab.selection)).toBe('crate');
    await figure.evaluate((lab, gizmoMode) => void Object.assign(lab, { gizmoMode }), mode);
    await page.waitForFunction(() => performance.getEntriesByType('resource').some(({ name }) => /gizmo/.test(name)));
    await passFrames(page);
    return { figure, at: (x, y) => [middle[0] + x, middle[1] + y] };
  }

  test('moves along one axis, and snaps', async ({ page }) => {
    const { figure, at } = await select(page, 'move');
    await figure.evaluate((lab) => Object.assign(lab, { snap: true }));
    await dragPixels(page, at(60, 0), at(60 + 70, 45));
    expect(await keyOf(figure, 'crate', 'at')).toEqual([1, 0, 0]);
    await page.mouse.click(...at(-200, 100));
    expect(await figure.evaluate((lab) => lab.selection)).toBeNull();
  });

  test('rotates', async ({ page }) => {
    const { figure, at } = await select(page, 'rotate');
    await dragPixels(page, at(59.4, -59.4), at(-100, -100));
    expectNear(await keyOf(figure, 'crate', 'rotate'), [0, 0, 90], 1);
  });

  test('scales one axis', async ({ page }) => {
    const { figure, at } = await select(page, 'scale');
    await dragPixels(page, at(0, -60), at(20, -120));
    expectNear(await keyOf(figure, 'crate', 'scale'), [1, 2, 1]);
  });
});
