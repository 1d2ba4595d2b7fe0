import type { Vec2Like } from '../types.js';

/** A point or direction in the plane, as results give it. */
export type Vec2 = [x: number, y: number];

/** Where a point lies. A point in a hole is outside. */
export type Location = 'inside' | 'outside' | 'boundary';

/** An axis-aligned rectangle. */
export interface Bounds2 {
  min: Vec2;
  max: Vec2;
}

/** Rings are turned about their origin, and then moved. */
export interface PolygonOptions {
  position?: Vec2Like;
  /** Radians, counter-clockwise. */
  rotation?: number;
}

/** A filled circle. With a radius of 0 it is a point, and its sweep is a ray. */
export interface Disc {
  center: Vec2Like;
  radius: number;
}

/** A ray in the plane. The direction may have any length but zero. */
export interface Ray2Like {
  origin: Vec2Like;
  direction: Vec2Like;
}

/** Where a ray or a moving shape meets a polygon or a disc. */
export interface Hit2 {
  distance: number;
  /** On the boundary; for a ray that starts inside, its origin. */
  point: Vec2;
  /** For a ray, the edge's outward normal. For a circle, from `point` to its centre. */
  normal: Vec2;
  /** The cast started inside; `normal` and `depth` then lead out by the nearest edge. */
  inside: boolean;
  depth: number;
  /** 0 for the outer ring; the holes follow. */
  ring: number;
  /** The edge from this point of the ring, as it was given, to the next. */
  edge: number;
}

/** An overlap. Moving the asking polygon by `normal * depth` leaves the two at most touching. */
export interface Contact2 {
  /** In both polygons. */
  point: Vec2;
  normal: Vec2;
  depth: number;
}
