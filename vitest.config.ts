import { defineConfig } from 'vitest/config';

export default defineConfig({
  cacheDir: '.cache/vitest',
  test: {
    include: ['www/test/unit/**/*.test.{ts,tsx}'],
    // A thread for each file starts sooner than a process.
    pool: 'threads',
    // Vitest would leave a core idle.
    maxWorkers: process.env.HITLAB_TEST_WORKERS ?? '100%',
    // A module that has not changed is not transformed again on the next run.
    experimental: { fsModuleCache: true, fsModuleCachePath: '.cache/vitest/modules' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
