// Scripts that are made of named steps. The command line names some of them, or else they all run.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import type { BrowserName } from '../install.js';
import { Failure, runBeside, say } from './commands.js';
import { fromRoot } from './paths.js';

type Steps = Record<string, () => unknown>;

/** Tells a script that its parent has prepared everything, and wants the one step that follows. */
const PREPARED = '--prepared';

function namesOf(steps: Steps, chosen: string[]): string[] {
  const names = Object.keys(steps);
  const unknown = chosen.find((name) => !names.includes(name));
  if (unknown) throw new Failure(`There is no step "${unknown}". The steps are: ${names.join(', ')}.`);
  return chosen.length > 0 ? chosen : names;
}

function secondsSince(start: number): string {
  return `${Math.round((performance.now() - start) / 1000)} s`;
}

/** Installs any of these browsers that is missing, while `work` goes on. Unpacking them keeps only one core busy. */
export async function installBeside(browsers: BrowserName[], work: () => Promise<void>): Promise<void> {
  const installing = runBeside(process.execPath, [fromRoot('scripts/bootstrap.mjs'), 'install', ...browsers]);
  await Promise.all([installing, work()]);
}

/** Runs steps in order. The first failure ends the run. */
export async function runSteps(steps: Steps, chosen: string[]): Promise<void> {
  for (const name of namesOf(steps, chosen)) {
    say(`── ${name} ──`);
    const start = performance.now();
    await steps[name]();
    say(`${name} passed in ${secondsSince(start)}`);
  }
}

/** Runs one step as a process. Its output is held back, so that steps do not mix theirs. */
async function runApart(script: string, name: string): Promise<{ passed: boolean; report: string }> {
  say(`${name} has started`);
  const start = performance.now();
  const args = [fromRoot('scripts/bootstrap.mjs'), script, PREPARED, name];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  const output: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (piece: Buffer) => output.push(piece));
  const [status] = await once(child, 'close');
  const passed = status === 0;
  say(`${name} ${passed ? 'passed in' : 'failed after'} ${secondsSince(start)}`);
  return { passed, report: `── ${name} ──\n${Buffer.concat(output)}` };
}

/** Runs the steps of scripts/<script>.ts after `prepare`, one on each core. All of them run, even if one fails. */
export async function runStepsTogether(
  script: string,
  steps: Steps,
  prepare: (names: string[]) => Promise<void>,
): Promise<void> {
  const chosen = process.argv.slice(2);
  if (chosen[0] === PREPARED) return void (await steps[chosen[1]]());

  const names = namesOf(steps, chosen);
  const start = performance.now();
  await prepare(names);
  if (names.length === 1) return runSteps(steps, names);

  const waiting = [...names];
  const failures = new Map<string, string>();
  const work = async () => {
    for (let name = waiting.shift(); name; name = waiting.shift()) {
      const { passed, report } = await runApart(script, name);
      if (passed) console.log(report);
      else failures.set(name, report);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  // Failures come last, since the end of a long log is all that some readers are shown.
  for (const report of failures.values()) console.log(report);
  if (failures.size > 0) throw new Failure(`These failed, for the reasons above: ${[...failures.keys()].join(', ')}.`);
  say(`all passed in ${secondsSince(start)}`);
}
