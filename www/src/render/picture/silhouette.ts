import type { Vec3 } from '../../core/index.js';
import { arcPoints } from '../../math/arc.js';
import type { Point } from '../../math/vector.js';
import { addScaled, distance, perpendiculars, scale } from '../../math/vector.js';
import type { Pixel, Viewport } from '../viewport.js';

/** The circle on a sphere where lines of sight graze it. It is empty when the eye is inside. */
function horizon(viewport: Viewport, center: Point, radius: number): Vec3[] {
  const sine = viewport.orthographic ? 0 : radius / distance(center, viewport.view.position);
  if (!(sine < 1)) return [];
  const sight = viewport.sightLine(center);
  const [u, v] = perpendiculars(sight).map((axis) => scale(axis, radius * Math.sqrt(1 - sine * sine)));
  // Enough corners that no side strays a tenth of a pixel from the circle.
  const steps = Math.ceil(Math.min(7 * Math.sqrt(radius / viewport.unitsPerPixel(center)), 200)) + 8;
  return arcPoints(addScaled(center, sight, -radius * sine), u, v, 2 * Math.PI, steps).slice(1);
}

/** The points, in the world, of the outline of everything within `radius` of a segment. */
export function silhouette(viewport: Viewport, from: Point, to: Point, radius: number): Vec3[] {
  return sweptSilhouette(viewport, from, to, radius, (end) => horizon(viewport, end, radius));
}

/** The same for any convex shape that stays within `reach` of its origin. `outlineAt` gives points round it there. */
export function sweptSilhouette(
  viewport: Viewport,
  from: Point,
  to: Point,
  reach: number,
  outlineAt: (origin: Point) => Vec3[],
): Vec3[] {
  const ends = distance(from, to) === 0 ? [from] : aheadOfEye(viewport, from, to, reach);
  const points = ends.flatMap(outlineAt).filter((point) => viewport.sees(point));
  return hullOnScreen(points, viewport);
}

/** Shortens a segment until both of its spheres are ahead of the eye. */
function aheadOfEye(viewport: Viewport, from: Point, to: Point, radius: number): Point[] {
  const [start, end] = [from, to].map((point) => viewport.depth(point) - viewport.near - radius * 1.01);
  if (start < 0 && end < 0) return [];
  const crossing = addScaled(scale(from, end / (end - start)), to, start / (start - end));
  return [start < 0 ? crossing : from, end < 0 ? crossing : to];
}

/** Andrew's monotone chain, on where the points show. */
export function hullOnScreen(points: Vec3[], viewport: Viewport): Vec3[] {
  const sorted = points
    .map((point) => ({ point, pixel: viewport.project(point) }))
    .sort((a, b) => a.pixel[0] - b.pixel[0] || a.pixel[1] - b.pixel[1]);
  const turn = (a: Pixel, b: Pixel, c: Pixel) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const half = (entries: typeof sorted) => {
    const chain: typeof sorted = [];
    for (const entry of entries) {
      while (chain.length > 1 && turn(chain[chain.length - 2].pixel, chain[chain.length - 1].pixel, entry.pixel) <= 0) {
        chain.pop();
      }
      chain.push(entry);
    }
    return chain.slice(0, -1).map(({ point }) => point);
  };
  return [...half(sorted), ...half(sorted.toReversed())];
}
