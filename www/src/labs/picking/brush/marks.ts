import { triangleOf } from '../../../render/shapes.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import type { Pixel } from '../../../render/viewport.js';
import type { Brush } from './regions.js';
import type { RegionHit } from './selection.js';

/** More triangles than this under the brush are too small to tell apart. */
const MAX_OUTLINED = 600;

const placeOf = ({ viewport }: Sketch, pixel: Pixel) => viewport.unproject(pixel, viewport.reach);

/** The ball, and the edges of the triangles that it takes. */
export function drawBrush(sketch: Sketch, { shape, position }: Brush, hits: readonly RegionHit[]): void {
  for (const { body, triangles } of hits) {
    if (!triangles) sketch.outline(body.shape, body, { color: 'query', width: 1.5, hidden: 'hide' });
    if (!triangles || triangles.length > MAX_OUTLINED) continue;
    for (const triangle of triangles) {
      const corners = triangleOf(body.shape, body, triangle) ?? [];
      sketch.line(corners, { color: 'ink', width: 0.6, opacity: 0.4, closed: true, hidden: 'hide' });
    }
  }
  sketch.sweptSphere(position, position, shape.radius, { color: 'query', fill: 0.1, width: 2, ...THROUGH });
}

export function drawLasso(sketch: Sketch, path: readonly Pixel[]): void {
  const points = path.map((pixel) => placeOf(sketch, pixel));
  sketch.face([points], { color: 'query', opacity: 0.08, ...THROUGH });
  sketch.line(points, { color: 'query', width: 2, ...THROUGH });
  sketch.line([points[points.length - 1], points[0]], { color: 'query', width: 1.25, dashed: true, ...THROUGH });
  sketch.dot(points[0], { color: 'query', ...THROUGH });
}

/** Where the keys have put the tool. */
export function drawCursor(sketch: Sketch, pixel: Pixel, isDown: boolean): void {
  sketch.dot(placeOf(sketch, pixel), { color: 'ink', marker: isDown ? 'disc' : 'ring', radius: 5, ...THROUGH });
}
