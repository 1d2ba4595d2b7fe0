// The crate's tests have the cases. These are for the API and its sentences.

import { beforeAll, expect, test } from 'vitest';
import { type BodyOptions, Character, type CharacterOptions, init, World } from '../../../src/core/index.js';

beforeAll(init);

const FORWARD = [0.1, -0.01, 0];

const ledge = (height: number): BodyOptions => ({
  shape: { type: 'box', halfExtents: [1, height, 5] },
  position: [2, 0, 0],
});

function ramp(degrees: number): BodyOptions {
  const half = (degrees * Math.PI) / 360;
  return { shape: { type: 'plane' }, position: [1, 0, 0], rotation: [0, 0, Math.sin(half), Math.cos(half)] };
}

/** A capsule on a floor, with `bodies` in its way along +x. */
function course(bodies: BodyOptions[], options?: CharacterOptions) {
  const world = new World();
  const floor = world.add({ shape: { type: 'plane' } });
  const ids = bodies.map((body) => world.add(body));
  const player = world.add({ shape: { type: 'capsule', radius: 0.3, halfHeight: 0.6 }, position: [0, 0.9, 0] });
  const character = new Character(world, player, options);
  const walk = (frames = 20) => Array.from({ length: frames }, () => character.move(FORWARD))[frames - 1];
  return { world, floor, ids, player, character, walk };
}

test('a move gives plain data, and moves the body', () => {
  const { world, floor, player, character } = course([]);
  const moved = character.move({ x: 1, y: -1, z: 0 });
  expect(moved).toEqual({
    position: [expect.closeTo(1, 9), expect.closeTo(0.9003, 6), 0],
    grounded: true,
    ground: { body: floor, point: [expect.closeTo(1, 9), expect.closeTo(0, 9), 0], normal: [0, 1, 0] },
    contacts: [expect.objectContaining({ body: floor, normal: [0, 1, 0], depth: 0 })],
  });
  expect(world.body(player).position).toEqual(moved.position);
  expect(character.move([0, 0.1, 0])).toMatchObject({ grounded: false, ground: null, contacts: [] });
});

test.each([
  ['step-too-high', [ledge(0.5)], 'the step is 0.50 high, and stepHeight is 0.36'],
  ['step-too-high', [ledge(0.362)], 'the step is 0.362 high, and stepHeight is 0.360'],
  ['too-steep', [ramp(55)], 'the slope is 55°, and maxSlope is 45°'],
  ['too-steep', [ramp(45.2)], 'the slope is 45.2°, and maxSlope is 45.0°'],
  ['wall', [ledge(9)], 'a wall is in the way'],
  [
    'no-headroom',
    [ledge(0.25), { shape: { type: 'plane' }, position: [0, 1.9, 0], scale: [1, -1, 1] }],
    'the step is 0.25 high, but there is no headroom above it for a body 1.80 tall',
  ],
  ['grounded', [ramp(30)], 'it stands on a slope of 30°'],
  ['grounded', [], 'it stands on level ground'],
] as [string, BodyOptions[], string][])('%s: it says why', (outcome, bodies, message) => {
  const { character, walk } = course(bodies);
  walk();
  expect(character.explain(FORWARD)).toMatchObject({ outcome, message, truncated: false });
});

test('an explanation is the move with its steps, and moves nothing', () => {
  const { world, player, character, walk } = course([ledge(0.25)]);
  const { position } = walk(7);
  const { steps, outcome, message, truncated, ...result } = character.explain(FORWARD);
  expect(world.body(player).position).toEqual(position);
  expect(result).toEqual(character.move(FORWARD));
  expect([outcome, message, truncated]).toEqual(['stepped', 'it goes up a step that is 0.25 high', false]);
  expect(steps.map((step) => `${step.phase} ${step.kind}`)).toEqual(
    expect.arrayContaining(['walk cast', 'walk plane', 'step cast', 'step stepped', 'fall grounded']),
  );
  for (const step of steps) expect(step.message).toMatch(/^[a-z](?!.*(NaN|undefined))/);
});

test('update changes some options, keeps the rest, and changes nothing when it is refused', () => {
  const { character, walk } = course([ledge(0.5)], { stepHeight: 0.6 });
  character.update({ maxSlope: 0.1 });
  expect(() => character.update({ stepHeight: 0, maxSlope: 45 })).toThrow(/maxSlope must be in radians/);
  expect(walk().position[1]).toBeCloseTo(1.4, 2);
});

test('exclude is copied, so any iterable serves for every move', () => {
  const { ids, character, walk } = course([ledge(9)]);
  character.update({ exclude: ids.values() });
  expect(walk().position[0]).toBeCloseTo(2, 9);
});

test('a platform that moves before the first move carries it', () => {
  const { world, floor, character } = course([]);
  world.update(floor, { position: [2, -3, 0] });
  const moved = character.move([0, 0, 0]);
  expect(moved.position).toEqual([2, expect.closeTo(-2.1, 3), 0]);
  expect(moved.grounded).toBe(true);
});

test('a removed body, or a disposed world or character, is an error', () => {
  const { world, player, character } = course([]);
  world.remove(player);
  expect(() => character.move(FORWARD)).toThrow(expect.objectContaining({ code: 'unknown-body' }));
  world.dispose();
  expect(() => character.move(FORWARD)).toThrow(/World has been disposed/);
  character.dispose();
  expect(() => character.explain(FORWARD)).toThrow(/Character has been disposed/);
});

test('world.explain gives the steps of a moveAndSlide, and moves nothing', () => {
  const { world, ids, player } = course([ledge(9)]);
  const options = { skin: 0.1 };
  const { result, outcome, message, steps } = world.explain({
    type: 'moveAndSlide',
    body: player,
    delta: [2, 1, 1],
    options,
  });
  expect(world.body(player).position).toEqual([0, 0.9, 0]);
  expect(result).toEqual(world.moveAndSlide(player, [2, 1, 1], options));
  expect(outcome).toBe('stopped');
  expect(message).toContain('1.40 short');
  expect(steps.find((step) => step.kind === 'plane')?.contact).toMatchObject({ body: ids[0], normal: [-1, 0, 0] });
});

test('a filter says what it walks into, and may read the world', () => {
  const { world, ids, character, walk } = course([ledge(9)]);
  character.update({ filter: (id) => world.body(id).type === 'plane' });
  expect(walk()).toMatchObject({ position: [expect.closeTo(2, 9), expect.closeTo(0.9, 3), 0], grounded: true });
  expect(character.explain(FORWARD).contacts.map((contact) => contact.body)).not.toContain(ids[0]);
});
