import type { Vec3 } from '../core/index.js';
import { addScaled, type Point } from './vector.js';

/** Points round a circle, or along an arc of it, where `u` and `v` are its radii at 0° and 90°. */
export function arcPoints(center: Point, u: Point, v: Point, sweep = 2 * Math.PI, steps = 64): Vec3[] {
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = (sweep * step) / steps;
    return addScaled(addScaled(center, u, Math.cos(angle)), v, Math.sin(angle));
  });
}
