import type { Vec3 } from '../core/index.js';
import { clamp } from '../math/numbers.js';
import type { Point } from '../math/vector.js';
import { add, addScaled, distance, dot, normalize, subtract } from '../math/vector.js';
import { cameraFor, toNdc } from '../render/camera.js';
import type { Pixel, Viewport } from '../render/viewport.js';
import type { Constraint } from './handle.js';

/** What a pointer has hold of, from going down until it ends or is cancelled. */
export interface Drag {
  move(pixel: Pixel, event: PointerEvent): void;
  /** `moved` is false for a click. */
  end?(moved: boolean, event: PointerEvent): void;
  cancel?(): void;
}

/** Seen more nearly edge-on than this sine, a plane or a line would turn a pixel into a great distance. */
const EDGE_ON = 0.1;
/** One drag moves a point at most this many times farther than the pointer went. */
const MAX_GAIN = 15;

/**
 * Gives the place of a dragged point for each pixel. `grabbed` is where the pointer went down, so the point keeps its
 * offset from the pointer. It stays in the view's plane unless constrained, and where it was if there is no answer.
 */
export function followPointer(
  viewport: Viewport,
  at: Point,
  grabbed: Pixel,
  { along, normal }: Constraint = {},
): (pixel: Pixel) => Vec3 {
  const sight = viewport.sightLine(at);
  const inView = (pixel: Pixel) => viewport.unproject(pixel, viewport.depth(at));
  let under = (pixel: Pixel): Point | null =>
    cameraFor(viewport).pointOnPlane(toNdc(viewport, pixel), at, viewport.forward);

  if (along) {
    const axis = normalize(along);
    const endOn = 1 - dot(axis, sight) ** 2 < EDGE_ON ** 2;
    under = (pixel) => {
      // End-on, the line has no direction on the screen, so up the screen means away.
      const travel = endOn
        ? dot(subtract(inView(pixel), at), viewport.up) * Math.sign(dot(axis, sight))
        : cameraFor(viewport).distanceAlongLine(toNdc(viewport, pixel), at, axis);
      return travel === null ? null : addScaled(at, axis, travel);
    };
  } else if (normal) {
    const unit = normalize(normal);
    const flatten = (point: Point) => addScaled(point, unit, -dot(subtract(point, at), unit));
    const edgeOn = Math.abs(dot(unit, sight)) < EDGE_ON;
    under = (pixel) =>
      edgeOn ? flatten(inView(pixel)) : cameraFor(viewport).pointOnPlane(toNdc(viewport, pixel), at, unit);
  }

  const start = under(grabbed) ?? at;
  let last = add(at, [0, 0, 0]);
  return (pixel) => {
    const now = under(pixel);
    const allowed = MAX_GAIN * distance(inView(pixel), inView(grabbed));
    if (now && viewport.sees(now) && distance(now, start) <= allowed) last = add(at, subtract(now, start));
    return last;
  };
}

/** How many pixels a pixel is from a line on the screen, and the point of the line that is nearest. */
export function nearLine(viewport: Viewport, pixel: Pixel, points: readonly Point[]): { pixels: number; point: Point } {
  let best = { pixels: Infinity, point: points[0] };
  for (let index = 1; index < points.length; index++) {
    const piece = viewport.clipSegment(points[index - 1], points[index]);
    if (!piece) continue;
    const [from, to] = piece.map((end) => viewport.project(end));
    const run = subtract(to, from);
    const share = clamp(dot(subtract(pixel, from), run) / (dot(run, run) || 1), 0, 1);
    const pixels = distance(pixel, addScaled(from, run, share));
    const [near, far] = piece.map((end) => viewport.unitsPerPixel(end));
    const inWorld = (share * near) / (share * near + (1 - share) * far);
    if (pixels < best.pixels) best = { pixels, point: addScaled(piece[0], subtract(piece[1], piece[0]), inWorld) };
  }
  return best;
}
