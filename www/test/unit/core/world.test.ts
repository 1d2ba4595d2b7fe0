import { Quaternion, Vector3 } from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { Camera, init, Mesh, memoryBytes, World } from '../../../src/core/index.js';
import { alongZ, ball, cube, strip } from './shapes.js';

beforeAll(init);

describe('bodies', () => {
  test('vectors go in as arrays, typed arrays or objects, and come out as plain arrays', () => {
    const world = new World();
    const rotation = new Quaternion(0, 0, 0, 2);
    const body = world.add({ shape: ball, position: new Vector3(0, 0, 5), rotation, scale: Float32Array.of(2, 2, 2) });
    expect(world.raycast({ origin: { x: 0, y: 0, z: 0 }, direction: Float64Array.of(0, 0, 3) })).toStrictEqual({
      body,
      distance: 3,
      point: [0, 0, 3],
      normal: [0, 0, -1],
      frontFace: true,
      inside: false,
      depth: 0,
    });
  });

  test('an update changes only what it names, and the next query sees it', () => {
    const world = new World();
    const id = world.add({ shape: ball, position: [0, 0, 5], layers: 1 << 31, friction: 0.25 });
    const before = world.raycast(alongZ);
    world.update(id, { shape: { type: 'box', halfExtents: [1, 1, 2] }, restitution: 1.5 });
    expect(world.body(id)).toMatchObject({ type: 'box', layers: 2 ** 31, friction: 0.25, restitution: 1.5 });
    expect(world.bounds(id)).toEqual({ min: [-1, -1, 3], max: [1, 1, 7] });
    expect(world.raycast(alongZ, { mask: 2 ** 31 }).distance).toBe(3);
    expect(before.point).toEqual([0, 0, 4]);
  });

  test("a removed body's id never reaches a newer one", () => {
    const world = new World();
    const ids = Array.from({ length: 1000 }, () => {
      const id = world.add({ shape: ball });
      world.remove(id);
      return id;
    });
    const last = world.add({ shape: ball });
    expect(new Set([...ids, last, 0]).size).toBe(1002);
    expect([ids.some((id) => world.has(id)), world.size]).toEqual([false, 1]);
    expect(world.raycast(alongZ, { exclude: ids }).body).toBe(last);
    expect(world.raycast(alongZ, { exclude: new Set([last]) })).toBeNull();
    expect(world.raycastBatch([0, 0, 0, 0, 0, 1]).bodies[0]).toBe(last);
  });

  test('contacts and slides cross over whole', () => {
    const world = new World();
    const floor = world.add({ shape: { type: 'mesh', mesh: new Mesh(cube) }, position: [0, -9, 0], scale: [9, 9, 9] });
    const id = world.add({ shape: ball, position: [4, 0.75, 0] });
    expect(world.contacts(id)).toEqual([
      { body: floor, point: [4, 0, 0], normal: [0, 1, 0], depth: 0.25, triangle: 7 },
    ]);
    expect(world.contacts(floor)).toMatchObject([{ body: id, normal: [0, -1, 0], ownTriangle: 7 }]);
    const { position, contacts } = world.moveAndSlide(id, [1, -1, 0], { skin: 0.5 });
    expect(position).toEqual([5, expect.closeTo(1.5, 6), 0]);
    expect(contacts.map((contact) => contact.body)).toContain(floor);
    expect(world.containsPoint([0, -1, 0])).toEqual([floor]);
  });
});

