// Measurements that have no peer: memory, and how cost grows with size.

import { Mesh, memoryBytes, World } from '../www/src/core/index.js';
import { scatter } from './inputs/crowds.js';
import type { Inputs } from './inputs/inputs.js';
import { benchMesh, bumpyRing } from './inputs/meshes.js';
import { randomRays } from './inputs/rays.js';
import { hitlabBatches, hitlabCalls, worldOfTriangles } from './peers/hitlab.js';
import { type Contender, timeInTurns } from './race.js';

export interface MemoryFinding {
  what: string;
  bytes: number;
  limit: number;
}

export interface ScalingFinding {
  what: string;
  buildMilliseconds: number;
  rayMilliseconds: number;
}

const RAYS = 20_000;

/** Wasm memory never shrinks, so its growth is the peak of a first large build. Nothing large may come before. */
function peakOfBuild(triangles: number): MemoryFinding {
  const source = bumpyRing(triangles);
  const before = memoryBytes();
  new Mesh(source).dispose();
  const bytes = (memoryBytes() - before) / (source.indices.length / 3);
  return { what: `Peak while building ${triangles.toLocaleString('en')} triangles, a triangle`, bytes, limit: 192 };
}

function growthOver(what: string, rounds: number, round: () => void): MemoryFinding {
  round();
  round();
  const before = memoryBytes();
  for (let done = 0; done < rounds; done++) round();
  return { what, bytes: memoryBytes() - before, limit: 0 };
}

/** Must run first in its process. The small tests precede the large ones, whose freed memory would hide a leak. */
export function* studyMemory(inputs: Inputs): Iterable<MemoryFinding> {
  const small = benchMesh('small', bumpyRing(2500));
  const world = worldOfTriangles(small);
  const casts = hitlabCalls(randomRays(small.focus, 10_000), (ray) => world.raycast(ray));
  yield growthOver('Growth over a million queries', 100, () => casts.run(0, 10_000));
  world.dispose();

  const large = bumpyRing(inputs.settings.quick ? 10_000 : 90_000);
  const rounds = `Growth over 100 rounds of building and disposing ${(large.indices.length / 3).toLocaleString('en')} triangles`;
  const peak = peakOfBuild(large.indices.length / 3);
  yield growthOver(rounds, 100, () => new Mesh(large).dispose());
  yield peak;

  for (const source of inputs.meshes()) {
    const mesh = new Mesh(source);
    yield {
      what: `Kept for ${source.name}, a triangle`,
      bytes: (mesh.memoryBytes - mesh.updateBytes) / (source.indices.length / 3),
      // The boxes of thin triangles are split, which takes more nodes.
      limit: source.isApart ? 256 : 64,
    };
    mesh.dispose();
  }
}

async function timeOf(contender: Contender, operations: number): Promise<number> {
  const [timing] = await timeInTurns([contender], operations, { rounds: 1, milliseconds: 300 });
  return timing.millisecondsEach;
}

async function timeBuildAndRays(what: string, build: () => World, rays: Float64Array): Promise<ScalingFinding> {
  let world = new World();
  const rebuild = () => {
    world.dispose();
    world = build();
  };
  const buildMilliseconds = await timeOf({ name: what, run: rebuild, answers: () => [] }, 1);
  const batches = hitlabBatches(world, rays);
  const rayMilliseconds = await timeOf(batches, RAYS);
  if (!Array.from(batches.answers()).some(Number.isFinite)) throw new Error(`No ray hit the ${what}.`);
  world.dispose();
  return { what, buildMilliseconds, rayMilliseconds };
}

export async function* studyScaling({ settings: { quick } }: Inputs): AsyncIterable<ScalingFinding> {
  for (const count of quick ? [10_000, 100_000] : [10_000, 100_000, 1_000_000, 5_000_000]) {
    const source = benchMesh('ring', bumpyRing(count));
    const what = `${count.toLocaleString('en')} triangles`;
    yield timeBuildAndRays(what, () => worldOfTriangles(source), randomRays(source.focus, RAYS));
  }
  for (const count of quick ? [1000, 10_000] : [1000, 10_000, 100_000]) {
    const { bodies, focus } = scatter('crowd', count);
    const build = () => {
      const world = new World();
      for (const body of bodies) world.add(body);
      // A tree may put work off until the first query, and that work belongs to the build.
      world.raycastAny({ origin: [0, 0, 0], direction: [1, 0, 0] });
      return world;
    };
    yield timeBuildAndRays(`${count.toLocaleString('en')} bodies`, build, randomRays(focus, RAYS));
  }
}
