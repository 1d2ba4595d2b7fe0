import type { Viewport } from '../viewport.js';

/** A picture drawn by the processor, one pixel at a time. Points are in the eye's space: right, up and ahead. */
export class Raster {
  readonly image: ImageData;
  /** Greater is nearer: 1/depth in perspective, and −depth otherwise. Either is linear across the screen. */
  readonly nearness: Float32Array;
  readonly focal: number;
  private readonly pixels: Uint32Array;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly viewport: Viewport,
  ) {
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.nearness = new Float32Array(width * height).fill(-Infinity);
    this.focal = (viewport.focal * height) / viewport.size.height;
  }

  /** Writes a point's pixel and nearness. */
  project(x: number, y: number, z: number, out: Float64Array, start: number): void {
    const pixels = this.viewport.orthographic ? this.focal : this.focal / z;
    out[start] = this.width / 2 + x * pixels;
    out[start + 1] = this.height / 2 - y * pixels;
    out[start + 2] = this.nearnessAt(z);
  }

  nearnessAt(depth: number): number {
    return this.viewport.orthographic ? -depth : 1 / depth;
  }

  /** `color` is from `packColor`. What is seen through is blended in, and hides nothing. */
  plot(index: number, nearness: number, color: number, opacity: number): void {
    if (nearness <= this.nearness[index]) return;
    if (opacity >= 1) {
      this.nearness[index] = nearness;
      this.pixels[index] = color;
      return;
    }
    const { data } = this.image;
    const under = (data[index * 4 + 3] / 255) * (1 - opacity);
    for (let channel = 0; channel < 3; channel++) {
      const over = (color >>> (channel * 8)) & 255;
      data[index * 4 + channel] = (over * opacity + data[index * 4 + channel] * under) / (opacity + under);
    }
    data[index * 4 + 3] = (opacity + under) * 255;
  }

  /** Fills the pixels whose centres are in a triangle. `a`, `b` and `c` are where its corners start in `screen`. */
  fill(screen: Float64Array, a: number, b: number, c: number, colorOf: () => number, opacity: number): void {
    const ax = screen[a];
    const ay = screen[a + 1];
    const top = Math.max(Math.ceil(Math.min(ay, screen[b + 1], screen[c + 1]) - 0.5), 0);
    const bottom = Math.min(Math.ceil(Math.max(ay, screen[b + 1], screen[c + 1]) - 0.5), this.height);
    if (top >= bottom) return;
    const area = (screen[b] - ax) * (screen[c + 1] - ay) - (screen[c] - ax) * (screen[b + 1] - ay);
    if (area === 0) return;
    const riseB = screen[b + 2] - screen[a + 2];
    const riseC = screen[c + 2] - screen[a + 2];
    const slopeX = (riseB * (screen[c + 1] - ay) - riseC * (screen[b + 1] - ay)) / area;
    const slopeY = (riseC * (screen[b] - ax) - riseB * (screen[c] - ax)) / area;

    // Most triangles of a big mesh cover no pixel, so the colour waits until one does.
    let color: number | undefined;
    for (let row = top; row < bottom; row++) {
      const y = row + 0.5;
      const first = crossing(screen, a, b, y);
      const second = crossing(screen, b, c, y);
      const third = crossing(screen, c, a, y);
      const one = Number.isNaN(first) ? third : first;
      const other = Number.isNaN(second) ? third : second;
      const end = Math.min(Math.ceil(Math.max(one, other) - 0.5), this.width);
      const atRow = screen[a + 2] + slopeY * (y - ay) + slopeX * (0.5 - ax);
      for (let column = Math.max(Math.ceil(Math.min(one, other) - 0.5), 0); column < end; column++) {
        color ??= colorOf();
        this.plot(row * this.width + column, atRow + slopeX * column, color, opacity);
      }
    }
  }
}

/** Where an edge crosses a row, or NaN. It is the same from either end, so neighbours leave no crack. */
function crossing(screen: Float64Array, from: number, to: number, y: number): number {
  const high = screen[from + 1] < screen[to + 1] ? from : to;
  const low = from + to - high;
  if (y < screen[high + 1] || y >= screen[low + 1]) return Number.NaN;
  return screen[high] + ((screen[low] - screen[high]) * (y - screen[high + 1])) / (screen[low + 1] - screen[high + 1]);
}

/** An opaque pixel, from channels between 0 and 1. */
export function packColor(red: number, green: number, blue: number): number {
  return (Math.min(red, 1) * 255) | ((Math.min(green, 1) * 255) << 8) | ((Math.min(blue, 1) * 255) << 16) | (255 << 24);
}
