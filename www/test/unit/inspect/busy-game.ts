import { Camera, Character, HeightField, type Hit, Hull, Marble, Mesh, World } from '../../../src/core/index.js';
import { cube } from '../core/shapes.js';

/** A game that makes every kind of call in each frame, and reuses its vectors. */
export function busyGame() {
  const world = new World();
  const mesh = new Mesh(cube);
  const hull = new Hull({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] });
  const field = new HeightField({ heights: Array(9).fill(0.2), columns: 3, rows: 3, size: [4, 4] });
  const ground = world.add({ shape: { type: 'plane' }, name: 'ground' });
  const wall = world.add({ shape: { type: 'box', halfExtents: [0.2, 2, 3] }, position: [3, 2, 0], name: 'wall' });
  const blob = world.add({ shape: { type: 'mesh', mesh }, position: [-4, 1, 0], name: 'blob', userData: world });
  world.add({ shape: { type: 'heightfield', heightfield: field }, position: [0, 0, 8] });
  world.add({ shape: { type: 'sphere', radius: 0.5 }, position: [1.5, 1, 0], sensor: true });
  const ferry = world.add({ shape: { type: 'box', halfExtents: [1, 0.1, 1] }, position: [0, 1, -8] });
  const capsule = { type: 'capsule', radius: 0.3, halfHeight: 0.6 } as const;
  const player = world.add({ shape: capsule, position: [0, 0.901, 0], name: 'player' });
  const rider = world.add({ shape: capsule, position: [0, 2.001, -8] });
  const crate = world.add({ shape: { type: 'box', halfExtents: [0.3, 0.3, 0.3] }, position: [0, 3, 4] });
  const walker = new Character(world, player, { filter: (id) => id !== crate });
  const riding = new Character(world, rider);
  const marble = new Marble(world, { position: [-1, 2, 2], velocity: [4, 0, 0] });
  const camera = new Camera({ position: [0, 3, 12], target: [0, 1, 0] });
  const ray = { origin: { x: 0, y: 0, z: 0 }, direction: new Float32Array(3) };
  const into = {} as Hit;
  let gem = 0;

  function frame(n: number): void {
    if (gem) world.remove(gem);
    gem = world.add({ shape: { type: 'hull', hull }, position: [-2, n % 3, -3] });
    mesh.update(Array.from(cube.positions, (part) => part * (1 + 0.01 * (n % 20))));
    field.update({ column: n % 3, row: 1, columns: 1, rows: 1, heights: [n / 100] });
    world.update(
      blob,
      n % 2 ? { matrix: [1, 0, 0, 0, 0.1, 1, 0, 0, 0, 0, 1, 0, -4, 1, n / 500, 1] } : { rotation: [0, n, 0, 90] },
    );
    if (n % 7 === 0) world.update(wall, { friction: n / 1000 });
    walker.move([0.1, -0.1, -0]);
    riding.move([0, -0.1, 0]);
    world.update(ferry, { position: [n / 50, 1, -8] });
    world.moveAndSlide(crate, [0.01, -0.1, 0], { filter: (id) => id !== player, skin: 0.01 });
    world.fall(crate, [0, 0, 0], 0.01);
    marble.step(1 / 60, { push: [0, 0, 0.1] });

    Object.assign(ray.origin, { x: 6, y: 1 + n / 1000, z: 0.1 });
    ray.direction.set([-1, -0.01, 0]);
    world.raycast(ray, { filter: (id) => id !== wall && id !== player, into });
    world.raycast({ origin: into.point, direction: into.normal }, { into, minDistance: 0.01 });
    world.raycast({ origin: [0.3, 5, 8.1], direction: [0, -1, 0] }, { maxDistance: Infinity, backFaces: false });
    world.raycastAll(ray, { exclude: new Set([wall]).values(), sensors: true, solid: false });
    world.raycastAny(ray, { mask: 2 });
    world.linecast([0, 5, 0], [0, -5, 0], { exclude: [player] });
    world.raycastBatch([6, 1, 0, -1, 0, 0, 0, 9, 0, 0, 1, 0]);
    world.sphereCast(ray, 0.2);
    world.sphereCastAll(ray, 0.2, { maxDistance: 20 });
    world.shapeCast(ray, { shape: { type: 'hull', hull }, rotation: { x: 0, y: 1, z: 0, w: 2 } });
    world.shapeCastAll(ray, world.body(player));
    world.closestPoint(ray.origin, { exclude: [ground, wall, player] });
    world.containsPoint([3, 1, 0]);
    world.contacts({ shape: { type: 'quad', halfExtents: { x: 1, z: 2 } }, position: [-4, 1, 0] });
    world.contacts(player, { sensors: true });
    world.overlaps(
      {
        camera,
        outline: [
          { x: -1, y: -1 },
          { x: 1, y: -1 },
          { x: 0, y: 1 },
        ],
      },
      { contained: true },
    );
    world.trianglesIn(blob, { shape: { type: 'sphere', radius: 1 }, position: [-3.5, 1.5, 0] });
    world.distance(blob, { shape: capsule });
    world.pick(ray, { level: 'sphere' });
    world.selectTarget(camera, { radius: 3, range: 30, interactable: (id) => id !== player });
    world.sensorEvents();
  }
  return { world, frame, mesh, ids: { ground, wall, blob, player, crate } };
}
