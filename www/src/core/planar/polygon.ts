import type { RawPolygon } from '../generated/extras.js';
import { LOCATION_NAMES, readContact2, readHit2, readRect } from '../generated/extras-table.js';
import { readQueryOptions } from '../query.js';
import { isList, readNumber, readObject, readOptions, readVector, refuse } from '../runtime/arguments.js';
import { extras } from '../runtime/instances.js';
import { decode, decodeOrNull } from '../runtime/reader.js';
import { Resource, rawOf } from '../runtime/resource.js';
import type { Vec2Like } from '../types.js';
import { allocating } from './memory.js';
import { pointAt, pointsIn, readPoint, readPointLists } from './points.js';
import type { Bounds2, Contact2, Hit2, Location, PolygonOptions, Ray2Like, Vec2 } from './types.js';

/**
 * A simple polygon in the plane: concave or not, with holes or not. Its boundary belongs to it.
 *
 * ```ts
 * const ell = new Polygon([[[0, 0], [4, 0], [4, 2], [2, 2], [2, 4], [0, 4]]]);
 * ell.locate([3, 2]); // 'boundary'
 * ```
 */
export class Polygon extends Resource {
  #position: Vec2 = [0, 0];
  #rotation = 0;
  #triangles: [Vec2, Vec2, Vec2][] | undefined;

  /**
   * Takes the outer ring and then the holes, in either winding, with or without the first point repeated.
   * Rings may touch. If they cross, it throws a `PolygonError` that names the place.
   */
  constructor(rings: ArrayLike<ArrayLike<Vec2Like>>, options: PolygonOptions = {}) {
    const { position = [0, 0], rotation = 0 } = readOptions(options, 'options', ['position', 'rotation']);
    super('Polygon', build(rings));
    this.#place(position, rotation);
  }

  /** Where the rings' origin is. Set it to move the polygon. */
  get position(): Vec2 {
    return [...this.#position];
  }

  set position(position: Vec2Like) {
    this.#place(position, this.#rotation);
  }

  /** Radians counter-clockwise, about the rings' origin. Set it to turn the polygon. */
  get rotation(): number {
    return this.#rotation;
  }

  set rotation(rotation: number) {
    this.#place(this.#position, rotation);
  }

  /** The area of the outer ring, less that of the holes. */
  get area(): number {
    return this.#raw.area();
  }

  /** The box around the polygon, where it is now. */
  get bounds(): Bounds2 {
    return decode(this.#raw.bounds(), readRect);
  }

  /** Counter-clockwise triangles, each as its three corners, that cover the polygon exactly once where it is now. */
  get triangles(): [Vec2, Vec2, Vec2][] {
    const raw = this.#raw;
    if (!this.#triangles) {
      const numbers = raw.triangles();
      const triangleAt = (at: number): [Vec2, Vec2, Vec2] => [
        pointAt(numbers, at),
        pointAt(numbers, at + 2),
        pointAt(numbers, at + 4),
      ];
      this.#triangles = Array.from({ length: numbers.length / 6 }, (_, triangle) => triangleAt(6 * triangle));
    }
    return this.#triangles;
  }

  /** Where a point lies. The answer is exact: there is no tolerance. */
  locate(point: Vec2Like): Location {
    // Indexing is quicker than a spread, and this call is very short.
    const checked = readPoint(point, 'point');
    return LOCATION_NAMES[this.#raw.locate(checked[0], checked[1])];
  }

  /** The index of the first of `triangles` that holds a point, or `null`. It tries each in turn. */
  triangleAt(point: Vec2Like): number | null {
    return this.#raw.triangleAt(...readPoint(point, 'point')) ?? null;
  }

  /** Whether the two `bounds` share a point. If not, neither do the polygons. */
  boundsOverlap(other: Polygon): boolean {
    return this.#raw.boundsOverlap(rawPolygon(other, 'other'));
  }

  /** Whether the two share a point, by crossing, touching or containment. A thing wholly in a hole is clear. Exact. */
  intersects(other: Polygon): boolean {
    return this.#raw.intersects(rawPolygon(other, 'other'));
  }

  /** The points where the two boundaries cross or touch, from left to right. */
  crossings(other: Polygon): Vec2[] {
    return pointsIn(this.#raw.crossings(rawPolygon(other, 'other')));
  }

  /** How to move this polygon clear of the other, or `null` if they do not intersect. */
  contact(other: Polygon): Contact2 | null {
    return decodeOrNull(this.#raw.contact(rawPolygon(other, 'other')), readContact2);
  }

  /** The first point of the polygon along a ray. One that starts on the boundary hits only if it heads inward. */
  raycast(ray: Ray2Like, options?: { maxDistance?: number }): Hit2 | null {
    return this.circleCast(ray, 0, options);
  }

  /** Where a circle whose centre moves along a ray first touches the polygon. */
  circleCast(ray: Ray2Like, radius: number, options: { maxDistance?: number } = {}): Hit2 | null {
    const origin = readPoint(readObject(ray, 'ray').origin, 'origin');
    const direction = readPoint(ray.direction, 'direction');
    const maxDistance = readReach(options);
    const numbers = this.#raw.cast(...origin, ...direction, readNumber(radius, 'radius'), maxDistance);
    return decodeOrNull(numbers, readHit2);
  }

  get #raw(): RawPolygon {
    return rawOf(this);
  }

  #place(position: unknown, rotation: unknown): void {
    const point = readVector(position, 'position', 2);
    const angle = readNumber(rotation, 'rotation');
    allocating(() => this.#raw.setPose(...point, angle));
    this.#position = point;
    this.#rotation = angle;
    this.#triangles = undefined;
  }
}

/** The `maxDistance` of a cast's options. */
export function readReach(options: { maxDistance?: number }): number {
  const { maxDistance = Number.POSITIVE_INFINITY } = readQueryOptions(options);
  return typeof maxDistance === 'number' && maxDistance >= 0
    ? maxDistance
    : refuse('maxDistance', '0 or more', maxDistance);
}

/** The binding under an argument that must be a polygon. */
export function rawPolygon(polygon: unknown, name: string): RawPolygon {
  return polygon instanceof Polygon ? rawOf(polygon) : refuse(name, 'a Polygon', polygon);
}

function build(rings: unknown): RawPolygon {
  const { RawPolygon } = extras();
  if (!isList(rings)) refuse('rings', 'a list of rings, [outerRing, ...holes]', rings);
  const { coordinates, lengths } = readPointLists(rings, (ring) => `ring ${ring}`);
  return allocating(() => RawPolygon.build(coordinates, lengths));
}
