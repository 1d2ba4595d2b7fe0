// Adding a character to a scene, and playing the scene.

import type { Vec3, World } from '../../core/index.js';
import { CAPSULE, extentOf, HEIGHT, placesToStand } from '../../labs/games/character/level.js';
import { add } from '../../math/vector.js';
import type { LiveScene, Scene } from '../../scene/index.js';
import { editOrExplain } from './commands.js';
import type { Playground } from './playground.js';
import { roundAll } from './rounding.js';

/** The character lab walks the body of this name. */
const PLAYER = 'player';
/** Ground must reach this far on every side of the start, or the top of a ball would pass for a level. */
const FLOOR_REACH = 0.7;
/** How far below the character's feet that ground may be. */
const FLOOR_DIP = 0.4;
/** With no ground to stand on, the character starts this far in front of the bodies. */
const CLEARANCE = 1.5;
const POSITION_STEP = 0.01;

function hasFloorAround(world: World, position: Vec3): boolean {
  const sides = [FLOOR_REACH, -FLOOR_REACH].flatMap((reach) => [
    add(position, [reach, 0, 0]),
    add(position, [0, 0, reach]),
  ]);
  const maxDistance = HEIGHT / 2 + FLOOR_DIP;
  return sides.every((origin) => world.raycastAny({ origin, direction: [0, -1, 0] }, { maxDistance }));
}

/** The scene with a capsule of a person's size standing in it. A scene with nowhere to stand gets a floor too. */
export function withCharacter(live: LiveScene): Scene {
  const { scene, bodies, world } = live;
  const { radius, halfHeight } = CAPSULE.shape;
  const standing = (at: Vec3) => ({ at: roundAll(at, POSITION_STEP), radius, halfHeight, color: 'blue' });
  for (const place of placesToStand(live, bodies, CAPSULE, HEIGHT)) {
    if (hasFloorAround(world, place)) return scene.add('capsule', PLAYER, standing(place));
  }
  const { min, max } = extentOf(live, bodies);
  const [floor] = roundAll([Math.min(min[1], 0)], POSITION_STEP);
  return scene
    .add('plane', scene.freeName('floor'), { at: floor === 0 ? undefined : [0, floor, 0] })
    .add('capsule', PLAYER, standing([(min[0] + max[0]) / 2, floor + HEIGHT / 2, max[2] + CLEARANCE]));
}

/** Selects the scene's character, which is added first if there is none, and offers to walk it. */
export function addCharacter(playground: Playground): void {
  const { live } = playground.figure;
  if (!live) return;
  const isNew = !live.scene.get(PLAYER);
  if (isNew && !editOrExplain(playground, () => withCharacter(live))) return;
  playground.select(PLAYER);
  playground.notices.show({
    id: 'character',
    tone: 'info',
    isAboutScene: true,
    text: isNew
      ? `Added a character, ${HEIGHT} high. Drag it to where it should start.`
      : `This scene has a ${PLAYER} already.`,
    action: { label: 'Walk', run: () => playScene(playground, 'character') },
  });
}

const gameFor = (scene: Scene) => (scene.get(PLAYER)?.kind === 'capsule' ? 'character' : 'marble');

/** Opens the scene in a game: by default as its character if it has one, and otherwise as a marble. */
export function playScene(playground: Playground, lab = gameFor(playground.scene.value)): void {
  playground.start({ lab }, { text: playground.scene.value.text, given: 'other' });
}
