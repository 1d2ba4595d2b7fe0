/** An axis, with the two shadows on it. */

import type { Vec3 } from '../../../core/index.js';
import { PAIR_COLORS } from '../../../lab-kit/lesson/pair.js';
import {
  addScaled,
  centroid,
  cross,
  distance,
  dot,
  length,
  mix,
  normalize,
  type Point,
  perpendiculars,
  scale,
  subtract,
} from '../../../math/vector.js';
import type { Color } from '../../../render/display-list.js';
import { formatNumber } from '../../../render/numbers.js';
import { cornersAround, facesOf } from '../../../render/shapes.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import type { Viewport } from '../../../render/viewport.js';
import type { SceneBody } from '../../../scene/index.js';
import { type Boxes, projectionOf, projectionsOf } from './axes.js';

export type Ends = readonly [from: Point, to: Point];

const BAR_PIXELS = 7;
const CLEARANCE_PIXELS = 26;
/** Corners that are level to within this share of a shadow's length are one edge or face. */
const LEVEL = 2e-3;

const cornersOf = (boxes: Boxes) => boxes.flatMap((box) => cornersAround(box.shape, box));

/** The direction on the screen that is square to an axis: downward, or else to the right. */
function besideAxis(viewport: Viewport, axis: Point): Vec3 {
  const across = cross(axis, viewport.forward);
  const side = length(across) > 1e-6 ? normalize(across) : viewport.right;
  return dot(side, addScaled(viewport.up, viewport.right, -0.3)) < 0 ? side : scale(side, -1);
}

/** A line along a unit axis that passes beside the boxes, and is long enough for their shadows. */
export function layAxis(viewport: Viewport, boxes: Boxes, axis: Point): Ends {
  const corners = cornersOf(boxes);
  const middle = centroid(corners);
  const margin = CLEARANCE_PIXELS * viewport.unitsPerPixel(middle);
  const reach = (way: Point) => margin + Math.max(...corners.map((corner) => dot(subtract(corner, middle), way)));
  const side = besideAxis(viewport, axis);
  const beside = addScaled(middle, side, reach(side));
  return [addScaled(beside, axis, -reach(scale(axis, -1))), addScaled(beside, axis, reach(axis))];
}

/** The corner, edge or face of a box that casts one end of its shadow. */
function featureAt(box: SceneBody, axis: Point, end: number): Vec3[] {
  const { low, high } = projectionOf(box, axis);
  const isLevel = (corner: Point) => Math.abs(dot(corner, axis) - end) <= LEVEL * (high - low);
  const face = facesOf(box.shape, box).find((corners) => corners.every(isLevel));
  return face ?? cornersAround(box.shape, box).filter(isLevel);
}

export function drawFeature(sketch: Sketch, box: SceneBody, axis: Point, end: number, color: Color): void {
  const corners = featureAt(box, axis, end);
  if (corners.length > 2) sketch.polygon([corners], { color, fill: 0.25, width: 2, ...THROUGH });
  else if (corners.length === 2) sketch.line(corners, { color, width: 3.5, ...THROUGH });
  else sketch.dot(corners[0], { color, radius: 3.5, ...THROUGH });
}

/** A sheet in the gap, square to the axis. */
export function drawSeparatingPlane(sketch: Sketch, boxes: Boxes, axis: Point, level: number): void {
  const corners = cornersOf(boxes);
  const middle = centroid(corners);
  const center = addScaled(middle, axis, level - dot(middle, axis));
  const half = 0.55 * Math.max(...corners.map((corner) => distance(corner, middle)));
  const [u, v] = perpendiculars(axis);
  const corner = (along: number, up: number) => addScaled(addScaled(center, u, along * half), v, up * half);
  const sheet = [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
  sketch.polygon([sheet], { color: 'miss', fill: 0.1, width: 1, opacity: 0.7, ...THROUGH });
}

export function drawProjections(sketch: Sketch, boxes: Boxes, [from, to]: Ends): void {
  const axis = normalize(subtract(to, from));
  const { projections, firstEnd, lastStart, ahead, gap } = projectionsOf(boxes, axis);
  const side = besideAxis(sketch.viewport, axis);
  const onAxis = (level: number, pixels = 0) => {
    const point = addScaled(from, axis, level - dot(from, axis));
    return addScaled(point, side, sketch.pixels(pixels, point));
  };

  const levels = projections.flatMap(({ low, high }) => [low, high]);
  const reach = [Math.min(...levels, dot(from, axis)), Math.max(...levels, dot(to, axis))];
  sketch.line([onAxis(reach[0]), onAxis(reach[1])], { color: 'ink', width: 1, opacity: 0.4, ...THROUGH });
  sketch.line([from, to], { color: 'ink', width: 1.5, ...THROUGH });
  if (gap > 0) drawSeparatingPlane(sketch, boxes, axis, (firstEnd + lastStart) / 2);

  projections.forEach(({ low, high }, index) => {
    const color = PAIR_COLORS[index];
    const box = boxes[index];
    // One bar lies on each side of the axis, so that neither hides the other.
    const band = (level: number) => [onAxis(level), onAxis(level, index === 0 ? -BAR_PIXELS : BAR_PIXELS)];
    sketch.face([[...band(low), ...band(high).reverse()]], { color, opacity: 0.85, ...THROUGH });
    for (const end of [low, high]) {
      const caster = centroid(featureAt(box, axis, end));
      sketch.line([caster, onAxis(end)], { color, width: 1.25, opacity: 0.75, dashed: true, ...THROUGH });
    }
    drawFeature(sketch, box, axis, index === ahead ? low : high, color);
  });

  const color = gap > 0 ? 'miss' : 'hit';
  const start = projections[ahead].low;
  const ends = [start - gap, start].map((level) => onAxis(level, 2.4 * BAR_PIXELS));
  sketch.line(ends, { color, width: 3, ...THROUGH });
  for (const level of [start - gap, start]) {
    sketch.line([onAxis(level, -BAR_PIXELS), onAxis(level, 3.2 * BAR_PIXELS)], { color, width: 1.25, ...THROUGH });
  }
  const text = `${gap > 0 ? 'gap' : 'overlap'} ${formatNumber(Math.abs(gap))}`;
  sketch.label('gap', mix(ends[0], ends[1], 0.5), text, color, { toward: side });
}
