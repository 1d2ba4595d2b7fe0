// The races of rays at each mesh, which several rows share.

import type { Hit, Ray, World } from '../www/src/core/index.js';
import type { Inputs } from './inputs/inputs.js';
import type { BenchMesh } from './inputs/meshes.js';
import { type RayAnswer, type RayKind, type Rays, rayKinds } from './inputs/rays.js';
import { hitlabBatches, hitlabCalls, worldOfTriangles } from './peers/hitlab.js';
import { joltMeshRays } from './peers/jolt/queries.js';
import { joltMesh, LEAF_SIZE } from './peers/jolt/shapes.js';
import { rapierRays, sharedRapierMesh } from './peers/rapier.js';
import { bestTree, raycastFirst } from './peers/three-mesh-bvh.js';
import type { Contender, Race } from './race.js';

export const meshRays = (inputs: Inputs, mesh: BenchMesh) => rayKinds(mesh.focus, inputs.queries(160 * 160, mesh));

async function* rayRaces(
  inputs: Inputs,
  kinds: RayKind[],
  answer: RayAnswer,
  enter: (world: World, rays: Rays) => Contender,
): AsyncIterable<Race> {
  for (const mesh of inputs.meshes()) {
    const world = worldOfTriangles(mesh);
    const tree = await bestTree(mesh, inputs.settings.quick);
    const jolt = await joltMesh(mesh, LEAF_SIZE.rays);
    const [collider] = sharedRapierMesh(mesh).colliders;
    for (const [kind, rays] of meshRays(inputs, mesh)) {
      if (!kinds.includes(kind)) continue;
      yield {
        subject: mesh.name,
        variant: kinds.length > 1 ? kind : undefined,
        isApart: mesh.isApart,
        operations: rays.length / 6,
        hitlab: enter(world, rays),
        peers: [raycastFirst(tree, rays), joltMeshRays(jolt, rays, answer), rapierRays(collider, rays, answer)],
        tolerance: 1e-4 * mesh.size,
      };
    }
    world.dispose();
    jolt.free();
  }
}

/** A batch gives no normals, so the peers are spared them too. */
export function batchRaces(inputs: Inputs, kind: RayKind): AsyncIterable<Race> {
  return rayRaces(inputs, [kind], 'distance', hitlabBatches);
}

export function singleRayRaces(
  inputs: Inputs,
  casterFor: (world: World) => (ray: Ray) => Hit | null,
): AsyncIterable<Race> {
  return rayRaces(inputs, ['random', 'camera'], 'distance and normal', (world, rays) =>
    hitlabCalls(rays, casterFor(world)),
  );
}
