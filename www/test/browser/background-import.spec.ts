// `loadMeshInBackground` as builds ship it: its worker inlined, and started from a blob.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { build, createServer } from 'vite';
import { libraryConfig } from '../../../scripts/build/modules.js';
import { fromRoot } from '../../../scripts/lib/paths.js';
import { binaryPly, binaryStl, compressedGlb, gltfParts, obj } from '../unit/formats/fixtures.js';
import { test } from './packed.js';

const POLICY = `<meta http-equiv="Content-Security-Policy" content="script-src 'self' 'wasm-unsafe-eval'">`;
let folder: string;

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'hitlab-'));
  const entry = fromRoot('www/src/formats/background.ts');
  const lib = { entry, formats: ['iife' as const], name: 'background', fileName: () => 'background.js' };
  await build(libraryConfig({ build: { outDir: folder, lib } }));
  const page = '<!doctype html><meta charset="utf-8">POLICY<script src="background.js"></script>';
  writeFileSync(join(folder, 'open.html'), page.replace('POLICY', ''));
  writeFileSync(join(folder, 'strict.html'), page.replace('POLICY', POLICY));
});

test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** Loads a file in the page. Only the thread that reads a Blob calls its `arrayBuffer`, which tells who did. */
function load(page: Page, file: Uint8Array | string, companion?: Uint8Array) {
  return page.evaluate(
    async ({ bytes, companion }) => {
      const blob = new Blob([new Uint8Array(bytes)]);
      let thread = 'worker';
      blob.arrayBuffer = () => {
        thread = 'page';
        return Blob.prototype.arrayBuffer.call(blob);
      };
      const files = companion ? { 'a.bin': new Uint8Array(companion) } : {};
      try {
        const { mesh, indices } = await globalThis.background.loadMeshInBackground(blob, { name: 'part', files });
        return { thread, corners: indices.length, triangles: mesh.triangleCount, closed: mesh.closed };
      } catch ({ name, code, message, missingFiles }) {
        return { thread, name, code, message, missingFiles };
      }
    },
    { bytes: [...Buffer.from(file)], companion: companion && [...companion] },
  );
}

for (const [where, thread, file, isServed] of [
  ['a server', 'worker', 'open.html', true],
  ['file://', 'worker', 'open.html', false],
  ['a page that blocks workers', 'page', 'strict.html', true],
] as const) {
  test(`from ${where}, every format is read and built in the ${thread}`, async ({ page, serve }) => {
    await page.goto(isServed ? (await serve(folder)) + file : pathToFileURL(join(folder, file)).href);
    const { text, bin } = gltfParts();
    const packed = [await compressedGlb('draco'), await compressedGlb('meshopt')];
    for (const contents of [obj(), binaryStl(), binaryPly(), text('a.bin'), ...packed]) {
      expect(await load(page, contents, bin)).toEqual({ thread, corners: 18, triangles: 6, closed: true });
    }
    const concave = 'v 0 0 0\nv 2 0 0\nv 1 1 0\nv 2 2 0\nv 0 2 0\nf 2 3 4 5 1';
    expect(await load(page, concave)).toMatchObject({ thread, triangles: 3 });

    const refusal = { thread, name: 'HitlabError', code: 'invalid-file' };
    expect(await load(page, text('a.bin'))).toMatchObject({
      ...refusal,
      code: 'missing-file',
      missingFiles: ['a.bin'],
    });
    expect(await load(page, 'v 1 2 x')).toMatchObject({ ...refusal, message: expect.stringMatching(/^part, line 1/) });
    expect(await load(page, obj().replace('2.5', '1e30'))).toMatchObject(refusal);
  });
}

test('cancelling ends the worker', async ({ page }) => {
  await page.goto(pathToFileURL(join(folder, 'open.html')).href);
  const outcome = await page.evaluate(async () => {
    let ended = 0;
    const { terminate } = Worker.prototype;
    Worker.prototype.terminate = function () {
      ended++;
      terminate.call(this);
    };
    const stop = new AbortController();
    const text = `v 0 0 0\nv 1 0 0\nv 0 1 0\n${'f 1 2 3\n'.repeat(1_000_000)}`;
    const onProgress = (fraction: number) => fraction > 0 && stop.abort();
    const error = await globalThis.background
      .loadMeshInBackground(text, { onProgress, signal: stop.signal })
      .catch((e) => e);
    return { code: error.code, ended };
  });
  expect(outcome).toEqual({ code: 'cancelled', ended: 1 });
  await expect.poll(() => page.workers().length).toBe(0);
});

test('the development server runs the playground, the worker and the decoders too', async ({ page }) => {
  const options = { host: '127.0.0.1', port: 0, hmr: false, watch: null };
  const server = await createServer({ configFile: fromRoot('vite.config.ts'), server: options });
  try {
    await server.listen();
    await page.goto(server.resolvedUrls.local[0]);
    await expect(page.getByRole('article', { name: 'look' })).toContainText('hits knot');
    await page.evaluate(async (entry) => {
      globalThis.background = await import(entry);
    }, '/src/formats/background.ts');
    for (const codec of ['draco', 'meshopt'] as const) {
      expect(await load(page, await compressedGlb(codec))).toMatchObject({ thread: 'worker', triangles: 6 });
    }
  } finally {
    await server.close();
  }
});
