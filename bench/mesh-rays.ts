// The races of rays at each mesh, which several rows share.

import type { Hit, Ray, World } from '../www/src/core/index.js';
import type { Inputs } from './inputs/inputs.js';
import type { BenchMesh } from './inputs/meshes.js';
import { type RayAnswer, type RayKind, type Rays, rayKinds } from './inputs/rays.js';
import { hitlabBatches, hitlabCalls, worldOfTriangles } from './peers/hitlab.js';
import { joltMeshRays } from './peers/jolt/queries.js';
import { sharedJoltMesh } from './peers/jolt/shapes.js';
import { rapierRays, sharedRapierMesh } from './peers/rapier.js';
import { bestTree, raycastFirst } from './peers/three-mesh-bvh.js';
import type { Contender, Race } from './race.js';

async function raceOn(
  inputs: Inputs,
  mesh: BenchMesh,
  rays: Rays,
  answer: RayAnswer,
  hitlab: Contender,
): Promise<Race> {
  return {
    subject: mesh.name,
    isApart: mesh.isApart,
    operations: rays.length / 6,
    hitlab,
    peers: [
      raycastFirst(await bestTree(mesh, inputs.settings.quick), rays),
      joltMeshRays(await sharedJoltMesh(mesh), rays, answer),
      rapierRays(sharedRapierMesh(mesh).colliders[0], rays, answer),
    ],
    tolerance: 1e-4 * mesh.size,
  };
}

export const meshRays = (inputs: Inputs, mesh: BenchMesh) => rayKinds(mesh.focus, inputs.queries(160 * 160, mesh));

/** A batch gives no normals, so the peers are spared them too. */
export async function* batchRaces(inputs: Inputs, kind: RayKind): AsyncIterable<Race> {
  for (const mesh of inputs.meshes()) {
    const world = worldOfTriangles(mesh);
    const rays = Object.fromEntries(meshRays(inputs, mesh))[kind];
    yield raceOn(inputs, mesh, rays, 'distance', hitlabBatches(world, rays));
    world.dispose();
  }
}

export async function* singleRayRaces(
  inputs: Inputs,
  casterFor: (world: World) => (ray: Ray) => Hit | null,
): AsyncIterable<Race> {
  for (const mesh of inputs.meshes()) {
    const world = worldOfTriangles(mesh);
    for (const [variant, rays] of meshRays(inputs, mesh)) {
      const race = await raceOn(inputs, mesh, rays, 'distance and normal', hitlabCalls(rays, casterFor(world)));
      yield { ...race, variant };
    }
    world.dispose();
  }
}
