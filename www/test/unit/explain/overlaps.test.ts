import { beforeAll, expect, test } from 'vitest';
import { init, World } from '../../../src/core/index.js';

beforeAll(init);

const ball = (x: number, radius = 1) => ({ shape: { type: 'sphere', radius }, position: [x, 0, 0] }) as const;

test('each body gets the reason that it counts, or does not', () => {
  const world = new World();
  const probe = world.add(ball(0, 2));
  for (const body of [ball(0), ball(2.5), ball(3), ball(7), { ...ball(1), layers: 2 }, { ...ball(1), sensor: true }]) {
    world.add(body);
  }
  const told = (options) => {
    const { result, verdicts } = world.explain({ type: 'overlaps', probe, options });
    expect(result).toEqual(world.overlaps(probe, options));
    return verdicts.map(({ outcome, margin, message }) => `${outcome} ${margin}: ${message}`);
  };
  expect(told({ mask: 1 })).toEqual([
    'excluded 0: this is the probe itself',
    'hit 0: overlaps the probe, 3 deep',
    'hit 0: overlaps the probe, 0.5 deep',
    'hit 0: touches the probe',
    'missed 4: lies 4 from the probe',
    'masked 0: on layer 1, which the mask leaves out; it does touch the probe',
    expect.stringMatching(/^sensor 0: .*; it does touch the probe$/),
  ]);
  expect(told({ contained: true, filter: (id) => id !== 4 }).slice(1, 4)).toEqual([
    'hit 0: is wholly inside',
    'missed 0: touches the probe, but is not wholly inside',
    expect.stringMatching(/^excluded/),
  ]);
});

test('in a big world, those that count, the nearest and the one asked about are judged', () => {
  const world = new World();
  const ids = Array.from({ length: 1000 }, (_, place) => world.add(ball(3 * place)));
  const { result, verdicts } = world.explain({ type: 'overlaps', probe: ball(0, 300) }, { body: ids[999] });
  expect(result).toEqual(ids.slice(0, 101));
  expect(verdicts.map(({ body }) => body)).toEqual([...ids.slice(0, 101 + 64), ids[999]]);
  expect(verdicts.at(-1).margin).toBe(3 * 999 - 301);
});
