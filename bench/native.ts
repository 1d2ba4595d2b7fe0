// Races the crate, built natively, against parry3d and against its own wasm. The native half is in native/.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, outputOf, run } from '../scripts/lib/commands.js';
import { cargoTarget, fromRoot } from '../scripts/lib/paths.js';
import { ensureLinker, ensureRust } from '../scripts/lib/toolchain.js';
import { init } from '../www/src/core/index.js';
import { Inputs, type Settings } from './inputs/inputs.js';
import type { BenchMesh } from './inputs/meshes.js';
import type { Rays } from './inputs/rays.js';
import { meshRays } from './mesh-rays.js';
import { hitlabBatches, worldOfTriangles } from './peers/hitlab.js';
import {
  agreementOf,
  type Effort,
  effortFor,
  fastest,
  MIN_AGREEMENT,
  type RaceResult,
  type Timing,
  timeInTurns,
} from './race.js';
import {
  formatRatio,
  formatShare,
  formatTime,
  inMean,
  meanRatio,
  meanWasmCost,
  ratioOf,
  wasmCost,
} from './report/numbers.js';

/** `hitlab` is the native build, and `peer` is parry3d. */
export interface NativeRace extends RaceResult {
  wasm: Timing;
}

export interface NativeResult {
  /** The compiler's and the peer's. */
  versions: string;
  races: NativeRace[];
}

const folder = fromRoot('.cache/bench-native');

/** hitlab first, and then each way of calling parry3d. */
function raceNatively(mesh: BenchMesh, rays: Rays, effort: Effort): (Timing & { answers: number[] })[] {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'positions'), mesh.positions);
  writeFileSync(join(folder, 'indices'), mesh.indices);
  writeFileSync(join(folder, 'rays'), rays);
  const args = [folder, String(effort.rounds), String(effort.milliseconds)];
  const output = outputOf(join(cargoTarget, 'release/hitlab-bench'), args, {
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (!output) throw new Failure(`The native benchmark failed on ${mesh.name}.`);
  // JSON has no infinity.
  return JSON.parse(output, (_, value) => value ?? Number.POSITIVE_INFINITY);
}

async function raceOn(mesh: BenchMesh, variant: string, rays: Rays, effort: Effort): Promise<NativeRace> {
  const [hitlab, ...peers] = raceNatively(mesh, rays, effort);
  const world = worldOfTriangles(mesh);
  const batches = hitlabBatches(world, rays);
  const [wasm] = await timeInTurns([batches], rays.length / 6, effort);
  world.dispose();
  if (agreementOf(hitlab.answers, batches.answers(), 0) < 1) {
    throw new Failure(`On ${mesh.name}, the wasm's distances are not exactly the native ones.`);
  }
  const peer = fastest(peers);
  const agreement = agreementOf(hitlab.answers, peer.answers, 1e-4 * mesh.size);
  if (agreement < MIN_AGREEMENT) {
    throw new Failure(`On ${mesh.name}, only ${formatShare(agreement)} of the distances match parry3d's.`);
  }
  return { subject: mesh.name, variant, hitlab, peer, slowerPeers: [], wasm, agreement, isApart: mesh.isApart };
}

function describe(race: NativeRace): string {
  const parry = `${formatRatio(ratioOf(race))} parry3d (${race.peer.name}), ${formatShare(race.agreement)} agree`;
  const wasm = `wasm takes ${wasmCost(race).toFixed(2)}× as long`;
  return `${race.subject}, ${race.variant}: ${formatTime(race.hitlab.millisecondsEach)}, ${parry}; ${wasm}`;
}

/** Runs the races on the meshes that the settings select, and prints each result as it comes. */
export async function runNatively(settings: Settings): Promise<NativeResult> {
  ensureRust();
  ensureLinker();
  run('cargo', ['build', '--release', '--package', 'hitlab-bench']);
  await init();
  console.log('\nNative\n');
  const inputs = new Inputs(settings);
  const races: NativeRace[] = [];
  for (const mesh of inputs.meshes()) {
    for (const [variant, rays] of meshRays(inputs, mesh)) {
      const race = await raceOn(mesh, variant, rays, effortFor(settings.quick));
      console.log(describe(race));
      races.push(race);
    }
  }
  if (inMean(races).length > 0) {
    console.log(
      `Mean: ${formatRatio(meanRatio({ races }))} parry3d; wasm takes ${meanWasmCost(races).toFixed(2)}× as long`,
    );
  }
  const rust = outputOf('rustc', ['--version'])?.split(' ')[1];
  const parry = readFileSync(fromRoot('Cargo.lock'), 'utf8').match(/name = "parry3d"\s+version = "(.+)"/)?.[1];
  return { versions: `Rust ${rust} and parry3d ${parry}`, races };
}
