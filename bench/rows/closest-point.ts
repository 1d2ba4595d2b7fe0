import { Vector3 } from 'three';
import { Random } from '../inputs/random.js';
import { worldOfTriangles } from '../peers/hitlab.js';
import { sharedRapierMesh } from '../peers/rapier.js';
import { bestTree } from '../peers/three-mesh-bvh.js';
import { oneByOne, sink } from '../race.js';
import type { Row } from '../row.js';

export const row: Row = {
  id: 'closest-point',
  order: 60,
  work: '`closestPoint`',
  target: 5,
  isHeadline: true,
  async *races(inputs) {
    for (const mesh of inputs.meshes()) {
      const random = new Random(3);
      const count = inputs.queries(3200, mesh);
      const { min, max } = mesh.focus.clone().expandByScalar(0.1 * mesh.size);
      const points = Array.from({ length: count }, () => random.within(min.toArray(), max.toArray()));
      const vectors = points.map((point) => new Vector3(...point));
      const world = worldOfTriangles(mesh);
      const rapier = sharedRapierMesh(mesh);
      const ours = (index: number) => {
        const closest = world.closestPoint(points[index]);
        sink.result = closest;
        return closest?.distance ?? Number.NaN;
      };
      const byRapier = (index: number) => {
        const projection = rapier.colliders[0].projectPoint(vectors[index], true);
        return projection ? vectors[index].distanceTo(projection.point) : Number.NaN;
      };
      const { name, setting, bvh } = await bestTree(mesh, inputs.settings.quick);
      const target = { point: new Vector3(), distance: 0, faceIndex: 0 };
      const byTree = (index: number) => bvh.closestPointToPoint(vectors[index], target)?.distance ?? Number.NaN;
      yield {
        subject: mesh.name,
        isApart: mesh.isApart,
        operations: count,
        hitlab: oneByOne('hitlab', count, ours),
        peers: [oneByOne('Rapier', count, byRapier), { ...oneByOne(name, count, byTree), setting }],
        tolerance: 1e-3 * mesh.size,
      };
      world.dispose();
    }
  },
};
