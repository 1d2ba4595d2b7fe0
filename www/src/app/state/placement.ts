/** Finds a place in view for a new thing, clear of all that is there. */

import { add, addScaled, distance, type Point, scale, toVec3 } from '../../math/vector.js';
import { type Item, KINDS, type LiveScene, readKey, type Values } from '../../scene/index.js';
import { type Spot, startingValues } from './new-things.js';

/** Distances are in sizes of the new thing. */
const BODY_SPACING = 2.6;
const BODY_ROOM = 1.2;
const CAST_SPACING = 0.8;

/** What the room at a place counts for when a body hides it. */
const HIDDEN_SHARE = 0.9;

/** Steps across and up from the middle of the view. Half steps are for when all the whole ones are taken. */
const BODY_PLACES = [
  [0, 1, -1],
  [0.5, -0.5, 1.5, -1.5],
].flatMap((steps) => steps.flatMap((up) => steps.map((across) => [across * BODY_SPACING, up * BODY_SPACING])));

/** A ray goes near the middle, where there is most likely something to hit. */
const CAST_PLACES = [0, 1, -1, 2, -2, 3, -3, 4, -4].map((up) => [0, up * CAST_SPACING]);

const isCast = (kind: string) => 'from' in KINDS[kind].keys && !('at' in KINDS[kind].keys);

function middleOf(item: Item) {
  const points = (key: string) => readKey<number[] | undefined>(item, key) ?? [];
  const mean = (keys: string[]) => {
    const present = keys.map(points).filter((point) => point.length > 0);
    return scale(present.map(toVec3).reduce(add, [0, 0, 0]), 1 / Math.max(present.length, 1));
  };
  return isCast(item.kind) ? mean(['from', 'to']) : add(mean(['at']), mean(['a', 'b', 'c']));
}

/** The keys of a new thing at the first place that is clear and seen from `eye`, or else at the one with most room. */
export function placeNewThing(live: LiveScene, kind: string, spot: Spot, eye: Point): Values {
  const { world, lines, scene } = live;
  // The world does not know of a closest point, or of the hole in a torus.
  const isPlainMark = ({ kind, fields }: Item) =>
    KINDS[kind].role === 'mark' && !fields.some((field) => field.expression);
  const placed = lines.items.filter((item) => !['camera', 'plane', 'meshdata'].includes(item.kind));
  const others = [...placed, ...scene.items.filter(isPlainMark)];
  const middles = others.filter((item) => isCast(item.kind) === isCast(kind)).map(middleOf);
  const enough = spot.size * (isCast(kind) ? CAST_SPACING / 2 : BODY_ROOM);
  const roomAt = (at: number[]) => {
    const middle = isCast(kind) ? castMiddle(startingValues(kind, { ...spot, at: toVec3(at) })) : at;
    const fromMiddles = middles.reduce((least, other) => Math.min(least, distance(middle, other)), enough);
    if (isCast(kind)) return fromMiddles;
    const room = Math.min(fromMiddles, world.closestPoint(at, { maxDistance: enough })?.distance ?? enough);
    return world.linecast(eye, at) ? HIDDEN_SHARE * room : room;
  };
  const places = (isCast(kind) ? CAST_PLACES : BODY_PLACES).map(([across, up]) =>
    addScaled(addScaled(spot.at, spot.right, across * spot.size), [0, up, 0], spot.size),
  );
  const rooms = places.map(roomAt);
  return startingValues(kind, { ...spot, at: places[rooms.indexOf(Math.max(...rooms))] });
}

function castMiddle({ from, to }: Values) {
  return scale(add(from as number[], to as number[]), 0.5);
}
