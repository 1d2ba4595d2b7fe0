// The races of a shape that is swept at each mesh, which several rows share.

import type { Solid } from './inputs/crowds.js';
import type { Inputs } from './inputs/inputs.js';
import { rayKinds } from './inputs/rays.js';
import { hitlabCalls, worldOfTriangles } from './peers/hitlab.js';
import { joltCasts, joltMesh, MAX_JOLT_TRIANGLES } from './peers/jolt.js';
import { rapierCasts, rapierMesh } from './peers/rapier.js';
import type { Race } from './race.js';

export const SWEEP_PEERS = 'the faster of Jolt and Rapier SIMD';

/** `shapeOf` is given a fiftieth of the mesh's size. */
export async function* sweepRaces(inputs: Inputs, shapeOf: (size: number) => Solid): AsyncIterable<Race> {
  for (const mesh of inputs.meshes()) {
    const shape = shapeOf(0.02 * mesh.size);
    const probe = { shape };
    const options = { maxDistance: 3 * mesh.size };
    const world = worldOfTriangles(mesh);
    const rapier = rapierMesh(mesh);
    const jolt = mesh.indices.length / 3 <= MAX_JOLT_TRIANGLES ? await joltMesh(mesh) : undefined;
    for (const [variant, rays] of rayKinds(mesh.focus, inputs.queries(24 * 24, mesh))) {
      yield {
        subject: mesh.name,
        variant,
        operations: rays.length / 6,
        hitlab: hitlabCalls(rays, (ray) =>
          shape.type === 'sphere' ? world.sphereCast(ray, shape.radius, options) : world.shapeCast(ray, probe, options),
        ),
        peers: [
          ...(jolt ? [joltCasts(jolt, shape, rays, options.maxDistance)] : []),
          rapierCasts(rapier, shape, rays, options.maxDistance),
        ],
        tolerance: 5e-3 * mesh.size,
      };
    }
    world.dispose();
    rapier.world.free();
    jolt?.free();
  }
}
