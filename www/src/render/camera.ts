import { Camera } from '../core/index.js';
import type { Pixel, Viewport } from './viewport.js';

let shared: { camera: Camera; viewport: Viewport } | undefined;

/** The core's camera for a viewport. All figures share one, so use it at once and do not keep it. */
export function cameraFor(viewport: Viewport): Camera {
  shared ??= { camera: new Camera(viewport.cameraOptions), viewport };
  if (shared.viewport !== viewport) shared.camera.update(viewport.cameraOptions);
  shared.viewport = viewport;
  return shared.camera;
}

export function toNdc({ size }: Viewport, [x, y]: Readonly<Pixel>): [number, number] {
  return [(2 * x) / size.width - 1, 1 - (2 * y) / size.height];
}
