/** A camera's screen, hung in the scene in front of its eye, with pixels large enough to see. */

import { Camera, type Vec3 } from '../../../core/index.js';
import type { Point } from '../../../math/vector.js';
import { addScaled, dot } from '../../../math/vector.js';
import type { Color } from '../../../render/display-list.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import type { LiveScene } from '../../../scene/index.js';

export const COLUMNS = 24;
export const ROWS = 16;
/** How far ahead of the eye the screen hangs. Any distance gives the same rays. */
const DEPTH = 2.6;

export type Pixel = [x: number, y: number];

export const toNdc = ([x, y]: Pixel): Pixel => [(2 * x) / COLUMNS - 1, 1 - (2 * y) / ROWS];

export class Screen {
  readonly camera = new Camera({ aspect: COLUMNS / ROWS });

  /** The place in the scene of a place on the screen. */
  pointOf(pixel: Pixel): Vec3 {
    const { origin, direction } = this.camera.ray(toNdc(pixel));
    return addScaled(origin, direction, DEPTH / dot(direction, this.camera.forward));
  }

  /** Where a point shows on the screen, which may be past its border. */
  pixelOf(point: Vec3): Pixel {
    const [x, y] = this.camera.project(point);
    return [((x + 1) * COLUMNS) / 2, ((1 - y) * ROWS) / 2];
  }

  /** The corners of a rectangle of pixels. */
  patch([left, top]: Pixel, [width, height]: Pixel = [1, 1]): Vec3[] {
    const right = left + width;
    const bottom = top + height;
    const corners: Pixel[] = [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ];
    return corners.map((corner) => this.pointOf(corner));
  }

  /** Each pixel takes the colour of the body that its ray hits. */
  draw(sketch: Sketch, live: LiveScene): void {
    const painted = new Map<Color, Point[][]>();
    for (let y = 0; y < ROWS; y++) {
      for (let x = 0; x < COLUMNS; x++) {
        const hit = live.world.raycast(this.camera.ray(toNdc([x + 0.5, y + 0.5])));
        if (!hit) continue;
        const color = live.body(live.nameOf(hit.body) ?? '')?.color ?? 'body';
        painted.set(color, [...(painted.get(color) ?? []), this.patch([x, y])]);
      }
    }
    const border = this.patch([0, 0], [COLUMNS, ROWS]);
    sketch.face([border], { color: 'paper', opacity: 0.75, ...THROUGH });
    for (const [color, pixels] of painted) sketch.face(pixels, { color, opacity: 0.9, ...THROUGH });

    const rule = { color: 'muted', width: 0.5, opacity: 0.45, ...THROUGH };
    for (let x = 1; x < COLUMNS; x++) sketch.line([this.pointOf([x, 0]), this.pointOf([x, ROWS])], rule);
    for (let y = 1; y < ROWS; y++) sketch.line([this.pointOf([0, y]), this.pointOf([COLUMNS, y])], rule);
    sketch.line(border, { color: 'ink', width: 1.5, closed: true, ...THROUGH });
    for (const corner of border) sketch.line([this.camera.position, corner], { ...rule, width: 1 });
  }
}
