import { Camera } from '../core/index.js';
import type { Lens, Pixel } from './viewport.js';

let shared: { camera: Camera; lens: Lens } | undefined;

/** The core's camera for a lens. All figures share one, so use it at once and do not keep it. */
export function cameraFor(lens: Lens): Camera {
  shared ??= { camera: new Camera(lens.cameraOptions), lens };
  if (shared.lens !== lens) shared.camera.update(lens.cameraOptions);
  shared.lens = lens;
  return shared.camera;
}

export function toNdc({ size }: Lens, [x, y]: Readonly<Pixel>): [number, number] {
  return [(2 * x) / size.width - 1, 1 - (2 * y) / size.height];
}
