import { accelerate } from '../../www/src/three/index.js';
import { randomRays } from '../inputs/rays.js';
import { type BenchScene, sceneMakers, unsharedBoxes } from '../inputs/scenes.js';
import { raycasterCalls } from '../peers/three.js';
import type { Row } from '../row.js';

/** Even, so that all is back in its place after each round. */
const FRAMES = 32;
const UNSHARED = '5,000 boxes, none sharing a geometry';

export const row: Row = {
  id: 'accelerate-frame',
  order: 212,
  work: 'Move a tenth of the objects, and cast one ray after `accelerate`',
  target: 1,
  async *races(inputs) {
    const makers = sceneMakers(inputs);
    if (inputs.wants(UNSHARED)) makers.push([UNSHARED, unsharedBoxes]);
    for (const [subject, make] of makers) {
      const ours = make();
      const rays = randomRays(ours.bounds, FRAMES);
      const acceleration = await accelerate(ours.scene);
      const framesOf = (name: string, { scene, move }: BenchScene) =>
        raycasterCalls(
          name,
          rays,
          (raycaster, frame) => {
            move(frame);
            return raycaster.intersectObject(scene)[0];
          },
          false,
        );
      const peers = [framesOf('three.js', make())];
      yield { subject, operations: FRAMES, hitlab: framesOf('hitlab', ours), peers, tolerance: 1e-4 };
      acceleration.dispose();
    }
  },
};
