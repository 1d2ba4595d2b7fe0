import { expect } from '@playwright/test';
import { file, SIMPLE_SCENE, test } from './playground-page.js';

test('it opens on a scene that is already hitting something, and shows the numbers', async ({ app, page }) => {
  await app.open();
  const hit = await app.hit('look');
  expect(hit?.body).toBe('knot');
  const result = page.getByRole('article', { name: 'look' });
  await expect(result).toContainText('look hits knot');
  await expect(result).toContainText(`Distance${Number(hit.distance.toPrecision(5))}`);
  await expect(result).toContainText(`Triangle${hit.triangle}`);
  await expect(result).toContainText(/Point.*Normal.*Weights/);
  await expect(page.getByText('Drag a dot')).toBeVisible();
  await expect(app.button('Undo')).toBeDisabled();
});

test.describe('with a ball and a ray', () => {
  test.beforeEach(async ({ app }) => {
    await app.open();
    await app.write(SIMPLE_SCENE);
  });

  test('results and text follow a drag, which is one undo step', async ({ app, page }) => {
    await app.drag([3, 1, 0], [1, 4, 0], false);
    await expect(page.getByRole('article', { name: 'look' })).toContainText('misses');
    await expect(app.editor).not.toContainText('to (3, 1, 0)');
    await page.mouse.up();
    const dragged = await app.text();
    expect(dragged).toContain('# A comment that must stay\nsphere ball at (0, 1.0, 0) radius 1\n');

    await page.keyboard.press('ControlOrMeta+z');
    expect(await app.text()).toBe(SIMPLE_SCENE);
    await expect(page.getByRole('article', { name: 'look' })).toContainText('hits ball');
    await app.button('Redo').click();
    expect(await app.text()).toBe(dragged);
    await expect(app.button('Redo')).toBeDisabled();
  });

  test('Escape cancels a drag, and leaves no undo step', async ({ app, page }) => {
    await app.drag([3, 1, 0], [1, 4, 0], false);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await expect(app.editor).toContainText('to (3, 1, 0)');
    await app.button('Undo').click();
    expect(await app.text()).toContain('mesh knot');
  });

  test('every shape and query can be added, duplicated and deleted', async ({ app, page }) => {
    const labels = [
      'Sphere',
      'Box',
      'Capsule',
      'Plane',
      'Quad',
      'Triangle',
      'Mesh',
      'Ray',
      'Sphere cast',
      'Closest point',
    ];
    for (const label of labels) {
      const kind = label.replace(' point', '').replace(' ', '').toLowerCase();
      await app.menu('Add', label);
      await expect(app.thing(kind)).toHaveAttribute('aria-pressed', 'true');
      await page.keyboard.press('ControlOrMeta+d');
      await expect(app.editor).toContainText(`${kind} ${kind}2 `);
      await page.keyboard.press('Delete');
      await app.thing(kind).click();
      await app.button('Delete').click();
      expect(await app.text()).toBe(SIMPLE_SCENE);
    }
  });

  test('a new body is put clear of the others', async ({ app, page }) => {
    await app.menu('Add', 'Sphere');
    await expect(app.field('Radius')).toBeVisible();
    await expect(page.getByRole('article')).toHaveCount(1);
    expect(await app.value('sphere', 'at')).not.toEqual([0, 1, 0]);
  });

  test('a click selects a body, and its fields move, turn and scale it', async ({ app, page }) => {
    await app.write(SIMPLE_SCENE.replace('sphere ball at (0, 1.0, 0) radius 1', 'box crate at (0, 1.0, 0)'));
    await page.mouse.click(...(await app.project([0.4, 0.4, 1])));
    await app.field('Position x').fill('0,5');
    expect((await app.hit('look')).distance).toBe(2.5);
    await app.field('Scale x').fill('2');
    expect((await app.hit('look')).distance).toBe(1.5);
    await app.field('Rotation y').fill('85');
    await page.keyboard.press('ArrowUp');
    expect((await app.hit('look')).distance).toBeCloseTo(2.5, 9);
    expect(await app.text()).toContain('box crate at (0.5, 1.0, 0) scale (2, 1, 1) rotate (0, 90, 0)');
  });

  test('a refused number says why, and the old one comes back', async ({ app, page }) => {
    await app.thing('ball').click();
    await app.field('Radius').click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.type('2x');
    await page.keyboard.press('Enter');
    await expect(app.alert('"2x" is not a number')).toBeVisible();
    await app.field('Radius').fill('-1');
    await page.keyboard.press('Tab');
    await expect(app.alert('Radius must be above 0')).toBeVisible();
    await expect(app.field('Radius')).toHaveValue('1');
    expect(await app.text()).toBe(SIMPLE_SCENE);
  });

  test('a ray is aimed by an end or a direction, and shows one hit or all', async ({ app, page }) => {
    await app.write(`${SIMPLE_SCENE}box wall at (6, 1, 0)`);
    await app.thing('look').click();
    await app.button('Direction').click();
    expect(await app.text()).toContain('direction (6, 0, 0) range 6');
    await app.field('Range').fill('');
    await page.getByRole('checkbox', { name: 'All hits' }).check();
    await expect(page.getByRole('article', { name: 'look' })).toContainText(/has 2 hits.*ball2.*wall8/);

    await page.getByText('More options').click();
    await page.getByRole('textbox', { name: 'Exclude' }).fill('ball');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('article', { name: 'look' })).toContainText('hits wall');
    await app.field('Range').fill('9');
    await app.button('End point').click();
    expect(await app.text()).toContain('from (-3, 1, 0) to (6, 1, 0) all exclude (ball)');
  });

  test('a body can be renamed, and tested as another shape', async ({ app, page }) => {
    await app.write(SIMPLE_SCENE.replace('sphere ball at (0, 1.0, 0) radius 1', 'box crate at (0, 1, 0)'));
    await app.thing('crate').click();
    await page.getByRole('combobox', { name: 'Collider' }).selectOption('sphere');
    expect((await app.hit('look')).distance).toBeCloseTo(3 - Math.sqrt(3), 9);
    await app.field('Collider radius').fill('0.5');
    expect((await app.hit('look')).distance).toBe(2.5);
    await page.getByRole('combobox', { name: 'Collider' }).selectOption('as drawn');
    expect((await app.hit('look')).distance).toBe(2);

    await page.getByRole('textbox', { name: 'Name' }).fill('look');
    await page.keyboard.press('Enter');
    await expect(app.alert('already taken')).toBeVisible();
    await page.getByRole('textbox', { name: 'Name' }).fill('<b>箱</b>');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('article', { name: 'look' })).toContainText('hits <b>箱</b>');
  });

  test('an error in the text is marked, and the last good scene stays', async ({ app, page }) => {
    await app.write(SIMPLE_SCENE.replace('radius 1', 'radus 2'));
    await expect(app.alert('line 3, column 28')).toContainText('did you mean "radius"?');
    await expect(page.locator('.cm-lintRange-error')).toHaveText('radus');
    expect((await app.hit('look')).distance).toBe(2);

    await app.alert('line 3').getByRole('button').click();
    for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'i']) await page.keyboard.press(key);
    await expect(app.alert('line 3')).toBeHidden();
    expect((await app.hit('look')).distance).toBe(1);
  });

  test('what only the core refuses is reported once, with its line', async ({ app }) => {
    await app.write(`${SIMPLE_SCENE}sphere huge radius 1e308 scale 1e308`);
    await expect(app.alert('line 5')).toHaveCount(1);
    expect(await app.text()).toBe(SIMPLE_SCENE);
  });

  test('a drag keeps unfinished text', async ({ app }) => {
    await app.write(`${SIMPLE_SCENE}box unfinished at (`);
    await app.drag([3, 1, 0], [3, 2, 0]);
    await expect(app.editor).toContainText('to (3, 2, 0)');
    await expect(app.editor).toContainText('box unfinished at (');
  });

  test('typing offers the keys of the kind', async ({ app, page }) => {
    await page.keyboard.type('capsule pill halfH');
    await expect(page.getByRole('option', { name: /^halfHeight/ })).toBeVisible();
    await page.getByRole('option', { name: /^halfHeight/ }).click();
    await page.keyboard.type(' 2');
    expect(await app.value('pill', 'halfHeight')).toBe(2);
  });

  test('text set by a script reaches the editor and can be undone', async ({ app }) => {
    await app.figure.evaluate((figure) => Object.assign(figure, { text: 'box scripted' }).ready);
    await expect(app.editor).toHaveText('box scripted');
    await app.button('Undo').click();
    expect(await app.text()).toBe(SIMPLE_SCENE);
  });

  test('a dragged body overlaps another, unless collision is on', async ({ app, page }) => {
    await app.write(`${SIMPLE_SCENE}box wall at (3, 1, 0) halfExtents (0.5, 2, 2)`);
    await app.drag([0, 0.5, 0], [2, 0.5, 0]);
    await expect(page.getByRole('article', { name: 'ball and wall' })).toContainText(/overlaps wall.*Depth/);
    await app.button('Undo').click();
    await app.button('Collision').click();
    await app.drag([-0.4, 0.5, 0], [3.6, 0.5, 0]);
    expect((await app.value('ball', 'at'))[0]).toBeCloseTo(1.5, 1);
    await expect(page.getByRole('article', { name: 'ball and wall' })).toBeHidden();
  });

  test('the view can be made orthographic and kept in the scene', async ({ app, page }) => {
    await app.button('View').click();
    await page.getByRole('menuitemcheckbox', { name: 'Orthographic' }).click();
    await expect(page.getByRole('menuitemcheckbox', { name: 'Orthographic' })).toBeChecked();
    await page.getByRole('menuitem', { name: 'Keep this view in the scene' }).click();
    expect(await app.text()).toMatch(/^camera at \(0, 1, 14\) target \(0, 1, 0\) orthographic height [\d.]+\n/);
  });

  test('a crowded scene is searched by name', async ({ app, page }) => {
    const crowd = Array.from({ length: 2000 }, (_, index) => `box b${index} at (${3 * index}, 0, -9)`);
    await app.choose(file('crowd.hitlab', SIMPLE_SCENE + crowd.join('\n')));
    await page.getByRole('searchbox', { name: 'Find by name' }).fill('b1999');
    await app.thing('b1999').click();
    await expect(app.field('Position x')).toHaveValue('5997');
    await expect(page.locator('.selected-line')).toContainText('box b1999');

    // Text this long is read when typing pauses.
    await page.locator('.selected-line').click();
    await page.keyboard.press('End');
    await page.keyboard.type(' scale 4');
    await expect(app.field('Scale x')).toHaveValue('4');
  });
});

test('it works by keys alone, and ? lists them', async ({ app, page }) => {
  await app.open();
  await app.editor.waitFor();
  await page.keyboard.press('Tab');
  await expect(app.button('Add')).toBeFocused();
  for (const key of ['Enter', 'ArrowDown', 'Enter', '2']) await page.keyboard.press(key);
  await expect(app.thing('box')).toHaveAttribute('aria-pressed', 'true');
  await expect(app.button('Rotate')).toHaveAttribute('aria-pressed', 'true');

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toContainText('Duplicate the selection');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(app.button('Add')).toBeFocused();

  const before = await app.value('look', 'to');
  await page.getByRole('button', { name: /^look: end/ }).focus();
  await page.keyboard.press('ArrowUp');
  expect((await app.value('look', 'to'))[1]).toBeGreaterThan(before[1]);
});
