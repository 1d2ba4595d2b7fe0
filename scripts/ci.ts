// Every check. `.ci/run` runs `npm test` and then the rest, and `.ci/run types size` runs those named.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildPackage } from './build/package.js';
import { buildReferences } from './build/references.js';
import { checkApiReport } from './checks/api-report.js';
import { checkGitInstall } from './checks/git-install.js';
import { checkImports } from './checks/imports.js';
import { checkLinks } from './checks/links.js';
import { checkSize } from './checks/size.js';
import { checkSnippets } from './checks/snippets.js';
import { run, say } from './lib/commands.js';
import { fromRoot, sharedData } from './lib/paths.js';
import { installBeside, runStepsTogether } from './lib/steps.js';
import { ensureComponent, ensureLinker, ensureMdBook, ensureRust, WASM_TARGET } from './lib/toolchain.js';
import { WASM_MODULES } from './lib/wasm.js';

function checkFormat(): void {
  run('cargo', ['fmt', '--all', '--check']);
  run('biome', ['ci', '--error-on-warnings']);
}

function checkTypes(): void {
  run('tsc', []);
  run('tsc', ['--project', 'tsconfig.bootstrap.json']);
}

function checkWithClippy(): void {
  const clippy = (...args: string[]) => run('cargo', ['clippy', '--locked', ...args, '--', '--deny', 'warnings']);
  clippy('--workspace', '--all-targets');
  for (const module of WASM_MODULES) clippy('--target', WASM_TARGET, '--features', `wasm-${module}`);
}

function checkCratePackage(): void {
  run('cargo', ['package', '--allow-dirty', '--package', 'hitlab']);
  run('cargo', ['run', '--quiet', '--example', 'pick']);
}

function checkSharedFolders(): void {
  if (!existsSync(sharedData)) {
    say(`skipped, because there is no ${sharedData}`);
    return;
  }
  run('npm', ['run', '--silent', 'check:meshes', '--', join(sharedData, 'import')]);
  run('npm', ['run', '--silent', 'check:watertight', '--', join(sharedData, 'meshes')]);
  run('npm', ['run', '--silent', 'check:walks', '--', join(sharedData, 'levels')]);
  run('npm', ['run', '--silent', 'check:polygons', '--', join(sharedData, 'polygons')]);
}

/** The browser tests that `npm test` leaves out: every lab, Firefox, and the examples built from the tarball. */
function testRestInBrowser(): void {
  run('playwright', ['test', '--project', 'rest', '--project', 'package']);
}

const SOURCE_CHECKS = { format: checkFormat, imports: checkImports, links: checkLinks, clippy: checkWithClippy };

const PACKAGE_CHECKS = {
  types: checkTypes,
  api: checkApiReport,
  size: checkSize,
  snippets: checkSnippets,
  references: () => buildReferences(fromRoot('.cache/api')),
  crate: checkCratePackage,
  git: checkGitInstall,
  folders: checkSharedFolders,
};

/** Two checks that run at once must not both install or build the same thing. */
async function prepare(checks: string[]): Promise<void> {
  ensureRust();
  ensureLinker();
  ensureComponent('rustfmt', 'fmt');
  ensureComponent('clippy', 'clippy');
  if (process.argv.length === 2) run('npm', ['test']);
  const needsPackage = checks.some((name) => !(name in SOURCE_CHECKS));
  if (checks.includes('browser')) {
    ensureMdBook();
    await installBeside(['chromium', 'firefox'], buildPackage);
  } else if (needsPackage) {
    await installBeside(checks.includes('size') ? ['chromium'] : [], buildPackage);
  }
}

await runStepsTogether('ci', { browser: testRestInBrowser, ...SOURCE_CHECKS, ...PACKAGE_CHECKS }, prepare);
