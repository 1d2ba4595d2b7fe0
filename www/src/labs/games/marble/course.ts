import type { Vec3 } from '../../../core/index.js';
import { fallHeightOf, type Mover, readMovers } from '../../../lab-kit/course/movers.js';
import { boundsOf } from '../../../math/bounds.js';
import { addScaled, length, mix } from '../../../math/vector.js';
import { type Item, type LiveScene, readKey } from '../../../scene/index.js';

/** A checkpoint or a goal: a ring on the ground. */
export interface Gate {
  at: Vec3;
  radius: number;
}

/** What the game reads from a scene. */
export interface Course {
  start: Vec3;
  radius: number;
  checkpoints: Gate[];
  goals: Gate[];
  movers: Mover[];
  /** A little below the bodies, as they stand at the start. */
  floor: number;
  /** A marble below this height has fallen off, since nothing is ever lower that it could land on. */
  fallHeight: number;
}

/** In a scene with no `marble` line, the bodies are this many radii across. */
const RADII_ACROSS = 70;
/** Places to stand on such a scene are looked for on a grid of this many a side. */
const SEARCH_GRID = 21;

/** How far below everything a marble falls before it starts again. */
const FALL_RADII = 6;

export function readCourse(live: LiveScene): Course {
  const ofKind = (kind: string) => live.scene.items.filter((item) => item.kind === kind);
  const gate = (item: Item): Gate => ({ at: readKey(item, 'at'), radius: readKey(item, 'radius') });
  const corners = live.bodies.flatMap(({ id }) => Object.values(live.world.bounds(id) ?? {}));
  const bounds = boundsOf(corners.length > 0 ? corners : [[-17, 0, -17] as Vec3, [17, 0, 17] as Vec3]);

  const [player] = ofKind('marble');
  const width = Math.max(...bounds.max.map((high, axis) => high - bounds.min[axis]));
  const radius = player ? readKey<number>(player, 'radius') : width / RADII_ACROSS || 0.5;
  const goals = ofKind('goal').map(gate);
  let start = player && readKey<Vec3>(player, 'at');
  if (!start) {
    const places = placesToStand(live, bounds, radius);
    start = places[0] ?? addScaled(bounds.max, [0, radius, 0], 1);
    const last = places.at(-1);
    if (goals.length === 0 && last && length(addScaled(last, start, -1)) > 8 * radius) {
      goals.push({ at: addScaled(last, [0, -1, 0], radius), radius: 3 * radius });
    }
  }
  const floor = Math.min(bounds.min[1], start[1]) - FALL_RADII * radius;
  const fallHeight = fallHeightOf(live, floor, FALL_RADII * radius);
  const movers = readMovers(live);
  return { start, radius, checkpoints: ofKind('checkpoint').map(gate), goals, movers, floor, fallHeight };
}

/** Where a marble that is dropped on the scene lands on fairly level ground, from the near side to the far. */
function placesToStand(live: LiveScene, { min, max }: { min: Vec3; max: Vec3 }, radius: number): Vec3[] {
  const landings: { at: Vec3; levelness: number }[] = [];
  for (let cell = 0; cell < SEARCH_GRID * SEARCH_GRID; cell++) {
    const [x] = mix(min, max, ((cell % SEARCH_GRID) + 0.5) / SEARCH_GRID);
    const [, , z] = mix(max, min, (Math.floor(cell / SEARCH_GRID) + 0.5) / SEARCH_GRID);
    const origin = [x, max[1] + 2 * radius, z];
    const hit = live.world.sphereCast({ origin, direction: [0, -1, 0] }, radius);
    if (hit) landings.push({ at: addScaled(origin, [0, -1, 0], hit.distance), levelness: hit.normal[1] });
  }
  const enough = 0.97 * Math.max(...landings.map(({ levelness }) => levelness));
  return landings.filter(({ levelness }) => levelness >= enough).map(({ at }) => at);
}
