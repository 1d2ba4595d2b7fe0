import type { Bounds, Vec3 } from '../core/index.js';
import { boundsOf, boxCorners } from '../math/bounds.js';
import { addScaled, distance, dot, mix, subtract } from '../math/vector.js';
import { type CastQuery, type LiveScene, queryKind } from '../scene/index.js';
import type { Size, View } from './display-list.js';
import { cornersAround } from './shapes.js';
import { DEFAULT_FOV_Y, Viewport } from './viewport.js';

/** A little above and to the right, so that all three axes show. */
export const DEFAULT_VIEW: View = { position: [3, 4, 10], target: [0, 0, 0] };

/** Cameras are placed for a picture at least this wide for its height. */
export const AUTHORED_ASPECT = 1.5;
/** The share of the picture that framed things fill. */
const FILL = 0.78;

/** Widens a view in a narrow picture, so that a phone shows all that the author's wide one did. */
export function fitAspect(view: View, { width, height }: Size): View {
  const widening = (AUTHORED_ASPECT * height) / width;
  if (!(widening > 1)) return view;
  const fovY = 2 * Math.atan(Math.tan((view.fovY ?? DEFAULT_FOV_Y) / 2) * widening);
  return { ...view, fovY, orthographic: view.orthographic && { height: view.orthographic.height * widening } };
}

/** The box round the named things, or round them all. A plane counts only when it is alone. */
export function sceneBounds(live: LiveScene, names?: readonly string[]): Bounds | null {
  const wanted = ({ name }: { name: string }) => !names || names.includes(name);
  const bodies = live.bodies.filter((body) => wanted(body) || (body.group && wanted(body.group)));
  const points = [
    ...bodies.flatMap((body) => cornersAround(body.shape, body)),
    ...live.queries.filter(wanted).flatMap((query) => queryKind(query.kind).extent(query)),
    ...(live.evaluation?.extent(names) ?? []),
  ];
  if (points.length === 0) points.push(...bodies.map(({ position }): Vec3 => [...position]));
  return points.length > 0 ? boundsOf(points) : null;
}

/** The view from the same direction in which a box fills the picture. */
export function viewOfBounds(bounds: Bounds, from: View, size: Size): View {
  const viewport = new Viewport(fitAspect({ ...from, orthographic: null }, size), size);
  const target = mix(bounds.min, bounds.max, 0.5);
  let reach = 0;
  for (const corner of boxCorners(bounds)) {
    const offset = subtract(corner, target);
    const share = Math.max(
      Math.abs(dot(offset, viewport.right)) / size.width,
      Math.abs(dot(offset, viewport.up)) / size.height,
    );
    reach = Math.max(reach, (2 * share * viewport.focal) / FILL - dot(offset, viewport.forward));
  }
  reach = Math.max(reach, distance(bounds.min, bounds.max)) || viewport.reach;
  const view = { ...from, target, position: addScaled(target, viewport.forward, -reach), orthographic: null };
  return withProjection(view, Boolean(from.orthographic));
}

/** The same view with or without perspective, with things at the target staying the same size. */
export function withProjection(view: View, orthographic: boolean): View {
  if (orthographic === Boolean(view.orthographic)) return view;
  const heightPerUnit = 2 * Math.tan((view.fovY ?? DEFAULT_FOV_Y) / 2);
  const reach = distance(view.position, view.target);
  if (!view.orthographic) return { ...view, orthographic: { height: reach * heightPerUnit } };
  const position = mix(view.target, view.position, view.orthographic.height / heightPerUnit / reach);
  return { ...view, position, orthographic: null };
}

/** From just behind a ray's start, so that the ray is a point and every gap shows at its true size. */
export function viewAlong(query: CastQuery, reach: number, from: View): View {
  const target = addScaled(query.origin, query.direction, reach);
  const position = addScaled(query.origin, query.direction, -Math.max(reach * 0.6, query.radius * 6));
  return withProjection({ ...from, position, target, orthographic: null }, Boolean(from.orthographic));
}

/** Where the scene is first seen from: its `camera` line, or else far enough away to see it all. */
export function homeView(live: LiveScene, size: Size): View {
  if (live.camera) return live.camera;
  const bounds = sceneBounds(live);
  return bounds ? viewOfBounds(bounds, DEFAULT_VIEW, size) : DEFAULT_VIEW;
}

export function flatView(center: readonly number[], height: number): View {
  return { position: [center[0], center[1], height], target: [center[0], center[1], 0], orthographic: { height } };
}
