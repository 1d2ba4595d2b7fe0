// npm runs `prepare` before it packs, and when someone installs hitlab from git. Both need a build.
// It also runs it after `npm install` in a checkout, which needs none, and may have no Rust yet.

import { realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { root } from './lib/paths.js';

const { npm_command: command = '', INIT_CWD: startedIn = root } = process.env;
const startedHere = (realpathSync(startedIn) + sep).startsWith(realpathSync(root) + sep);

// The API references would double the tarball and the time to install from git, so a package has none.
if (!startedHere || ['pack', 'publish'].includes(command)) {
  const { buildPackage } = await import('./build/package.js');
  await buildPackage();
}
