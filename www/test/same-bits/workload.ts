// 100,000 queries and a marble run, reduced to hashes. crate/tests/suite/same_bits.rs does the same natively, and
// must draw the same numbers in the same order. Inputs come from integers and + − × ÷ alone, which round alike everywhere.

import { Random } from '../../../bench/inputs/random.js';
import {
  Camera,
  Character,
  type Contact,
  HeightField,
  type Hit,
  Hull,
  init,
  Marble,
  Mesh,
  type Shape,
  type Vec3,
  World,
} from '../../src/core/index.js';
import { cube } from '../unit/core/shapes.js';

const BODIES = 60;
const GRID = 12;
const MARBLE_FRAMES = 3600;

class Hash {
  state = 1;
  readonly #number = new Float64Array(1);
  readonly #words = new Uint32Array(this.#number.buffer);

  add(...numbers: number[]): void {
    for (const number of numbers) {
      this.#number[0] = number;
      for (const word of this.#words) {
        const mixed = Math.imul(this.state ^ word, 0x9e3779b1);
        this.state = (mixed ^ (mixed >>> 15)) >>> 0;
      }
    }
  }

  addHits(...hits: (Hit | null)[]): void {
    for (const hit of hits.filter((each) => each !== null)) {
      this.add(hit.body, hit.distance, ...hit.point, ...hit.normal, +hit.frontFace, +hit.inside, hit.depth);
      this.add(hit.triangle ?? -1, ...(hit.barycentric ?? []));
    }
  }

  addContacts(contacts: Contact[]): void {
    for (const { body, point, normal, depth } of contacts) this.add(body, ...point, ...normal, depth);
  }

  toString(): string {
    return this.state.toString(16).padStart(8, '0');
  }
}

const vector = (random: Random, low: number, high: number): Vec3 => random.within([low, low, low], [high, high, high]);
const point = (random: Random) => vector(random, -8, 8);
const rotation = (random: Random) => [...vector(random, -1, 1), random.between(-1, 1)];
const ray = (random: Random) => ({ origin: point(random), direction: vector(random, -1, 1) });

/** A rough bowl, two units wide. */
function bowl(random: Random): Mesh {
  const [positions, indices] = [[], []];
  for (let corner = 0; corner < (GRID + 1) * (GRID + 1); corner++) {
    const [column, row] = [corner % (GRID + 1), Math.floor(corner / (GRID + 1))];
    const [x, z] = [(2 * column) / GRID - 1, (2 * row) / GRID - 1];
    positions.push(x, (x * x + z * z) / 2 + random.between(0, 0.03), z);
    const next = corner + GRID + 1;
    if (column < GRID && row < GRID) indices.push(corner, next, corner + 1, corner + 1, next, next + 1);
  }
  return new Mesh({ positions, indices });
}

function populate(world: World, random: Random): number[] {
  const [open, closed] = [bowl(random), new Mesh(cube)];
  const size = () => random.between(0.3, 1.5);
  const shapes: (() => Shape)[] = [
    () => ({ type: 'sphere', radius: size() }),
    () => ({ type: 'capsule', radius: size(), halfHeight: size() }),
    () => ({ type: 'box', halfExtents: vector(random, 0.3, 1.5) }),
    () => ({ type: 'quad', halfExtents: [size(), size()] }),
    () => ({ type: 'triangle', a: vector(random, -2, 2), b: vector(random, -2, 2), c: vector(random, -2, 2) }),
    () => ({ type: 'mesh', mesh: open }),
    () => ({ type: 'mesh', mesh: closed }),
  ];
  world.add({ shape: { type: 'plane' }, position: [0, -7.5, 0] });
  world.add({ shape: { type: 'mesh', mesh: open }, position: [0, -7, 0], scale: [12, 12, 12], restitution: 0.6 });
  return Array.from({ length: BODIES }, (_, index) => {
    const kind = index % shapes.length;
    const pose = { shape: shapes[kind](), position: point(random), rotation: rotation(random) };
    return world.add({ ...pose, scale: kind < 2 ? [1, 1, 1] : [size(), -size(), size()], restitution: 0.4 });
  });
}

/** Adds the shapes that GJK serves and a terrain, and returns the ids of the first. */
function addCurved(world: World, random: Random): number[] {
  const hull = new Hull({ positions: Array.from({ length: 60 }, () => vector(random, -1, 1)).flat() });
  const heights = Array.from({ length: GRID * GRID }, () => random.between(0, 1));
  const heightfield = new HeightField({ heights, columns: GRID, rows: GRID, size: [16, 16] });
  world.add({ shape: { type: 'heightfield', heightfield }, position: [0, -5, 0] });
  return Array.from({ length: 12 }, (_, index) => {
    const sizes = { radius: random.between(0.3, 1.5), halfHeight: random.between(0.3, 1.5) };
    const shapes: Shape[] = [
      { type: 'cylinder', ...sizes },
      { type: 'cone', ...sizes },
      { type: 'hull', hull },
    ];
    return world.add({ shape: shapes[index % 3], position: point(random), rotation: rotation(random) });
  });
}

