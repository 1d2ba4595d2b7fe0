// The shapes of queries. One that a query's line has no word for is written as a hull.

import { type BodyOptions, type BodyState, type Lasso, type Vec2, type Vec2Like, World } from '../core/index.js';
import { boxCorners } from '../math/bounds.js';
import {
  addScaled,
  cross,
  distance,
  dot,
  IDENTITY_POSE,
  normalize,
  type Point,
  subtract,
  toWorld,
} from '../math/vector.js';
import { list, pointOf } from './bodies.js';

/** The shapes that a query's own line can hold. */
const PROBE_SHAPES = ['box', 'sphere', 'capsule', 'cylinder', 'cone', 'hull'];
/** A hull needs a volume, so a flat shape is given this thickness, as a share of its size. */
const FLAT_THICKNESS = 1e-7;

/** A probe with its defaults filled in, and any matrix taken apart. */
export function stateOf(probe: BodyOptions): BodyState {
  const world = new World();
  try {
    return world.body(world.add(probe));
  } finally {
    world.dispose();
  }
}

export function fitsInLine({ type, shear }: BodyState): boolean {
  return PROBE_SHAPES.includes(type) && !shear;
}

const hullKeys = (points: Point[]) => `shape hull points ${list(points.map((point) => list(point)))}`;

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
  const half = (FLAT_THICKNESS * distance(a, c)) / 2;
  return hullKeys(corners.flatMap((corner) => [addScaled(corner, normal, half), addScaled(corner, normal, -half)]));
}

function cornersOf({ shape }: BodyState): Point[] {
  if (shape.type === 'hull') return chunks(shape.hull.positions, 3);
  if (shape.type === 'triangle') return [shape.a, shape.b, shape.c].map(pointOf);
  const [x, z] = Array.from((shape as { halfExtents: ArrayLike<number> }).halfExtents);
  return [
    [x, 0, z],
    [-x, 0, z],
    [-x, 0, -z],
    [x, 0, -z],
  ];
}

/** The keys for the space inside a lasso, or nothing if that is not convex. */
export function hullOfLasso(world: World, { camera, outline }: Lasso): string | undefined {
  const places = placesOf(outline);
  if (!isConvex(places)) return undefined;
  const { position, forward } = camera;
  const { near, far } = camera.settings;
  const depths = [near, Math.min(far, near + depthBeyondAll(world, position))];
  return hullKeys(
    places.flatMap((place) => {
      const { origin, direction } = camera.ray(place);
      return depths.map((depth) => addScaled(origin, direction, depth / dot(direction, forward)));
    }),
  );
}

function placesOf(outline: Lasso['outline']): Vec2[] {
  if (typeof outline[0] === 'number') return chunks(outline as ArrayLike<number>, 2) as Vec2[];
  return Array.from(outline as ArrayLike<Vec2Like>, (place) =>
    'x' in place ? [place.x, place.y] : [place[0], place[1]],
  );
}

/** Whether an outline always turns the same way, and goes round once. */
function isConvex(places: Vec2[]): boolean {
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
