import { Euler, Matrix4, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import {
  type BodyOptions,
  Camera,
  HeightField,
  Hull,
  init,
  Mesh,
  type Shape,
  trianglesOf,
  World,
} from '../../../src/core/index.js';
import { type CaseQuery, sceneText } from '../../../src/inspect/index.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';
import { cube } from '../core/shapes.js';
import { seededRandom } from '../formats/fixtures.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

function open(text: string) {
  const live = createLiveScene();
  live.update(parseScene(text));
  return live;
}

test('every shape and every query gives the same answers when it is opened', () => {
  const random = seededRandom(3);
  const within = (size: number) => [0, 1, 2].map(() => size * (random() - 0.5));
  const mesh = new Mesh(cube);
  const triangle: Shape = { type: 'triangle', a: [0, 0, 0], b: [2, 0, 0], c: [0, 2, 1] };
  const hull: Shape = {
    type: 'hull',
    hull: new Hull({ positions: within(3).concat(within(3), within(3), within(3)) }),
  };
  const shapes: Shape[] = [
    { type: 'sphere', radius: 0.7 },
    { type: 'box', halfExtents: [0.3, 0.6, 0.9] },
    ...(['capsule', 'cylinder', 'cone'] as const).map((type) => ({ type, radius: 0.6, halfHeight: 0.8 })),
    { type: 'quad', halfExtents: { x: 1, z: 2 } },
    triangle,
    hull,
    { type: 'mesh', mesh },
    {
      type: 'heightfield',
      heightfield: new HeightField({ heights: within(1).concat(within(1)), columns: 3, rows: 2, size: [3, 2] }),
    },
  ];
  const world = new World();
  world.add({ shape: { type: 'plane' }, position: [0, -5, 0], name: 'floor' });
  for (const [at, shape] of shapes.entries()) {
    const pose = { position: within(6), rotation: [...within(2), 1], scale: [1.2, 1.2, 1.2] };
    world.add({ shape, ...pose, name: `a "${shape.type}"`, layers: 1 << (at % 3), sensor: at === 1 });
  }
  const matrix = [-1, 0.2, 0, 0, 0.7, 1, 0, 0, 0, 0.3, 2, 0, 1, 0, 0, 1];
  const leaning = world.add({ shape: { type: 'mesh', mesh }, matrix, name: 'leaning' });

  const queries: Record<string, CaseQuery> = {};
  const expected: Record<string, { body: number; distance: number }[]> = {};
  const choices = [{}, { mask: 5, sensors: true }, { filter: (id: number) => id % 2 === 0 }, { exclude: [leaning] }];
  for (let round = 0; round < 24; round++) {
    const origin = within(9);
    const ray = { origin, direction: within(3).map((value, axis) => value - origin[axis]) };
    const seen = choices[round % 4];
    const options = {
      ...seen,
      ...(round % 3 ? {} : { minDistance: 1, maxDistance: 7, backFaces: false, solid: false }),
    };
    const moving = { shape: round % 2 ? hull : shapes[4], rotation: [...within(2), 1] };
    const probe = { shape: round % 2 ? triangle : shapes[1], position: within(3), scale: [2, 2, 2] };
    const ask = (query: CaseQuery, answer) => {
      queries[query.type + round] = query;
      expected[query.type + round] = [answer ?? []].flat();
    };
    ask({ type: 'raycastAll', ...ray, options }, world.raycastAll(ray, options));
    ask({ type: 'linecast', from: origin, to: [0, 0, 0], options: seen }, world.linecast(origin, [0, 0, 0], seen));
    ask({ type: 'sphereCast', ...ray, radius: 0.3, options }, world.sphereCast(ray, 0.3, options));
    ask({ type: 'shapeCast', ...ray, ...moving, options }, world.shapeCast(ray, moving, options));
    ask({ type: 'closestPoint', point: origin, options: seen }, world.closestPoint(origin, seen));
    ask(
      { type: 'overlaps', probe, options: seen },
      world.overlaps(probe, seen).map((body) => ({ body, distance: 0 })),
    );
  }
  const far = { shape: shapes[0], position: [9, 0, 0] };
  const text = sceneText(world, { ...queries, gap: { type: 'distance', first: leaning, second: far } });
  const { results } = open(text);
  expect(Object.values(expected).flat().length).toBeGreaterThan(120);
  for (const [name, hits] of Object.entries(expected)) {
    const same = hits.map(({ body, distance }) => ({
      body: world.body(body).name,
      distance: expect.closeTo(distance, 8),
    }));
    expect(results[name].hits, name).toMatchObject(same);
  }
  expect(results.gap.hit.distance).toBeCloseTo(world.distance(leaning, far).distance, 8);
  expect(text.match(/^meshdata/gm)).toHaveLength(1);
});

test('moves, contacts, lassos and the shapes that a line has no word for give the same answers too', () => {
  const world = new World();
  const box: Shape = { type: 'box', halfExtents: [1, 1, 1] };
  world.add({ shape: box, name: 'wall' });
  world.add({ shape: box, position: [6, 0, -40], name: 'distant' });
  const ball = world.add({ shape: { type: 'sphere', radius: 0.5 }, position: [-4, 0, 0], name: 'ball' });
  const ray = { origin: [0.3, 6, 0.2], direction: [0, -1, 0.1] };
  const rotation = [0.3, 0.1, 0.2, 0.9];
  const hull = new Hull({ positions: [0, 0, 0, 1, 0, 0, 0, -1, 0, 0, 0, 1] });
  const casts = {
    quad: { shape: { type: 'quad', halfExtents: [1, 2] }, rotation },
    triangle: { shape: { type: 'triangle', a: [0, 0, 0], b: [2, 0, 0], c: [0, -2, 1] }, rotation },
    sheared: { shape: { type: 'hull', hull }, rotation, shear: [0.5, 0.2, 0] },
  } as const;
  const camera = new Camera({ position: [0, 0, 10] });
  const lasso = { camera, outline: [-0.1, -0.1, 0.4, -0.1, 0.4, 0.1, -0.1, 0.1] };
  const move = { type: 'moveAndSlide', body: ball, delta: [5, 0.2, 0], options: { skin: 0.1 } } as const;
  // Every query accepts the options of the others, and not every line has their keys.
  const foreign = { maxDistance: 99, backFaces: false };
  const { results } = open(
    sceneText(world, {
      ...Object.fromEntries(
        Object.entries(casts).map(([name, moving]) => [name, { type: 'shapeCast', ...ray, ...moving }]),
      ),
      move,
      itself: { type: 'distance', first: ball, second: ball },
      lasso: { type: 'overlaps', probe: lasso, options: foreign },
      touch: { type: 'contacts', probe: { shape: box, position: [0, 1.75, 0] } },
      point: { type: 'linecast', from: [0, 0, 0], to: [0, 0, 0] },
    }),
  );
  for (const [name, moving] of Object.entries(casts)) {
    expect(results[name].hit.distance, name).toBeCloseTo(world.shapeCast(ray, moving).distance, 6);
  }
  expect(results.move.slide.position).toEqual(world.explain(move).result.position);
  expect(results.lasso.hits.map(({ body }) => body)).toEqual(['wall', 'distant']);
  expect(world.overlaps(lasso)).toHaveLength(2);
  expect(results.touch.hit).toMatchObject({ body: 'wall', depth: 0.25 });
  expect(results.point.hit).toMatchObject({ body: 'wall', distance: 0 });
  expect(results.itself.hit.distance).toBe(0);
});

test.each([false, true])('a lasso that is not convex finds the same bodies, with contained %s', (contained) => {
  const world = new World();
  const shape: Shape = { type: 'sphere', radius: 0.2 };
  world.add({ shape, position: [0, 2, 0], name: 'inside' });
  world.add({ shape, position: [0, -3, 0], name: 'in the notch' });
  world.add({ shape, position: [0, 0, 0], name: 'on the edge' });
  const probe = { camera: new Camera({ position: [0, 0, 10] }), outline: [-1, -1, 0, 0, 1, -1, 0, 1] };
  const text = sceneText(world, { notched: { type: 'overlaps', probe, options: { contained } } });
  expect(open(text).results.notched.hits.map(({ body }) => body)).toEqual(
    contained ? ['inside'] : ['inside', 'on the edge'],
  );
  expect(text).toMatch(/^# .*not convex.*"in the notch"/m);
});

test('containsPoint is shown as the nearest point, and its own answer is named', () => {
  const world = new World();
  world.add({ shape: { type: 'mesh', mesh: new Mesh(cube) }, scale: [4, 4, 4], name: 'room' });
  const text = sceneText(world, { spot: { type: 'containsPoint', point: [0.5, 0.5, 0.5] } });
  expect(text).toContain('# The point is in "room".');
  expect(open(text).results.spot.hit.body).toBe('room');
});

const TURNED = new Matrix4().makeRotationFromEuler(new Euler(0.3, 0.7, 1.1)).scale(new Vector3(1.7, 1.7, 1.7));

test.each<[string, BodyOptions]>([
  ['a sphere with a matrix', { shape: { type: 'sphere', radius: 1 }, matrix: TURNED }],
  [
    'a cone with a 32-bit matrix',
    { shape: { type: 'cone', radius: 1, halfHeight: 1 }, matrix: new Float32Array(TURNED.elements) },
  ],
  ['a flat box', { shape: { type: 'box', halfExtents: [1, 0, 1] } }],
  ['a flat cylinder', { shape: { type: 'cylinder', radius: 1, halfHeight: 0 } }],
  ['a triangle with no area', { shape: { type: 'triangle', a: [0, 0, 0], b: [1, 0, 0], c: [2, 0, 0] } }],
])('%s opens, as a body and as the shape of a cast', (_, body) => {
  const world = new World();
  world.add(body);
  world.add({ shape: { type: 'plane' }, position: [0, -9, 0] });
  const ray = { origin: [0.1, 9, 0.2], direction: [0, -1, 0] };
  const { results } = open(
    sceneText(world, { look: { type: 'raycast', ...ray }, drop: { type: 'shapeCast', ...ray, ...body } }),
  );
  expect(results.look.hit.distance).toBeCloseTo(world.raycast(ray).distance, 5);
  expect(results.drop.hit.distance).toBeCloseTo(world.shapeCast(ray, body).distance, 5);
});

test('names that repeat, are missing or belong to a query are kept apart', () => {
  const world = new World();
  const names = ['crate', 'crate', 'crate_2', undefined, 'sphere', 'look', 'radius', 'two\nlines', '# 1'];
  for (const name of names) world.add({ shape: { type: 'sphere', radius: 1 }, name });
  const live = open(
    sceneText(world, { look: { type: 'raycast', origin: [0, 0, 5], direction: { x: 0, y: 0, z: -1 } } }),
  );
  const written = ['crate', 'crate_3', 'crate_2', 'sphere_2', 'sphere', 'look_2', 'radius', 'two lines', '# 1'];
  expect(live.bodies.map(({ name }) => name)).toEqual(written);
  expect(live.results.look.hit).toMatchObject({ body: 'crate', distance: 4 });
});

test('a wrong query is refused', () => {
  const look = { type: 'raycast', origin: [0, 0, 0], direction: [0, 0, 0] } as const;
  expect(() => sceneText(new World(), { look })).toThrow('direction');
  const options = { exclude: 1 as never };
  expect(() => sceneText(new World(), { look: { ...look, options } })).toThrow('exclude must be a list of ids');
  expect(() => sceneText(new World(), look as never)).toThrow('a name');
  expect(() => sceneText(new World(), { look: { type: 'ray' } as never })).toThrow('needs a type');
});

test('a mesh gives its triangles back, as they are after an update', () => {
  const mesh = new Mesh(cube);
  const positions = Float32Array.from(cube.positions, (value) => value / 3);
  mesh.update(positions);
  expect(trianglesOf(mesh)).toEqual({ positions, indices: Uint32Array.from(cube.indices) });
});
