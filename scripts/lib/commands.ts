import type { SpawnOptions, SpawnSyncOptions } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import crossSpawn from 'cross-spawn';
import { root } from './paths.js';

/** A failure that the user can act on. It is shown as its message alone, with no stack. */
export class Failure extends Error {
  override readonly name = 'Failure';
}

/** Reports progress on stderr, which leaves stdout to results, such as the file name from `npm pack`. */
export function say(message: string): void {
  console.error(`hitlab: ${message}`);
}

/** A size as the reports print it. */
export function kilobytes(bytes: number): string {
  return `${(bytes / 1000).toFixed(1)} kB`;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The path of the first of these programs that is on PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return names
    .flatMap((name) => folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))))
    .find(isExecutable);
}

/** Makes the programs in `folder` win over any others, for this process and all that it starts. */
export function putFirstOnPath(folder: string): void {
  if (!process.env.PATH?.startsWith(folder + delimiter)) process.env.PATH = folder + delimiter + process.env.PATH;
}

/** On Windows many tools are `.cmd` files, which need a shell, and cross-spawn quotes their arguments for it. */
function spawn(program: string, args: string[], options: SpawnSyncOptions) {
  return crossSpawn.sync(program, args, { cwd: root, ...options });
}

/** Runs a program in view of the user, and tells whether it succeeded. */
export function attempt(program: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  return spawn(program, args, { stdio: ['inherit', 2, 2], ...options }).status === 0;
}

/** Runs a program in view of the user, and throws if it fails. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  if (attempt(program, args, { stdio: 'inherit', ...options })) return;
  const cause = findProgram(program) || isExecutable(program) ? 'failed' : `needs ${program}, which is not on PATH`;
  throw new Failure(`\`${[program, ...args].join(' ')}\` ${cause}.`);
}

/** As `run`, but this process goes on meanwhile. */
export async function runBeside(program: string, args: string[], options: SpawnOptions = {}): Promise<void> {
  const [status] = await once(crossSpawn(program, args, { cwd: root, stdio: 'inherit', ...options }), 'close');
  if (status !== 0) throw new Failure(`\`${[program, ...args].join(' ')}\` failed.`);
}

/** What a program prints, or undefined if it is missing or fails. */
export function outputOf(program: string, args: string[], options: SpawnSyncOptions = {}): string | undefined {
  const result = spawn(program, args, { stdio: 'pipe', ...options });
  return result.status === 0 ? result.stdout.toString().trim() : undefined;
}
