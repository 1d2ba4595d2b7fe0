// Bundles the suite as a user's bundler would, and runs it in Node or in Chromium.

import { copyFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'vite';
import { launchChromium } from '../scripts/lib/chromium.js';
import { fromRoot } from '../scripts/lib/paths.js';
import { serveFolder } from '../scripts/lib/serve.js';
import type { Settings } from './inputs/inputs.js';
import type { EngineResult } from './report/markdown.js';

type Suite = typeof import('./suite.js');

const folder = fromRoot('.cache/bench');

// Jolt starts its workers from its own file, by name, so that file is copied beside the bundle.
const JOLT = 'jolt-physics/wasm-compat-multithread';
const joltFile = fileURLToPath(import.meta.resolve(JOLT));

// Chromium gives its fine clock only to a page that is isolated from other origins.
export const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export async function bundleSuite(): Promise<Suite> {
  await build({
    configFile: false,
    logLevel: 'error',
    build: {
      outDir: folder,
      emptyOutDir: true,
      minify: false,
      target: 'es2022',
      // MicroPython looks for its wasm beside its own module, so it is left out of the bundle. Only Node loads it.
      rolldownOptions: {
        external: [/^@micropython\//, JOLT],
        output: { paths: { [JOLT]: `./${basename(joltFile)}` } },
      },
      lib: { entry: fromRoot('bench/suite.ts'), formats: ['es'], fileName: 'suite' },
    },
  });
  copyFileSync(joltFile, join(folder, basename(joltFile)));
  writeFileSync(join(folder, 'index.html'), '<!doctype html><title>Benchmark</title>');
  return import(pathToFileURL(join(folder, 'suite.js')).href);
}

export async function runInNode(suite: Suite, settings: Settings): Promise<EngineResult> {
  const engine = `Node ${Number.parseInt(process.versions.node, 10)}`;
  console.log(`\n${engine}\n`);
  return { engine, ...(await suite.runSuite(settings)) };
}

export async function runInChromium(settings: Settings): Promise<EngineResult> {
  const browser = await launchChromium();
  const server = await serveFolder(folder, '/', ISOLATION);
  try {
    const engine = `Chromium ${Number.parseInt(browser.version(), 10)}`;
    console.log(`\n${engine}\n`);
    const page = await browser.newPage();
    page.on('console', (message) => message.type() === 'log' && console.log(message.text()));
    await page.goto(server.url);
    const suite = await page.evaluateHandle<Suite>("import('./suite.js')");
    return { engine, ...(await suite.evaluate(({ runSuite }, chosen) => runSuite(chosen), settings)) };
  } finally {
    await browser.close();
    await server.close();
  }
}
