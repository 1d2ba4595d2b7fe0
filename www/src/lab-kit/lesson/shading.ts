/** Shades the places where the two versions disagree, by running both at points all over the picture. */

import type { Vec3 } from '../../core/index.js';
import type { Point } from '../../math/vector.js';
import type { Sketch } from '../../render/sketch.js';
import type { Viewport } from '../../render/viewport.js';
import type { LabFrame } from '../lab.js';
import { type Difference, SHADES } from './fault.js';

/** The sides, in pixels, of the squares that are tried first, and of the smallest that an outline is traced with. */
export interface Resolution {
  coarse: number;
  fine: number;
}

const SMOOTH: Resolution = { coarse: 8, fine: 1 };
/** For a fault that comes and goes from one pixel to the next, and so has no outline to trace. */
export const SPECKLED: Resolution = { coarse: 4, fine: 4 };
/** While the scene or the view is being dragged, which must stay quick. */
const DRAFT: Resolution = { coarse: 24, fine: 6 };
const SETTLING_MS = 200;
/** A picture with more pixels than this is sampled more thinly. */
const MAX_PIXELS = 400_000;

const DIFFERENCES = [null, 'lost', 'invented', 'misplaced'] as const;
const UNKNOWN = -1;

type Regions = Map<Difference, Point[][]>;

export function fillRegions(sketch: Sketch, regions: Regions): void {
  sketch.under(() => {
    for (const [difference, rings] of regions) sketch.face(rings, { ...SHADES[difference], hidden: 'show' });
  });
}

/** Shading on the plane that faces the reader through a point, which is the plane that the point is dragged in. */
export class Shading {
  private kept: { causes: readonly unknown[]; regions: Regions; isDraft: boolean } | undefined;
  /** Runs from each change until things have been still for a moment. */
  private settling: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly frame: LabFrame,
    private readonly resolution = SMOOTH,
  ) {
    frame.signal.addEventListener('abort', () => clearTimeout(this.settling));
  }

  /** `causes` are all that `differenceAt` depends on. While they stay the same, it is not asked again. */
  draw(sketch: Sketch, through: Point, causes: readonly unknown[], differenceAt: (point: Vec3) => Difference | null) {
    const { viewport } = sketch;
    if (!viewport.sees(through)) return;
    const depth = viewport.depth(through);
    const all = [viewport, depth.toPrecision(3), ...causes];
    const isMoving = this.settling !== undefined;
    const isCurrent = this.kept?.causes.every((cause, index) => cause === all[index]);
    if (!this.kept || !isCurrent || (this.kept.isDraft && !isMoving)) {
      const regions = survey(viewport, depth, isMoving ? DRAFT : this.resolution, differenceAt);
      this.kept = { causes: all, regions, isDraft: isMoving };
      if (!isCurrent) this.settle();
    }
    fillRegions(sketch, this.kept.regions);
  }

  private settle(): void {
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      this.settling = undefined;
      if (this.kept?.isDraft) this.frame.redraw();
    }, SETTLING_MS);
  }
}

export function survey(
  viewport: Viewport,
  depth: number,
  resolution: Resolution,
  differenceAt: (point: Vec3) => Difference | null,
) {
  const { width, height } = viewport.size;
  const cell = resolution.fine * Math.max(1, Math.sqrt((width * height) / MAX_PIXELS));
  const block = resolution.coarse / resolution.fine;
  const [columns, rows] = [width, height].map((pixels) => block * Math.ceil(pixels / cell / block));
  const place = (column: number, row: number) => viewport.unproject([column * cell, row * cell], depth);

  const stride = columns + 1;
  const found = new Int8Array(stride * (rows + 1)).fill(UNKNOWN);
  const sample = (column: number, row: number) => {
    const index = row * stride + column;
    if (found[index] === UNKNOWN) found[index] = DIFFERENCES.indexOf(differenceAt(place(column + 0.5, row + 0.5)));
    return found[index];
  };

  // A square whose corners agree is taken to be all alike. Any other is cut in four.
  const cells = new Int8Array(columns * rows);
  const fill = (left: number, top: number, size: number): void => {
    const kind = sample(left, top);
    const right = left + size;
    const bottom = top + size;
    if (
      size === 1 ||
      (kind === sample(right, top) && kind === sample(left, bottom) && kind === sample(right, bottom))
    ) {
      for (let row = top; kind > 0 && row < bottom; row++)
        cells.fill(kind, row * columns + left, row * columns + right);
      return;
    }
    const half = size / 2;
    for (const row of [top, top + half]) for (const column of [left, left + half]) fill(column, row, half);
  };
  for (let top = 0; top < rows; top += block) for (let left = 0; left < columns; left += block) fill(left, top, block);

  // Each run of like cells in a row becomes one rectangle.
  const regions: Regions = new Map();
  for (let row = 0; row < rows; row++) {
    for (let start = 0, end = 1; start < columns; start = end++) {
      const kind = cells[row * columns + start];
      while (end < columns && cells[row * columns + end] === kind) end++;
      const difference = DIFFERENCES[kind];
      if (!difference) continue;
      if (!regions.has(difference)) regions.set(difference, []);
      regions.get(difference)?.push([place(start, row), place(end, row), place(end, row + 1), place(start, row + 1)]);
    }
  }
  return regions;
}
