// What goes in the tarball: dist/ and site/. The tests, the checks and `npm pack` share one build of each.

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { build } from 'vite';
import { say } from '../lib/commands.js';
import { hashOf } from '../lib/hash.js';
import { fromRoot } from '../lib/paths.js';
import { buildWasm } from '../lib/wasm.js';
import { classicScript } from './classic.js';
import { buildModules } from './modules.js';
import { figureFiles } from './site-figure.js';

const PAGES = ['www/index.html', 'www/embed.html'];
const SETTINGS = ['package.json', 'package-lock.json', 'tsconfig.json', 'vite.config.ts'];
/** The crate is here because the labs show its source. */
const INPUTS = [...PAGES, ...SETTINGS, 'www/src', 'crate/src', 'scripts/build'];

function writeFiles(folder: string, files: Map<string, string>): void {
  for (const [path, text] of files) {
    mkdirSync(dirname(fromRoot(folder, path)), { recursive: true });
    writeFileSync(fromRoot(folder, path), text);
  }
}

/** Does `work`, unless it has already made `outputs` from the same inputs. */
async function unlessBuilt(name: string, outputs: string[], work: () => Promise<void>): Promise<void> {
  const stamp = `.cache/built/${name}`;
  const hash = hashOf(INPUTS, process.env.VITE_HAS_REFERENCES);
  const isThere = [stamp, ...outputs].every((path) => existsSync(fromRoot(path)));
  if (isThere && readFileSync(fromRoot(stamp), 'utf8') === hash) return;
  rmSync(fromRoot(stamp), { force: true });
  await work();
  writeFiles('.', new Map([[stamp, hash]]));
}

/** All that a browser loads. */
export async function buildBundles(): Promise<void> {
  await buildWasm();
  await unlessBuilt('bundles', ['dist/hitlab.js', 'site/index.html'], async () => {
    say('building the library into dist/');
    rmSync(fromRoot('dist'), { recursive: true, force: true });
    await buildModules();
    const classic = await classicScript();
    writeFiles('dist', classic.files);

    say('building the playground into site/');
    const input = PAGES.map((page) => fromRoot(page));
    await build({ configFile: fromRoot('vite.config.ts'), logLevel: 'warn', build: { rolldownOptions: { input } } });
    writeFiles('site/figure', figureFiles(classic));
  });
}

/** The bundles, and their types. */
export async function buildPackage(): Promise<void> {
  await buildBundles();
  await unlessBuilt('types', ['dist/types'], async () => {
    const { buildDeclarations } = await import('./declarations.js');
    buildDeclarations();
  });
}
