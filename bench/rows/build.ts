import { Mesh } from '../../www/src/core/index.js';
import type { Triangles } from '../inputs/meshes.js';
import { type Rays, randomRays } from '../inputs/rays.js';
import { distancesTo } from '../peers/hitlab.js';
import { RAPIER, rapierRays } from '../peers/rapier.js';
import { buildDefaultTree, distancesIn } from '../peers/three-mesh-bvh.js';
import type { Contender } from '../race.js';
import type { Row } from '../row.js';

/** Rapier builds a mesh's tree when it makes the collider. */
function rapierBuilds(world: RAPIER.World, { positions, indices }: Triangles, probes: Rays): Contender {
  let collider: RAPIER.Collider;
  return {
    name: 'Rapier',
    run() {
      if (collider) world.removeCollider(collider, false);
      collider = world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
    },
    answers() {
      const casts = rapierRays(collider, probes, 'distance');
      casts.run(0, probes.length / 6);
      return casts.answers();
    },
  };
}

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
      const rapier = new RAPIER.World({ x: 0, y: 0, z: 0 });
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
        peers: [
          { name: tree.name, setting: tree.setting, run: buildTheirs, answers: () => distancesIn(tree, probes) },
          rapierBuilds(rapier, source, probes),
        ],
        tolerance: 1e-4 * source.size,
      };
      mesh.dispose();
      rapier.free();
    }
  },
};
