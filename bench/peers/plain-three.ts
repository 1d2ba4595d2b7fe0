import type { Scene } from 'three';
import { accelerate } from '../../www/src/three/index.js';
import { randomRays } from '../inputs/rays.js';
import type { BenchScene } from '../inputs/scenes.js';
import type { Race } from '../race.js';
import { raycasterCalls } from './three.js';

/** Races each scene, accelerated, against its plain twin. Both find every hit. */
export async function* accelerateRaces(makers: [string, () => BenchScene][], rayCount: number): AsyncIterable<Race> {
  for (const [subject, make] of makers) {
    const { scene, bounds } = make();
    const rays = randomRays(bounds, rayCount);
    const acceleration = await accelerate(scene);
    const castAt = (name: string, target: Scene) =>
      raycasterCalls(name, rays, (raycaster) => raycaster.intersectObject(target)[0], false);
    const peers = [castAt('three.js', make().scene)];
    yield { subject, operations: rayCount, hitlab: castAt('hitlab', scene), peers, tolerance: 1e-9 };
    acceleration.dispose();
  }
}
