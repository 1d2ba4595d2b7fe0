// hitlab's side of the races, through the public API alone.

import { type BatchResult, type Hit, Mesh, type Ray, World } from '../../www/src/core/index.js';
import type { Triangles } from '../inputs/meshes.js';
import type { Rays } from '../inputs/rays.js';
import { type Contender, oneByOne, sink } from '../race.js';

function worldAround(mesh: Mesh): World {
  const world = new World();
  world.add({ shape: { type: 'mesh', mesh } });
  return world;
}

/** A world whose one body is a new mesh, which lives as long as the world. */
export function worldOfTriangles({ positions, indices }: Triangles): World {
  const mesh = new Mesh({ positions, indices });
  const world = worldAround(mesh);
  mesh.dispose();
  return world;
}

/** The distance along each ray to a mesh: a way to check a build or a refit. */
export function distancesTo(mesh: Mesh, rays: Rays): Float64Array {
  const world = worldAround(mesh);
  const { distances } = world.raycastBatch(rays);
  world.dispose();
  return distances;
}

/** One call for each ray, which returns a whole `Hit`. */
export function hitlabCalls(rays: Rays, cast: (ray: Ray) => Hit | null): Contender {
  const ray: Ray = { origin: [0, 0, 0], direction: [0, 0, 0] };
  return oneByOne('hitlab', rays.length / 6, (index) => {
    for (let axis = 0; axis < 3; axis++) {
      ray.origin[axis] = rays[index * 6 + axis];
      ray.direction[axis] = rays[index * 6 + 3 + axis];
    }
    const hit = cast(ray);
    sink.result = hit;
    return hit ? hit.distance : Number.POSITIVE_INFINITY;
  });
}

/** One `raycastBatch` for each slice of the rays. */
export function hitlabBatches(world: World, rays: Rays): Contender {
  const { distances, bodies, triangles } = world.raycastBatch(rays);
  distances.fill(Number.NaN);
  return {
    name: 'hitlab',
    isBatch: true,
    run(from, to) {
      const into: BatchResult = {
        distances: distances.subarray(from, to),
        bodies: bodies.subarray(from, to),
        triangles: triangles.subarray(from, to),
      };
      world.raycastBatch(rays.subarray(from * 6, to * 6), { into });
    },
    answers: () => distances,
  };
}
