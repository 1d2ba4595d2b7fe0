// One right call of everything that `hitlab` exports, with every option given, for every-function.test.ts to spoil.

import * as hitlab from '../../../src/core/index.js';
import { ball, cube } from './shapes.js';

const { Arena, Camera, Carry, GravityGun, Marble, Mesh, Polygon, Walker, World, textbook } = hitlab;

// The ids of the bodies in `MAKERS.World`, and of the entity in `MAKERS.Arena`.
const [BALL, CRATE, PLAYER, CONE] = [1, 2, 3, 1];

const square = [
  [0, 0],
  [4, 0],
  [4, 4],
  [0, 4],
];

const terrain = { heights: [0, 1, 0, 1, 0, 1], columns: 3, rows: 2, size: [4, 2] };

/** How to make one of each class. `the` holds the others, each made on first use. */
export const MAKERS = {
  Mesh: () => new Mesh(cube),
  Hull: () => new hitlab.Hull(cube),
  HeightField: () => new hitlab.HeightField(terrain),
  World(the) {
    const world = new World();
    world.add({ shape: ball, position: [0, 1, 5], layers: 3 });
    world.add({ shape: { type: 'mesh', mesh: the.Mesh }, position: [0.5, 1, 6] });
    world.add({ shape: { type: 'capsule', radius: 0.3, halfHeight: 0.5 }, position: [3, 1, 0] });
    world.add({ shape: { type: 'plane' } });
    return world;
  },
  Camera: () => new Camera({ position: [0, 1, 0], target: [0, 1, 5] }),
  Marble: (the) => new Marble(the.World, { position: [0, 0.5, 3], velocity: [0, 0, 2] }),
  Carry: (the) => new Carry(the.World, the.Camera, BALL, [0, 0]),
  Character: (the) => new hitlab.Character(the.World, PLAYER),
  Walker: (the) => new Walker(the.World, PLAYER),
  GravityGun: (the) => new GravityGun(the.World, { movable: 2 }),
  NearestSelector: () => new hitlab.NearestSelector(),
  CycleSelector: () => new hitlab.CycleSelector(),
  RectangleSelector: () => new hitlab.RectangleSelector(),
  Polygon: () => new Polygon([square]),
  other: () => new Polygon([square], { position: [3, 1] }),
  Arena(the) {
    const arena = new Arena();
    arena.add(the.other);
    return arena;
  },
  ScalarMesh: () => new textbook.ScalarMesh(cube),
};

