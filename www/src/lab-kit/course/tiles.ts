import { toWorld } from '../../math/pose.js';
import type { Solid } from '../../render/display-list.js';
import { blend } from '../../render/palette.js';
import type { SceneBody } from '../../scene/index.js';
import type { Mover } from './movers.js';

/** In radii. */
const TILE = 4;
const MAX_TILES = 300;

/** A faint chequer on the top of each still, coloured deck. On a plain one the eye cannot tell how fast it is going. */
export function tilesOn(
  bodies: readonly SceneBody[],
  { movers, radius }: { movers: readonly Mover[]; radius: number },
): Solid[] {
  const tiles: Solid[] = [];
  for (const body of bodies) {
    const { name, shape, color, rotation, scale } = body;
    if (shape.type !== 'box' || movers.some((mover) => mover.name === name)) continue;
    const [width, thickness, depth] = shape.halfExtents;
    const [columns, rows] = [width, depth].map((half) => Math.max(Math.round((2 * half) / (TILE * radius)), 1));
    if (Math.min(width, depth) <= thickness || tiles.length + (columns * rows) / 2 > MAX_TILES) continue;
    const tile = { type: 'quad', halfExtents: [width / columns, depth / rows] } as const;
    const shade = blend('#ffffff', 0.3, color ?? 'body');
    for (let cell = 0; cell < columns * rows; cell++) {
      const column = cell % columns;
      const row = Math.floor(cell / columns);
      const x = width * ((2 * column + 1) / columns - 1);
      const z = depth * ((2 * row + 1) / rows - 1);
      const position = toWorld(body, [x, thickness + 0.01 * radius, z]);
      if ((column + row) % 2 === 0) tiles.push({ shape: tile, position, rotation, scale, color: shade });
    }
  }
  return tiles;
}
