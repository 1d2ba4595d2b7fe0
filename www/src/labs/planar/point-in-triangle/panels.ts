// The lesson's three pictures. Each draws in the triangle's own coordinates, and `place` puts them on the page.

import type { TriangleWorking, Vec2 } from '../../../core/index.js';
import { toDegrees } from '../../../math/angles.js';
import { clamp } from '../../../math/numbers.js';
import { rotate2d } from '../../../math/rotation.js';
import type { Point } from '../../../math/vector.js';
import { add, addScaled, centroid, distance, mix, normalize, subtract } from '../../../math/vector.js';
import type { Color } from '../../../render/display-list.js';
import { formatNumber } from '../../../render/numbers.js';
import type { Sketch } from '../../../render/sketch.js';

/** One for each corner, and for the edge that leaves it. */
export const CORNER_COLORS: readonly Color[] = ['query', 'normal', 'bounds'];
export const CORNER_NAMES = ['v1', 'v2', 'v3'] as const;
/** Steps 1 to 3 each do a third of the work, and this one decides. */
export const LAST_STEP = 4;

export interface Panel {
  sketch: Sketch;
  /** Starts the keys of its labels. */
  name: string;
  place(point: Point): Vec2;
  corners: Vec2[];
  point: Vec2;
  working: TriangleWorking;
  /** The step, which runs smoothly from one whole number to the next. */
  progress: number;
  /** Half the width of the picture. */
  reach: number;
}

/** How far a step has got, from 0 to 1. */
const during = (step: number, { progress }: Panel) => clamp(progress - step + 1, 0, 1);

function drawCorners({ sketch, name }: Panel, corners: Vec2[]): void {
  for (const [index, corner] of corners.entries()) {
    const outward = normalize(subtract(corner, centroid(corners)));
    const at = addScaled(corner, outward, sketch.pixels(17, corner));
    sketch.dot(corner, { color: CORNER_COLORS[index], radius: 3 });
    sketch.label(`${name} ${index}`, at, CORNER_NAMES[index], CORNER_COLORS[index], { centered: true });
  }
}

/** Each edge is an arrow, with a band along the side that the point is on. */
export function drawSigns(panel: Panel): void {
  const { sketch, working } = panel;
  const corners = panel.corners.map(panel.place);
  sketch.polygon([corners], { color: 'muted', fill: 0.08, width: 1 });
  for (const [index, from] of corners.entries()) {
    const to = corners[(index + 1) % 3];
    const side = working.signs.sides[index];
    const opacity = during(index + 1, panel);
    if (opacity === 0 || distance(from, to) === 0) continue;
    const color = CORNER_COLORS[index];
    const left = rotate2d(normalize(subtract(to, from)), Math.PI / 2);
    const band = (end: Vec2) => addScaled(end, left, Math.sign(side) * sketch.pixels(11, end));
    sketch.face([[from, to, band(to), band(from)]], { color, opacity: 0.2 * opacity });
    sketch.line([from, to], { color, width: 2, opacity });
    sketch.arrow(from, mix(from, to, 0.55), { color, opacity, width: 2.5 });
    const words = side === 0 ? 'on it' : side > 0 ? 'left' : 'right';
    const away = addScaled(mix(from, to, 0.5), left, (side > 0 ? -1 : 1) * sketch.pixels(24, from));
    sketch.label(`side ${index}`, away, words, color, { centered: true });
  }
  drawCorners(panel, corners);
}

/** A corner's weight is the triangle that the point makes with the other two. */
export function drawWeights(panel: Panel): void {
  const { sketch, working } = panel;
  const corners = panel.corners.map(panel.place);
  const point = panel.place(panel.point);
  for (const [index, weight] of working.weights?.weights.entries() ?? []) {
    const opacity = during(index + 1, panel);
    if (opacity === 0) continue;
    const color = CORNER_COLORS[index];
    const share = [point, corners[(index + 1) % 3], corners[(index + 2) % 3]];
    sketch.polygon([share], {
      color,
      fill: (weight < 0 ? 0.07 : 0.22) * opacity,
      width: 1,
      dashed: weight < 0,
      opacity,
    });
    sketch.label(`weight ${index}`, centroid(share), formatNumber(weight), weight < 0 ? 'miss' : color, {
      centered: true,
    });
  }
  sketch.polygon([corners], { color: 'muted', width: 1.5 });
  drawCorners(panel, corners);
}

/** Where the trigonometric way has taken a point so far. The axes stand where the finished triangle is centred. */
export function trigMove(panel: Panel): (point: Point) => Vec2 {
  const [v1] = panel.corners;
  const from = mix(v1, trigOrigin(panel), during(1, panel));
  return (point) => panel.place(add(from, rotate2d(subtract(point, v1), panel.working.trig.angle * during(2, panel))));
}

function trigOrigin({ working: { trig } }: Panel): Vec2 {
  return [-(Math.min(0, trig.v2[0]) + Math.max(trig.v2[0], trig.v3[0])) / 2, -trig.v2[1] / 2];
}

export function drawTrig(panel: Panel): void {
  const { sketch, working, reach, place } = panel;
  const { trig } = working;
  const origin = trigOrigin(panel);
  const onAxes = (point: Point) => place(add(origin, point));
  const corners = panel.corners.map(trigMove(panel));

  const axis = { color: 'muted', width: 1, opacity: 0.7 };
  sketch.arrow(place([-reach, origin[1]]), place([reach, origin[1]]), axis);
  sketch.arrow(place([origin[0], -0.85 * reach]), place([origin[0], 0.85 * reach]), axis);
  if (panel.progress > 0) {
    sketch.polygon([panel.corners.map(place)], { color: 'muted', width: 1, dashed: true, opacity: 0.35 });
  }
  sketch.polygon([corners], { color: 'muted', fill: 0.1, width: 1.5 });

  for (const [index, alpha] of trig.alphas.entries()) {
    const sweep = alpha * during(3, panel);
    if (sweep === 0) continue;
    // α₁ opens from +x at v1, and α₂ from −x at v3.
    const [corner, color, along] = index === 0 ? [corners[0], CORNER_COLORS[0], 1] : [corners[2], CORNER_COLORS[2], -1];
    const ray = (angle: number, pixels: number) =>
      addScaled(corner, [along * Math.cos(angle), Math.sin(angle)], sketch.pixels(pixels, corner));
    const arc = Array.from({ length: 17 }, (_, part) => ray((sweep * part) / 16, 20));
    sketch.polygon([[corner, ...arc]], { color, fill: 0.25, width: 1 });
    const words = `α${'₁₂'[index]} ${Math.round(toDegrees(alpha))}°`.replace('-', '−');
    sketch.label(
      `alpha ${index}`,
      addScaled(corner, [along * 34, trig.v2[1] < 0 ? 12 : -12], sketch.pixels(1, corner)),
      words,
      color,
      { centered: true },
    );
  }

  const opacity = during(LAST_STEP, panel);
  if (opacity > 0 && trig.withinHeight) {
    const atHeight = (x: number) => onAxes([clamp(x, -origin[0] - reach, reach - origin[0]), trig.point[1]]);
    sketch.line([atHeight(trig.left), atHeight(trig.right)], { color: 'hit', width: 2.5, opacity });
    sketch.dot(atHeight(trig.left), { color: CORNER_COLORS[0], marker: 'square', radius: 3.5, opacity });
    sketch.dot(atHeight(trig.right), { color: CORNER_COLORS[2], marker: 'square', radius: 3.5, opacity });
  }
  drawCorners(panel, corners);
  sketch.dot(trigMove(panel)(panel.point), { color: 'hit', radius: 4.5 });
}
