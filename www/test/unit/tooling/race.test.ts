import { afterEach, expect, test, vi } from 'vitest';
import { agreementOf, type Contender, oneByOne, runRace } from '../../../../bench/race.js';
import { formatRatio, meanRatio, meetsTarget, ratioOf } from '../../../../bench/report/numbers.js';

afterEach(() => vi.restoreAllMocks());

test('a race counts the fastest peer, and ignores an interruption', async () => {
  let clock = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => clock);
  const costing = (name: string, milliseconds: number, wrongAt = -1): Contender => {
    let calls = 0;
    return oneByOne(name, 100, (index) => {
      clock += ++calls === 250 ? 1000 : milliseconds;
      return index === wrongAt ? Number.POSITIVE_INFINITY : index;
    });
  };
  const race = {
    subject: 'clock',
    operations: 100,
    hitlab: costing('hitlab', 1),
    peers: [costing('slow', 9), costing('fast', 4, 7)],
    tolerance: 0,
  };
  expect(await runRace(race, { rounds: 2, milliseconds: 0 })).toMatchObject({
    hitlab: { millisecondsEach: 1 },
    peer: { name: 'fast', millisecondsEach: 4 },
    agreement: 0.99,
  });
});

test('a machine that interrupts everyone at a steady rate does not slow a slow peer more than hitlab', async () => {
  let clock = 0;
  let nextInterruption = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => clock);
  const costing = (name: string, milliseconds: number) =>
    oneByOne(name, 1600, () => {
      clock += milliseconds;
      if (clock > nextInterruption) {
        clock += 3;
        nextInterruption = clock + 3;
      }
      return 0;
    });
  const race = { subject: 'clock', operations: 1600, hitlab: costing('hitlab', 0.005), peers: [costing('peer', 0.05)] };
  expect(ratioOf(await runRace({ ...race, tolerance: 0 }, { rounds: 6, milliseconds: 0 }))).toBeCloseTo(10);
});

test('misses agree with each other, and an answer that was never given agrees with nothing', () => {
  expect(agreementOf([Infinity, 1, NaN, 2], [Infinity, 1.05, NaN, 3], 0.1)).toBe(0.5);
  expect(agreementOf([], [], 0.1)).toBe(0);
});

test('a row needs its mean at the target and no case below half of it', () => {
  const rowOf = (...ratios: number[]) => ({
    target: 4,
    races: ratios.map((ratio) => ({ hitlab: { millisecondsEach: 1 }, peer: { millisecondsEach: ratio } })),
  });
  expect(meanRatio(rowOf(2, 8))).toBeCloseTo(4);
  expect([rowOf(2, 9), rowOf(3, 5), rowOf(1.9, 100)].map(meetsTarget)).toEqual([true, false, false]);
  const apart = { ...rowOf(100).races[0], isApart: true };
  expect(meanRatio({ races: [...rowOf(2, 8).races, apart] })).toBeCloseTo(4);
  expect(formatRatio(3.99)).toBe('3.9×');
});
