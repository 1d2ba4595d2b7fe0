// The races of a shape that is swept at each mesh, which several rows share.

import { Ray, Vector3 } from 'three';
import type { MeshBVH } from 'three-mesh-bvh';
import type { Solid } from './inputs/crowds.js';
import type { Inputs } from './inputs/inputs.js';
import { type Rays, rayKinds, readVector } from './inputs/rays.js';
import { hitlabCalls, worldOfTriangles } from './peers/hitlab.js';
import { joltCasts, joltMesh, MAX_JOLT_TRIANGLES } from './peers/jolt.js';
import { rapierCasts, rapierMesh } from './peers/rapier.js';
import { buildDefaultTree } from './peers/three-mesh-bvh.js';
import type { Race } from './race.js';

export const SWEEP_PEERS = 'the faster of Jolt and Rapier SIMD';

/** Both peers sweep in 32-bit floats, which are coarse on a floor 10,000 units wide. */
const LEAST_AGREEMENT_ON_HUGE_FLOOR = 0.75;

/** Where the peers are inexact, a third library confirms that each of our spheres ends just touching. */
function checkTouching(distances: ArrayLike<number>, rays: Rays, radius: number, bvh: MeshBVH): void {
  const ray = new Ray();
  for (const [index, distance] of Array.from(distances).entries()) {
    if (distance === 0 || distance === Number.POSITIVE_INFINITY) continue;
    readVector(rays, index * 6, ray.origin);
    readVector(rays, index * 6 + 3, ray.direction);
    const gap = bvh.closestPointToPoint(ray.at(distance, new Vector3()))?.distance ?? Number.NaN;
    if (!(Math.abs(gap - radius) <= 1e-5 * radius))
      throw new Error(`Sweep ${index} ends ${gap} from the mesh, not ${radius}.`);
  }
}

/** `shapeOf` is given a fiftieth of the mesh's size. */
export async function* sweepRaces(inputs: Inputs, shapeOf: (size: number) => Solid): AsyncIterable<Race> {
  for (const mesh of inputs.meshes()) {
    const shape = shapeOf(0.02 * mesh.size);
    const isHuge = mesh.name === 'huge-floor';
    const probe = { shape };
    const options = { maxDistance: 3 * mesh.size };
    const world = worldOfTriangles(mesh);
    const rapier = rapierMesh(mesh);
    const jolt = mesh.indices.length / 3 <= MAX_JOLT_TRIANGLES ? await joltMesh(mesh) : undefined;
    for (const [variant, rays] of rayKinds(mesh.focus, inputs.queries(24 * 24, mesh))) {
      const hitlab = hitlabCalls(rays, (ray) =>
        shape.type === 'sphere' ? world.sphereCast(ray, shape.radius, options) : world.shapeCast(ray, probe, options),
      );
      yield {
        subject: mesh.name,
        variant,
        operations: rays.length / 6,
        hitlab,
        peers: [
          ...(jolt ? [joltCasts(jolt, shape, rays, options.maxDistance)] : []),
          rapierCasts(rapier, shape, rays, options.maxDistance),
        ],
        tolerance: 5e-3 * mesh.size,
        leastAgreement: isHuge ? LEAST_AGREEMENT_ON_HUGE_FLOOR : undefined,
      };
      if (isHuge && shape.type === 'sphere')
        checkTouching(hitlab.answers(), rays, shape.radius, buildDefaultTree(mesh).bvh);
    }
    world.dispose();
    rapier.world.free();
    jolt?.free();
  }
}
