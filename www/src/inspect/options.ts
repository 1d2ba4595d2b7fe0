// What `inspect` takes. Three's classes are described by a few fields, so that a program without three has these types
// too.

import type { BodyId, Camera, World } from '../core/index.js';
import type { PointerLike } from './pointer-place.js';

/** A `SceneWorld`, from `hitlab/three`. */
export interface LevelLike {
  readonly world: World;
  readonly scene: ObjectLike;
}

/** Three's `Raycaster`. */
export interface RaycasterLike {
  ray: object;
  near: number;
  far: number;
}

/** Any of three's objects. */
export interface ObjectLike {
  readonly isObject3D: true;
}

/** What the player saw and did. */
export interface ViewOptions {
  /** The game's camera, hitlab's or three's. Default: `raycaster.camera`, which `setFromCamera` sets. */
  camera?: Camera | { readonly projectionMatrix: object };
  /** The event that the ray was made from. With it, the ray is compared with the true one. */
  event?: PointerLike;
  /** The canvas that the game is drawn in. Default: the event's target. */
  canvas?: HTMLCanvasElement;
}

/** The options of `inspect(world, query)`. */
export interface WorldInspectOptions extends ViewOptions {
  /** The body that the query should have found. */
  body?: BodyId;
}

/** The options of `inspect(level, raycaster)`. */
export interface LevelInspectOptions extends ViewOptions {
  /** The object that the ray should have hit. */
  object?: ObjectLike;
  /** One of its instances. */
  instanceId?: number;
}
