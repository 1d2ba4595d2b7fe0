/** What it costs to pick each pixel: the boxes and triangles that the core tests for the ray through it. */

import { signal } from '@preact/signals';
import type { World } from '../../../core/index.js';
import { clamp } from '../../../math/numbers.js';
import { mixRgb, type Rgb, rgbToHex } from '../../../render/palette.js';
import type { Viewport } from '../../../render/viewport.js';

/** The first pass is drawn at once. The others follow while the view is still. In CSS pixels. */
const CELL_SIZES = [6, 2, 1];
const RAYS_PER_SLICE = 12_000;
const SCALE_STEP = 20;

/** From cheap to dear. It darkens all the way, so it reads without colour too. */
const RAMP: Rgb[] = [
  [0.99, 0.95, 0.72],
  [0.99, 0.72, 0.4],
  [0.93, 0.38, 0.36],
  [0.66, 0.18, 0.49],
  [0.27, 0.07, 0.43],
];

export const HEAT_GRADIENT = `linear-gradient(to right, ${RAMP.map(rgbToHex).join(', ')})`;

function heatColor(share: number): Rgb {
  const place = Math.min(share, 1) * (RAMP.length - 1);
  const below = Math.min(Math.floor(place), RAMP.length - 2);
  return mixRgb(RAMP[below], RAMP[below + 1], place - below);
}

/** The costs of `rows` rows of square cells, from the row `first`. */
function measureRows(world: World, viewport: Viewport, cell: number, first: number, rows: number): Uint32Array {
  const columns = Math.ceil(viewport.size.width / cell);
  const rays = new Float64Array(columns * rows * 6);
  for (let index = 0; index < columns * rows; index++) {
    const pixel = [((index % columns) + 0.5) * cell, (first + Math.floor(index / columns) + 0.5) * cell] as const;
    const near = viewport.unproject(pixel, viewport.near);
    rays.set(near, index * 6);
    rays.set(viewport.sightLine(near), index * 6 + 3);
  }
  const { boxes, triangles } = world.raycastCost(rays);
  return boxes.map((count, index) => count + triangles[index]);
}

/** The costs at the two ends of the ramp. */
interface HeatScale {
  least: number;
  most: number;
}

export class HeatMap {
  readonly scale = signal<HeatScale | null>(null);
  private readonly canvas = document.createElement('canvas');
  private cell = CELL_SIZES[0];
  private subject: { viewport: Viewport; bodies: unknown } | null = null;
  private timer: number | undefined;

  constructor(private readonly redraw: () => void) {}

  /** `bodies` is anything that changes when the world does. */
  paint(context: CanvasRenderingContext2D, viewport: Viewport, world: World, bodies: unknown): void {
    if (this.subject?.viewport !== viewport || this.subject.bodies !== bodies) {
      this.stop();
      this.subject = { viewport, bodies };
      this.advance(this.passes(world, viewport));
    }
    const { canvas, cell } = this;
    context.save();
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, 0, 0, canvas.width * cell, canvas.height * cell);
    context.restore();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.subject = null;
  }

  private advance(work: Iterator<void>): void {
    if (!work.next().done) this.timer = window.setTimeout(() => this.advance(work));
  }

  private *passes(world: World, viewport: Viewport): Generator<void> {
    let scale: HeatScale | undefined;
    for (const cell of CELL_SIZES) {
      const columns = Math.ceil(viewport.size.width / cell);
      const rows = Math.ceil(viewport.size.height / cell);
      const isFirst = cell === CELL_SIZES[0];
      const slice = isFirst ? rows : Math.ceil(RAYS_PER_SLICE / columns);
      const costs = new Uint32Array(columns * rows);
      for (let row = 0; row < rows; row += slice) {
        if (!isFirst) yield;
        costs.set(measureRows(world, viewport, cell, row, Math.min(slice, rows - row)), row * columns);
      }
      // Finer passes keep the first one's scale, so that the colours do not jump.
      scale ??= scaleOf(costs);
      this.scale.value = scale;
      this.show(costs, columns, scale);
      this.cell = cell;
      if (!isFirst) this.redraw();
    }
  }

  private show(costs: Uint32Array, columns: number, { least, most }: HeatScale): void {
    // What every pixel costs is left clear, so that the scene shows through.
    const shades = Array.from({ length: most - least + 1 }, (_, extra) => {
      const share = extra / (most - least);
      return [...heatColor(share), extra && Math.min(0.35 + 2.5 * share, 0.94)].map((channel) => channel * 255);
    });
    const image = new ImageData(columns, costs.length / columns);
    for (const [index, cost] of costs.entries()) image.data.set(shades[clamp(cost, least, most) - least], index * 4);
    Object.assign(this.canvas, { width: image.width, height: image.height });
    this.canvas.getContext('2d')?.putImageData(image, 0, 0);
  }
}

/** A few very dear pixels do not get to stretch the ramp. */
function scaleOf(costs: Uint32Array): HeatScale {
  const sorted = costs.toSorted();
  const dearer = sorted.filter((cost) => cost > sorted[0]);
  const dear = dearer[Math.floor(dearer.length * 0.995)] ?? sorted[0] + 1;
  return { least: sorted[0], most: Math.ceil(dear / SCALE_STEP) * SCALE_STEP };
}
