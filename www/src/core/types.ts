import type { Shape } from './generated/shape-table.js';
import type { BodyId, Quat, QuatLike, Vec3, Vec3Like } from './values.js';

export type * from './values.js';
export type { Shape };

/** What `World.add` takes. A shape is scaled, then rotated, then moved. */
export interface BodyOptions {
  shape: Shape;
  position?: Vec3Like;
  rotation?: QuatLike;
  /** May be negative. Spheres and capsules refuse an uneven one, and cylinders and cones one that differs on x and z. */
  scale?: Vec3Like;
  /**
   * In place of `position`, `rotation` and `scale`: 16 numbers by columns, or a three.js `Matrix4`. Only meshes, hulls,
   * triangles and height fields take one that shears.
   */
  matrix?: ArrayLike<number> | { readonly elements: ArrayLike<number> };
  /** What a `matrix` leaves over: how far x moves with y, x with z, and y with z, between scaling and rotating. */
  shear?: Vec3Like;
  /** Queries and moves pass through a sensor, unless they are given `sensors: true`. Default false. */
  sensor?: boolean;
  name?: string;
  /** Anything of yours. It is kept as it is, and `World.body` gives it back. */
  userData?: unknown;
  /** 32 bits that a query's `mask` is compared with. Default 1. */
  layers?: number;
  /** How much of a marble's speed into this body comes back. Default 0. */
  restitution?: number;
  /** Default 0.5. */
  friction?: number;
}

/** Where a body is now, and what it is made of. */
export interface BodyState {
  type: Shape['type'];
  shape: Shape;
  position: Vec3;
  rotation: Quat;
  scale: Vec3;
  layers: number;
  restitution: number;
  friction: number;
  sensor: boolean;
  /** Only if there is any. */
  shear?: Vec3;
  name?: string;
  userData?: unknown;
}

/** What a query asks about: a body's id, or a shape in a pose that is in no world. */
export type Probe = BodyId | BodyOptions;

/** Which bodies a query sees. */
export interface FilterOptions {
  /** Only bodies with one of these bits in their `layers`. Default: all. */
  mask?: number;
  /** Bodies to leave out. Removed ids are ignored. */
  exclude?: Iterable<BodyId>;
  /** Leaves out the bodies for which it is false. It is asked at most once about each, and only about those nearby. */
  filter?(id: BodyId): boolean;
  /** Whether sensors are seen. Default false. */
  sensors?: boolean;
}

/** The options of rays and sweeps. */
export interface QueryOptions extends FilterOptions {
  /** Inclusive. The query behaves as if it started here, and distances still count from the origin. Default 0. */
  minDistance?: number;
  /** Inclusive. Default: no end. */
  maxDistance?: number;
  /** Whether surfaces can be hit from behind. Default true. */
  backFaces?: boolean;
  /** When false, a ray that starts inside a solid reports where it leaves. Default true. */
  solid?: boolean;
}

/** Where a ray or a swept sphere meets a body, in world space. */
export interface Hit {
  body: BodyId;
  distance: number;
  point: Vec3;
  /** For a ray, the outward or front-face normal. For a sweep, from the body toward the moving shape. */
  normal: Vec3;
  frontFace: boolean;
  /** The query started inside the body; `normal` and `depth` are the shortest way out. */
  inside: boolean;
  depth: number;
  /** For meshes and triangles: the triangle's number, in the caller's order. */
  triangle?: number;
  /** The weights of that triangle's three corners. */
  barycentric?: Vec3;
}

/** The options of a query for one hit. */
export interface HitOptions extends QueryOptions {
  /** An earlier hit, which is filled and returned if there is a hit. */
  into?: Hit;
}

/** One entry a ray: `Infinity`, 0 and −1 for a miss. */
export interface BatchResult {
  distances: Float64Array;
  bodies: Float64Array;
  triangles: Int32Array;
}

/** The options of `raycastBatch`. */
export interface BatchOptions extends QueryOptions {
  /** An earlier result, whose arrays are filled and returned. */
  into?: BatchResult;
}

/** The point of the world that is nearest to another. */
export interface ClosestPoint {
  body: BodyId;
  point: Vec3;
  /** 0 inside a solid. */
  distance: number;
  triangle?: number;
}

/** What `shapeCast` moves: any shape but a plane, a mesh or a height field. What `World.body` gives will do. */
export type CastShape = Pick<BodyOptions, 'shape' | 'rotation' | 'scale' | 'matrix' | 'shear'>;

/** Where two shapes are nearest. */
export interface Distance {
  /** 0 when they touch or overlap. */
  distance: number;
  /** At distance 0, twice a point that they share. */
  points: [onFirst: Vec3, onSecond: Vec3];
}

/** The axis along which two shapes have the most room between them, or overlap least. */
export interface Separation {
  /** From the second shape toward the first. */
  normal: Vec3;
  /** Negative in overlap. */
  gap: number;
}

/** An overlap with `body`. Moving the asking body by `normal * depth` clears it. */
export interface Contact {
  body: BodyId;
  /** On `body`. */
  point: Vec3;
  normal: Vec3;
  depth: number;
  /** The triangle of `body`, when that is a mesh or a triangle. */
  triangle?: number;
  /** The triangle of the asking body, when that is a mesh or a triangle. */
  ownTriangle?: number;
}

/** The options of `moveAndSlide`. */
export interface SlideOptions extends FilterOptions {
  /** The gap kept from other bodies. Default: a thousandth of the body's smallest half extent. */
  skin?: number;
}

/** Where a slide ended, and what it met on the way. */
export interface SlideResult {
  position: Vec3;
  contacts: Contact[];
}

/** What `new Camera` takes. */
export interface CameraOptions {
  /** Default: the origin. */
  position?: Vec3Like;
  /** Default: one unit along −z from `position`. */
  target?: Vec3Like;
  /** Default: +y. */
  up?: Vec3Like;
  /** The vertical field of view, in radians. Default π/3. */
  fovY?: number;
  /** Makes the view orthographic, this many units high. */
  orthographic?: { height: number } | null;
  /** Width over height. Default 1. */
  aspect?: number;
  /** Nothing at a lesser depth is selected, or hides what is. Default 0. */
  near?: number;
  /** Nothing at a greater depth is selected. Default `Infinity`. */
  far?: number;
}
