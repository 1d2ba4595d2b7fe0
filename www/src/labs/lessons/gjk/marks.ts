/** The difference as a glass solid, and a stage of the search within it. */

import type { Vec3 } from '../../../core/index.js';
import { PAIR_COLORS } from '../../../lab-kit/lesson/pair.js';
import { AXES, addScaled, centroid, dot, length, mix, normalize, type Point, scale } from '../../../math/vector.js';
import type { Color } from '../../../render/display-list.js';
import { formatNumber } from '../../../render/numbers.js';
import { hullOnScreen, silhouette } from '../../../render/picture/silhouette.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import type { Difference } from './difference.js';
import type { Search, Stage } from './search.js';

const ORIGIN: Vec3 = [0, 0, 0];
const LIGHT = normalize([-0.4, 0.85, 0.35]);
/** Faces that meet at less of an angle than this are one face, or the strips of one curve. */
const CREASE_COSINE = 0.99;
/** Faces of one shade are filled together, which leaves no seam between them. */
const SHADES = 12;
const AXIS_PIXELS = 16;
const ARROW_PIXELS = 46;
const PLANE_PIXELS = 30;

export function drawDifference(sketch: Sketch, { points, radius, faces, edges }: Difference, name: string): void {
  const { viewport } = sketch;
  const isFacing = (normal: Point, at: Point) => dot(normal, viewport.sightLine(at)) < 0;
  const outlineOf = (ring: Vec3[]) =>
    hullOnScreen(
      ring.filter((point) => viewport.sees(point)),
      viewport,
    );

  const byShade = Array.from({ length: SHADES + 1 }, (): Vec3[][] => []);
  for (const { normal, corners } of faces) {
    if (isFacing(normal, corners[0])) byShade[Math.round((SHADES * (1 - dot(normal, LIGHT))) / 2)].push(corners);
  }
  byShade.forEach((rings, shade) => {
    if (rings.length > 0) sketch.face(rings, { color: 'bounds', opacity: 0.06 + (0.26 * shade) / SHADES, ...THROUGH });
  });
  for (const { ends, normals } of edges) {
    if (dot(normals[0], normals[1]) > CREASE_COSINE) continue;
    const isInFront = normals.some((normal) => isFacing(normal, ends[0]));
    sketch.line(ends, { color: 'bounds', width: 1, opacity: isInFront ? 0.55 : 0.13, ...THROUGH });
  }

  const outline = outlineOf(points);
  sketch.polygon([outline], { color: 'bounds', width: 1.75, fill: faces.length > 0 ? 0 : 0.14, ...THROUGH });
  if (radius > 0) {
    const padded = outlineOf(points.flatMap((point) => silhouette(viewport, point, point, radius)));
    sketch.polygon([padded], { color: 'bounds', width: 1.25, fill: 0.05, dashed: true, ...THROUGH });
  }
  const top = points.reduce((best, point) => (dot(point, viewport.up) > dot(best, viewport.up) ? point : best));
  sketch.label('difference', addScaled(top, viewport.up, radius), name, 'bounds', { toward: viewport.up });
}

export function drawOrigin(sketch: Sketch, awayFrom: Point): void {
  const reach = sketch.pixels(AXIS_PIXELS, ORIGIN);
  for (const axis of AXES) {
    sketch.line([scale(axis, -reach), scale(axis, reach)], { color: 'ink', width: 1, opacity: 0.5, ...THROUGH });
  }
  sketch.dot(ORIGIN, { color: 'ink', radius: 4, ...THROUGH });
  sketch.label('origin', ORIGIN, 'origin', 'ink', { toward: scale(awayFrom, -1) });
}

function drawSimplex(sketch: Sketch, corners: readonly Vec3[], isGhost: boolean): void {
  const style = isGhost ? { width: 1.25, dashed: true, opacity: 0.7 } : { width: 2.25 };
  corners.forEach((corner, index) => {
    const later = corners.slice(index + 1);
    later.forEach((other, at) => {
      const triangles = isGhost ? [] : later.slice(at + 1).map((third) => [corner, other, third]);
      const opacity = corners.length > 3 ? 0.12 : 0.28;
      for (const triangle of triangles) sketch.face([triangle], { color: 'hit', opacity, ...THROUGH });
      sketch.line([corner, other], { color: 'hit', ...style, ...THROUGH });
    });
  });
  const marker = isGhost ? 'ring' : 'disc';
  for (const corner of corners) sketch.dot(corner, { color: 'hit', radius: isGhost ? 3 : 4, marker, ...THROUGH });
}

/** A support point, with the plane that all of its shape is behind. */
function drawSupport(sketch: Sketch, point: Point, direction: Point, color: Color): void {
  sketch.circle(point, sketch.pixels(PLANE_PIXELS, point), { color, fill: 0.14, width: 1, ...THROUGH }, direction);
  sketch.arrow(point, addScaled(point, direction, sketch.pixels(ARROW_PIXELS, point)), { color, ...THROUGH });
  sketch.dot(point, { color, radius: 5, ...THROUGH });
}

export function drawStage(sketch: Sketch, { difference, result }: Search, stage: Stage): void {
  const { step, simplex, grown, trail } = stage;
  const closest = trail[trail.length - 1];
  const isEnd = step.label === 'gjk.end';
  sketch.line(trail, { color: 'ink', width: 1, opacity: 0.45, dashed: true, ...THROUGH });
  for (const point of trail) sketch.dot(point, { color: 'ink', radius: 2, opacity: 0.55, ...THROUGH });
  if (!isEnd) drawSimplex(sketch, grown, true);
  drawSimplex(sketch, simplex, false);

  const hasArrived = length(closest) === 0 || (isEnd && step.numbers.distance === 0);
  if (!hasArrived) {
    sketch.line([closest, ORIGIN], { color: 'ink', width: 2, ...THROUGH });
    sketch.dot(closest, { color: 'ink', radius: 3.5, ...THROUGH });
    sketch.label('distance', mix(closest, ORIGIN, 0.5), formatNumber(length(closest)), 'ink');
  }
  drawOrigin(sketch, centroid(difference.points));

  if (step.label === 'gjk.support') {
    const { direction, support } = step.directions;
    drawSupport(sketch, support, direction, 'miss');
    drawSupport(sketch, step.points.onFirst, direction, PAIR_COLORS[0]);
    drawSupport(sketch, step.points.onSecond, scale(direction, -1), PAIR_COLORS[1]);
    sketch.label('a', step.points.onFirst, 'a', PAIR_COLORS[0]);
    sketch.label('b', step.points.onSecond, 'b', PAIR_COLORS[1]);
    sketch.label('support', support, 'a − b', 'miss');
  }
  if (isEnd) {
    sketch.line(result.points, { color: 'ink', width: 2, ...THROUGH });
    for (const [index, point] of result.points.entries()) sketch.dot(point, { color: PAIR_COLORS[index], ...THROUGH });
    const text = result.distance > 0 ? formatNumber(result.distance) : 'in both';
    sketch.label('between', mix(...result.points, 0.5), text, 'ink');
  }
}
