/** The Minkowski difference of two bodies, worked out in full so that it can be drawn. GJK itself never does that. */

import { HitlabError, Hull, type Vec3 } from '../../../core/index.js';
import { toWorld } from '../../../math/pose.js';
import { cross, dot, normalize, type Point, scale, subtract, toVec3 } from '../../../math/vector.js';
import { facesOf, roundOf, vertexOf } from '../../../render/shapes.js';
import type { SceneBody } from '../../../scene/index.js';
import { lookOf } from '../../../shapes/index.js';

/** The convex hull of some points, padded by a radius. */
export interface Padded {
  points: Vec3[];
  radius: number;
}

export interface Face {
  corners: Vec3[];
  normal: Vec3;
}

export interface Edge {
  ends: Vec3[];
  /** Of the two faces that meet in it. */
  normals: Vec3[];
}

/** It has no faces or edges if it is flat. */
export interface Difference extends Padded {
  faces: Face[];
  edges: Edge[];
}

const CONVEX_TYPES = new Set(['box', 'hull', 'triangle', 'quad', 'sphere', 'capsule', 'cylinder', 'cone']);
const RIM_SIDES = 48;
/** With more pairs of corners than this, the difference is drawn from its farthest points in some directions. */
const MAX_PAIRS = 4000;
const SAMPLED_DIRECTIONS = 300;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export const isConvex = (body: SceneBody): body is SceneBody => CONVEX_TYPES.has(body.shape.type) && !body.collider;

/** A body as points in the world. A rim becomes a polygon. */
export function paddedOf(body: SceneBody): Padded {
  const round = roundOf(body.shape, body);
  if (round) return { points: distinct([round.from, round.to]), radius: round.radius };
  const look = lookOf(body.shape);
  if (look.type !== 'faceted' || look.faces) return { points: distinct(facesOf(body.shape, body).flat()), radius: 0 };
  const rims = look.curvedFaces?.(RIM_SIDES).flat();
  const own = rims?.map((point) => toWorld(body, point));
  const vertices = () => [...new Set(look.triangles.indices)].map((index) => vertexOf(look, body, index));
  return { points: distinct(own ?? vertices()), radius: 0 };
}

export function differenceOf(first: Padded, second: Padded): Difference {
  const radius = first.radius + second.radius;
  const points = distinct(
    first.points.length * second.points.length <= MAX_PAIRS
      ? first.points.flatMap((own) => second.points.map((other) => subtract(own, other)))
      : spreadDirections().map((way) => subtract(farthest(first, way), farthest(second, scale(way, -1)))),
  );
  return { points, radius, ...surfaceOf(points) };
}

function distinct(points: Vec3[]): Vec3[] {
  return [...new Map(points.map((point) => [String(point), point])).values()];
}

function farthest({ points }: Padded, way: Point): Vec3 {
  return points.reduce((best, point) => (dot(point, way) > dot(best, way) ? point : best));
}

/** A Fibonacci spiral over the sphere. */
function spreadDirections(): Vec3[] {
  return Array.from({ length: SAMPLED_DIRECTIONS }, (_, index) => {
    const y = 1 - (2 * index + 1) / SAMPLED_DIRECTIONS;
    const across = Math.sqrt(1 - y * y);
    return [across * Math.cos(index * GOLDEN_ANGLE), y, across * Math.sin(index * GOLDEN_ANGLE)];
  });
}

function surfaceOf(points: Vec3[]): Pick<Difference, 'faces' | 'edges'> {
  let hull: Hull;
  try {
    hull = new Hull({ positions: points.flat() });
  } catch (error) {
    // The points span no volume, as for two spheres.
    if (error instanceof HitlabError) return { faces: [], edges: [] };
    throw error;
  }
  const { positions, indices } = hull;
  hull.dispose();

  const vertex = (index: number) => toVec3([...positions.subarray(3 * index, 3 * index + 3)]);
  const faces: Face[] = [];
  const edges = new Map<string, Edge>();
  for (let start = 0; start < indices.length; start += 3) {
    const numbers = [...indices.subarray(start, start + 3)];
    const [a, b, c] = numbers.map(vertex);
    const normal = normalize(cross(subtract(b, a), subtract(c, a)));
    faces.push({ corners: [a, b, c], normal });
    numbers.forEach((from, side) => {
      const ends = [from, numbers[(side + 1) % 3]].sort();
      const edge = edges.get(String(ends)) ?? { ends: ends.map(vertex), normals: [] };
      edge.normals.push(normal);
      edges.set(String(ends), edge);
    });
  }
  return { faces, edges: [...edges.values()] };
}
