// The shapes of queries. One that a query's line has no word for is written as a hull.

import { SOLID_SHAPES } from '../core/generated/shape-table.js';
import {
  type BodyId,
  type BodyOptions,
  type BodyState,
  HitlabError,
  Hull,
  type Lasso,
  type RegionOptions,
  type Vec2,
  type Vec2Like,
  World,
} from '../core/index.js';
import { boxCorners } from '../math/bounds.js';
import { IDENTITY_POSE, toWorld } from '../math/pose.js';
import { AXES, addScaled, cross, distance, dot, normalize, type Point, subtract } from '../math/vector.js';
import { FLAT_THICKNESS, list, pointOf } from './bodies.js';

/** A probe with its defaults filled in, and any matrix taken apart. */
export function stateOf(probe: BodyOptions): BodyState {
  const world = new World();
  try {
    return world.body(world.add(probe));
  } finally {
    world.dispose();
  }
}

/** Whether a query's own line can hold it. */
export function fitsInLine({ type, shear }: BodyState): boolean {
  return SOLID_SHAPES.some((solid) => solid === type) && type !== 'plane' && !shear;
}

export const hullKeys = (points: Point[]) => `shape hull points ${list(points.map((point) => list(point)))}`;

function chunks(numbers: ArrayLike<number>, size: number): number[][] {
  const all = Array.from(numbers);
  return Array.from({ length: all.length / size }, (_, at) => all.slice(size * at, size * (at + 1)));
}

/** The keys for a quad, a triangle or a sheared hull, turned and stretched but not moved. */
export function hullOfProbe(probe: BodyState): string {
  const pose = { ...probe, position: IDENTITY_POSE.position };
  const corners = cornersOf(probe).map((corner) => toWorld(pose, corner));
  if (probe.type === 'hull') return hullKeys(corners);
  const [a, b, c] = corners;
  const normal = normalize(cross(subtract(b, a), subtract(c, a)));
  const half = (FLAT_THICKNESS * (Math.max(distance(a, b), distance(a, c)) || 1)) / 2;
  // A hull needs a volume. A triangle with no area has no normal, and is thickened every way.
  const directions = normal.some(Boolean) ? [normal] : AXES;
  const thicken = (corner: Point) => directions.flatMap((way) => [half, -half].map((by) => addScaled(corner, way, by)));
  return hullKeys(corners.flatMap(thicken));
}

function cornersOf({ shape }: BodyState): Point[] {
  if (shape.type === 'hull') return chunks(shape.hull.positions, 3);
  if (shape.type === 'triangle') return [shape.a, shape.b, shape.c].map(pointOf);
  if (shape.type !== 'quad') throw new HitlabError('invalid-argument', `Scene text cannot cast a ${shape.type}.`);
  const [x, z] = Array.from(shape.halfExtents as ArrayLike<number>);
  return [
    [x, 0, z],
    [-x, 0, z],
    [-x, 0, -z],
    [x, 0, -z],
  ];
}

/** Points whose convex hull holds the space inside a lasso, and is that space if the lasso is convex. */
export function cornersOfLasso(world: World, { camera, outline }: Lasso): Point[] {
  const { position, forward } = camera;
  const { near, far } = camera.settings;
  const depths = [near, Math.min(far, near + depthBeyondAll(world, position))];
  return placesOf(outline).flatMap((place) => {
    const { origin, direction } = camera.ray(place);
    return depths.map((depth) => addScaled(origin, direction, depth / dot(direction, forward)));
  });
}

export function bodiesInHull(world: World, points: Point[], options: RegionOptions | undefined): BodyId[] {
  const hull = new Hull({ positions: points.flat() });
  try {
    return world.overlaps({ shape: { type: 'hull', hull } }, options);
  } finally {
    hull.dispose();
  }
}

function placesOf(outline: Lasso['outline']): Vec2[] {
  if (typeof outline[0] === 'number') return chunks(outline as ArrayLike<number>, 2) as Vec2[];
  return Array.from(outline as ArrayLike<Vec2Like>, (place) =>
    'x' in place ? [place.x, place.y] : [place[0], place[1]],
  );
}

/** Whether an outline always turns the same way, and goes round once. */
export function isConvex({ outline }: Lasso): boolean {
  const places = placesOf(outline);
  const edges = places
    .map((place, at) => subtract(places[(at + 1) % places.length], place))
    .filter(([x, y]) => x !== 0 || y !== 0);
  const turns = edges.map((edge, at) => {
    const next = edges[(at + 1) % edges.length];
    return Math.abs(Math.atan2(cross(edge, next)[2], dot(edge, next)));
  });
  return Math.abs(turns.reduce((sum, turn) => sum + turn, 0) - 2 * Math.PI) < 1e-6;
}

/** Where a lasso with no end can stop. A plane has no bounds, and is met a long way out if at all. */
function depthBeyondAll(world: World, eye: Point): number {
  let depth = 1;
  for (const id of world.ids()) {
    const bounds = world.bounds(id);
    const reaches = bounds
      ? boxCorners(bounds).map((corner) => 2 * distance(corner, eye))
      : [1000 * distance(world.body(id).position, eye)];
    depth = Math.max(depth, ...reaches);
  }
  return depth;
}
