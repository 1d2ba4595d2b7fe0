import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { file, SIMPLE_SCENE, test } from './playground-page.js';

const VERSION_1 = JSON.parse(readFileSync(new URL('./fixtures/autosave-1.json', import.meta.url), 'utf8'));

/** Puts records straight into the playground's database, which must exist. */
function store(page: Page, records: Record<string, unknown>) {
  return page.evaluate(async (entries) => {
    const opening = indexedDB.open('hitlab');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const transaction = opening.result.transaction('autosave', 'readwrite');
    for (const [key, value] of Object.entries(entries)) {
      const typed = value.positions && {
        positions: new Float32Array(value.positions),
        indices: new Uint32Array(value.indices),
      };
      transaction.objectStore('autosave').put(typed ?? value, key);
    }
    await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  }, records);
}

test('the scene survives a reload straight after a change, with any unfinished text', async ({ app, page }) => {
  await app.open();
  await app.write(SIMPLE_SCENE);
  await page.keyboard.insertText('box half at (');
  await app.reload();
  expect(await app.text()).toBe(SIMPLE_SCENE);
  await expect(app.editor).toContainText('box half at (');
  await expect(app.alert('line 5')).toBeVisible();
});

test('a scene that is carried on over reloads stays one saved scene', async ({ app, page }) => {
  await app.open();
  for (const kind of ['Box', 'Quad']) {
    await app.menu('Add', kind);
    await app.saved();
    await app.reload();
  }
  await app.menu('More', 'Saved scenes');
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/Open now/]);
});

test('a version 1 autosave opens, with its mesh', async ({ app, page }) => {
  await app.open();
  await store(page, VERSION_1);
  await app.reload();
  expect(await app.text()).toContain('# From the first release');
  expect(await app.hit('look')).toMatchObject({ body: 'fin', distance: 4 });
});

test('after a reload, a large mesh is built in a worker', async ({ app, page }) => {
  const strip = Array.from({ length: 60_000 }, (_, at) => `v ${at / 1000} ${at % 2} 0\n${at > 1 ? 'f -3 -2 -1' : ''}`);
  await app.open();
  await app.choose(file('strip.obj', strip.join('\n')));
  await expect.poll(() => app.hit('probe')).toMatchObject({ body: 'strip' });
  await app.saved();
  const hit = await app.hit('probe');

  await page.addInitScript(() => {
    window.answers = [];
    window.Worker = class extends Worker {
      constructor(...given) {
        super(...given);
        this.addEventListener('message', ({ data }) => answers.push(data.type));
      }
    };
  });
  await app.reload();
  expect(await app.hit('probe')).toEqual(hit);
  expect(await page.evaluate(() => answers)).toEqual(['built']);
});

test('a damaged mesh is asked for by name', async ({ app, page }) => {
  await app.open();
  await store(page, { ...VERSION_1, 'mesh:m7q2': 'rubbish' });
  await app.reload();
  await expect(app.alert('This scene needs fin.stl')).toBeVisible();
});

for (const [what, record, message] of [
  ['is not a record', 'box precious', /it is damaged/],
  ['is from a newer release', { version: 2, text: 'box precious' }, /newer hitlab/],
  ['holds bad text', { version: 1, savedAt: 1, meshes: [], text: 'box precious at (' }, /line 1, column 17/],
] as const) {
  test(`an autosave that ${what} is reported, offered and kept`, async ({ app, page }) => {
    await app.open();
    await store(page, { 'scene:bad': record });
    await app.reload();
    expect((await app.hit('look')).body).toBe('knot');
    await expect(app.alert('could not be restored')).toContainText(message);
    const download = page.waitForEvent('download');
    await app.button('Download it').click();
    expect(readFileSync(await (await download).path(), 'utf8')).toContain('box precious');

    await app.menu('Add', 'Box');
    await app.saved();
    await app.menu('More', 'Saved scenes');
    await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(2);
  });
}

test('a new scene leaves the old one saved, until it is deleted', async ({ app, page }) => {
  await app.open();
  await app.menu('Add', 'Box');
  await app.menu('More', 'New scene');
  await app.saved();
  await app.reload();
  expect(await app.text()).not.toContain('box');
  await app.menu('More', 'Saved scenes');
  const rows = page.getByRole('dialog').getByRole('listitem');
  await expect(rows).toHaveText([/Open now/, /Open$/]);
  await rows.getByRole('button', { name: 'Delete' }).click();
  await app.button('Delete for good').click();
  await expect(rows).toHaveCount(1);
});

test('full storage is reported, and saving resumes when there is room', async ({ app, page }) => {
  await app.open();
  const put = await page.evaluateHandle(() => IDBObjectStore.prototype.put);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await app.menu('Add', 'Box');
  await expect(app.alert('storage is full')).toBeVisible();
  await expect(page.getByText('Not saved')).toBeVisible();

  await put.evaluate((original) => void Object.assign(IDBObjectStore.prototype, { put: original }));
  await app.menu('Add', 'Quad');
  await app.saved();
  await expect(app.alert('storage')).toBeHidden();
});

test('with storage blocked it still works, says so, and warns before closing', async ({ app, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('denied', 'SecurityError');
    };
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
  });
  await app.open();
  await expect(app.alert('storage is blocked')).toBeVisible();
  await app.menu('Add', 'Box');
  await expect(app.button('Save to a file')).toBeVisible();

  const warning = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  expect((await warning).type()).toBe('beforeunload');
  await (await warning).accept();
});
