import { clamp } from '../math/numbers.js';
import { rotate, rotationAbout } from '../math/rotation.js';
import { add, addScaled, cross, distance, dot, length, mix, normalize, scale, subtract } from '../math/vector.js';
import type { View } from '../render/display-list.js';
import type { Pixel, Viewport } from '../render/viewport.js';

/** The eye stays this many radians from straight above or below, where "up" would flip. */
const POLE_MARGIN = 0.02;
const RADIANS_PER_PIXEL = 0.007;
/** Nearer than this share of the target's distance from the origin, f64 runs out of digits. */
const MIN_REACH_SHARE = 1e-9;
const MAX_REACH = 1e12;

/** Turns the eye about the target, as if the scene were dragged by so many pixels. */
export function orbit(view: View, viewport: Viewport, [right, down]: Readonly<Pixel>): View {
  const up = normalize(view.up ?? [0, 1, 0]);
  const offset = subtract(view.position, view.target);
  const fromPole = Math.acos(clamp(dot(normalize(offset), up), -1, 1));
  const tilt = clamp(fromPole - down * RADIANS_PER_PIXEL, POLE_MARGIN, Math.PI - POLE_MARGIN) - fromPole;
  const tilted = rotate(rotationAbout(viewport.right, tilt), offset);
  return { ...view, position: add(view.target, rotate(rotationAbout(up, -right * RADIANS_PER_PIXEL), tilted)) };
}

/** Slides the view so that things at the target's depth follow the pointer. */
export function pan(view: View, viewport: Viewport, [right, down]: Readonly<Pixel>): View {
  const units = viewport.unitsPerPixel(view.target);
  const shift = addScaled(scale(viewport.right, -right * units), viewport.up, down * units);
  return { ...view, position: add(view.position, shift), target: add(view.target, shift) };
}

/** Makes the view `factor` times as wide, keeping what is at a pixel in its place. */
export function zoom(view: View, viewport: Viewport, factor: number, about?: Readonly<Pixel>): View {
  const least = Math.max(length(view.target), 1e-3) * MIN_REACH_SHARE;
  const allowed = clamp(viewport.reach * factor, least, MAX_REACH) / viewport.reach;
  const anchor = about ? viewport.unproject(about, viewport.reach) : view.target;
  return {
    ...view,
    position: mix(anchor, view.position, allowed),
    target: mix(anchor, view.target, allowed),
    orthographic: view.orthographic && { height: view.orthographic.height * allowed },
  };
}

/** Part of the way from one view to another. The eye swings round, and distances change by ratio. */
export function betweenViews(from: View, to: View, share: number): View {
  const [start, end] = [from, to].map((view) => normalize(subtract(view.position, view.target)));
  const axis = cross(start, end);
  const angle = Math.atan2(length(axis), dot(start, end));
  const backward = rotate(rotationAbout(length(axis) > 1e-9 ? axis : [0, 1, 0], angle * share), start);
  const byRatio = (a: number, b: number) => a * (b / a) ** share;
  const [near, far] = [from, to].map((view) => distance(view.position, view.target));
  const reach = byRatio(near, far);
  // The target keeps pace with the zoom, or a big change of scale would sweep it out of sight.
  const target = mix(
    from.target,
    to.target,
    Math.abs(far - near) > near * 0.01 ? (reach - near) / (far - near) : share,
  );
  const orthographic = to.orthographic && {
    height: byRatio((from.orthographic ?? to.orthographic).height, to.orthographic.height),
  };
  return { ...to, target, position: addScaled(target, backward, reach), orthographic };
}
