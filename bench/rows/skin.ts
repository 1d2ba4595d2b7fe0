import type { Intersection } from 'three';
import { SkinnedMeshBVH } from 'three-mesh-bvh';
import { SceneWorld } from '../../www/src/three/index.js';
import { randomRays } from '../inputs/rays.js';
import { skinnedTail } from '../inputs/scenes.js';
import { nearestOf, raycasterCalls } from '../peers/three.js';
import type { Row } from '../row.js';

const FRAMES = 32;
const SUBJECT = 'a skinned tail';

export const row: Row = {
  id: 'skin',
  order: 230,
  work: 'Pose a skinned mesh, then cast a ray',
  target: 8,
  async *races(inputs) {
    if (!inputs.wants(SUBJECT)) return;
    const ours = skinnedTail();
    const theirs = skinnedTail();
    const rays = randomRays(ours.bounds, FRAMES);
    const level = await SceneWorld.from(ours.scene);
    const tree = new SkinnedMeshBVH(theirs.mesh);
    const hitlab = raycasterCalls('hitlab', rays, (raycaster, frame) => {
      ours.move(frame);
      level.sync();
      return level.raycast(raycaster);
    });
    const peer = raycasterCalls('SkinnedMeshBVH', rays, (raycaster, frame) => {
      theirs.move(frame);
      tree.refit();
      const hits: Intersection[] = [];
      tree.raycastObject3D(theirs.mesh, raycaster, hits);
      return nearestOf(hits);
    });
    yield { subject: SUBJECT, operations: FRAMES, hitlab, peers: [peer], tolerance: 1e-4 };
    level.dispose();
  },
};
