// Growth with the size of one mesh, hull or height field.

import { Camera, HeightField, Hull, Mesh, World } from '../../www/src/core/index.js';
import { bumpyRing } from '../inputs/meshes.js';
import { casesOn, GROWS, type Own } from './case.js';

const DOWN = { origin: [1, 5, 0.01], direction: [0, -1, 0] };
const BRICK = { shape: { type: 'box', halfExtents: [0.04, 0.03, 0.02] } } as const;
const BRUSH = { shape: { type: 'sphere', radius: 0.4 }, position: [1, 0.5, 0] } as const;
const SUNK_BOX = { shape: { type: 'box', halfExtents: [0.4, 0.4, 0.4] }, position: [1, 0.5, 0] } as const;
const OUTLINE = [-0.5, -0.5, 0.5, -0.5, 0, 0, 0.5, 0.5, -0.5, 0.5];

function ring(triangles: number, own: Own) {
  const data = bumpyRing(triangles);
  const mesh = own(new Mesh(data));
  const world = own(new World());
  const id = world.add({ shape: { type: 'mesh', mesh } });
  const camera = own(new Camera({ position: [0, 4, 0], target: [0, 0, 0] }));
  return { data, mesh, world, id, camera, bytes: mesh.serialize() };
}

function terrain(points: number, own: Own) {
  const side = Math.round(Math.sqrt(points));
  const heights = Float32Array.from({ length: side * side }, (_, at) => Math.sin(at));
  const data = { heights, columns: side, rows: side, size: [side, side] };
  const heightfield = own(new HeightField(data));
  const world = own(new World());
  world.add({ shape: { type: 'heightfield', heightfield } });
  return { data, heightfield, world };
}

const TRIANGLES = { size: 20_000, unit: 'triangles' };
const POINTS = { size: 40_000, unit: 'points' };

export const meshCases = [
  ...casesOn({ ...TRIANGLES, grows: GROWS.never }, ring, {
    'World.raycast, on a mesh': ({ world }) => world.raycast(DOWN),
    'World.sphereCast, on a mesh': ({ world }) => world.sphereCast(DOWN, 0.04),
    'World.shapeCast, on a mesh': ({ world }) => world.shapeCast(DOWN, BRICK),
    'World.closestPoint, on a mesh': ({ world }) => world.closestPoint([1, 0.6, 0]),
    'World.containsPoint, in a mesh': ({ world }) => world.containsPoint([1, 0, 0]),
    'World.overlaps, with a mesh': ({ world }) => world.overlaps(SUNK_BOX),
    'World.distance, to a mesh': ({ world, id }) => world.distance({ ...BRICK, position: [1, 0.7, 0] }, id),
    'Mesh.trianglesNearRay': ({ mesh }) => mesh.trianglesNearRay(DOWN),
  }),
  ...casesOn({ ...TRIANGLES, grows: GROWS.inProportion }, ring, {
    'new Mesh': ({ data }) => new Mesh(data).dispose(),
    'Mesh.update': ({ mesh, data }) => mesh.update(data.positions),
    'Mesh.update, and closed': ({ mesh, data }) => [mesh.update(data.positions), mesh.closed],
    'Mesh.serialize': ({ mesh }) => mesh.serialize(),
    'Mesh.deserialize': ({ bytes }) => Mesh.deserialize(bytes).dispose(),
    'Mesh.treeBoxes': ({ mesh }) => mesh.treeBoxes(mesh.treeDepth),
    'new Hull': ({ data }) => new Hull(data).dispose(),
    'World.trianglesIn': ({ world, id }) => world.trianglesIn(id, BRUSH),
    'World.trianglesIn, a lasso': ({ world, id, camera }) => world.trianglesIn(id, { camera, outline: OUTLINE }),
    'World.contacts, of a box sunk in a mesh': ({ world }) => world.contacts(SUNK_BOX),
  }),
  ...casesOn({ ...POINTS, grows: GROWS.never }, terrain, {
    'HeightField.update': ({ heightfield }) =>
      heightfield.update({ column: 5, row: 5, columns: 1, rows: 1, heights: [1] }),
    'World.raycast, on a height field': ({ world }) => world.raycast(DOWN),
  }),
  ...casesOn({ ...POINTS, grows: GROWS.inProportion }, terrain, {
    'new HeightField': ({ data }) => new HeightField(data).dispose(),
  }),
];
