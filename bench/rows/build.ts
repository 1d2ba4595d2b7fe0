import { Mesh } from '../../www/src/core/index.js';
import { randomRays } from '../inputs/rays.js';
import { distancesTo } from '../peers/hitlab.js';
import { buildDefaultTree, distancesIn } from '../peers/three-mesh-bvh.js';
import type { Row } from '../row.js';

export const row: Row = {
  id: 'build',
  order: 30,
  work: '`new Mesh`',
  target: 3,
  isHeadline: true,
  *races(inputs) {
    for (const source of inputs.meshes()) {
      const probes = randomRays(source.focus, 500);
      let mesh = new Mesh(source);
      let tree = buildDefaultTree(source);
      const buildOurs = () => {
        mesh.dispose();
        mesh = new Mesh(source);
      };
      const buildTheirs = () => {
        tree = buildDefaultTree(source);
      };
      yield {
        subject: source.name,
        isApart: source.isApart,
        operations: 1,
        hitlab: { name: 'hitlab', run: buildOurs, answers: () => distancesTo(mesh, probes) },
        peers: [{ name: tree.name, setting: tree.setting, run: buildTheirs, answers: () => distancesIn(tree, probes) }],
        tolerance: 1e-5 * source.size,
      };
      mesh.dispose();
    }
  },
};
