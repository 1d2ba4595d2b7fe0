/** A few seconds of a small game with two faults in it, for a lab that has been given no recording. */

import { Character, type Vec3, World } from '../../../core/index.js';
import type { RecordedFrames } from '../../../inspect/recording/calls.js';
import { record } from '../../../inspect/recording/recording.js';
import { subtract } from '../../../math/vector.js';

const FRAMES = 240;
const WALK = 0.045;
const FIRED_AT = 40;
/** In a frame. That is more than the fence and the bolt are thick together. */
const BOLT_STEP = 0.9;
const GUARD_EYE: Vec3 = [4.6, 1.5, -3];

export function recordExample(): RecordedFrames {
  const world = new World();
  const box = (name: string, position: Vec3, halfExtents: Vec3) =>
    world.add({ name, shape: { type: 'box', halfExtents }, position });
  const person = { type: 'capsule', radius: 0.3, halfHeight: 0.6 } as const;
  world.add({ name: 'ground', shape: { type: 'plane' } });
  box('kerb', [-2, 0.1, 1.6], [0.9, 0.1, 1]);
  box('ledge', [3.6, 0.3, 1.6], [1, 0.3, 1]);
  box('fence', [1.05, 0.8, -2.4], [0.05, 0.8, 1.1]);
  world.add({ name: 'barrel', shape: { type: 'cylinder', radius: 0.45, halfHeight: 0.8 }, position: [2.9, 0.8, -0.6] });
  const coin = world.add({
    name: 'coin',
    shape: { type: 'sphere', radius: 0.3 },
    position: [0.3, 0.9, 1.6],
    sensor: true,
  });
  const guard = world.add({ name: 'guard', shape: person, position: [4.6, 0.9, -3] });
  const player = world.add({ name: 'player', shape: person, position: [-4.8, 0.901, 1.6] });

  const recording = record(world);
  const character = new Character(world, player);
  let bolt = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    const { position } = character.move([WALK, -0.05, 0]);
    const flight = frame - FIRED_AT;
    const boltAt = [-4.8 + BOLT_STEP * flight, 1, -2];
    if (flight === 0) bolt = world.add({ name: 'bolt', shape: { type: 'sphere', radius: 0.14 }, position: boltAt });
    else if (flight > 0 && flight < 12) world.update(bolt, { position: boltAt });
    else if (flight === 12) world.remove(bolt);
    if (world.has(bolt)) world.overlaps(bolt);
    world.raycast(
      { origin: GUARD_EYE, direction: subtract(position, GUARD_EYE) },
      { exclude: [guard], maxDistance: 8 },
    );
    if (world.sensorEvents().entered.length > 0) world.remove(coin);
    recording.frame();
  }
  character.dispose();
  world.dispose();
  return recording.read();
}
