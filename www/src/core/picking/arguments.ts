import { Camera } from '../camera.js';
import type { RawCamera } from '../generated/world.js';
import { readBits, readNumber, refuse } from '../runtime/arguments.js';
import { rawOf } from '../runtime/resource.js';

export function rawCamera(camera: Camera): RawCamera {
  return camera instanceof Camera ? rawOf(camera) : refuse('camera', 'made by `new Camera`', camera);
}

/** A mask that defaults to all layers. */
export function readMask(mask: number | undefined, name: string): number {
  return readBits(mask === undefined ? -1 : mask, name);
}

/** A distance that may have no end. */
export function readRange(range: number, name: string): number {
  return range === Number.POSITIVE_INFINITY ? range : readNumber(range, name);
}
