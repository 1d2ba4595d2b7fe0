import { type Intersection, Mesh, Raycaster, type Scene } from 'three';
import { acceleratedRaycast, CENTER, MeshBVH, ObjectBVH, SAH, type SplitStrategy } from 'three-mesh-bvh';
import { type Rays, readVector } from '../inputs/rays.js';
import { type Contender, oneByOne, sink } from '../race.js';
import { LIKELY_LEAF_SIZE } from './three-mesh-bvh.js';

type Nearest = (raycaster: Raycaster, index: number) => Intersection | null | undefined;

/** Puts each ray to `nearest` in one `Raycaster`. */
export function raycasterCalls(name: string, rays: Rays, nearest: Nearest, firstHitOnly = true): Contender {
  const raycaster = Object.assign(new Raycaster(), { firstHitOnly });
  return oneByOne(name, rays.length / 6, (index) => {
    readVector(rays, 6 * index, raycaster.ray.origin);
    readVector(rays, 6 * index + 3, raycaster.ray.direction);
    const hit = nearest(raycaster, index);
    sink.result = hit;
    return hit?.distance ?? Number.POSITIVE_INFINITY;
  });
}

/** Ways to build a tree of objects. `precise` fits each box to the vertices, which rays gain by and refits pay for. */
export const OBJECT_TREE_SETTINGS = {
  CENTER: { strategy: CENTER, precise: false },
  SAH: { strategy: SAH, precise: false },
  'SAH, precise': { strategy: SAH, precise: true },
};

/** A tree of the objects, over a tree for each geometry. */
export function objectTree(scene: Scene, settings: { strategy: SplitStrategy; precise: boolean }): ObjectBVH {
  scene.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    object.geometry.boundsTree ??= new MeshBVH(object.geometry, { strategy: SAH, targetLeafSize: LIKELY_LEAF_SIZE });
    object.raycast = acceleratedRaycast;
  });
  return new ObjectBVH(scene, settings);
}

/** Its results come unsorted. */
export function nearestOf(hits: Intersection[]): Intersection | undefined {
  return hits.sort((a, b) => a.distance - b.distance)[0];
}
