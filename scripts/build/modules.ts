// The ES modules in dist/. They are built together, so every entry shares one copy of the core and its wasm.

import { isBuiltin } from 'node:module';
import { build, type InlineConfig, mergeConfig, type Rolldown } from 'vite';
import { fromRoot } from '../lib/paths.js';
import { compactLiterals } from './compact-literals.js';
import { dropHelp } from './drop-help.js';
import { commands, entries, providedPackages } from './entries.js';
import { scriptText } from './script-text.js';
import { shortenPrivate } from './shorten-private.js';

/** The playground's plugins and settings, with these changes, for a build into dist/. */
export function libraryConfig(changes: InlineConfig): InlineConfig {
  const shared: InlineConfig = {
    configFile: fromRoot('vite.config.ts'),
    logLevel: 'warn',
    publicDir: false,
    plugins: [compactLiterals(), dropHelp(), shortenPrivate()],
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      outDir: fromRoot('dist'),
      emptyOutDir: false,
      reportCompressedSize: false,
    },
  };
  return mergeConfig(shared, changes);
}

/** The packages that only the command uses. */
const SERVER_PACKAGE = /node_modules\/(sirv|totalist)\//;
/** The Markdown parser's one use of a DOM is in this package's browser build, which Vite would prefer. */
const ENTITY_DECODER = 'decode-named-character-reference';

function isProvided(specifier: string, importer = ''): boolean {
  if (SERVER_PACKAGE.test(importer)) return isBuiltin(specifier);
  // Only our own commands may use Node. Dependencies that probe for it would break users' bundlers.
  if (specifier.startsWith('node:')) return !importer.includes('node_modules');
  return providedPackages.some((name) => specifier === name || specifier.startsWith(`${name}/`));
}

const FIGURE_ENTRY = fromRoot('www/src/entries/element.ts').replaceAll('\\', '/');

/** Whether a module comes with every figure, and not by `import()` or only with another entry. */
function isInEveryFigure(id: string, graph: Rolldown.ChunkingContext): boolean {
  const dependants = new Set([id]);
  for (const each of dependants)
    for (const importer of graph.getModuleInfo(each)?.importers ?? []) dependants.add(importer);
  return dependants.has(FIGURE_ENTRY);
}

/**
 * Left alone, what a figure needs is cut into some thirty chunks, one for each set of labs that shares it, and each
 * gzips worse than the whole. A module goes in the first of these that matches, and takes its imports with it.
 */
export const CHUNKS: Rolldown.CodeSplittingGroup[] = [
  { name: 'shared', test: /src[\\/]core[\\/]errors\.ts$/ },
  { name: 'core', test: /src[\\/]core[\\/](world|camera)\.ts$/ },
  {
    debugName: 'figure',
    name: (id, graph) => (isInEveryFigure(id, graph) ? 'figure' : null),
    test: /src[\\/](scene|render|input|element)[\\/]/,
  },
];

export async function buildModules(): Promise<void> {
  // Whoever imports an entry gets all of it. The query makes the entry a copy of core/index.ts, which the rest import.
  const apart = (source: string) => (/core[\\/]index\.ts$/.test(source) ? `${source}?entry` : source);
  const entry = Object.fromEntries([...entries, ...commands].map(({ name, source }) => [name, apart(source)]));
  await build(
    libraryConfig({
      plugins: [scriptText()],
      resolve: { alias: { [ENTITY_DECODER]: fromRoot('node_modules', ENTITY_DECODER, 'index.js') } },
      build: {
        lib: { entry, formats: ['es'] },
        license: { fileName: 'THIRD-PARTY-LICENSES.md' },
        rolldownOptions: {
          external: isProvided,
          // Minified, because a page may load these files with no bundler.
          output: {
            entryFileNames: '[name].js',
            chunkFileNames: 'chunks/[name]-[hash].js',
            minify: true,
            codeSplitting: { groups: CHUNKS },
          },
        },
      },
    }),
  );
}
