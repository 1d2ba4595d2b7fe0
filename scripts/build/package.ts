// What goes in the tarball: dist/ and site/. The tests, the checks and `npm pack` share one build of each.

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { say } from '../lib/commands.js';
import { hashOf } from '../lib/hash.js';
import { fromRoot } from '../lib/paths.js';
import { buildWasm } from '../lib/wasm.js';
import { MANUAL_SOURCES } from '../manual/pages.js';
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
async function unlessBuilt(name: string, outputs: string[], work: () => Promise<void>, inputs = INPUTS): Promise<void> {
  const stamp = `.cache/built/${name}`;
  const hash = hashOf(inputs, process.env.VITE_HAS_REFERENCES);
  const isThere = [stamp, ...outputs].every((path) => existsSync(fromRoot(path)));
  if (isThere && readFileSync(fromRoot(stamp), 'utf8') === hash) return;
  rmSync(fromRoot(stamp), { force: true });
  await work();
  writeFiles('.', new Map([[stamp, hash]]));
}

/** The library and the playground, which the browser tests load. */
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

async function buildManual(): Promise<void> {
  say('building the manual into site/manual/');
  const { writeManual } = await import('../manual/index.js');
  const { default: figures } = await import(pathToFileURL(fromRoot('dist/remark.js')).href);
  rmSync(fromRoot('site/manual'), { recursive: true, force: true });
  await writeManual(fromRoot('site/manual'), figures);
}

/** The bundles, the manual and the types. */
export async function buildPackage(): Promise<void> {
  await buildBundles();
  await unlessBuilt('manual', ['site/manual'], buildManual, [...INPUTS, ...MANUAL_SOURCES, 'scripts/manual']);
  await unlessBuilt('types', ['dist/types'], async () => {
    const { buildDeclarations } = await import('./declarations.js');
    buildDeclarations();
  });
}
