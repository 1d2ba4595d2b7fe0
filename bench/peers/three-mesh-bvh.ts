import { BufferAttribute, BufferGeometry, DoubleSide, Ray } from 'three';
import { AVERAGE, CENTER, MeshBVH, SAH } from 'three-mesh-bvh';
import { type BenchMesh, oncePerMesh, type Triangles } from '../inputs/meshes.js';
import { type Rays, rayKinds, readVector } from '../inputs/rays.js';
import { type Contender, fastest, oneByOne, sink, timeInTurns } from '../race.js';

const STRATEGIES = { CENTER, AVERAGE, SAH };
const OTHER_LEAF_SIZES = [1, 2, 10];
export const LIKELY_LEAF_SIZE = 4;
const TRIAL_RAYS = 4096;
const TRIAL_EFFORT = { rounds: 3, milliseconds: 200 };

type Strategy = keyof typeof STRATEGIES;

export interface Tree {
  name: string;
  setting: string;
  strategy: Strategy;
  bvh: MeshBVH;
}

/** Building reorders the indices, so it is given a copy of them. */
export function buildTree({ positions, indices }: Triangles, strategy: Strategy, targetLeafSize: number): Tree {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setIndex(new BufferAttribute(indices.slice(), 1));
  const bvh = new MeshBVH(geometry, { strategy: STRATEGIES[strategy], targetLeafSize, verbose: false });
  return { name: 'three-mesh-bvh', setting: `${strategy}, leaves of ${targetLeafSize}`, strategy, bvh };
}

/** Its default tree, which is also the fastest to build. */
export function buildDefaultTree(triangles: Triangles): Tree {
  return buildTree(triangles, 'CENTER', 10);
}

/** `raycastFirst`, for both sides of each triangle, as hitlab does by default. */
export function raycastFirst({ name, setting, bvh }: Tree, rays: Rays): Contender {
  const ray = new Ray();
  const contender = oneByOne(name, rays.length / 6, (index) => {
    readVector(rays, index * 6, ray.origin);
    readVector(rays, index * 6 + 3, ray.direction);
    const hit = bvh.raycastFirst(ray, DoubleSide);
    sink.result = hit;
    return hit ? hit.distance : Number.POSITIVE_INFINITY;
  });
  return { ...contender, setting };
}

/** The distance along each ray: a way to check a build or a refit. */
export function distancesIn(tree: Tree, rays: Rays): ArrayLike<number> {
  const contender = raycastFirst(tree, rays);
  contender.run(0, rays.length / 6);
  return contender.answers();
}

async function fastestTree(trees: Tree[], rays: Rays): Promise<Tree> {
  const contenders = trees.map((tree) => raycastFirst(tree, rays));
  const timings = await timeInTurns(contenders, rays.length / 6, TRIAL_EFFORT);
  return trees[timings.indexOf(fastest(timings))];
}

/** Tries every strategy on both kinds of rays, then every leaf size with the winner. A quick run takes a likely winner. */
export const bestTree = oncePerMesh(async (mesh: BenchMesh, quick: boolean): Promise<Tree> => {
  if (quick) return buildTree(mesh, 'SAH', LIKELY_LEAF_SIZE);
  const kinds = rayKinds(mesh.focus, mesh.isApart ? TRIAL_RAYS / 16 : TRIAL_RAYS);
  const rays = Float64Array.from(kinds.flatMap(([, rays]) => [...rays]));
  const strategies = Object.keys(STRATEGIES) as Strategy[];
  const byStrategy = strategies.map((strategy) => buildTree(mesh, strategy, LIKELY_LEAF_SIZE));
  const winner = await fastestTree(byStrategy, rays);
  const byLeafSize = OTHER_LEAF_SIZES.map((leafSize) => buildTree(mesh, winner.strategy, leafSize));
  return fastestTree([winner, ...byLeafSize], rays);
});
