import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { file, PlaygroundPage, test } from './playground-page.js';

/** Upright panels in a row, 3 apart. */
const NAMES = ['wall', 'Old door', 'wall'];
const HOUSE = file(
  'house.obj',
  NAMES.map((name, at) => {
    const corners = ['-1 0', '1 0', '1 2', '-1 2'].map((corner) => corner.split(' ').map(Number));
    return [`o ${name}`, ...corners.map(([x, y]) => `v ${x + 3 * at} ${y} 0`), 'f -4 -3 -2 -1'].join('\n');
  }).join('\n'),
);

test('a file of several objects is a group of named bodies, which is moved, searched and kept', async ({
  app,
  page,
  browser,
}) => {
  await app.open();
  await app.write('camera at (0, 1, 14)\n');
  await app.choose(HOUSE);
  await expect(page.getByText('Imported house.obj: 3 objects, 6 triangles.')).toBeVisible();
  await expect.poll(async () => (await app.hit('probe'))?.body).toMatch(/wall|door/);
  const imported = await app.text();

  await app.drag([-0.5, 1.7, 0], [-0.5, 2.7, 0]);
  await expect(app.thing('house')).toHaveAttribute('aria-pressed', 'true');
  expect((await app.value('house', 'at'))[1]).toBeCloseTo(1, 0);
  expect(await app.value('wall', 'at')).toBeUndefined();
  await app.button('Undo').click();
  expect(await app.text()).toBe(imported);

  await page.mouse.click(...(await app.project([6.6, 1.7, 0])));
  await expect(app.thing('wall_2')).toHaveAttribute('aria-pressed', 'true');
  await app.drag([6.7, 0.3, 0], [6.7, 1.3, 0]);
  expect((await app.value('wall_2', 'at'))[1]).toBeCloseTo(1, 0);

  await page.getByRole('searchbox', { name: 'Find by name' }).fill('DOOR');
  await expect(app.thing('wall')).toBeHidden();
  await app.thing('Old door').click();
  await expect(page.getByText('2 triangles', { exact: true })).toBeVisible();

  const kept = [await app.text(), await app.hit('probe')];
  await app.saved();
  await app.reload();
  expect([await app.text(), await app.hit('probe')]).toEqual(kept);

  await app.button('Share').click();
  const link = page.getByRole('textbox', { name: 'Link', exact: true });
  await expect(link).toHaveValue(/#scene=/);
  const guest = new PlaygroundPage(await browser.newPage());
  await guest.page.goto(await link.inputValue());
  await expect.poll(() => guest.hit('probe')).toEqual(kept[1]);
  await expect(guest.thing('house')).toBeVisible();
  await guest.page.close();
  await page.keyboard.press('Escape');

  const download = page.waitForEvent('download');
  await app.button('Save').click();
  const saved = readFileSync(await (await download).path());
  await app.thing('house').click();
  await app.button('Delete').click();
  expect(await app.text()).not.toContain('wall');
  await app.choose(file('house.hitlab', saved));
  await expect.poll(async () => [await app.text(), await app.hit('probe')]).toEqual(kept);
});
