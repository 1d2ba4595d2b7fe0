import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { file, SIMPLE_SCENE, test } from './playground-page.js';

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`)).toEqual([]);
}

const firstLab = (page: Page) => page.getByRole('navigation', { name: 'Labs' }).locator('a[href="#lab=rays"]');

test("a lab has its own address, and never touches the reader's scene", async ({ app, page }) => {
  await app.open();
  await app.write(SIMPLE_SCENE);
  const title = await firstLab(page).innerText();
  await firstLab(page).click();
  await expect(page.getByRole('heading', { name: title })).toBeVisible();
  await expect(page.getByText('Try this.')).toBeVisible();
  await expect(page).toHaveTitle(`${title} · hitlab`);
  await expect(app.button('Undo')).toBeDisabled();
  await app.menu('Add', 'Box');
  expect(await app.text()).toContain('box box');

  await page.goBack();
  await expect.poll(app.text).toBe(SIMPLE_SCENE);
  await page.goForward();
  await expect.poll(app.text).toContain('box box');

  await app.reload();
  await expect(page.getByRole('heading', { name: title })).toBeVisible();
  expect(await app.text()).toContain('box box');
  await page.getByRole('link', { name: 'My scene' }).click();
  await expect.poll(app.text).toBe(SIMPLE_SCENE);
  await expect.poll(async () => (await app.hit('look'))?.distance).toBe(2);
});

test("a lab's scene can be copied to the reader's own", async ({ app, page }) => {
  await app.open('#lab=rays');
  const text = await app.text();
  await app.button('Copy to my scene').click();
  await expect(page).not.toHaveURL(/lab=/);
  await app.reload();
  expect(await app.text()).toBe(text);
});

test('Add offers a flat lab what it can draw', async ({ app, page }) => {
  await app.open('#lab=polygons');
  await app.button('Add').click();
  await expect(page.getByRole('menuitem')).toContainText(['Polygon', 'Disc', 'Point', 'Ray', 'Dot', 'Slider']);
  await expect(page.getByRole('menuitem', { name: 'Sphere' })).toHaveCount(0);
  await page.keyboard.press('Escape');
  for (const kind of ['Polygon', 'Point', 'Ray']) await app.menu('Add', kind);
  expect(await app.text()).toMatch(/\npolygon polygon points .*\npoint point at .*\nray2d ray2d from .*\n$/);
  await expect(app.figure.locator('.readouts')).toContainText('area of polygon');
});

test('the keyboard can skip the list of labs', async ({ app, page }) => {
  await app.open();
  await app.button('More').press('Tab');
  await expect(app.button('Skip to the picture')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(app.figure.getByRole('application')).toBeFocused();
});

test('an unknown lab is named, over a working scene', async ({ app }) => {
  await app.open('#lab=rayz');
  await expect(app.alert('There is no lab called "rayz"')).toContainText('did you mean "rays"?');
  expect((await app.hit('look')).body).toBe('knot');
});

test('dark follows the system until the reader chooses', async ({ app, page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await app.open();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(25, 28, 34)');
  await app.menu('More', 'Switch light and dark');
  await app.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(250, 249, 246)');
  await expect(app.figure).toHaveAttribute('theme', 'light');
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.open();
    await app.thing('look').click();
    await page.getByText('More options').click();
    await expect(page.locator('.selected-line')).toBeVisible();
    await expectAccessible(page);

    await app.write(`${SIMPLE_SCENE}mesh m src "a" oops`);
    await app.choose(file('bad.stl', 'nonsense'));
    await expect(app.alert('bad.stl')).toBeVisible();
    await app.button('View').click();
    await expectAccessible(page);

    await app.menu('More', 'Keys');
    await expectAccessible(page);
  });
}

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true });

  test('the picture comes first, a finger drags, and the panels are sheets', async ({ app, page }) => {
    await app.open();
    expect((await app.figure.boundingBox()).height).toBeGreaterThan(540);
    await app.choose(file('simple.hitlab', SIMPLE_SCENE));
    await app.button('Results').tap();
    await expect(page.getByRole('article', { name: 'look' })).toContainText('hits ball');
    await app.ready();

    const screen = await page.context().newCDPSession(page);
    for (const [type, at] of [
      ['touchStart', [3, 1, 0]],
      ['touchMove', [2, 2, 0]],
      ['touchMove', [0, 3, 0]],
    ] as const) {
      const [x, y] = await app.project([...at]);
      await screen.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
    }
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect(page.getByRole('article', { name: 'look' })).toContainText('misses');
    await app.button('Undo').tap();
    expect(await app.text()).toBe(SIMPLE_SCENE);

    await app.button('Add').tap();
    await page.getByRole('menuitem', { name: 'Capsule' }).tap();
    await app.button('Selection').tap();
    await app.field('Radius').fill('0.25');
    await expectAccessible(page);
    await app.button('Scene text').tap();
    await expect(app.editor).toContainText('radius 0.25');
    await app.button('Labs').tap();
    await expectAccessible(page);
    await firstLab(page).tap();
    await expect(page.getByRole('region', { name: 'Lesson panel' })).toContainText('Try this.');
  });

  test('nothing sticks out at 360 px', async ({ app, page }) => {
    await app.open();
    for (const opener of ['Add', 'More', 'View', 'Results', 'Selection']) {
      await app.button(opener).tap();
      const rights = await page
        .locator('#app :is(button, input)')
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
      expect(Math.max(...rights), opener).toBeLessThanOrEqual(360);
      await app.button(opener).tap();
    }
  });
});
