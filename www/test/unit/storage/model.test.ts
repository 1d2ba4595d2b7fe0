// Random sequences of what a reader does, against a model of what must still be there. The model knows nothing of
// records: it has documents, and for each tab an undo list of each place.

import { expect, test } from 'vitest';
import { listWork } from '../../../src/storage/listing.js';
import { Workspace } from '../../../src/storage/workspace.js';
import { Browser, storageOf } from './browser.js';

const LABS = [undefined, 'marble', 'arena'];
const ACTIONS = 60;

type Lab = (typeof LABS)[number];
interface Doc {
  text: string;
  /** The tab that last changed it, while that tab is open. */
  author: Tab | null;
}
interface Steps {
  list: { doc: Doc; text: string }[];
  at: number;
}
interface Tab {
  memory: Storage;
  workspace: Workspace;
  lab: Lab;
  steps: Map<Lab, Steps>;
}

const firstOf = (lab: Lab) => ({ text: `given ${lab}` });
const isMade = (text: string) => !text.startsWith('given');

function randomFrom(seed: number): (count: number) => number {
  let state = seed;
  return (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
}

test.each(Array.from({ length: 40 }, (_, index) => index + 1))('nothing is lost in sequence %d', async (seed) => {
  const random = randomFrom(seed * 7919);
  const browser = await Browser.empty();
  const docs: Doc[] = [];
  const tabs: Tab[] = [];
  const log: string[] = [];
  /** Texts that a reader may have carried on from in another tab, once their author had closed it. */
  const continued = new Set<string>();
  let written = 0;

  const presentOf = (tab: Tab) => {
    const steps = tab.steps.get(tab.lab) as Steps;
    return steps.list[steps.at];
  };
  const push = (tab: Tab, doc: Doc) => {
    const { list, at } = tab.steps.get(tab.lab) as Steps;
    tab.steps.set(tab.lab, { list: [...list.slice(0, at + 1), { doc, text: doc.text }], at: at + 1 });
  };
  /** A tab finds its own work as it left it. Otherwise it has a copy of whatever it is shown. */
  const arrive = (tab: Tab) => {
    const { text } = tab.workspace.work;
    const steps = tab.steps.get(tab.lab);
    const left = steps && presentOf(tab);
    if (left && (steps.list.length > 1 || (left.doc.author === tab && isMade(left.text)))) {
      expect(text, log.join('\n')).toBe(left.text);
      return;
    }
    tab.steps.set(tab.lab, { list: [{ doc: { text, author: null }, text }], at: 0 });
  };
  const change = (tab: Tab, doc: Doc, text: string) => {
    if (doc.author !== tab) {
      continued.add(doc.text);
      if (!docs.includes(doc)) docs.push(doc);
    }
    Object.assign(doc, { text, author: tab });
  };
  const load = async (memory: Storage, lab: Lab) => new Workspace(await browser.load(memory), { lab }, firstOf(lab));
  const openTab = async () => {
    const memory = storageOf();
    const tab: Tab = { memory, workspace: await load(memory, undefined), lab: undefined, steps: new Map() };
    tabs.push(tab);
    arrive(tab);
  };
  const edit = (tab: Tab) => {
    const text = `edit ${++written}`;
    const { doc } = presentOf(tab);
    tab.workspace.edit({ text });
    change(tab, doc, text);
    push(tab, doc);
  };
  const step = (tab: Tab, by: -1 | 1) => {
    const steps = tab.steps.get(tab.lab) as Steps;
    const next = steps.list[steps.at + by];
    expect(tab.workspace.step(by), log.join('\n')).toBe(next !== undefined);
    if (!next) return;
    if (next.doc === presentOf(tab).doc) change(tab, next.doc, next.text);
    steps.at += by;
  };

  const actions: Record<string, (tab: Tab) => unknown> = {
    edit,
    'edit again': edit,
    undo: (tab) => step(tab, -1),
    redo: (tab) => step(tab, 1),
    'open a file'(tab) {
      const doc = { text: `file ${++written}`, author: tab };
      tab.workspace.start({ lab: tab.lab }, { text: doc.text });
      docs.push(doc);
      push(tab, doc);
    },
    'choose a level'(tab) {
      const doc = { text: `given level ${++written}`, author: null };
      tab.workspace.load({ lab: tab.lab }, { text: doc.text });
      push(tab, doc);
    },
    'go to a lab'(tab) {
      tab.lab = LABS[random(LABS.length)];
      tab.workspace.visit({ lab: tab.lab }, firstOf(tab.lab));
      arrive(tab);
    },
    async reload(tab) {
      await browser.close(tab.workspace.session);
      for (const [lab, { list, at }] of tab.steps) tab.steps.set(lab, { list: [list[at]], at: 0 });
      tab.workspace = await load(tab.memory, tab.lab);
      arrive(tab);
    },
    'open a tab': () => tabs.length < 3 && openTab(),
    async 'close the tab'(tab) {
      await browser.settle();
      await browser.close(tab.workspace.session);
      tabs.splice(tabs.indexOf(tab), 1);
      for (const doc of docs) if (doc.author === tab) doc.author = null;
      if (tabs.length === 0) await openTab();
    },
  };

  await openTab();
  for (let count = 0; count < ACTIONS; count++) {
    const tab = tabs[random(tabs.length)];
    const [name, act] = Object.entries(actions)[random(Object.keys(actions).length)];
    log.push(`tab ${tabs.indexOf(tab)} in ${tab.lab} with "${tab.workspace.work.text}": ${name}`);
    await act(tab);
    for (const each of tabs) expect(each.workspace.work.text, log.join('\n')).toBe(presentOf(each).text);
    // Otherwise the next action comes before the tabs have heard of this one.
    if (random(3) > 0) continue;

    await browser.settle();
    const visitor = await browser.load();
    await visitor.store.sweep();
    const listed = listWork(visitor.store.works.value, () => 'Scene').map(({ work }) => `${work.text}`);
    await browser.close(visitor);
    const owed = docs.filter(({ text, author }) => isMade(text) && (author || !continued.has(text)));
    expect(listed, log.join('\n')).toEqual(expect.arrayContaining(owed.map(({ text }) => text)));
    expect(listed, log.join('\n')).toEqual([...new Set(listed)].filter(isMade));
  }
});
