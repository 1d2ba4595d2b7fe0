// What a point can be kept `on`.

import type { Vec3 } from '../../core/index.js';
import { clamp } from '../../math/numbers.js';
import type { Point } from '../../math/vector.js';
import { addScaled, distance, dot, length, mix, normalize, perpendiculars, subtract } from '../../math/vector.js';
import { readKey } from '../kinds.js';
import { placedRings, positionOf } from '../planar/rings.js';
import type { Item, Rail, SceneFollower } from '../types.js';

type BodyRail = Rail & { type: 'body' };
type Bodies = Pick<SceneFollower, 'world' | 'bodies'>;

/** The options of a query that sees one body. */
export function only({ id }: BodyRail, { bodies }: Bodies): { exclude: number[] } {
  return { exclude: bodies.map((body) => body.id).filter((other) => other !== id) };
}

function nearestOnBody(rail: BodyRail, point: Point, scene: Bodies): Vec3 | undefined {
  const options = only(rail, scene);
  const origin = [point[0], point[1], point[2] ?? 0];
  const nearest = scene.world.closestPoint(origin, options);
  if (!nearest || nearest.distance > 0) return nearest?.point;
  // Inside a solid, a ray that starts there tells the shortest way out.
  const hit = scene.world.raycast({ origin, direction: [0, 1, 0] }, options);
  return hit?.inside ? addScaled(origin, hit.normal, hit.depth) : nearest.point;
}

/** The boundary of a `polygon` or a `disc`. */
export function planarRail(line: Item): Rail {
  if (line.kind === 'polygon') return { type: 'rings', rings: placedRings(line) };
  return { type: 'circle', center: positionOf(line), radius: readKey<number>(line, 'radius'), normal: [0, 0, 1] };
}

function nearestOnSegment(from: Point, to: Point, point: Point): Vec3 {
  const along = subtract(to, from);
  const share = dot(subtract(point, from), along) / (dot(along, along) || 1);
  return mix(from, to, clamp(share, 0, 1));
}

export function nearestOnRail(rail: Rail, point: Point, scene: Bodies): Vec3 | undefined {
  if (rail.type === 'body') return nearestOnBody(rail, point, scene);
  if (rail.type === 'segment') return nearestOnSegment(rail.from, rail.to, point);
  if (rail.type === 'rings') {
    const places = rail.rings.flatMap((ring) =>
      ring.map((corner, index) => nearestOnSegment(corner, ring[(index + 1) % ring.length], point)),
    );
    return places.sort((one, other) => distance(one, point) - distance(other, point))[0];
  }
  const normal = normalize(rail.normal);
  const offset = subtract(point, rail.center);
  const spoke = addScaled(offset, normal, -dot(offset, normal));
  return addScaled(rail.center, length(spoke) > 0 ? normalize(spoke) : perpendiculars(normal)[0], rail.radius);
}
