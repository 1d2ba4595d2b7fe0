import type { Quat, Vec3 } from '../core/index.js';
import { DEGREES_PER_RADIAN } from './rotation.js';

/** The inverse of `quatFromDegrees`, for a unit quaternion. y is within ±90; at either end, z is 0. */
export function degreesFromQuat([x, y, z, w]: Readonly<Quat>): Vec3 {
  // Half the sum and half the difference of the x and z angles, which stay accurate where y nears ±90.
  const sum = Math.atan2(x + z, w - y);
  const difference = Math.atan2(x - z, w + y);
  const [above, below] = [Math.hypot(w + y, x - z), Math.hypot(w - y, x + z)];
  const pitch = 2 * Math.atan2(above, below) - Math.PI / 2;

  let angles = [sum + difference, pitch, sum - difference];
  if (below < 1e-9) angles = [2 * difference, pitch, 0];
  if (above < 1e-9) angles = [2 * sum, pitch, 0];
  return angles.map((angle) => Math.atan2(Math.sin(angle), Math.cos(angle)) * DEGREES_PER_RADIAN) as Vec3;
}
