// `npm run fuzz` runs every seeded fuzzer for longer than `npm test` does. `npm run fuzz -- rust` runs one half.

import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Failure, run } from './lib/commands.js';
import { filesUnder, fromRoot } from './lib/paths.js';
import { runSteps } from './lib/steps.js';
import { ensureLinker, ensureRust } from './lib/toolchain.js';
import { buildWasm } from './lib/wasm.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: process.env.HITLAB_FUZZ_ROUNDS ?? '5000' } },
});
if (!/^[1-9]\d*$/.test(values.rounds)) throw new Failure(`--rounds must be a whole number, but is ${values.rounds}.`);
process.env.HITLAB_FUZZ_ROUNDS = values.rounds;

function fuzzCrate(): void {
  ensureRust();
  ensureLinker();
  run('cargo', ['test', '--test', 'suite']);
}

async function fuzzUnits(): Promise<void> {
  await buildWasm();
  const tests = filesUnder(fromRoot('www/test/unit')).map((file) => `www/test/unit/${file}`);
  const fuzzers = tests.filter((file) => readFileSync(fromRoot(file), 'utf8').includes('HITLAB_FUZZ_ROUNDS'));
  run('vitest', ['run', '--testTimeout=0', ...fuzzers]);
}

await runSteps({ unit: fuzzUnits, rust: fuzzCrate }, positionals);
