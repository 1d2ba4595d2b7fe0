import type { Vec3 } from '../../core/index.js';
import { toDigits } from '../../math/numbers.js';
import { addScaled, cross, normalize, subtract } from '../../math/vector.js';
import type { View } from '../../render/display-list.js';
import { type Item, isComputed, KINDS, readKey, type Values, writtenKey } from '../../scene/index.js';
import { LINE_TOOLS } from '../../scene/tools.js';
import { roundAll, shorten } from './rounding.js';

/** Where there is room for a new thing, how large it should be, and which way is right on the screen. */
export interface Spot {
  at: Vec3;
  size: number;
  right: Vec3;
  /** The scene's bodies, by name. */
  bodies?: readonly string[];
}

export function rightOf({ position, target, up = [0, 1, 0] }: View): Vec3 {
  const right = normalize(cross(subtract(target, position), up));
  return right.some(Boolean) ? right : [1, 0, 0];
}

/** The keys that put a new thing of this kind in plain view. */
export function startingValues(kind: string, { at, size, right, bodies }: Spot): Values {
  const length = (factor: number) => shorten(size * factor, size / 20);
  const point = (across: number, up = 0) =>
    roundAll(addScaled(addScaled(at, right, across * size), [0, up, 0], size), size / 20);
  const tools = LINE_TOOLS[kind];
  if (tools) return tools.firstValues({ length, point, bodies });

  const placed = { at: point(0) };
  const flat = (across: number, up = 0) => point(across, up).slice(0, 2);

  const byKind: Record<string, Values> = {
    polygon: {
      points: [
        [-length(1), -length(1)],
        [length(1), -length(1)],
        [0, length(1)],
      ],
      at: flat(0),
    },
    disc: { at: flat(0), radius: length(0.8) },
    point: { at: flat(0) },
    ray2d: { from: flat(-2, 0.3), to: flat(2, 0.3) },
  };
  return byKind[kind] ?? ('at' in KINDS[kind].keys ? placed : {});
}

/** The keys that move a whole thing by `offset`. Those that are expressions stay. */
export function movedBy(item: Item, offset: readonly number[]): Values {
  const matrix = writtenKey(item, 'matrix') as number[] | undefined;
  if (matrix) {
    const shifted = (value: number, at: number) => toDigits(value + (offset[at - 12] ?? 0), 14);
    return isComputed(item, 'matrix')
      ? {}
      : { matrix: matrix.map((value, at) => (at < 12 ? value : shifted(value, at))) };
  }
  if (writtenKey(item, 'body')) return {};
  const places = item.kind === 'face' ? ['a', 'b', 'c', 'd'] : ['at', 'from', 'to'];
  const isFree = (key: string) => !isComputed(item, key) && !(key === 'to' && writtenKey(item, 'direction'));
  const keys = places.filter((key) => readKey(item, key) !== undefined && isFree(key));
  const moved = (key: string) => readKey<number[]>(item, key).map((value, axis) => toDigits(value + offset[axis], 14));
  return Object.fromEntries(keys.map((key) => [key, moved(key)]));
}
