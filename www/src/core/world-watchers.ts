/** How a recorder hears of what is done in a world by other means than the world's own methods. */

import type { CharacterMove, CharacterOptions } from './character/types.js';
import type { BodyId, FilterOptions, Vec3, Vec3Like } from './types.js';

/** What stays the same for the life of a marble. */
export interface MarbleSettings {
  radius: number;
  gravity: Vec3;
  rollingResistance: number;
  mask: number;
}

/** A step that has been taken. `memory` and `log` are as the core gave them. */
export interface MarbleStep {
  seconds: number;
  push: Vec3;
  boundedPlanes: boolean;
  memory: Float64Array;
  log: Float64Array;
}

/** A ray that a `SceneWorld` answered as three.js would. `body` is 0 for an object that has none. */
export interface SceneRay {
  origin: Vec3Like;
  direction: Vec3Like;
  options: { mask: number; minDistance: number; maxDistance: number };
  result: { body: BodyId; distance: number; point: Vec3Like } | null;
}

/** A character's `options` and a marble's `settings` are never altered, so a watcher may keep them. */
export interface WorldWatcher {
  madeCharacter(character: { body: BodyId }, options: CharacterOptions): void;
  /** Must call `move` once, with a filter that gives the same answers. */
  moveCharacter(
    character: { body: BodyId },
    options: CharacterOptions,
    delta: Vec3Like,
    filter: FilterOptions,
    move: (filter: FilterOptions) => CharacterMove,
  ): CharacterMove;
  placedMarble(settings: MarbleSettings, memory: Float64Array): void;
  steppedMarble(settings: MarbleSettings, step: MarbleStep): void;
  castInScene(ray: SceneRay): void;
  /** Must call `move` once. It moves one body inside the core, or with no `body` any of them. */
  follow<Result>(body: BodyId | undefined, move: () => Result): Result;
}

export const worldWatchers = new WeakMap<object, WorldWatcher>();

/** Runs `move`, which changes positions without `world.update`. */
export function watchedMove<Result>(world: object, body: BodyId | undefined, move: () => Result): Result {
  const watcher = worldWatchers.get(world);
  return watcher ? watcher.follow(body, move) : move();
}
