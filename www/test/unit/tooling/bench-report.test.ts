import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { headlines, resultSections, withPart } from '../../../../bench/report/markdown.js';

const timing = (name: string, millisecondsEach: number) => ({ name, millisecondsEach });

/** hitlab takes 1 ms, so each peer's time is also the ratio. */
function race(subject: string, times: Record<string, number>, isApart = false) {
  const [peer, ...slowerPeers] = Object.entries(times).map(([name, time]) => timing(name, time));
  return { subject, isApart, hitlab: timing('hitlab', 1), peer, slowerPeers, agreement: 1 };
}

const races = [
  race('small', { Jolt: 0.5, Rapier: 4 }),
  race('large', { Jolt: 8.5, Rapier: 26 }),
  race('thin', { Rapier: 100, Jolt: 200 }, true),
];
const rows = [{ work: 'A ray', target: 2, isHeadline: true, races }];
const engine = { engine: 'Node', rows, memory: [], scaling: [], edits: [], planar: [], growth: [] };

test('the headline is against the fastest peer, without the case that stands apart', () => {
  expect(headlines(engine)).toContain('| A ray | **2.0×** Jolt | 10.1× Rapier |');
});

test('the summary names each case that is lost, and shows the one that stands apart', () => {
  const native = { versions: '', races: [{ ...races[0], wasm: timing('hitlab', 1) }] };
  const [summary, losses, apart] = resultSections([engine], native, '').split('\n## ');
  expect(summary).toContain('**2.0×** (worst 0.50×; below target)');
  expect(losses.match(/small|large|thin/g)).toEqual(['small']);
  expect(apart).toContain('| A ray | thin | 1 ms | 100 ms (Rapier) | 100% | 100.0× |');
});

test.each([
  ['README.md', 'the headlines'],
  ['docs/performance.md', 'the results'],
  ['docs/performance.md', 'the frames'],
  ['docs/performance.md', 'the inspector'],
])('%s has a place for %s, and the rest of it is kept', (path, part) => {
  const page = readFileSync(path, 'utf8');
  const written = withPart(page, part, 'NEW TABLE');
  const [before, after] = written.split('\n\nNEW TABLE\n\n');
  expect(page.startsWith(before) && page.endsWith(after)).toBe(true);
  expect(withPart(written, part, 'NEW TABLE')).toBe(written);
});
