import { expect, type Page, test } from '@playwright/test';
import { startWitness } from './witness.js';

/** Longer than a test may take, so that a slow machine stops no code that would have ended. */
const NO_LIMIT_MS = 3_600_000;

test.beforeEach(async ({ page }) => {
  // Any document of the server's origin will do: the sandbox brings its own frame.
  await page.goto('/test/browser/pages/figure.html');
});

/** Loads `source`, calls its `f` with each list of arguments, and gives the outcomes or the failure. */
function run(page: Page, source: string, calls: unknown[][] = [[]], timeLimitMs = NO_LIMIT_MS) {
  return page.evaluate(
    async ({ source, calls, timeLimitMs, loadLimitMs, entry }) => {
      const { SandboxedFunction } = await import(entry);
      try {
        const user = await SandboxedFunction.load(source, 'f', loadLimitMs);
        return await user.callEach(calls, timeLimitMs).finally(() => user.stop());
      } catch (error) {
        return { fault: error.fault, message: error.message, line: error.line };
      }
    },
    { source, calls, timeLimitMs, loadLimitMs: NO_LIMIT_MS, entry: '/src/scripting/index.ts' },
  );
}

test('calls a function, and gives the line of what it throws', async ({ page }) => {
  const source = 'const f = (a, b) => {\n  if (b === 0) throw new RangeError("no");\n  return [a / b];\n};';
  const calls = [
    [6, 3],
    [1, 0],
  ];
  expect(await run(page, source, calls)).toEqual([{ value: [2] }, { error: 'RangeError: no', line: 2 }]);
});

test('gives the line of a syntax error', async ({ page }) => {
  const failure = await run(page, 'function f() {\n\n  return 1 +* 2;\n}');
  expect(failure).toMatchObject({ fault: 'error', line: 3, message: expect.stringContaining('SyntaxError') });
  expect(await run(page, 'function f() {\n  return 1;')).toMatchObject({ fault: 'error', line: 2 });
});

for (const [name, body] of [
  ['an endless loop', 'for (;;);'],
  ['runaway memory', 'const kept = []; for (;;) kept.push({ at: kept.length });'],
]) {
  test(`stops ${name}, and the next sandbox works`, async ({ page }) => {
    expect(await run(page, `function f() { ${body} }`, [[]], 300)).toMatchObject({ fault: 'timeout' });
    expect(await page.locator('iframe').count()).toBe(0);
    expect(await run(page, 'const f = () => 7')).toEqual([{ value: 7 }]);
  });
}

test('reaches neither the page, its storage nor the network', async ({ page }) => {
  const witness = await startWitness();
  const program = `serve(async (url) => {
    const settled = (target) => new Promise((resolve, reject) => {
      target.onopen = target.onsuccess = target.onmessage = resolve;
      target.onerror = reject;
    });
    const attempts = {
      document: () => document.title,
      parent: () => parent.location,
      localStorage: () => localStorage.length,
      indexedDB: () => settled(indexedDB.open('probe')),
      caches: () => caches.keys(),
      files: () => navigator.storage.getDirectory(),
      fetch: () => fetch(url + '/fetch', { mode: 'no-cors' }),
      request: () => { const request = new XMLHttpRequest(); request.open('GET', url + '/xhr', false); request.send(); },
      import: () => import(url + '/import'),
      importScripts: () => importScripts(url + '/scripts'),
      socket: () => settled(new WebSocket(url.replace('http', 'ws') + '/socket')),
      events: () => settled(new EventSource(url + '/events')),
      nested: () => {
        const source = 'fetch("' + url + '/nested").then(() => postMessage(1), reportError)';
        return settled(new Worker(URL.createObjectURL(new Blob([source]))));
      },
    };
    const worked = [];
    for (const [name, attempt] of Object.entries(attempts)) {
      try { await attempt(); worked.push(name); } catch {}
    }
    return { worked, origin: self.origin };
  });`;
  try {
    const seen = await page.evaluate(
      async ({ program, url, limit, entry }) => {
        await fetch(`${url}/from-the-page`);
        const { Sandbox } = await import(entry);
        return (await Sandbox.start(program)).call(url, limit);
      },
      { program, url: witness.url, limit: NO_LIMIT_MS, entry: '/src/scripting/index.ts' },
    );
    expect(seen).toEqual({ worked: [], origin: 'null' });
    expect(witness.requests).toEqual(['/from-the-page']);
  } finally {
    witness.close();
  }
});
