/** Makes a level of any scene, or of a mesh file. */

import type { Bounds, Vec3 } from '../../../core/index.js';
import { fallHeightOf, type Mover, readMovers } from '../../../lab-kit/course/movers.js';
import { boundsOf } from '../../../math/bounds.js';
import { toDigits } from '../../../math/numbers.js';
import { IDENTITY_POSE } from '../../../math/pose.js';
import { add, distance, mix } from '../../../math/vector.js';
import { embedMeshes } from '../../../scene/embed.js';
import { type LiveScene, type PlacedShape, parseScene, type SceneBody, type Triangles } from '../../../scene/index.js';
import { isEndless } from '../../../shapes/index.js';

export interface Level {
  /** The character's shape, at its start. */
  player: PlacedShape;
  /** The scene's body that stands for it, if there is one. */
  marker?: SceneBody;
  height: number;
  movers: Mover[];
  /** A character below this height has fallen off. */
  fallHeight: number;
}

export const HEIGHT = 1.8;
export const CAPSULE = { ...IDENTITY_POSE, shape: { type: 'capsule', radius: 0.3, halfHeight: 0.6 } } as const;
const FALL_HEIGHTS = 4;
/** Places to start are looked for on a grid of this many a side. */
const SEARCH_GRID = 31;
/** The least that the normal of a place to start may rise. */
const LEVEL_ENOUGH = 0.9;
/** It starts this many heights above the ground, so that a slope does not cut into its foot. */
const DROP = 0.05;

/** A mesh whose width is outside these is hardly in metres, and is scaled to `FITTED_WIDTH`. */
const WIDTHS = { least: 4, most: 1000 };
const FITTED_WIDTH = 40;

/** With `startOn`, the character starts on that body, wherever the scene has its player. */
export function readLevel(live: LiveScene, startOn?: SceneBody): Level {
  const named = live.body('player');
  const marker = named && !isEndless(named.shape) ? named : undefined;
  const { shape, position, rotation, scale } = marker?.collider ?? marker ?? CAPSULE;
  const own = marker && live.world.bounds(marker.id);
  const height = (own && own.max[1] - own.min[1]) || HEIGHT;
  const ground = live.bodies.filter((body) => body !== marker);

  const player = { shape, position, rotation, scale };
  if (startOn || !marker) player.position = findStart(live, startOn ? [startOn] : ground, player, height);
  const margin = FALL_HEIGHTS * height;
  const floor = Math.min(extentOf(live, ground).min[1], player.position[1]) - margin;
  const movers = readMovers(live).filter(({ name }) => name !== marker?.name);
  return { player, marker, height, movers, fallHeight: fallHeightOf(live, floor, margin) };
}

export function extentOf(live: LiveScene, bodies: readonly SceneBody[]): Bounds {
  const corners = bodies.flatMap(({ id }): Vec3[] => Object.values(live.world.bounds(id) ?? {}));
  return boundsOf(corners.length > 0 ? corners : [[0, 0, 0]]);
}

/** The first place to stand, or else a place in the air over the level. */
function findStart(live: LiveScene, bodies: readonly SceneBody[], player: PlacedShape, height: number): Vec3 {
  const [first = searchOrigins(live, bodies, height)[0]] = placesToStand(live, bodies, player, height);
  return first;
}

/** Points over the bodies to look down from. Those nearest the origin come first, since levels tend to begin there. */
function searchOrigins(live: LiveScene, bodies: readonly SceneBody[], height: number): Vec3[] {
  const { min, max } = extentOf(live, bodies);
  const top = max[1] + height;
  const holdsOrigin = [0, 2].every((axis) => min[axis] <= 0 && max[axis] >= 0);
  const [x, , z] = holdsOrigin ? [0, 0, 0] : mix(min, max, 0.5);
  const middle: Vec3 = [x, top, z];
  const grid = Array.from({ length: SEARCH_GRID * SEARCH_GRID }, (_, cell): Vec3 => {
    const across = mix(min, max, ((cell % SEARCH_GRID) + 0.5) / SEARCH_GRID);
    const along = mix(min, max, (Math.floor(cell / SEARCH_GRID) + 0.5) / SEARCH_GRID);
    return [across[0], top, along[2]];
  });
  return [middle, ...grid.sort((a, b) => distance(a, middle) - distance(b, middle))];
}

/** The player's positions just over level ground on these bodies, where it has room. Indoors will do. */
export function* placesToStand(
  live: LiveScene,
  bodies: readonly SceneBody[],
  player: PlacedShape,
  height: number,
): Generator<Vec3> {
  const { world } = live;
  const ids = new Set(bodies.map(({ id }) => id));
  for (const origin of searchOrigins(live, bodies, height)) {
    const hits = world.raycastAll({ origin, direction: [0, -1, 0] }).reverse();
    const floors = hits.filter((hit) => ids.has(hit.body) && hit.frontFace !== false && hit.normal[1] > LEVEL_ENOUGH);
    for (const { point } of floors) {
      const position = add(point, [0, (0.5 + DROP) * height, 0]);
      if (world.overlaps({ ...player, position }).length === 0) yield position;
    }
  }
}

/** A scene that is one mesh, and carries its triangles. */
export function sceneOfMesh(mesh: Triangles, fileName: string): string {
  const span = (axis: number) => {
    const values = mesh.positions.filter((_, at) => at % 3 === axis);
    return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
  };
  const width = Math.max(span(0), span(2));
  const isInMetres = width === 0 || (width >= WIDTHS.least && width <= WIDTHS.most);
  const factor = toDigits(FITTED_WIDTH / width, 2);
  const scale = isInMetres ? undefined : [factor, factor, factor];
  const scene = parseScene('').add('mesh', 'level', { src: fileName, scale, color: '#c5d6b8' });
  return embedMeshes(scene, () => mesh).text;
}
