import { SceneWorld } from '../../www/src/three/index.js';
import { randomRays } from '../inputs/rays.js';
import { sceneMakers } from '../inputs/scenes.js';
import { nearestOf, OBJECT_TREE_SETTINGS, objectTree, raycasterCalls } from '../peers/three.js';
import type { Row } from '../row.js';

/** Even, so that all is back in its place after each round. */
const FRAMES = 32;

export const row: Row = {
  id: 'scene-sync',
  order: 220,
  work: 'Move a tenth of the objects, `sync`, and cast one ray',
  target: 3,
  async *races(inputs) {
    for (const [subject, make] of sceneMakers(inputs)) {
      const ours = make();
      const theirs = make();
      const rays = randomRays(ours.bounds, FRAMES);
      const level = await SceneWorld.from(ours.scene);
      const tree = objectTree(theirs.scene, OBJECT_TREE_SETTINGS.CENTER);
      // The ray is there because hitlab leaves some of its refitting to the first query.
      const hitlab = raycasterCalls('hitlab', rays, (raycaster, frame) => {
        ours.move(frame);
        level.sync();
        return level.raycast(raycaster);
      });
      const peer = raycasterCalls('ObjectBVH', rays, (raycaster, frame) => {
        theirs.move(frame);
        tree.refit();
        return nearestOf(tree.raycast(raycaster));
      });
      yield { subject, operations: FRAMES, hitlab, peers: [peer], tolerance: 1e-4 };
      level.dispose();
    }
  },
};
