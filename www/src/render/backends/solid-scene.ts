import type { DisplayList, Palette, Solid } from '../display-list.js';
import { type Rgb, toRgb } from '../palette.js';
import type { Viewport } from '../viewport.js';
import type { Shadow } from './shading.js';

/** What a backend needs to draw the solids of a picture, and leave the rest transparent. */
export interface SolidScene {
  list: DisplayList;
  viewport: Viewport;
  palette: Palette;
  shadows: readonly Shadow[];
  /** In device pixels. */
  width: number;
  height: number;
}

/** Draws over the whole of the context's canvas. False if it could not. */
export type SolidBackend = (context: CanvasRenderingContext2D, scene: SolidScene) => boolean;

/** Gives each solid's colour, working each different one out once. */
export function solidColors(list: DisplayList, palette: Palette): (solid: Solid) => Rgb {
  const known = new Map<string, Rgb>();
  return (solid) => {
    const color = list.tints.get(solid) ?? solid.color;
    let rgb = known.get(color);
    if (!rgb) {
      rgb = toRgb(color, palette);
      known.set(color, rgb);
    }
    return rgb;
  };
}
