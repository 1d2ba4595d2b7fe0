import { SceneWorld } from '../../www/src/three/index.js';
import { randomRays } from '../inputs/rays.js';
import { sceneMakers } from '../inputs/scenes.js';
import { nearestOf, OBJECT_TREE_SETTINGS, objectTree, raycasterCalls } from '../peers/three.js';
import type { Row } from '../row.js';

export const row: Row = {
  id: 'scene-raycast',
  order: 200,
  work: '`level.raycast` on a three.js scene',
  target: 4,
  async *races(inputs) {
    for (const [subject, make] of sceneMakers(inputs)) {
      const { scene, bounds } = make();
      const rays = randomRays(bounds, inputs.queries(4000));
      const level = await SceneWorld.from(scene);
      const theirs = make().scene;
      const peers = Object.entries(OBJECT_TREE_SETTINGS).map(([setting, options]) => {
        const tree = objectTree(theirs, options);
        return { ...raycasterCalls('ObjectBVH', rays, (raycaster) => nearestOf(tree.raycast(raycaster))), setting };
      });
      yield {
        subject,
        operations: rays.length / 6,
        hitlab: raycasterCalls('hitlab', rays, (raycaster) => level.raycast(raycaster)),
        peers,
        tolerance: 1e-6,
      };
      level.dispose();
    }
  },
};
