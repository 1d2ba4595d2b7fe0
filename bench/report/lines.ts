// Results as lines for the terminal.

import type { EditFinding } from '../edits.js';
import type { GrowthFinding } from '../growth/study.js';
import type { CostFinding } from '../planar.js';
import type { RaceResult } from '../race.js';
import type { RowHeading, RowResult } from '../row.js';
import type { MemoryFinding, ScalingFinding } from '../studies.js';
import {
  caseName,
  formatBytes,
  formatRatio,
  formatShare,
  formatTime,
  inMean,
  listRatios,
  meanByPeer,
  meanRatio,
  meetsTarget,
  peerName,
  ratioOf,
  worstRace,
} from './numbers.js';

function columns(id: string, subject: string, ...rest: string[]): string {
  return [id.padEnd(14), subject.padEnd(24), ...rest].join(' ').trimEnd();
}

export function describeRace(row: RowHeading, race: RaceResult): string {
  return columns(
    row.id,
    caseName(race),
    formatRatio(ratioOf(race)).padStart(6),
    formatTime(race.hitlab.millisecondsEach).padStart(9),
    `against ${formatTime(race.peer.millisecondsEach).padStart(8)}`,
    ` ${formatShare(race.agreement).padStart(6)} agree `,
    `(${peerName(race.peer)})`,
    ...race.slowerPeers.map((peer) => ` ${peer.name}: ${formatTime(peer.millisecondsEach)}`),
  );
}

export function describeRow(row: RowResult): string {
  if (inMean(row.races).length === 0) return '';
  const worst = `  worst ${formatRatio(ratioOf(worstRace(row)))}`;
  const verdict = row.target ? ` ${meetsTarget(row) ? 'meets' : 'MISSES'} the target of ${row.target}×` : '';
  const byPeer = meanByPeer(row);
  const each = byPeer.length > 1 ? ` (${listRatios(byPeer)})` : '';
  return `${columns(row.id, 'geometric mean', formatRatio(meanRatio(row)).padStart(6), worst, verdict, each)}\n`;
}

export function describeMemory({ what, bytes, limit }: MemoryFinding): string {
  return columns('memory', `${what}: ${formatBytes(bytes)}`, bytes > limit ? `OVER the limit of ${limit}` : '');
}

export function describeScaling({ what, buildMilliseconds, rayMilliseconds }: ScalingFinding): string {
  return columns('scaling', what, `build ${formatTime(buildMilliseconds)},`, `a ray ${formatTime(rayMilliseconds)}`);
}

export function describeEdit({ what, meanMilliseconds, worstMilliseconds }: EditFinding): string {
  return columns('edits', what, `mean ${formatTime(meanMilliseconds)},`, `worst ${formatTime(worstMilliseconds)}`);
}

export function describeCost({ what, milliseconds, limit = Infinity }: CostFinding): string {
  const verdict = milliseconds > limit ? `OVER the limit of ${formatTime(limit)}` : '';
  return columns('planar', `${what}: ${formatTime(milliseconds)}`, verdict);
}

export function describeGrowth({
  call,
  size,
  milliseconds: [usual, large],
  expected,
  isTooFast,
}: GrowthFinding): string {
  const times = `${formatTime(usual)} at ${size}, ${formatRatio(large / usual)} that at ten times the size`;
  return columns(
    'growth',
    call.padEnd(52),
    times,
    isTooFast ? `FASTER than its answer's ${formatRatio(expected)}` : '',
  );
}
