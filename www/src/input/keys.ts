import type { Vec3 } from '../core/index.js';
import { roundStep } from '../math/numbers.js';
import { addScaled, dot, normalize, scale } from '../math/vector.js';
import type { Viewport } from '../render/viewport.js';
import type { CameraRig } from './camera-rig.js';
import type { Handle } from './handle.js';

/** Steps to the right, up and away. */
const NUDGES = new Map<string, Vec3>([
  ['ArrowLeft', [-1, 0, 0]],
  ['ArrowRight', [1, 0, 0]],
  ['ArrowUp', [0, 1, 0]],
  ['ArrowDown', [0, -1, 0]],
  ['PageUp', [0, 0, 1]],
  ['PageDown', [0, 0, -1]],
]);

const ZOOMS = new Map([
  ['+', 0.85],
  ['=', 0.85],
  ['PageUp', 0.85],
  ['-', 1 / 0.85],
  ['PageDown', 1 / 0.85],
]);

const NUDGE_PIXELS = 12;
const CAMERA_PIXELS = 20;

/**
 * Where a key sends a handle, or `null` if it is no such key. Shift takes bigger steps and Alt smaller ones.
 * A step is a round length along the world's axis that looks most like the key's direction, so numbers stay tidy.
 */
export function nudged(
  event: KeyboardEvent,
  { at, along, normal }: Handle,
  viewport: Viewport,
  least: number,
): Vec3 | null {
  const nudge = NUDGES.get(event.key);
  if (!nudge || event.ctrlKey || event.metaKey) return null;
  const usual = Math.max(roundStep(NUDGE_PIXELS * viewport.unitsPerPixel(viewport.view.target)), least);
  const step = Math.max(usual * (event.shiftKey ? 5 : 1) * (event.altKey ? 0.1 : 1), least);
  // As on a slider, right and up mean more, whichever way the handle's line runs.
  if (along) return addScaled(at, normalize(along), step * (nudge[0] + nudge[1] + nudge[2]));

  const [right, up, away] = nearestAxes(viewport);
  let direction = addScaled(addScaled(scale(right, nudge[0]), up, nudge[1]), away, nudge[2]);
  if (normal) {
    const unit = normalize(normal);
    const blocked = Math.abs(dot(direction, unit)) > 0.9;
    if (blocked && nudge[2] === 0) direction = scale(away, nudge[0] + nudge[1]);
    direction = normalize(addScaled(direction, unit, -dot(direction, unit)));
  }
  return addScaled(at, direction, step);
}

/** A different axis of the world for each of the view's right, up and forward. */
function nearestAxes({ right, up, forward }: Viewport): Vec3[] {
  const free = [0, 1, 2];
  return [right, up, forward].map((direction) => {
    free.sort((a, b) => Math.abs(direction[a]) - Math.abs(direction[b]));
    const nearest = free.pop();
    return direction.map((value, axis) => (axis === nearest ? Math.sign(value) || 1 : 0)) as Vec3;
  });
}

/** Arrows orbit, or pan with Shift; plus and minus zoom. False for any other key. */
export function moveCameraByKey(event: KeyboardEvent, rig: CameraRig): boolean {
  const factor = ZOOMS.get(event.key);
  const nudge = NUDGES.get(event.key);
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (factor) rig.zoom(factor);
  else if (nudge) rig[event.shiftKey ? 'pan' : 'turn']([-nudge[0] * CAMERA_PIXELS, nudge[1] * CAMERA_PIXELS]);
  else return false;
  rig.release();
  return true;
}