const point = [0.2, 1.1, 5];
const ray = { origin: [0.1, 1.2, 0], direction: { x: 0, y: 0, z: 1 } };
const rays = [0.1, 0.9, -3, 0, 0, 1];
const ray2 = { origin: [-2, 1], direction: [1, 0] };
const ndc = [0.01, 0.02];
const stance = { maxSlope: 0.5, stepHeight: 0.3, snapDistance: 0.2, up: [0, 1, 0] };
const filter = { mask: 255, exclude: [PLAYER], sensors: true };
const options = { ...filter, minDistance: 0.5, maxDistance: 50, backFaces: true, solid: true };
const pose = { position: [1, 2, 3], rotation: [0, 0, 0, 1] };
const body = { ...pose, scale: [1, 1, 1], layers: 1, restitution: 0.5, friction: 0.5, sensor: false };
const probe = { shape: ball, position: [0.5, 1, 5], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
const lasso = (the) => ({
  camera: the.Camera,
  outline: [
    [-1, -1],
    [1, -1],
    [0, 1],
  ],
});
const viewport = { position: [0, 1, 0], target: [0, 0, 5], up: [0, 1, 0], fovY: 1, aspect: 2, near: 0.1, far: 99 };
const picking = { level: 'triangles', selectable: 1, blockers: 4, exclude: [PLAYER], maxDistance: 50 };
const aiming = { radius: 0.5, range: 9, targets: 1, blockers: 4, exclude: [PLAYER], metric: 'euclidean' };
const select = (the) => [the.World, the.Camera, { to: ndc }, picking];
const shapes = (the) => [
  ball,
  { type: 'box', halfExtents: [1, 1, 1] },
  { type: 'capsule', radius: 1, halfHeight: 1 },
  { type: 'quad', halfExtents: [1, 1] },
  { type: 'triangle', a: [0, 0, 0], b: [1, 0, 0], c: [0, 1, 0] },
  { type: 'mesh', mesh: the.Mesh },
  { type: 'cylinder', radius: 1, halfHeight: 1 },
  { type: 'cone', radius: 1, halfHeight: 1 },
  { type: 'hull', hull: the.Hull },
  { type: 'heightfield', heightfield: the.HeightField },
];
const turned = { rotation: [0.1, 0.2, 0.3, 1], scale: [1, 2, 1] };
const block = { shape: { type: 'box', halfExtents: [0.2, 0.2, 0.2] }, ...turned };
const funnel = { shape: { type: 'cone', radius: 0.3, halfHeight: 0.2 }, ...turned };
const columns = () => ({ distances: new Float64Array(1), bodies: new Float64Array(1), triangles: new Int32Array(1) });

/**
 * The arguments of each, as `name`, `new Class`, `Class.static`, `Class#method` or `Class#setter=`. Words after a
 * space tell two calls of one method apart. What takes no arguments need not be listed.
 */
export const CALLS: Record<string, (the) => unknown[]> = {
  'new Mesh': () => [cube],
  'Mesh.deserialize': (the) => [the.Mesh.serialize()],
  'Mesh#update': () => [cube.positions],
  trianglesOf: (the) => [the.Mesh],
  skinMesh(the) {
    const forEachVertex = (four: number[]) => Array.from({ length: cube.positions.length / 3 }, () => four).flat();
    const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    const skin = { joints: forEachVertex([0, 0, 0, 0]), weights: forEachVertex([1, 0, 0, 0]) };
    return [the.Mesh, { positions: cube.positions, ...skin, bones: identity, toMesh: [...identity] }];
  },
  'Mesh#treeBoxes': () => [0],
  'Mesh#trianglesNearRay': () => [{ origin: [0, 0, -3], direction: [0, 0, 1] }],

  'new Hull': () => [{ positions: [...cube.positions] }],
  'new HeightField': () => [terrain],
  'HeightField#update': () => [{ column: 1, row: 0, columns: 2, rows: 1, heights: [3, 4] }],

  'World#add': () => [{ shape: ball, ...body }],
  'World#update': () => [BALL, body],
  ...Object.fromEntries(
    ['sphere', 'box', 'capsule', 'quad', 'triangle', 'mesh', 'cylinder', 'cone', 'hull', 'heightfield'].map(
      (name, index) => [`World#update to a ${name}`, (the) => [BALL, { shape: shapes(the)[index] }]],
    ),
  ),
  'World#update by a matrix': () => [CRATE, { matrix: [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1] }],
  'World#update by a shear': () => [CRATE, { shear: [0.5, 0, 0] }],
  'World#remove': () => [BALL],
  'World#has': () => [BALL],
  'World#body': () => [BALL],
  'World#bounds': () => [BALL],
  'World#raycast': () => [ray, options],
  'World#raycastAll': () => [ray, options],
  'World#raycastAny': () => [ray, options],
  'World#linecast': () => [ray.origin, point, options],
  'World#raycastBatch': () => [rays, { ...options, into: columns() }],
  'World#raycastCost': () => [rays, options],
  'World#sphereCast': () => [ray, 0.5, options],
  'World#sphereCastAll': () => [ray, 0.5, options],
  'World#shapeCast': () => [ray, block, options],
  'World#shapeCastAll': () => [ray, funnel, options],
  'World#explain a shape cast': () => [{ type: 'shapeCast', ...ray, ...funnel }],
  'World#distance': () => [{ ...funnel, position: [0, 4, 5] }, CRATE],
  'World#explainDistance': () => [BALL, funnel],
  'World#explainSeparation': () => [block, { ...block, position: [1, 0, 0] }],
  'World#closestPoint': () => [point, { ...filter, maxDistance: 50 }],
  'World#containsPoint': () => [point, filter],
  'World#contacts': () => [BALL, filter],
  'World#contacts of a probe': () => [probe, filter],
  'World#raycast with a filter': () => [ray, { filter: (id) => id !== BALL }],
  'World#overlaps': () => [probe, { ...filter, contained: false }],
  'World#overlaps of a body': () => [BALL],
  'World#overlaps in a lasso': (the) => [lasso(the), { contained: true }],
  'World#trianglesIn': () => [CRATE, probe, { contained: false }],
  'World#trianglesIn a lasso': (the) => [CRATE, lasso(the)],
  'World#moveAndSlide': () => [BALL, [1, -1, 0], { ...filter, skin: 0.01 }],
  'World#fall': () => [BALL, [1, 0, 0], 0.1, filter],
  'World#pick': () => [ray, picking],
  'World#selectTarget': (the) => [the.Camera, { ...aiming, interactable: () => true, previous: BALL, stickiness: 0.1 }],
  'World#explain': () => [
    { type: 'sphereCast', ...ray, radius: 0.1, options },
    { body: CRATE, triangle: 3 },
  ],
  'World#explain a slide': () => [
    { type: 'moveAndSlide', body: BALL, delta: [1, -1, 0], options: { ...filter, skin: 0.01 } },
  ],
  'World#explain an overlap': () => [{ type: 'overlaps', probe, options: filter }, { body: CRATE }],
  'World#explain a line': () => [{ type: 'linecast', from: ray.origin, to: point }],

  'new Camera': () => [viewport],
  'Camera#update': () => [{ ...viewport, orthographic: { height: 4 } }],
  'Camera#ray': () => [ndc],
  'Camera#project': () => [point],
  'Camera#unitsPerNdc': () => [point],
  'Camera#pointOnPlane': () => [ndc, point, [0, 0, 1]],
  'Camera#distanceAlongLine': () => [ndc, point, [1, 0, 0]],

  'new Marble': (the) => [
    the.World,
    { ...pose, radius: 0.5, velocity: point, angularVelocity: point, gravity: point, rollingResistance: 0.1, mask: 1 },
  ],
  'Marble#step': () => [0.05, { push: [1, 0, 0], boundedPlanes: false }],
  'Marble#position=': () => [point],
  'Marble#velocity=': () => [point],
  'Marble#angularVelocity=': () => [point],
  'Marble#rotation=': () => [pose.rotation],

  'new Character': (the) => [the.World, PLAYER, { ...filter, ...stance }],
  'Character#move': () => [[0.1, -0.3, 0]],
  'Character#explain': () => [[0.1, -0.3, 0]],
  'Character#update': () => [{ ...filter, ...stance }],

  'new Carry': (the) => [the.World, the.Camera, BALL, ndc],
  'Carry#follow': (the) => [the.Camera, ndc, { ...filter, collide: true }],
  'Carry#centerOnScreen': (the) => [the.Camera],
  'new Walker': (the) => [the.World, PLAYER, { speed: 3, eyeHeight: 0.7, yaw: 1, pitch: 0.1 }],
  'Walker#step': () => [0.05, { ...filter, move: [0, 1], look: [0.1, 0.1] }],
  'new GravityGun': (the) => [the.World, { movable: 2, holder: PLAYER }],
  'GravityGun#pull': () => [ray, { reach: 9, all: true }],
  'GravityGun#throw': () => [point],
  'GravityGun#step': () => [0.05, ray],
  'NearestSelector#select': select,
  'CycleSelector#select': select,
  'RectangleSelector#select': (the) => [the.World, the.Camera, { from: [-0.5, -0.5], to: [0.5, 0.5] }, picking],
  steerCursor: (the) => [the.Camera, ndc, [1, 0], 0.05, { speed: 1, deadZone: 0.1 }],

  'new Polygon': () => [[square], { position: [1, 1], rotation: 0.5 }],
  'Polygon#position=': () => [[1, 1]],
  'Polygon#rotation=': () => [0.5],
  'Polygon#locate': () => [[1, 1]],
  'Polygon#triangleAt': () => [[1, 1]],
  'Polygon#boundsOverlap': (the) => [the.other],
  'Polygon#intersects': (the) => [the.other],
  'Polygon#crossings': (the) => [the.other],
  'Polygon#contact': (the) => [the.other],
  'Polygon#raycast': () => [ray2, { maxDistance: 9 }],
  'Polygon#circleCast': () => [ray2, 0.5, { maxDistance: 9 }],
  pointInTriangle: () => [square.slice(1), [3, 3], true],
  locate2d: () => [{ center: [1, 1], radius: 2 }, [1, 2]],
  sweep2d: () => [{ center: [-3, 1], radius: 1 }, [1, 0], { center: [1, 1], radius: 2 }, { maxDistance: 9 }],

  'Arena#add': (the) => [the.Polygon, { solid: true, mass: 5, watched: true }],
  'Arena#addRoad': () => [square, 2],
  'Arena#remove': () => [CONE],
  'Arena#moveTo': () => [CONE, [9, 9], 0.5],
  'Arena#setSolid': () => [CONE, false],
  'Arena#setTopSpeed': () => [9],
  'Arena#step': () => [{ throttle: 1, steering: 0.5, brake: 0.1 }],
  'Arena#sense': () => [0.5, 9, 'road'],
  'Arena#look': () => [[0, 2], 0.1, 9],
  'Arena#isRoad': () => [[1, 1]],
  'Arena#touches': () => [0, CONE],
  'Arena#encloses': () => [CONE, 0],

  raySphere: () => [ray, point, 1],
  raySphereOrZero: () => [ray, point, 1],
  raySphereInteger: () => [ray, point, 1],
  rayCube: () => [ray, point, 1, 0.5],
  sphereForCube: () => [1, 0.5],
  rayTriangles: () => [rays, [-2, 0, 0, 2, 0, 0, 0, 3, 0]],
  sphereBoundedPlane: () => [[1, 2.5, 3], 1, { ...pose, halfExtents: [2, 2] }],
  stepAndPushBall: () => [
    { center: [-0.2, 2, 3], step: [0.1, 0, 0], radius: 0.5 },
    [{ ...pose, halfExtents: [1, 1, 1] }],
  ],
  stepAndPushBox: () => [
    { center: [0, 1, 0], step: [0.1, -0.2, 0], halfExtents: [1, 1, 1] },
    [{ min: [-2, -1, -2], max: [2, 0, 2] }],
  ],
  stepBall: () => [{ start: [-3, 2, 3], stride: [1, 0, 0], radius: 0.5 }, 9, { ...pose, halfExtents: [1, 1, 1] }],
  boxBox: () => [
    { ...pose, halfExtents: [1, 1, 1] },
    { ...pose, halfExtents: [1, 2, 1] },
  ],
  gjkDistance: () => [
    {
      points: [
        [0, 0, 0],
        [1, 0, 0],
      ],
    },
    { points: [[3, 2, 1]], radius: 0.5 },
    20,
  ],
  'new ScalarMesh': () => [cube],
  'ScalarMesh#bruteForce': () => [rays],
  'ScalarMesh#walk': () => [rays],
};
