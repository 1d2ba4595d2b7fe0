import { Sphere, Vector3 } from 'three';
import { CONTAINED, INTERSECTED, type MeshBVH, NOT_INTERSECTED } from 'three-mesh-bvh';
import type { Vec3 } from '../../www/src/core/index.js';
import { randomRays } from '../inputs/rays.js';
import { worldOfTriangles } from '../peers/hitlab.js';
import { buildDefaultTree, buildTree } from '../peers/three-mesh-bvh.js';
import { oneByOne, sink } from '../race.js';
import type { Row } from '../row.js';

/** `shapecast` at its quickest: a box that lies wholly in the sphere gives its triangles with no test. */
function trianglesTouching(bvh: MeshBVH, sphere: Sphere): number[] {
  const found: number[] = [];
  const { center, radius } = sphere;
  const farthest = (axis: 'x' | 'y' | 'z', min: Vector3, max: Vector3) =>
    Math.max(center[axis] - min[axis], max[axis] - center[axis]) ** 2;
  bvh.shapecast({
    intersectsBounds(box) {
      if (!sphere.intersectsBox(box)) return NOT_INTERSECTED;
      const { min, max } = box;
      const reach = farthest('x', min, max) + farthest('y', min, max) + farthest('z', min, max);
      return reach <= radius * radius ? CONTAINED : INTERSECTED;
    },
    intersectsRange(first, count, isContained) {
      if (isContained) for (let index = first; index < first + count; index++) found.push(index);
      return false;
    },
    intersectsTriangle(triangle, index, isContained) {
      if (!isContained && triangle.intersectsSphere(sphere)) found.push(index);
    },
  });
  return found;
}

export const row: Row = {
  id: 'triangles-in',
  order: 65,
  work: '`trianglesIn` a sphere',
  target: 3,
  *races(inputs) {
    for (const mesh of inputs.meshes()) {
      const world = worldOfTriangles(mesh);
      const [body] = world.ids();
      const radius = 0.03 * mesh.size;
      const rays = randomRays(mesh.focus, inputs.queries(400, mesh));
      const centers = Array.from({ length: rays.length / 6 }, (_, index) => {
        const ray = {
          origin: rays.slice(index * 6, index * 6 + 3),
          direction: rays.slice(index * 6 + 3, index * 6 + 6),
        };
        return world.raycast(ray)?.point;
      }).filter((point): point is Vec3 => point !== undefined);
      const brushes = centers.map((position) => ({ shape: { type: 'sphere', radius } as const, position }));
      const spheres = centers.map((center) => new Sphere(new Vector3(...center), radius));
      const counting = (name: string, find: (index: number) => ArrayLike<number>) =>
        oneByOne(name, centers.length, (index) => {
          const found = find(index);
          sink.result = found;
          return found.length;
        });
      const trees = [buildDefaultTree(mesh), buildTree(mesh, 'CENTER', 4)];
      yield {
        subject: mesh.name,
        isApart: mesh.isApart,
        operations: centers.length,
        hitlab: counting('hitlab', (index) => world.trianglesIn(body, brushes[index])),
        peers: trees.map(({ name, setting, bvh }) => ({
          ...counting(name, (index) => trianglesTouching(bvh, spheres[index])),
          setting,
        })),
        tolerance: 0,
      };
      world.dispose();
    }
  },
};
