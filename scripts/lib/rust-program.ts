// Compiles a user's Rust against the crate as the tests built it. A cargo project would build the crate again.

import { dirname } from 'node:path';
import { Failure, outputOf, run } from './commands.js';
import { ensureLinker, ensureRust } from './toolchain.js';

interface CargoMessage {
  target?: { name: string };
  filenames?: string[];
}

let library: string | undefined;

/** Built for an example, the crate's dependencies have the features that the tests give them, so the build is shared. */
function buildLibrary(): string {
  ensureRust();
  ensureLinker();
  const args = ['build', '--quiet', '--example=pick', '--message-format=json-render-diagnostics'];
  const lines = outputOf('cargo', args, { stdio: ['ignore', 'pipe', 'inherit'] })?.split('\n') ?? [];
  const messages = lines.map((line): CargoMessage => JSON.parse(line));
  const rlib = messages
    .find(({ target }) => target?.name === 'hitlab')
    ?.filenames?.find((path) => path.endsWith('.rlib'));
  if (!rlib) throw new Failure('The crate could not be built, for the reason above.');
  return rlib;
}

/** Compiles `source`, which may use `hitlab` and no other crate, and gives the path of the program beside it. */
export function compileWithCrate(source: string, flags: string[] = []): string {
  library ??= buildLibrary();
  const program = source.replace(/\.rs$/, process.platform === 'win32' ? '.exe' : '');
  const crate = ['--extern', `hitlab=${library}`, '-L', `dependency=${dirname(library)}`];
  run('rustc', ['--edition=2024', ...crate, ...flags, source, '-o', program]);
  return program;
}
