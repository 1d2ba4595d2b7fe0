import type { Bounds, Vec3 } from '../../core/index.js';
import { clamp } from '../../math/numbers.js';
import { addScaled, cross, distance, dot, mix, normalize, scale, subtract } from '../../math/vector.js';
import { lookOf, shapeBounds } from '../../shapes/index.js';
import type { FacetedLook, Triangles } from '../../shapes/kind.js';
import type { DisplayList, Palette, Solid } from '../display-list.js';
import { mixRgb, type Rgb, rgbToHex, toRgb } from '../palette.js';
import { keepOutside } from '../picture/ground.js';
import { silhouette } from '../picture/silhouette.js';
import {
  facesOf,
  isGround,
  isMirrored,
  placeFaces,
  planeNormal,
  type Round,
  roundOf,
  seesPlaneFromOutside,
  vertexOf,
} from '../shapes.js';
import type { Pixel, Viewport } from '../viewport.js';
import type { Path } from './paths.js';
import { BACK_TINT, lampDirection, lightOn, shadeChannel } from './shading.js';
import { solidColors } from './solid-scene.js';

/** A mesh with more triangles is thinned, or the file would be too big to open. */
const MAX_TRIANGLES = 12_000;
/** Big faces are cut into tiles about this wide, or sorting by depth would put a floor over what stands on it. */
const TILE_PIXELS = 70;
/** A curved side is painted in strips about this wide. At the most sides, neighbours differ by about one shade. */
const STRIP_PIXELS = 2;
const MIN_SIDES = 24;
const MAX_SIDES = 256;

interface Piece {
  depth: number;
  path: Path;
}

/** The solids as filled paths, from back to front. */
export function solidPaths(list: DisplayList, viewport: Viewport, palette: Palette): Path[] {
  const solids = [...list.solids, ...list.extras].filter(({ opacity }) => opacity !== 0);
  const planes = solids.filter((solid) => isGround(solid) && seesPlaneFromOutside(viewport, solid));
  const colorOf = solidColors(list, palette);
  const lamp = lampDirection(viewport);
  const shaded = (color: Rgb, light: number) =>
    rgbToHex(color.map((value, channel) => shadeChannel(value, channel, light)));

  const facePieces = (solid: Solid, face: Vec3[], closed: boolean): Piece[] => {
    const normal = normalize(cross(subtract(face[1], face[0]), subtract(face[2], face[0])));
    const back = dot(normal, viewport.sightLine(face[0])) > 0;
    if (back && closed) return [];
    const color = back ? mixRgb(colorOf(solid), toRgb('miss', palette), BACK_TINT) : colorOf(solid);
    const fill = shaded(color, lightOn(...scale(normal, back ? -1 : 1), lamp));
    // A hairline of the same colour closes the seams that smoothing leaves between neighbours.
    const paint = solid.opacity === undefined ? { fill, stroke: fill, width: 0.6 } : { fill, opacity: solid.opacity };
    return tiles(face, viewport).flatMap((tile) => {
      const outline = viewport.projectRing(planes.reduce(keepOutside, tile));
      const depth = tile.reduce((sum, corner) => sum + viewport.depth(corner), 0) / tile.length;
      return outline.length < 3 ? [] : [{ depth, path: { runs: [outline], closed: true, ...paint } }];
    });
  };

  const roundPieces = (solid: Solid, { from, to, radius }: Round): Piece[] => {
    const center = mix(from, to, 0.5);
    if (planes.some((plane) => dot(subtract(center, plane.position), planeNormal(plane)) < -radius)) return [];
    const outline: Pixel[] = viewport.projectRing(planes.reduce(keepOutside, silhouette(viewport, from, to, radius)));
    if (outline.length < 3) return [];
    const colors = [0.95, 0.78, 0.45, 0.1].map((light) => shaded(colorOf(solid), light));
    const reach = (radius * 1.7 + distance(from, to) * 0.4) / viewport.unitsPerPixel(center);
    const sheen = { center: viewport.project(addScaled(center, lamp, radius * 0.75)), radius: reach, colors };
    return [{ depth: viewport.depth(center), path: { runs: [outline], closed: true, sheen, opacity: solid.opacity } }];
  };

  const pieces = solids.flatMap((solid) => {
    const round = roundOf(solid.shape, solid);
    if (round) return roundPieces(solid, round);
    const look = lookOf(solid.shape);
    if (look.type !== 'faceted') return [];
    const { closed } = look;
    return facesToPaint(look, solid, viewport).flatMap((face) => facePieces(solid, face, closed));
  });
  return pieces.sort((a, b) => b.depth - a.depth).map(({ path }) => path);
}

