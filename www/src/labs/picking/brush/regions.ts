/** The two tools, as regions that the core takes. Both are made from places on the screen. */

import type { Lasso, Vec3 } from '../../../core/index.js';
import type { LabFrame } from '../../../lab-kit/lab.js';
import { distance, mix, toVec2 } from '../../../math/vector.js';
import { toNdc } from '../../../render/camera.js';
import { type Pixel, Viewport } from '../../../render/viewport.js';
import { pickable } from './selection.js';

export interface Brush {
  shape: { type: 'sphere'; radius: number };
  position: Vec3;
}

/** Dabs are this share of the radius apart, so that a quick stroke leaves no gaps. */
const DAB_SPACING = 0.4;

/** A ball on the surface that shows at a pixel. Its radius is in pixels, so it suits a mesh of any size. */
export function brushAt(frame: LabFrame, pixel: Pixel, pixels: number): Brush | undefined {
  const viewport = new Viewport(frame.view, frame.size);
  const ray = frame.camera.ray(toNdc(viewport, pixel));
  const hit = frame.live.world.raycast(ray, { ...pickable(frame.live), solid: false });
  if (!hit) return undefined;
  return { shape: { type: 'sphere', radius: pixels * viewport.unitsPerPixel(hit.point) }, position: hit.point };
}

/** The dabs of a stroke after one pixel, up to another. */
export function brushesAlong(frame: LabFrame, from: Pixel, to: Pixel, pixels: number): Brush[] {
  const count = Math.max(Math.ceil(distance(from, to) / (DAB_SPACING * pixels)), 1);
  const places = Array.from({ length: count }, (_, dab) => toVec2(mix(from, to, (dab + 1) / count)));
  return places.flatMap((place) => brushAt(frame, place, pixels) ?? []);
}

export function lassoOf(frame: LabFrame, path: readonly Pixel[]): Lasso | undefined {
  if (path.length < 3) return undefined;
  const viewport = new Viewport(frame.view, frame.size);
  return { camera: frame.camera, outline: path.map((pixel) => toNdc(viewport, pixel)) };
}
