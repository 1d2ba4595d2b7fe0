import { readTriangleWorking } from '../generated/extras-table.js';
import { isList, readFlag, refuse } from '../runtime/arguments.js';
import { extras } from '../runtime/instances.js';
import { decode } from '../runtime/reader.js';
import type { Vec2Like, Vec3 } from '../types.js';
import { readPointLists } from './points.js';
import type { Location, Vec2 } from './types.js';

/** As for polygons. Products of larger coordinates can overflow. */
const MAX_COORDINATE = 1e100;

/** Three ways to tell whether a point is in the triangle v1, v2, v3, each with its working. */
export interface TriangleWorking {
  /** Exact. `sides` are for v1→v2, v2→v3 and v3→v1, and positive when the point is on the left. */
  signs: { sides: Vec3; location: Location };
  /** `null` for a flat triangle. `inside` includes the boundary. */
  weights: { weights: Vec3; inside: boolean } | null;
  /** After v1 is moved to the origin, and all is turned by `angle` to lay v3 on the x axis. `inside` is strict. */
  trig: {
    angle: number;
    v2: Vec2;
    v3: Vec2;
    /** The base angles, at v1 and v3. */
    alphas: Vec2;
    point: Vec2;
    /** The x of the two sides at the point's height. */
    left: number;
    right: number;
    withinHeight: boolean;
    inside: boolean;
  };
}

/** Tests a point by edge signs, by weights and by trigonometry. Unsigned angles are wrong for half of all triangles. */
export function pointInTriangle(corners: ArrayLike<Vec2Like>, point: Vec2Like, signedAngles = true): TriangleWorking {
  if (!isList(corners) || corners.length !== 3) refuse('corners', 'three points', corners);
  const { coordinates } = readPointLists([corners, [point]], (list) => ['corners', 'point'][list]);
  const tooFar = coordinates.findIndex((coordinate) => Math.abs(coordinate) > MAX_COORDINATE);
  if (tooFar >= 0)
    refuse(tooFar < 6 ? 'corners' : 'point', `within ${MAX_COORDINATE} of the origin`, coordinates[tooFar]);
  return decode(extras().pointInTriangle(coordinates, readFlag(signedAngles, 'signedAngles')), readTriangleWorking);
}
