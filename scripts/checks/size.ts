// Weighs what a browser really fetches for a page with one basic figure.

import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser, Response } from '@playwright/test';
import { launchChromium } from '../lib/chromium.js';
import { Failure, kilobytes } from '../lib/commands.js';
import { fromRoot } from '../lib/paths.js';
import { serveFolder } from '../lib/serve.js';

const LIMIT_BYTES = 150_000;

const FIGURE = `<hit-lab><pre>
sphere ball at (0, 1, 0) radius 1
triangle sail a (2, 0, -1) b (2, 0, 1) c (2, 3, 0)
ray look from (-4, 1, 0) to (6, 1, 0)
</pre></hit-lab>`;

const WAYS_TO_LOAD = {
  classic: '<script src="hitlab.js"></script>',
  module: '<script type="module" src="element.js"></script>',
};

/** The gzipped size of each file that is fetched until the figure has drawn its hit and the network is quiet. */
async function weighPage(browser: Browser, url: string): Promise<[file: string, bytes: number][]> {
  const page = await browser.newPage();
  const responses: Response[] = [];
  page.on('response', (response) => response.url().startsWith('http') && responses.push(response));
  await page.goto(url);
  await page.evaluate("document.querySelector('hit-lab').ready");
  const body = await page.evaluate("document.querySelector('hit-lab').results.look.hit?.body");
  if (body !== 'ball') throw new Failure(`The figure at ${url} does not work, so its size means nothing.`);
  await page.waitForLoadState('networkidle');
  return Promise.all(
    responses.map(async (response) => [new URL(response.url()).pathname, gzipSync(await response.body()).length]),
  );
}

/** Needs a built dist/. */
export async function checkSize(): Promise<void> {
  const folder = fromRoot('.cache/size');
  rmSync(folder, { recursive: true, force: true });
  cpSync(fromRoot('dist'), folder, { recursive: true });
  const browser = await launchChromium();
  const server = await serveFolder(folder);
  try {
    for (const [way, tag] of Object.entries(WAYS_TO_LOAD)) {
      writeFileSync(join(folder, `${way}.html`), `<!doctype html><link rel="icon" href="data:,">${tag}${FIGURE}`);
      const files = await weighPage(browser, `${server.url}${way}.html`);
      const total = files.reduce((sum, [, bytes]) => sum + bytes, 0);
      console.log(`A basic figure by ${way} script: ${kilobytes(total)} gzipped, wasm included`);
      for (const [file, bytes] of files) console.log(`${kilobytes(bytes).padStart(10)}  ${file}`);
      if (total > LIMIT_BYTES) throw new Failure(`A basic figure must stay under ${kilobytes(LIMIT_BYTES)}.`);
    }
  } finally {
    await browser.close();
    await server.close();
  }
}
