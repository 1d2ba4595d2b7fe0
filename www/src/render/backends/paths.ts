import type { Pixel } from '../viewport.js';

/** What Canvas 2D and SVG both paint: lines and outlines in CSS pixels, with colours as `#rrggbb`. */
export interface Path {
  runs: readonly (readonly Pixel[])[];
  /** A circle, drawn as well as `runs`. */
  circle?: { center: Pixel; radius: number };
  closed?: boolean;
  /** Filled by the even-odd rule. */
  fill?: string;
  /** Shades the fill from a bright spot outward. Only SVG needs it, for spheres and capsules. */
  sheen?: { center: Pixel; radius: number; colors: readonly string[] };
  stroke?: string;
  width?: number;
  dash?: readonly number[];
  opacity?: number;
}

export function paintPaths(context: CanvasRenderingContext2D, paths: readonly Path[]): void {
  context.save();
  context.lineCap = 'round';
  context.lineJoin = 'round';
  for (const path of paths) {
    trace(context, path);
    context.globalAlpha = path.opacity ?? 1;
    if (path.fill) {
      context.fillStyle = path.fill;
      context.fill('evenodd');
    }
    if (path.stroke) {
      context.strokeStyle = path.stroke;
      context.lineWidth = path.width ?? 1;
      context.setLineDash(path.dash ?? []);
      context.stroke();
    }
  }
  context.restore();
}

function trace(context: CanvasRenderingContext2D, { runs, circle, closed }: Path): void {
  context.beginPath();
  if (circle) context.arc(circle.center[0], circle.center[1], circle.radius, 0, 2 * Math.PI);
  for (const run of runs) {
    if (run.length === 0) continue;
    context.moveTo(run[0][0], run[0][1]);
    for (let index = 1; index < run.length; index++) context.lineTo(run[index][0], run[index][1]);
    if (closed) context.closePath();
  }
}
