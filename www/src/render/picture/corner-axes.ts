import type { Path } from '../backends/paths.js';
import type { Palette } from '../display-list.js';
import type { Pixel, Viewport } from '../viewport.js';

const ARM_PIXELS = 17;
const MARGIN_PIXELS = 34;

/** The letters are strokes, so that every backend draws them alike. */
const LETTERS: Record<'x' | 'y' | 'z', Pixel[][]> = {
  x: [
    [
      [-2.2, -2.6],
      [2.2, 2.6],
    ],
    [
      [2.2, -2.6],
      [-2.2, 2.6],
    ],
  ],
  y: [
    [
      [-2.4, -2.6],
      [0, 2],
    ],
    [
      [2.4, -2.6],
      [-0.9, 4.2],
    ],
  ],
  z: [
    [
      [-2.1, -2.6],
      [2.1, -2.6],
      [-2.1, 2.6],
      [2.1, 2.6],
    ],
  ],
};

/** The world's axes, in the picture's bottom left corner. */
export function axesOverlay(viewport: Viewport, palette: Palette): Path[] {
  const origin: Pixel = [MARGIN_PIXELS, viewport.size.height - MARGIN_PIXELS];
  return (['x', 'y', 'z'] as const).flatMap((name, axis) => {
    const right = viewport.right[axis];
    const up = viewport.up[axis];
    const along = (pixels: number): Pixel => [origin[0] + right * pixels, origin[1] - up * pixels];
    const seen = Math.hypot(right, up);
    const [x, y] = along(ARM_PIXELS + 7 / (seen || 1));
    const letter = seen < 0.2 ? [] : LETTERS[name].map((run) => run.map(([dx, dy]): Pixel => [x + dx, y + dy]));
    return [{ runs: [[origin, along(ARM_PIXELS)], ...letter], stroke: palette[name], width: 1.3, opacity: 0.85 }];
  });
}
