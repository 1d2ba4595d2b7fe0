import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { LEVELS } from '../../../src/labs/games/marble/levels.js';
import { readAll, WORK, write } from '../../../src/storage/database.js';
import { listWork } from '../../../src/storage/listing.js';
import { migrateLocalStorage } from '../../../src/storage/migration.js';
import { levelOf, levelScene, readScriptLink, scriptOf, withScript } from '../../../src/storage/script-text.js';
import type { Session } from '../../../src/storage/session.js';
import { hashOf } from '../../../src/storage/work.js';
import { Workspace } from '../../../src/storage/workspace.js';
import { Browser, storageOf } from './browser.js';

const fixture = (name: string) =>
  JSON.parse(readFileSync(new URL(`../../browser/fixtures/${name}.json`, import.meta.url), 'utf8'));
/** Written by the code of release 0.1. */
const OLD = fixture('local-storage-1');

const ownScene = (session: Session) => new Workspace(session, {}, { text: 'first' });
const rowsOf = ({ store }: Session) => listWork(store.works.value, ({ number }) => `Scene ${number}`);
const textsOf = (session: Session) => rowsOf(session).map(({ work }) => work.text);

afterEach(() => {
  vi.restoreAllMocks();
});

test('all that 0.1 kept in localStorage is carried over, once, when two tabs open together', async () => {
  const browser = await Browser.empty();
  const old = storageOf(OLD.localStorage);
  const tabs = [await browser.load(), await browser.load()];
  await Promise.all(tabs.map(({ store }) => migrateLocalStorage(old, store)));
  const { store } = await browser.load();

  const scripts = store.works.value.filter(({ lab }) => lab === 'arena');
  expect(scripts).toHaveLength(3);
  expect(levelOf(scripts[0].text)).toBe('own');
  for (const { text } of scripts) expect(scriptOf(text)).toBe(OLD.localStorage[`hitlab.arena.${levelOf(text)}`]);
  expect(LEVELS.map(({ scene }) => store.bestTime(hashOf(scene)))).toEqual(LEVELS.map((_, index) => 12.5 + index));
  expect(store.works.value.find(({ lab }) => lab === 'check:raySphere')?.text).toContain('return 42');
  expect([old.length, old.key(0)]).toEqual([1, 'hitlab-theme']);
});

test('nothing leaves localStorage while the store is full', async () => {
  const { store } = await (await Browser.empty()).load();
  const old = storageOf(OLD.localStorage);
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('full', 'QuotaExceededError');
  });
  await migrateLocalStorage(old, store);
  expect(old.length).toBe(Object.keys(OLD.localStorage).length);
});

test("0.1's link to a script opens", async () => {
  expect(scriptOf((await readScriptLink(OLD.scriptLink)) ?? '')).toBe('print("héllo from a link")');
});

test("0.1's scene is carried on with as one saved scene, with its meshes", async () => {
  const browser = await Browser.empty();
  const record = fixture('autosave-1')['scene:k3x9'];
  await write('scene:k3x9', record);
  const workspace = ownScene(await browser.load());
  expect(workspace.work).toMatchObject({ text: record.text, meshes: record.meshes });
  workspace.edit({ text: 'more' });
  await browser.settle();
  expect(textsOf(await browser.load())).toEqual(['more']);
});

test.each(['', '\n', 'a', '  a\n\n\tb\n', '#> a\n# Arena level: maze\n'])(
  'the script %j is carried exactly',
  (script) => {
    const scene = withScript(withScript(levelScene('parking'), 'old'), script);
    expect([levelOf(scene), scriptOf(scene)]).toEqual(['parking', script]);
  },
);

test('a tab that slept while another carried on from its scene still has that scene', async () => {
  const browser = await Browser.empty();
  const memory = storageOf();
  const first = ownScene(await browser.load(memory));
  first.edit({ text: 'box' });
  await browser.close(first.session);
  ownScene(await browser.load()).edit({ text: 'no box' });
  await browser.settle();

  const woken = ownScene(await browser.load(memory));
  expect(woken.work.text).toBe('box');
  expect(rowsOf(woken.session).map(({ title, work }) => [title, work.text])).toEqual([
    ['Scene 1 (2)', 'no box'],
    ['Scene 1', 'box'],
  ]);
});

test('a slower time never replaces the best, even from a tab that has not heard of it', async () => {
  const browser = await Browser.empty();
  const [quick, slow] = [await browser.load(), await browser.load()];
  quick.store.offerTime('level', 10);
  slow.store.offerTime('level', 20);
  await browser.settle();
  expect([slow, await browser.load()].map(({ store }) => store.bestTime('level'))).toEqual([10, 10]);
  expect(slow.store.offerTime('level', 15)).toBe(false);
});

test('a name that is given in one tab outlasts edits in another', async () => {
  const browser = await Browser.empty();
  const workspace = ownScene(await browser.load());
  workspace.edit({ text: 'a' });
  await browser.settle();
  const other = await browser.load();
  other.store.label(workspace.work.id, { name: 'Castle' });
  await browser.settle();
  workspace.edit({ text: 'b' });
  await browser.settle();
  expect(rowsOf(other)).toMatchObject([{ title: 'Castle', work: { text: 'b' } }]);
});

test('a scene that is opened twice is listed once, and deleting it brings back no earlier version', async () => {
  const browser = await Browser.empty();
  ownScene(await browser.load()).edit({ text: 'early' });
  await browser.settle();
  const workspace = ownScene(await browser.load());
  workspace.edit({ text: 'late' });
  for (const text of ['file', 'late', 'file']) workspace.start({}, { text });
  expect(textsOf(workspace.session)).toEqual(['file', 'late']);
  workspace.delete(rowsOf(workspace.session)[1].ids);
  await browser.settle();
  expect(textsOf(await browser.load())).toEqual(['file']);
});

test('replaced versions are swept after a fortnight, and the newest stays', async () => {
  const browser = await Browser.empty();
  for (const text of ['a', 'b', 'c']) {
    const workspace = ownScene(await browser.load());
    workspace.edit({ text });
    await browser.close(workspace.session);
  }
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 15 * 24 * 3_600_000);
  await (await browser.load()).store.sweep();
  await browser.settle();
  expect(await readAll(WORK)).toMatchObject([[expect.any(String), { text: 'c' }]]);
});

test('work that could not be written is written with the next change', async () => {
  const browser = await Browser.empty();
  const workspace = ownScene(await browser.load());
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementationOnce(() => {
    throw new DOMException('full', 'QuotaExceededError');
  });
  workspace.edit({ text: 'a' });
  await browser.settle();
  expect(workspace.session.store.state.value.kind).toBe('failed');
  workspace.start({}, { text: 'b' });
  await browser.settle();
  expect(workspace.session.store.state.value.kind).toBe('saved');
  expect(textsOf(await browser.load())).toEqual(['b', 'a']);
});
