// Gives a test the package as users get it: packed, and installed in a folder outside the checkout.

import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { test as base, type WorkerInfo } from '@playwright/test';
import { fromRoot } from '../../../scripts/lib/paths.js';
import { type ServedFolder, serveFolder } from '../../../scripts/lib/serve.js';

/** Where pack.setup.ts leaves it. Playwright empties this folder for each run. */
export function tarballOf({ project }: WorkerInfo): string {
  const { name, version } = JSON.parse(readFileSync(fromRoot('package.json'), 'utf8'));
  return join(project.outputDir, 'packed', `${name}-${version}.tgz`);
}

export interface Packed {
  tarball: string;
  /** A new project that has hitlab installed, and the files of examples/<example> if that is given. */
  project(example?: string): string;
}

/** What a command prints. The checkout's tools are on its PATH. */
export function shell(command: string, cwd: string): string {
  const PATH = fromRoot('node_modules/.bin') + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, FORCE_COLOR: undefined };
  try {
    return execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Stands in for the user's own install of a package. */
export function lend(name: string, project: string): void {
  mkdirSync(join(project, 'node_modules', name, '..'), { recursive: true });
  symlinkSync(fromRoot('node_modules', name), join(project, 'node_modules', name), 'junction');
}

/** Lends all that an example builds itself with. */
export function lendTools(example: string, project: string): void {
  const { devDependencies } = JSON.parse(readFileSync(fromRoot('examples', example, 'package.json'), 'utf8'));
  for (const name of Object.keys(devDependencies)) lend(name, project);
}

export const test = base.extend<{ serve(folder: string, base?: string): Promise<string> }, { packed: Packed }>({
  packed: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use, worker) => {
      const tarball = tarballOf(worker);
      const home = mkdtempSync(join(tmpdir(), 'hitlab-'));
      writeFileSync(join(home, 'package.json'), '{}');
      shell(`npm install --no-audit --no-fund "${tarball}"`, home);
      const project = (example?: string) => {
        const folder = mkdtempSync(join(home, 'project-'));
        writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
        if (example) cpSync(fromRoot('examples', example), folder, { recursive: true });
        cpSync(join(home, 'node_modules'), join(folder, 'node_modules'), { recursive: true, verbatimSymlinks: true });
        return folder;
      };
      await use({ tarball, project });
      rmSync(home, { recursive: true, force: true });
    },
    { scope: 'worker' },
  ],

  // biome-ignore lint/correctness/noEmptyPattern: as above.
  serve: async ({}, use) => {
    const servers: ServedFolder[] = [];
    await use(async (folder, base = '/some/sub-path/') => {
      servers.push(await serveFolder(folder, base));
      return servers[servers.length - 1].url;
    });
    await Promise.all(servers.map((server) => server.close()));
  },
});
