// Growth of moves, in one corner of a world with more and more bodies.

import { Camera, Carry, Character, GravityGun, Marble, Walker, World } from '../../www/src/core/index.js';
import { casesOn, GROWS, type Own } from './case.js';
import { gridPlace } from './worlds.js';

const FRAME = 1 / 60;
const START = [2, 1.4, 2];
const AIM = { origin: [2, 9, 2], direction: [0, -1, 0] };

function tiledFloor(count: number, own: Own) {
  const world = own(new World());
  for (let index = 0; index < count; index++) {
    world.add({ shape: { type: 'box', halfExtents: [1, 0.5, 1] }, position: gridPlace(index, count) });
  }
  const player = world.add({ shape: { type: 'capsule', radius: 0.4, halfHeight: 0.5 }, position: START, layers: 2 });
  const camera = own(new Camera({ position: AIM.origin, target: START }));
  return {
    world,
    camera,
    /** Puts the player back, so that every call does the same work. */
    player() {
      world.update(player, { position: START });
      return player;
    },
    character: own(new Character(world, player)),
    walker: new Walker(world, player),
    carry: new Carry(world, camera, player, [0, 0]),
    gun: own(new GravityGun(world, { movable: 2 })),
    marble: own(new Marble(world, { position: [6, 1, 6], radius: 0.5 })),
  };
}

const BODIES = { size: 4000, unit: 'bodies' };

export const motionCases = [
  ...casesOn({ ...BODIES, grows: GROWS.never }, tiledFloor, {
    'World.moveAndSlide': ({ world, player }) => world.moveAndSlide(player(), [0.5, -0.1, 0]),
    'World.fall': ({ world, player }) => world.fall(player(), [1, 0, 0], FRAME),
    'Character.move': ({ character, player }) => player() && character.move([0.5, -0.1, 0]),
    'Character.explain': ({ character }) => character.explain([0.5, -0.1, 0]),
    'Walker.step': ({ walker, player }) => player() && walker.step(FRAME, { move: [0, 1] }),
    'Carry.follow': ({ carry, camera, player }) => player() && carry.follow(camera, [0.1, 0], { collide: true }),
    'GravityGun.pull': ({ gun }) => gun.pull(AIM),
    'new Marble': ({ world }) => new Marble(world, { position: [6, 1, 6] }).dispose(),
    'Marble.step': ({ marble }) => {
      marble.position = [6, 1, 6];
      marble.velocity = [1, 0, 0];
      marble.step(FRAME);
    },
  }),
  // A step of the gun looks through every body for those that it may move.
  ...casesOn({ ...BODIES, grows: GROWS.inProportion }, tiledFloor, {
    'GravityGun.step': ({ gun }) => gun.step(FRAME, AIM),
  }),
];
