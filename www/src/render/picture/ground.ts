import type { Vec3 } from '../../core/index.js';
import { arcPoints } from '../../math/arc.js';
import { clamp } from '../../math/numbers.js';
import type { Pose } from '../../math/pose.js';
import { IDENTITY_POSE } from '../../math/pose.js';
import { rotate } from '../../math/rotation.js';
import type { Point } from '../../math/vector.js';
import { addScaled, distance, dot, mix, subtract } from '../../math/vector.js';
import type { Path } from '../backends/paths.js';
import { type Shadow, shadowsOf } from '../backends/shading.js';
import type { DisplayList, Palette, Solid } from '../display-list.js';
import { AUTHORED_ASPECT } from '../framing.js';
import { blend, toHex } from '../palette.js';
import { facesOf, footOnPlane, planeNormal, seesPlaneFromOutside } from '../shapes.js';
import type { Pixel, Viewport } from '../viewport.js';

/** The grid is drawn this many times, in ever smaller circles, so that it fades with distance. */
const FADE_RINGS = 7;
const SHADOW_RINGS = 14;
/** A plane is drawn this many times farther than the view is high, which reaches the horizon. */
const PLANE_SPANS = 500;

/** What lies under all solids: the planes, the grid, and the shadows on them. */
export function groundPaths(list: DisplayList, viewport: Viewport, palette: Palette, planes: readonly Solid[]): Path[] {
  if (list.flat) return list.grid ? squaredPaper(viewport, palette) : [];
  const seen = planes.filter((plane) => seesPlaneFromOutside(viewport, plane));
  const floor = seen.find((plane) => planeNormal(plane)[1] > 0.999);
  const paths = seen.flatMap((plane) => {
    const others = seen.filter((other) => other !== plane);
    const tint = list.tints.get(plane);
    const color = tint
      ? blend(tint, 0.2, 'ground')
      : plane.color === 'body'
        ? 'ground'
        : blend(plane.color, 0.5, 'paper');
    const quad = planeAsQuad(plane, viewport);
    const outline = others.reduce(keepOutside, facesOf(quad.shape, quad)[0]);
    const fill: Path = {
      runs: [viewport.projectRing(outline)],
      closed: true,
      fill: toHex(color, palette),
      opacity: plane.opacity,
    };
    return [fill, ...gridOn(plane, viewport, palette, others)];
  });
  if (seen.length === 0 && list.grid) paths.push(...gridOn(IDENTITY_POSE, viewport, palette, []));
  if (floor || (seen.length === 0 && list.grid)) {
    paths.push(...shadowsOf(list).flatMap((shadow) => shadowPaths(shadow, floor?.position[1] ?? 0, viewport)));
  }
  return paths;
}

/** How high the view is, without the sky and foreground that a narrow picture adds: they would coarsen the grid. */
function viewSpan(viewport: Viewport): number {
  const { width, height } = viewport.size;
  return viewport.unitsPerPixel(viewport.view.target) * Math.min(height, width / AUTHORED_ASPECT);
}

/** A square of a plane that is too big for its edges to show. */
export function planeAsQuad(plane: Solid, viewport: Viewport): Solid {
  const reach = viewSpan(viewport) * (viewport.orthographic ? 20 : PLANE_SPANS);
  const position = footOnPlane(plane, viewport.view.target);
  return { ...plane, shape: { type: 'quad', halfExtents: [reach, reach] }, position, scale: [1, 1, 1] };
}

/** The part of a polygon, or of a segment, that is not inside a plane's solid half. */
export function keepOutside(points: Vec3[], plane: Pose): Vec3[] {
  const normal = planeNormal(plane);
  const height = (point: Point) => dot(subtract(point, plane.position), normal);
  return points.flatMap((point, index) => {
    const next = points[(index + 1) % points.length];
    const here = height(point);
    const there = height(next);
    const crosses = here < 0 !== there < 0 && (points.length > 2 || index === 0);
    return [...(here < 0 ? [] : [point]), ...(crosses ? [mix(point, next, here / (here - there))] : [])];
  });
}

