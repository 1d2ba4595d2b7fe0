import { World } from '../../www/src/core/index.js';
import { rayKinds } from '../inputs/rays.js';
import { hitlabCalls } from '../peers/hitlab.js';
import { joltSceneRays } from '../peers/jolt/queries.js';
import { joltCrowd } from '../peers/jolt/scenes.js';
import { rapierCrowd, rapierRays } from '../peers/rapier.js';
import type { Row } from '../row.js';

export const row: Row = {
  id: 'crowd',
  order: 70,
  work: '`raycast` among 10,000 mixed bodies',
  target: 7,
  isHeadline: true,
  async *races(inputs) {
    for (const crowd of inputs.crowds()) {
      const world = new World();
      for (const body of crowd.bodies) world.add(body);
      const rapier = rapierCrowd(crowd);
      const jolt = await joltCrowd(crowd);
      for (const [variant, rays] of rayKinds(crowd.focus, inputs.queries(120 * 120))) {
        yield {
          subject: crowd.name,
          variant,
          operations: rays.length / 6,
          hitlab: hitlabCalls(rays, (ray) => world.raycast(ray)),
          peers: [joltSceneRays(jolt, rays), rapierRays(rapier.world, rays, 'distance and normal')],
          tolerance: 0.02,
        };
      }
      world.dispose();
      rapier.world.free();
      jolt.free();
    }
  },
};
