// Growth with a polygon's corners, and with an arena's entities.

import { Arena, Polygon } from '../../www/src/core/index.js';
import { coast } from '../inputs/polygons.js';
import { casesOn, GROWS, type Own } from './case.js';
import { gridPlace } from './worlds.js';

const INWARD = { origin: [3, 0.1], direction: [-1, 0] };
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

function circle(corners: number): number[][][] {
  const angleOf = (index: number) => (2 * Math.PI * index) / corners;
  return [Array.from({ length: corners }, (_, index) => [Math.cos(angleOf(index)), Math.sin(angleOf(index))])];
}

const pairOf = (ringsOf: (corners: number) => number[][][]) => (corners: number, own: Own) => {
  const rings = ringsOf(corners);
  const crate = own(new Polygon([SQUARE], { position: [0.7, 0] }));
  return { rings, crate, one: own(new Polygon(rings)), other: own(new Polygon(rings, { position: [1.2, 0.1] })) };
};

function yard(count: number, own: Own) {
  const arena = own(new Arena());
  const block = own(new Polygon([SQUARE]));
  const entities = Array.from({ length: count }, (_, index) => {
    const [x, , y] = gridPlace(index, count);
    block.position = [x + 9, y + 9];
    return arena.add(block);
  });
  arena.addRoad(SQUARE, 2);
  return { arena, block, entities };
}

const CORNERS = { size: 3000, unit: 'corners' };
const ENTITIES = { size: 1000, unit: 'entities' };

export const planarCases = [
  ...casesOn({ ...CORNERS, grows: GROWS.never }, pairOf(coast), {
    'Polygon.locate': ({ one }) => one.locate([0.9, 0.1]),
    'Polygon.raycast': ({ one }) => one.raycast(INWARD),
    'Polygon.boundsOverlap': ({ one, other }) => one.boundsOverlap(other),
  }),
  ...casesOn({ ...CORNERS, grows: GROWS.inProportion }, pairOf(coast), {
    'new Polygon': ({ rings }) => new Polygon(rings).dispose(),
    'Polygon.position': ({ one }) => Reflect.set(one, 'position', [0, 0]),
    'Polygon.triangles': ({ one }) => one.triangles,
    'Polygon.triangleAt': ({ one }) => one.triangleAt([9, 9]),
    'Polygon.circleCast': ({ one }) => one.circleCast(INWARD, 0.1),
    'Polygon.intersects': ({ one, other }) => one.intersects(other),
    'Polygon.crossings': ({ one, other }) => one.crossings(other),
    'Polygon.contact, of a crate and a coast': ({ one, crate }) => crate.contact(one),
  }),
  ...casesOn({ ...CORNERS, grows: GROWS.inProportion }, pairOf(circle), {
    'Polygon.contact, of two convex ones': ({ one, other }) => one.contact(other),
  }),
  ...casesOn({ ...ENTITIES, grows: GROWS.never }, yard, {
    'Arena.sense': ({ arena }) => arena.sense(0.7, 20),
    'Arena.look': ({ arena }) => arena.look([0, 0], 0.7, 20),
    'Arena.isRoad': ({ arena }) => arena.isRoad([0, 0]),
    'Arena.touches': ({ arena, entities }) => arena.touches(0, entities[0]),
    'Arena.encloses': ({ arena, entities }) => arena.encloses(entities[0], 0),
    'Arena.setSolid': ({ arena, entities }) => arena.setSolid(entities[0], true),
    'Arena.moveTo': ({ arena, entities }) => arena.moveTo(entities[0], [9, 9], 0),
    'Arena.addRoad': ({ arena }) => arena.addRoad(SQUARE, 2),
  }),
  // An arena keeps its entities in one list, and a step goes through it.
  ...casesOn({ ...ENTITIES, grows: GROWS.inProportion }, yard, {
    'Arena.add, and remove': ({ arena, block }) => arena.remove(arena.add(block)),
    'Arena.remove, and add': ({ arena, block, entities }) => {
      arena.remove(entities[0]);
      entities[0] = arena.add(block);
    },
    'Arena.step': ({ arena }) => arena.step(),
    'Arena.loosePoses': ({ arena }) => arena.loosePoses(),
  }),
];
