// The ground: grass, roads, and what the pen has drawn.

import type { Vec2 } from '../../../core/index.js';
import type { Point } from '../../../math/vector.js';
import { addScaled, distance, mix } from '../../../math/vector.js';
import { blend } from '../../../render/palette.js';
import type { Sketch } from '../../../render/sketch.js';
import type { Stroke } from '../../../scripting/arena/protocol.js';
import { cornersOf } from '../../planar/flat.js';
import { type Pose, placed, type Sprite } from './level-copy.js';

const GRASS = blend('green', 0.26, 'paper');
const TUFT = blend('green', 0.5, 'paper');
const ASPHALT = blend('#4b525e', 0.86, 'paper');
const KERB = blend('#d9dbd6', 0.75, 'paper');
const CENTER_LINE = '#b4b7ba';
const TUFT_SPACING = 5;
// biome-ignore format: a shape reads best on one line
const TUFT_SHAPE = [[-0.2, 0], [-0.42, 0.42], [-0.1, 0.18], [0, 0.6], [0.1, 0.18], [0.42, 0.42], [0.2, 0]];
const DASH_METRES = 2.5;
/** Wider roads are car parks, and get no centre line. */
const WIDEST_STREET = 16;
const MAX_PEN_LABELS = 200;

/** The part of the arena that is in the picture. */
export class VisibleArea {
  readonly center: Point;
  readonly half: Vec2;
  readonly #metresPerPixel: number;

  constructor({ viewport }: Sketch) {
    this.center = viewport.view.target;
    this.#metresPerPixel = viewport.unitsPerPixel(this.center);
    this.half = [(viewport.size.width * this.#metresPerPixel) / 2, (viewport.size.height * this.#metresPerPixel) / 2];
  }

  pixels(metres: number): number {
    return metres / this.#metresPerPixel;
  }

  /** Whether anything within `radius` of a point may show. */
  shows(at: Point, radius: number): boolean {
    return this.half.every((half, axis) => Math.abs(at[axis] - this.center[axis]) <= half + radius);
  }
}

/** The same fraction for the same cell, so tufts stay where they are. */
function scatter(column: number, row: number, salt: number): number {
  const mixed = Math.imul(Math.imul(column, 0x27d4eb2d) ^ Math.imul(row, 0x165667b1) ^ salt, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

function drawGrass(sketch: Sketch, { center, half }: VisibleArea): void {
  const min = addScaled(center, half, -1.1);
  const max = addScaled(center, half, 1.1);
  sketch.face([cornersOf({ min, max })], { color: GRASS });
  if (half[0] * half[1] > 300 * TUFT_SPACING ** 2) return;
  const tufts: Vec2[][] = [];
  for (let column = Math.floor(min[0] / TUFT_SPACING); column < max[0] / TUFT_SPACING; column++) {
    for (let row = Math.floor(min[1] / TUFT_SPACING); row < max[1] / TUFT_SPACING; row++) {
      const at: Vec2 = [
        (column + scatter(column, row, 1)) * TUFT_SPACING,
        (row + scatter(column, row, 2)) * TUFT_SPACING,
      ];
      tufts.push(placed({ at, angle: 0 }, TUFT_SHAPE));
    }
  }
  sketch.face(tufts, { color: TUFT });
}

/** Dashes are measured along the road, so they stay on the ground as the camera moves. */
function drawCenterLine(sketch: Sketch, area: VisibleArea, line: Vec2[]): void {
  const style = { color: CENTER_LINE, width: area.pixels(0.18) };
  let start = 0;
  for (let index = 1; index < line.length; index++) {
    const from = line[index - 1];
    const to = line[index];
    const length = distance(from, to);
    const [enter, leave] = sketch.viewport.clipSegment(from, to)?.map((end) => start + distance(from, end)) ?? [0, -1];
    const at = (along: number) => mix(from, to, (along - start) / length);
    for (let dash = enter - (enter % (2 * DASH_METRES)); dash < leave; dash += 2 * DASH_METRES) {
      const first = Math.max(dash, enter);
      const last = Math.min(dash + DASH_METRES, leave);
      if (first < last) sketch.line([at(first), at(last)], style);
    }
    start += length;
  }
}

/** A level with no roads is paved all over, and keeps the figure's squared paper. */
export function drawGround(sketch: Sketch, area: VisibleArea, roads: Sprite[]): void {
  if (roads.length === 0) return;
  drawGrass(sketch, area);
  // Layer by layer, so that roads merge where they meet.
  for (const [color, extra] of [
    [KERB, 0.7],
    [ASPHALT, 0],
  ] as const) {
    for (const { rings, width } of roads) sketch.line(rings[0] ?? [], { color, width: area.pixels(width + extra) });
  }
  if (area.pixels(DASH_METRES) < 4) return;
  for (const { rings, width } of roads) if (width <= WIDEST_STREET) drawCenterLine(sketch, area, rings[0] ?? []);
}

/** `poseOf` gives the pose of a stroke's owner, or nothing if the owner is out of sight. */
export function drawStrokes(
  sketch: Sketch,
  area: VisibleArea,
  strokes: Stroke[],
  poseOf: (owner: number) => Pose | undefined = () => undefined,
): void {
  for (const { kind, points, size, color, text, owner } of strokes) {
    const pose = owner === null ? null : poseOf(owner);
    if (pose === undefined || points.length === 0) continue;
    const shown = pose ? placed(pose, points) : points;
    const { labels } = sketch.list;
    if (kind === 'line') sketch.line(shown, { color, width: area.pixels(size) });
    else if (kind === 'polygon') sketch.face([shown], { color });
    else if (!area.shows(shown[0], size)) continue;
    else if (kind === 'circle') sketch.circle(shown[0], size, { color, fill: 1, width: 0 });
    else if (labels.length < MAX_PEN_LABELS)
      sketch.label(`pen ${labels.length}`, shown[0], text, color, { centered: true });
  }
}
