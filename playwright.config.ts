import { defineConfig } from '@playwright/test';
import { chromiumFlags, findTestChromium } from './scripts/lib/chromium.js';

const specs = (...names: string[]) => names.map((name) => `${name}.spec.ts`);

/** The main jobs, which `npm test` runs: edit a scene, keep it, share it, ask why, and drag a figure. */
const MAIN = specs('playground-editing', 'playground-files', 'figure-dragging', 'share', 'why');
/** These install the tarball. */
const PACKAGE = specs('authors-page', 'background-import', 'command', 'game', 'hosts', 'manual', 'package');

export default defineConfig({
  testDir: 'www/test/browser',
  globalSetup: './www/test/browser/server.ts',
  projects: [
    { name: 'main', testMatch: MAIN },
    { name: 'rest', testMatch: '*.spec.ts', testIgnore: [...MAIN, ...PACKAGE] },
    { name: 'pack', testMatch: 'pack.setup.ts' },
    { name: 'package', testMatch: PACKAGE, dependencies: ['pack'] },
  ],
  fullyParallel: true,
  workers: process.env.HITLAB_TEST_WORKERS ? Number(process.env.HITLAB_TEST_WORKERS) : '100%',
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  // A shared machine can stall for longer than any patience. A test that needed a second try is listed as flaky.
  retries: process.env.CI ? 2 : 0,
  reporter: 'list',
  use: {
    baseURL: process.env.HITLAB_TEST_URL,
    viewport: { width: 1280, height: 800 },
    // With no GPU, shading pixels is most of the work. The tests of the picture itself ask for all of them.
    deviceScaleFactor: 0.5,
    screenshot: 'only-on-failure',
    // With no GPU, the page is quicker composited by Skia than by the software WebGL, which only figures then use.
    launchOptions: { executablePath: findTestChromium(), args: [...chromiumFlags, '--disable-gpu-compositing'] },
  },
});
