/** Times the three runners on one piece of a mesh after another, and checks that they find the same hits. */

import { Mesh, textbook, World } from '../../../core/index.js';
import type { Triangles } from '../../../shapes/kind.js';
import { orderOutward, RAY_COUNT, raysThrough, sizesUpTo } from './course.js';
import type { Lap, Runner } from './results.js';

/** A timing lasts at least this long, so that a browser's coarse clock does not matter. */
const ROUND_MS = 20;
const ROUNDS = 3;
/** Browsers compile WebAssembly well only once it has run for a while. */
const WARM_UP_MS = 120;
/** Brute force gets as many of the rays as this many triangle tests allow. It costs the same for every ray. */
const BRUTE_FORCE_TESTS = 2_000_000;
const FEWEST_RAYS = 8;
const SHOWN_RAYS = 36;
/** Distances may differ in their last bits, as the core works from a point nearer to the mesh. */
const TOLERANCE = 1e-9;

/** Nanoseconds for each ray. */
function time(run: () => ArrayLike<number>, milliseconds: number): number {
  const began = performance.now();
  let rays = 0;
  let spent = 0;
  do {
    rays += run().length;
    spent = performance.now() - began;
  } while (spent < milliseconds);
  return (1e6 * spent) / rays;
}

export function countDisagreements(expected: ArrayLike<number>, ...others: ArrayLike<number>[]): number {
  const differs = (distance: number, ray: number) => (found: ArrayLike<number>) =>
    ray < found.length &&
    found[ray] !== distance &&
    !(Math.abs(found[ray] - distance) <= TOLERANCE * Math.min(found[ray], distance));
  return Array.from(expected).filter((distance, ray) => others.some(differs(distance, ray))).length;
}

/** It yields `null` wherever the work may pause. */
function* lap(piece: Triangles, isFirst: boolean): Generator<Lap | null> {
  const held: { dispose(): void }[] = [];
  const hold = <Held extends { dispose(): void }>(resource: Held) => {
    held.push(resource);
    return resource;
  };
  try {
    const mesh = hold(new Mesh(piece));
    const world = hold(new World());
    world.add({ shape: { type: 'mesh', mesh } });
    const scalar = hold(new textbook.ScalarMesh(piece));

    const triangles = mesh.triangleCount;
    const rays = raysThrough(mesh.bounds);
    const bruteForceRays = Math.min(Math.max(Math.floor(BRUTE_FORCE_TESTS / triangles), FEWEST_RAYS), RAY_COUNT);
    const into = world.raycastBatch(rays);
    const runners: Record<Runner, () => ArrayLike<number>> = {
      brute: () => scalar.bruteForce(rays.subarray(0, 6 * bruteForceRays)),
      tree: () => scalar.walk(rays),
      simd: () => world.raycastBatch(rays, { into }).distances,
    };
    const distances = Array.from(into.distances);
    const disagreements = countDisagreements(distances, runners.tree(), runners.brute());

    // They take turns, and each keeps its best time, so that a busy moment favours none of them.
    const nanoseconds = { brute: Infinity, tree: Infinity, simd: Infinity };
    for (let round = 0; round < ROUNDS; round++) {
      for (const runner of Object.keys(runners) as Runner[]) {
        yield null;
        const taken = time(runners[runner], isFirst && round === 0 ? WARM_UP_MS : ROUND_MS);
        nanoseconds[runner] = Math.min(nanoseconds[runner], taken);
      }
    }
    const hits = distances.filter(Number.isFinite).length;
    const shown = {
      bounds: mesh.bounds,
      rays: [...rays.subarray(0, 6 * SHOWN_RAYS)],
      distances: distances.slice(0, SHOWN_RAYS),
    };
    yield { triangles, nanoseconds, hits, bruteForceRays, disagreements, shown };
  } finally {
    for (const resource of held) resource.dispose();
  }
}

export function* laps(mesh: Triangles): Generator<Lap | null> {
  const { positions, indices } = orderOutward(mesh);
  for (const [index, size] of sizesUpTo(indices.length / 3).entries()) {
    yield* lap({ positions, indices: indices.subarray(0, 3 * size) }, index === 0);
  }
}