describe('meshes', () => {
  test('a body keeps its mesh alive, and the input is left alone', () => {
    const data = { positions: Float64Array.from(cube.positions), indices: Uint8Array.from(cube.indices) };
    const [mesh, world] = [new Mesh(data), new World()];
    world.add({ shape: { type: 'mesh', mesh }, position: [0, 0, 5] });
    expect([mesh.closed, mesh.triangleCount, mesh.vertexCount]).toEqual([true, 12, 8]);
    mesh.dispose();
    mesh.dispose();
    expect(world.raycastAll(alongZ).map((hit) => hit.distance)).toEqual([4, 6]);
    expect([[...data.positions], [...data.indices]]).toEqual([cube.positions, cube.indices]);
  });

  test('bodies in every world follow an update', () => {
    const mesh = new Mesh(cube);
    const worlds = [new World(), new World()];
    for (const world of worlds) {
      for (const x of [0, 5, 10, 15]) world.add({ shape: { type: 'mesh', mesh }, position: [x, 0, 0] });
    }
    mesh.update(cube.positions.map((coordinate, index) => (index % 3 === 1 ? coordinate + 50 : coordinate)));
    const raised = { origin: [10, 50, -5], direction: [0, 0, 1] };
    expect(worlds.map((world) => world.raycast(raised)?.distance)).toEqual([4, 4]);
    expect(worlds[0].raycast(alongZ)).toBeNull();
  });

  test('a serialized mesh answers as the first did', () => {
    const first = new Mesh({ positions: strip(500) });
    const hits = [first, Mesh.deserialize(first.serialize())].map((mesh) => {
      const world = new World();
      world.add({ shape: { type: 'mesh', mesh } });
      return world.raycast({ origin: [321.25, 0.25, -1], direction: [0, 0, 1] });
    });
    expect(hits[0].triangle).toBe(321);
    expect(hits[1]).toEqual(hits[0]);
  });
});

describe('batches', () => {
  const rays = Array.from({ length: 9000 }, (_, index) => [index + 0.25, index % 2 ? 0.25 : 7, -1, 0, 0, 2]).flat();

  test.each([Float32Array, Float64Array, Array])('give what single rays do, across chunks', (List) => {
    const world = new World();
    const id = world.add({ shape: { type: 'mesh', mesh: new Mesh({ positions: strip(9000) }) } });
    const into = world.raycastBatch(List.from(rays), { mask: 0 });
    expect(world.raycastBatch(List.from(rays), { into })).toBe(into);
    const expected = (hit, miss) => Array.from({ length: 9000 }, (_, index) => (index % 2 ? hit(index) : miss));
    expect([...into.distances]).toEqual(expected(() => 1, Number.POSITIVE_INFINITY));
    expect([...into.bodies]).toEqual(expected(() => id, 0));
    expect([...into.triangles]).toEqual(expected((index) => index, -1));
  });
});

describe('memory', () => {
  test('queries grow it by nothing, and are right after it has grown', () => {
    const world = new World();
    world.add({ shape: { type: 'mesh', mesh: new Mesh(cube) }, position: [0, 0, 5] });
    const ask = () => [
      world.raycast(alongZ),
      world.raycastAll(alongZ),
      world.sphereCast(alongZ, 0.5, { exclude: [9] }),
    ];
    const [answers, small] = [ask(), memoryBytes()];
    new Mesh({ positions: strip(200_000) }).dispose();
    const grown = memoryBytes();
    for (let round = 0; round < 30_000; round++) ask();
    expect(grown).toBeGreaterThan(small);
    expect([memoryBytes(), ask()]).toEqual([grown, answers]);
  });

  test('meshes that are built and disposed leave nothing behind', () => {
    const positions = strip(100_000);
    const sizes = Array.from({ length: 12 }, () => {
      new Mesh({ positions }).dispose();
      return memoryBytes();
    });
    expect(sizes[11]).toBe(sizes[2]);
  });
});

describe('cameras', () => {
  test('a ray and a projection undo each other, and settings can change', () => {
    const camera = new Camera({ position: [0, 0, 5], target: [0, 0, 0], fovY: Math.PI / 2, aspect: 2 });
    expect(camera.ray([0, 0])).toEqual({ origin: [0, 0, 5], direction: [0, 0, -1] });
    expect(camera.project([10, 5, 0])).toEqual([expect.closeTo(1, 12), expect.closeTo(1, 12), 5]);
    camera.update({ orthographic: { height: 4 } });
    expect(camera.ray({ x: 1, y: -1 })).toEqual({ origin: [4, -2, 5], direction: [0, 0, -1] });
  });
});