/** Lines a power of ten apart, and how strongly to draw them: they fade as they crowd, leaving every tenth. */
function gridLevels(span: number): { step: number; strength: number }[] {
  const level = Math.log10(span / 2.5);
  const step = 10 ** Math.floor(level);
  const crowding = level - Math.floor(level);
  const fine = clamp(2.2 * (1 - crowding), 0, 1);
  return [
    { step, strength: fine },
    { step: step * 10, strength: 1 - fine },
  ].filter(({ strength }) => strength > 0.02);
}

function gridOn(plane: Pose, viewport: Viewport, palette: Palette, walls: readonly Pose[]): Path[] {
  const center = footOnPlane(plane, viewport.view.target);
  const span = Math.max(viewSpan(viewport), distance(center, viewport.view.target));
  const u = rotate(plane.rotation, [1, 0, 0]);
  const v = rotate(plane.rotation, [0, 0, 1]);

  const chords = (radius: number, step: number, across: Vec3, along: Vec3): Pixel[][] => {
    const middle = dot(subtract(center, plane.position), across);
    return multiplesWithin(middle - radius, middle + radius, step).flatMap((place) => {
      const half = Math.sqrt(Math.max(radius ** 2 - (place - middle) ** 2, 0));
      const foot = addScaled(center, across, place - middle);
      const [from, to] = walls.reduce(keepOutside, [addScaled(foot, along, -half), addScaled(foot, along, half)]);
      const piece = to && viewport.clipSegment(from, to);
      return piece ? [piece.map((point) => viewport.project(point))] : [];
    });
  };

  return gridLevels(span).flatMap(({ step, strength }) =>
    Array.from({ length: FADE_RINGS }, (_, ring): Path => {
      const radius = span * (0.5 + (0.85 * ring) / FADE_RINGS);
      const runs = [...chords(radius, step, u, v), ...chords(radius, step, v, u)];
      return { runs, stroke: palette.muted, opacity: (0.2 * strength) / FADE_RINGS };
    }),
  );
}

function multiplesWithin(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step);
  const count = clamp(Math.floor(high / step) - first + 1, 0, 400);
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

function squaredPaper(viewport: Viewport, palette: Palette): Path[] {
  const { width, height } = viewport.size;
  const low = viewport.unproject([0, height], viewport.reach);
  const high = viewport.unproject([width, 0], viewport.reach);
  const lines = (xs: number[], ys: number[]): Pixel[][] => [
    ...xs.map((x) => [low[1], high[1]].map((y) => viewport.project([x, y]))),
    ...ys.map((y) => [low[0], high[0]].map((x) => viewport.project([x, y]))),
  ];
  const paths = gridLevels(viewSpan(viewport)).map(({ step, strength }): Path => {
    const runs = lines(multiplesWithin(low[0], high[0], step), multiplesWithin(low[1], high[1], step));
    return { runs, stroke: palette.muted, opacity: 0.13 * strength };
  });
  const zeroIfSeen = (axis: number) => (low[axis] < 0 && high[axis] > 0 ? [0] : []);
  return [...paths, { runs: lines(zeroIfSeen(0), zeroIfSeen(1)), stroke: palette.muted, opacity: 0.25 }];
}

/** The higher a solid is, the wider and fainter its shadow. */
function shadowPaths({ center, bottom, radii }: Shadow, floor: number, viewport: Viewport): Path[] {
  const foot = [center[0], floor, center[2]];
  if (center[1] < floor || viewport.sightLine(foot)[1] >= 0) return [];
  const size = Math.max(...radii);
  const lift = Math.max(bottom - floor, 0) / size;
  return Array.from({ length: SHADOW_RINGS }, (_, ring): Path => {
    const spread = (0.25 + (1.05 * (ring + 1)) / SHADOW_RINGS) * (1 + 0.12 * lift);
    const outline = arcPoints(foot, [radii[0] * spread, 0, 0], [0, 0, radii[1] * spread], 2 * Math.PI, 32);
    const weight = Math.sin((Math.PI * (ring + 0.5)) / SHADOW_RINGS);
    return {
      runs: [viewport.projectRing(outline)],
      closed: true,
      fill: '#0a1020',
      opacity: (0.024 * weight) / (1 + 0.6 * lift),
    };
  });
}