function facesToPaint(look: FacetedLook, solid: Solid, viewport: Viewport): Vec3[][] {
  if (!look.curvedFaces) return look.faces ? facesOf(solid.shape, solid) : meshFaces(look, solid);
  const pixels = (shapeBounds(solid.shape).max[0] * Math.abs(solid.scale[0])) / viewport.unitsPerPixel(solid.position);
  const sides = clamp(Math.ceil((2 * Math.PI * pixels) / STRIP_PIXELS), MIN_SIDES, MAX_SIDES);
  return placeFaces(look.curvedFaces(sides), solid);
}

/** Halves a triangle or a parallelogram until its sides are short on the screen. */
function tiles(face: Vec3[], viewport: Viewport, cutsLeft = 7): Vec3[][] {
  const next = (index: number) => face[(index + 1) % face.length];
  const sides = face.map(
    (corner, index) => distance(corner, next(index)) / viewport.unitsPerPixel(mix(corner, next(index), 0.5)),
  );
  const longest = sides.indexOf(Math.max(...sides));
  if (cutsLeft === 0 || !(sides[longest] > TILE_PIXELS)) return [face];
  const [a, b, c, d] = [...face.slice(longest), ...face.slice(0, longest)];
  const middle = mix(a, b, 0.5);
  const across = d && mix(c, d, 0.5);
  const halves = across
    ? [
        [a, middle, across, d],
        [middle, b, c, across],
      ]
    : [
        [a, middle, c],
        [middle, b, c],
      ];
  return halves.flatMap((half) => tiles(half, viewport, cutsLeft - 1));
}

function meshFaces(look: FacetedLook, solid: Solid): Vec3[][] {
  let kept = look.triangles.indices;
  // Each round thins what the last one left, so only the first sees the whole mesh.
  for (let cells = 120; kept.length > MAX_TRIANGLES * 3; cells *= 0.7) {
    kept = thin({ ...look.triangles, indices: kept }, shapeBounds(solid.shape), cells);
  }
  const corners = isMirrored(solid) ? [0, 2, 1] : [0, 1, 2];
  const vertex = (index: number) => vertexOf(look, solid, index);
  return Array.from({ length: kept.length / 3 }, (_, face) => corners.map((corner) => vertex(kept[face * 3 + corner])));
}

/** Vertex clustering: all the vertices in one cell of a grid become the first of them. `cells` is at most 127. */
function thin({ positions, indices }: Triangles, { min, max }: Bounds, cells: number): Uint32Array {
  const side = Math.max(...subtract(max, min)) / cells || 1;
  const firstInCell = new Int32Array(128 ** 3).fill(-1);
  const merged = indices.map((vertex) => {
    let cell = 0;
    for (let axis = 0; axis < 3; axis++)
      cell = cell * 128 + Math.floor((positions[vertex * 3 + axis] - min[axis]) / side);
    if (firstInCell[cell] < 0) firstInCell[cell] = vertex;
    return firstInCell[cell];
  });
  const kept = new Map<string, number[]>();
  for (let start = 0; start < merged.length; start += 3) {
    const a = merged[start];
    const b = merged[start + 1];
    const c = merged[start + 2];
    if (a !== b && b !== c && c !== a) kept.set(`${a} ${b} ${c}`, [a, b, c]);
  }
  return new Uint32Array([...kept.values()].flat());
}
