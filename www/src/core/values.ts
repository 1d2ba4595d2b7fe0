/** The small values that every call passes around. */

/** A point or direction, as results give it. */
export type Vec3 = [x: number, y: number, z: number];
/** A rotation, as results give it. */
export type Quat = [x: number, y: number, z: number, w: number];
/** Two numbers: an array, a typed array or `{x, y}`. */
export type Vec2Like = ArrayLike<number> | { readonly x: number; readonly y: number };
/** Three numbers: an array, a typed array or `{x, y, z}`. */
export type Vec3Like = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number };
/** A quaternion of any length but zero: `[x, y, z, w]` or `{x, y, z, w}`. */
export type QuatLike =
  ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

/** A non-zero integer. The id of a removed body never reaches a newer one. */
export type BodyId = number;

/** An axis-aligned box. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

/** A ray as queries take it. The direction may have any length but zero. */
export interface RayLike {
  origin: Vec3Like;
  direction: Vec3Like;
}

/** A ray with a unit direction. */
export interface Ray {
  origin: Vec3;
  direction: Vec3;
}
