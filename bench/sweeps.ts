// The races of a shape that is swept at each mesh, which several rows share.

import type { Solid } from './inputs/crowds.js';
import type { Inputs } from './inputs/inputs.js';
import { rayKinds } from './inputs/rays.js';
import { hitlabCalls, worldOfTriangles } from './peers/hitlab.js';
import { joltCasts } from './peers/jolt/queries.js';
import { joltMesh, LEAF_SIZE } from './peers/jolt/shapes.js';
import { rapierCasts, sharedRapierMesh } from './peers/rapier.js';
import type { Race } from './race.js';

/** `shapeOf` is given a fiftieth of the mesh's size. */
export async function* sweepRaces(inputs: Inputs, shapeOf: (size: number) => Solid): AsyncIterable<Race> {
  for (const mesh of inputs.meshes()) {
    const shape = shapeOf(0.02 * mesh.size);
    const probe = { shape };
    const options = { maxDistance: 3 * mesh.size };
    const world = worldOfTriangles(mesh);
    const jolt = await joltMesh(mesh.tiled ?? mesh, LEAF_SIZE.sweeps);
    const rapier = sharedRapierMesh(mesh.tiled ?? mesh);
    for (const [variant, rays] of rayKinds(mesh.focus, inputs.queries(24 * 24, mesh))) {
      const hitlab = hitlabCalls(rays, (ray) =>
        shape.type === 'sphere' ? world.sphereCast(ray, shape.radius, options) : world.shapeCast(ray, probe, options),
      );
      yield {
        subject: mesh.name,
        isApart: mesh.isApart,
        variant,
        operations: rays.length / 6,
        hitlab,
        peers: [
          joltCasts(jolt, shape, rays, options.maxDistance),
          rapierCasts(rapier, shape, rays, options.maxDistance),
        ],
        tolerance: 5e-3 * mesh.size,
      };
    }
    world.dispose();
    jolt.free();
  }
}
