import { BufferAttribute } from 'three';
import { Mesh } from '../../www/src/core/index.js';
import type { BenchMesh } from '../inputs/meshes.js';
import { randomRays } from '../inputs/rays.js';
import { distancesTo } from '../peers/hitlab.js';
import { buildDefaultTree, distancesIn } from '../peers/three-mesh-bvh.js';
import type { Row } from '../row.js';

function rippled({ positions, size }: BenchMesh): Float32Array {
  const lift = (x: number) => 0.03 * size * Math.sin((20 * x) / size);
  return positions.map((value, index) => (index % 3 === 1 ? value + lift(positions[index - 1]) : value));
}

export const row: Row = {
  id: 'refit',
  order: 40,
  work: '`mesh.update`',
  target: 3,
  *races(inputs) {
    for (const source of inputs.meshes()) {
      const probes = randomRays(source.focus, 500);
      const moved = rippled(source);
      const mesh = new Mesh(source);
      const tree = buildDefaultTree(source);
      tree.bvh.geometry.setAttribute('position', new BufferAttribute(moved, 3));
      yield {
        subject: source.name,
        isApart: source.isApart,
        operations: 1,
        hitlab: { name: 'hitlab', run: () => mesh.update(moved), answers: () => distancesTo(mesh, probes) },
        peers: [
          {
            name: tree.name,
            setting: tree.setting,
            run: () => tree.bvh.refit(),
            answers: () => distancesIn(tree, probes),
          },
        ],
        tolerance: 1e-5 * source.size,
      };
      mesh.dispose();
    }
  },
};
