// Growth with the number of bodies.

import {
  type BodyOptions,
  Camera,
  CycleSelector,
  Mesh,
  NearestSelector,
  RectangleSelector,
  World,
} from '../../www/src/core/index.js';
import { casesOn, GROWS, type Own } from './case.js';

const BALL = { type: 'sphere', radius: 0.5 } as const;
const BRICK = { shape: { type: 'box', halfExtents: [0.4, 0.3, 0.2] } } as const;
const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const DOWN = { origin: [0.1, 5, 0.1], direction: [0, -1, 0] };
const DOWN_AS_NUMBERS = [...DOWN.origin, ...DOWN.direction];
const BRUSH = { shape: { type: 'sphere', radius: 3 } } as const;
const OUTLINE = [-0.2, -0.2, 0.2, -0.2, 0, 0, 0.2, 0.2, -0.2, 0.2];

function worldOf(count: number, own: Own, bodyAt: (index: number) => BodyOptions) {
  const world = own(new World());
  const ids = Array.from({ length: count }, (_, index) => world.add(bodyAt(index)));
  const camera = own(new Camera({ position: [0, 20, 0], target: [0, 0, 0] }));
  return { world, ids, camera, step: 0 };
}

/** The places of a square grid, two units apart, that starts at the origin. */
export function gridPlace(index: number, count: number): [number, number, number] {
  const side = Math.ceil(Math.sqrt(count));
  return [2 * (index % side), 0, 2 * Math.floor(index / side)];
}

const field = (count: number, own: Own) =>
  worldOf(count, own, (index) => ({ shape: BALL, position: gridPlace(index, count), sensor: index % 10 === 1 }));

/** Quads one under another, so that one ray goes through them all. */
const stack = (count: number, own: Own) =>
  worldOf(count, own, (index) => ({ shape: { type: 'quad', halfExtents: [1, 1] }, position: [0, -index, 0] }));

const planes = (count: number, own: Own) =>
  worldOf(count, own, (index) => ({ shape: { type: 'plane' }, position: [0, -index, 0] }));

function oneMeshEach(count: number, own: Own) {
  const meshes = Array.from({ length: count }, () => own(new Mesh({ positions: TRIANGLE })));
  const bodyAt = (index: number): BodyOptions => ({
    shape: { type: 'mesh', mesh: meshes[index] },
    position: gridPlace(index, count),
  });
  return { meshes, ...worldOf(count, own, bodyAt) };
}

const BODIES = { size: 4000, unit: 'bodies' };
const SAME = { ...BODIES, grows: GROWS.never };
const MORE = { ...BODIES, grows: GROWS.inProportion };

