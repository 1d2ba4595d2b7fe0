import { createLogger, defineConfig, type Logger } from 'vite';
import { serveFigure } from './scripts/build/site-figure.js';
import { fromRoot } from './scripts/lib/paths.js';

/** The glTF and Draco packages mention Node's modules on paths that we never take, and Vite warns of each mention. */
function quietLogger(level: 'info' | 'warn'): Logger {
  const logger = createLogger(level);
  const isExpected = (message: string) => /externalized for browser compatibility.*node_modules/.test(message);
  return { ...logger, warn: (message, options) => isExpected(message) || logger.warn(message, options) };
}

// The playground.
export default defineConfig(({ command }) => ({
  root: fromRoot('www'),
  base: './',
  appType: 'mpa',
  cacheDir: fromRoot('.cache/vite'),
  clearScreen: false,
  plugins: [serveFigure()],
  customLogger: quietLogger(command === 'build' ? 'warn' : 'info'),
  // One classic script for each worker, since a blob can load no chunks and `file://` allows no module workers.
  worker: { format: 'iife' },
  // Scanning every source finds the dependencies of lazy chunks and workers too. Finding one late reloads the page.
  optimizeDeps: {
    entries: [
      '*.html',
      'src/**/*.{ts,tsx}',
      '!src/**/*.d.ts',
      '!src/cli/**',
      '!src/{print,remark}/**',
      '!src/entries/cli.ts',
    ],
  },
  server: {
    // Labs show the crate's source, which lies outside www/.
    fs: { allow: [fromRoot('.')] },
  },
  build: {
    outDir: fromRoot('site'),
    emptyOutDir: true,
    target: 'es2022',
    chunkSizeWarningLimit: 1000,
    // So that what core/index.ts only passes on, such as the marble, is loaded by those who use it and not by all.
    rolldownOptions: {
      // Plugins build the workers and the inspector's script, so they take most of the time.
      checks: { pluginTimings: false },
      treeshake: { moduleSideEffects: [{ test: /www[\\/]src[\\/]core[\\/]/, sideEffects: false }] },
    },
  },
}));
