import type { Camera } from '../camera.js';
import { readNumber, readOptions, vectorArgument } from '../runtime/arguments.js';
import { wholeBindings } from '../runtime/instances.js';
import { decode, readVec2 } from '../runtime/reader.js';
import type { Vec2Like } from '../types.js';
import { rawCamera } from './arguments.js';

/** The options of `steerCursor`. */
export interface StickOptions {
  /** At full tilt, in halves of the view's height a second. Default 1.5. */
  speed?: number;
  /** Tilts up to this are ignored. Default 0.18. */
  deadZone?: number;
}

/** Where a cursor at `ndc` is after `seconds` of a gamepad's `stick`, whose y is up. It never leaves the view. */
export function steerCursor(
  camera: Camera,
  ndc: Vec2Like,
  stick: Vec2Like,
  seconds: number,
  options: StickOptions = {},
): [ndcX: number, ndcY: number] {
  const { speed = 1.5, deadZone = 0.18 } = readOptions(options, 'options', ['speed', 'deadZone']);
  wholeBindings('steerCursor');
  const numbers = rawCamera(camera).steer(
    vectorArgument(ndc, 'ndc', 2),
    vectorArgument(stick, 'stick', 2),
    readNumber(seconds, 'seconds'),
    readNumber(speed, 'speed'),
    readNumber(deadZone, 'deadZone'),
  );
  return decode(numbers, readVec2);
}