/** The hash of each kind of query, and last, as `all`, the hash of those. */
export async function hashQueries(): Promise<Record<string, string>> {
  await init();
  const [world, random] = [new World(), new Random(1)];
  const ids = populate(world, random);
  const [hashes, all] = [{}, new Hash()];
  const repeat = (kind: string, count: number, ask: (hash: Hash, round: number) => void) => {
    const hash = new Hash();
    for (let round = 0; round < count; round++) ask(hash, round);
    hashes[kind] = String(hash);
    all.add(hash.state);
  };
  const options = (round: number) => ({ backFaces: round % 3 > 0, solid: round % 5 > 0 });
  const radius = () => random.between(0, 1);

  repeat('raycast', 20_000, (hash, round) => hash.addHits(world.raycast(ray(random), options(round))));
  repeat('raycastAll', 10_000, (hash, round) => hash.addHits(...world.raycastAll(ray(random), options(round))));
  repeat('raycastAny', 10_000, (hash, round) => hash.add(+world.raycastAny(ray(random), options(round))));
  repeat('linecast', 10_000, (hash) => hash.addHits(world.linecast(point(random), point(random))));
  repeat('raycastBatch', 10_000, (hash) => {
    const { distances, bodies, triangles } = world.raycastBatch(Object.values(ray(random)).flat());
    if (bodies[0] !== 0) hash.add(bodies[0], distances[0], triangles[0]);
  });
  repeat('sphereCast', 12_000, (hash) => hash.addHits(world.sphereCast(ray(random), radius())));
  repeat('sphereCastAll', 5000, (hash) => hash.addHits(...world.sphereCastAll(ray(random), radius())));
  repeat('closestPoint', 10_000, (hash) => {
    const closest = world.closestPoint(point(random));
    hash.add(closest.body, ...closest.point, closest.distance);
  });
  repeat('containsPoint', 10_000, (hash) => hash.add(...world.containsPoint(point(random))));
  repeat('contacts', 2000, (hash, round) => {
    world.update(ids[round % BODIES], { position: point(random), rotation: rotation(random) });
    hash.addContacts(world.contacts(ids[round % BODIES]));
  });
  repeat('moveAndSlide', 1000, (hash, round) => {
    const { position, contacts } = world.moveAndSlide(ids[round % BODIES], vector(random, -2, 2));
    hash.add(...position);
    hash.addContacts(contacts);
  });

  const player = world.add({ shape: { type: 'capsule', radius: 0.3, halfHeight: 0.6 }, position: [2, 10, 3] });
  const character = new Character(world, player);
  repeat('character', 1000, (hash) => {
    const [x, y, z] = vector(random, -0.3, 0.3);
    const { position, grounded, contacts } = character.move([x, y - 0.2, z]);
    hash.add(...position, Number(grounded));
    hash.addContacts(contacts);
  });

  const marble = new Marble(world, { position: [3, 10, 2], radius: 0.4, rollingResistance: 0.01 });
  repeat('marble', MARBLE_FRAMES, (hash) => {
    marble.step(1 / 60, { push: vector(random, -8, 8) });
    hash.add(...marble.position, ...marble.velocity, ...marble.angularVelocity, ...marble.rotation);
  });

  const camera = new Camera({ position: [1, 2, 9], target: [0, 0, -1] });
  const bowlId = ids[5];
  repeat('matrix', 1000, (hash) => {
    const [x, y, z, position] = [0, 1, 2, 3].map(() => vector(random, -2, 2));
    world.update(bowlId, { matrix: [...x, 0, ...y, 0, ...z, 0, ...position, 1] });
    const body = world.body(bowlId);
    hash.add(...body.rotation, ...body.scale, ...body.shear);
    hash.addHits(...world.raycastAll({ origin: position, direction: vector(random, -1, 1) }));
  });
  repeat('regions', 1000, (hash, round) => {
    const contained = round % 3 === 0;
    const shape: Shape =
      round % 2 === 0
        ? { type: 'sphere', radius: random.between(0.3, 1.5) }
        : { type: 'box', halfExtents: vector(random, 0.3, 1.5) };
    const probe = { shape, position: vector(random, -2, 2), rotation: rotation(random) };
    const outline = [0, 1, 2, 3].map(() => vector(random, -1, 1).slice(0, 2));
    hash.addContacts(world.contacts(probe));
    for (const region of [probe, { camera, outline }]) {
      hash.add(...world.overlaps(region, { contained }), ...world.trianglesIn(bowlId, region, { contained }));
    }
  });
  repeat('sensorEvents', 1000, (hash, round) => {
    world.update(ids[round % BODIES], { position: vector(random, -4, 4), sensor: round % 7 === 0 });
    const { entered, left } = world.sensorEvents();
    hash.add(...entered.flat(), ...left.flat());
  });

  const curved = addCurved(world, random);
  const convex = [...curved, ...ids.slice(0, 5)];
  repeat('curvedSweep', 2000, (hash, round) => hash.addHits(...world.sphereCastAll(ray(random), (round % 2) / 2)));
  repeat('curvedContacts', 300, (hash, round) => {
    world.update(curved[round % curved.length], { position: point(random) });
    hash.addContacts(world.contacts(curved[round % curved.length]));
  });
  repeat('shapeCast', 1500, (hash, round) => {
    hash.addHits(world.shapeCast(ray(random), world.body(convex[round % convex.length])));
  });
  repeat('distance', 1000, (hash, round) => {
    const { distance, points } = world.distance(convex[round % convex.length], ids[round % BODIES]);
    hash.add(distance, ...points.flat());
  });
  return { ...hashes, all: String(all) };
}