export const worldCases = [
  ...casesOn(SAME, field, {
    'World.add, and remove': ({ world }) => world.remove(world.add({ shape: BALL, position: [1, 0, 1] })),
    'World.remove, and add': (subject) => {
      subject.world.remove(subject.ids[5]);
      subject.ids[5] = subject.world.add({ shape: BALL, position: [10, 0, 0] });
    },
    'World.update': (subject) => subject.world.update(subject.ids[0], { position: [subject.step++ % 9, 0, 1] }),
    'World.has': ({ world, ids }) => world.has(ids[7]),
    'World.body': ({ world, ids }) => world.body(ids[7]),
    'World.bounds': ({ world, ids }) => world.bounds(ids[7]),
    'World.raycast': ({ world }) => world.raycast(DOWN),
    'World.raycastAny': ({ world }) => world.raycastAny(DOWN),
    'World.linecast': ({ world }) => world.linecast(DOWN.origin, [0, 0, 0]),
    'World.raycastBatch': ({ world }) => world.raycastBatch(DOWN_AS_NUMBERS),
    'World.raycastCost': ({ world }) => world.raycastCost(DOWN_AS_NUMBERS),
    'World.sphereCast': ({ world }) => world.sphereCast(DOWN, 0.3),
    'World.shapeCast': ({ world }) => world.shapeCast(DOWN, BRICK),
    'World.closestPoint': ({ world }) => world.closestPoint(DOWN.origin),
    'World.closestPoint, with a filter': ({ world, ids }) =>
      world.closestPoint(DOWN.origin, { filter: (id) => id !== ids[0] }),
    'World.containsPoint': ({ world }) => world.containsPoint([0, 0, 0]),
    'World.contacts': ({ world }) => world.contacts(BRUSH),
    'World.overlaps': ({ world }) => world.overlaps(BRUSH),
    'World.overlaps, in a lasso': ({ world, camera }) => world.overlaps({ camera, outline: OUTLINE }),
    'World.distance': ({ world, ids }) => world.distance(ids[0], ids[9]),
    'World.explainDistance': ({ world, ids }) => world.explainDistance(ids[0], BRICK),
    'World.explainSeparation': ({ world }) => world.explainSeparation(BRICK, BRICK),
    'World.selectTarget': ({ world, camera }) => world.selectTarget(camera, { radius: 3, range: 50 }),
    'NearestSelector.select': ({ world, camera }) => new NearestSelector().select(world, camera, { to: [0, 0] }),
    'CycleSelector.select': ({ world, camera }) => new CycleSelector().select(world, camera, { to: [0, 0] }),
    'World.sensorEvents, after one move': (subject) => {
      subject.world.update(subject.ids[0], { position: [subject.step++ % 3, 0, 0] });
      return subject.world.sensorEvents();
    },
  }),
  // `pick` reports a test of every body's sphere, and `explain` weighs every body for a verdict.
  ...casesOn(MORE, field, {
    'World.ids': ({ world }) => world.ids(),
    'World.pick': ({ world }) => world.pick(DOWN),
    'RectangleSelector.select': ({ world, camera }) =>
      new RectangleSelector().select(world, camera, { from: [-99, -99], to: [99, 99] }),
    'World.explain, of a raycast': ({ world }) => world.explain({ type: 'raycast', ...DOWN }),
    'World.explain, of overlaps': ({ world }) => world.explain({ type: 'overlaps', probe: BRUSH }),
    'World.raycastBatch, with as many rays and excluded': ({ world, ids }) =>
      world.raycastBatch(
        Float64Array.from({ length: 6 * ids.length }, (_, at) => DOWN_AS_NUMBERS[at % 6]),
        { exclude: ids },
      ),
  }),
  ...casesOn(MORE, stack, {
    'World.raycastAll': ({ world }) => world.raycastAll(DOWN),
    'World.raycastAll, with all excluded': ({ world, ids }) => world.raycastAll(DOWN, { exclude: ids }),
    'World.raycast, with a filter that refuses all': ({ world }) => world.raycast(DOWN, { filter: () => false }),
    'World.sphereCastAll': ({ world }) => world.sphereCastAll(DOWN, 0.3),
    'World.shapeCastAll': ({ world }) => world.shapeCastAll(DOWN, BRICK),
    'World.explain, of a raycastAll': ({ world }) => world.explain({ type: 'raycastAll', ...DOWN }),
    'World.selectTarget, through all': ({ world, camera }) => world.selectTarget(camera, { radius: 0, range: 1e9 }),
    'RectangleSelector.select, of a stack': ({ world, camera }) =>
      new RectangleSelector().select(world, camera, { from: [-1, -1], to: [1, 1] }),
  }),
  ...casesOn({ ...MORE, unit: 'planes' }, planes, {
    'World.update, of each plane': ({ world, ids }) => ids.map((id) => world.update(id, { position: [0, 0, 0] })),
    'World.remove, and add, of each plane': ({ world, ids }) => {
      for (const [index, id] of ids.entries()) {
        world.remove(id);
        ids[index] = world.add({ shape: { type: 'plane' } });
      }
    },
  }),
  ...casesOn(SAME, oneMeshEach, { 'Mesh.update, of one among many': ({ meshes }) => meshes[0].update(TRIANGLE) }),
];
