// Results as the generated part of docs/performance.md.

import type { NativeResult } from '../native.js';
import type { RaceResult } from '../race.js';
import type { RowResult } from '../row.js';
import type { SuiteResult } from '../suite.js';
import {
  caseName,
  fastestPeers,
  formatBytes,
  formatRatio,
  formatShare,
  formatTime,
  inMean,
  meanByPeer,
  meanRatio,
  meanWasmCost,
  meetsTarget,
  peerName,
  ratioOf,
  wasmCost,
  worstRace,
} from './numbers.js';

/** All the results from one engine. */
export interface EngineResult extends SuiteResult {
  engine: string;
}

const START = '<!-- `npm run bench` writes from here -->';
const END = '<!-- to here -->';

function table(headings: string[], rows: string[][]): string {
  return [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function summary(engines: EngineResult[]): string {
  const cell = (row: RowResult) => {
    const worst = formatRatio(ratioOf(worstRace(row)));
    return `**${formatRatio(meanRatio(row))}** (worst ${worst}${meetsTarget(row) ? '' : '; below target'})`;
  };
  const rows = engines[0].rows.map(({ work, races, target }, place) => [
    work,
    fastestPeers(inMean(races)),
    target ? `${target}×` : '',
    ...engines.map((engine) => cell(engine.rows[place])),
  ]);
  return table(['Work', 'Fastest peer', 'Target', ...engines.map(({ engine }) => engine)], rows);
}

interface Case {
  work: string;
  /** The same race in each engine. */
  results: RaceResult[];
}

function casesOf(engines: EngineResult[]): Case[] {
  return engines[0].rows.flatMap(({ work, races }, place) =>
    races.map((_, index) => ({ work, results: engines.map(({ rows }) => rows[place].races[index]) })),
  );
}

/** The times are the first engine's. `withWork` is for a table that mixes rows. */
function caseTable(engines: EngineResult[], cases: Case[], withWork: boolean): string {
  const headings = ['Work', 'Case', 'hitlab', 'Fastest peer', 'Agree', ...engines.map(({ engine }) => engine)];
  const lines = cases.map(({ work, results }) => [
    work,
    caseName(results[0]),
    formatTime(results[0].hitlab.millisecondsEach),
    `${formatTime(results[0].peer.millisecondsEach)} (${peerName(results[0].peer)})`,
    formatShare(results[0].agreement),
    ...results.map((result) => formatRatio(ratioOf(result))),
  ]);
  const shown = (cells: string[]) => cells.slice(withWork ? 0 : 1);
  return table(shown(headings), lines.map(shown));
}

function losses(engines: EngineResult[]): string[] {
  const lost = casesOf(engines).filter(({ results }) => results.some((result) => ratioOf(result) < 1));
  if (lost.length === 0) return ['hitlab lost no case in this run.'];
  return ['## Cases that hitlab loses', caseTable(engines, lost, true)];
}

function apart(engines: EngineResult[]): string {
  const cases = casesOf(engines).filter(({ results }) => results[0].isApart);
  return caseTable(engines, cases, true);
}

/** The rows that have several peers. */
function eachPeer({ engine, rows }: EngineResult): string {
  const lines = rows
    .filter((row) => meanByPeer(row).length > 1)
    .map((row) => [
      row.work,
      meanByPeer(row)
        .map(([name, ratio]) => `${formatRatio(ratio)} ${name}`)
        .join(', '),
    ]);
  return table(['Work', engine], lines);
}

function everyCase(engines: EngineResult[]): string[] {
  return engines[0].rows.flatMap(({ work }) => {
    const cases = casesOf(engines).filter((one) => one.work === work && !one.results[0].isApart);
    return [`### ${work}`, caseTable(engines, cases, false)];
  });
}

function memory(result: SuiteResult): string {
  const rows = result.memory.map(({ what, bytes, limit }) => [what, formatBytes(bytes), formatBytes(limit)]);
  return table(['What', 'Measured', 'Limit'], rows);
}

function scaling(result: SuiteResult): string {
  const rows = result.scaling.map((size) => [
    size.what,
    formatTime(size.buildMilliseconds),
    formatTime(size.rayMilliseconds),
  ]);
  return table(['Size', 'Build', 'A ray in a batch'], rows);
}

function growth({ growth: findings }: SuiteResult): string[] {
  const tooFast = findings.filter(({ isTooFast }) => isTooFast);
  const rows = tooFast.map(({ call, size, milliseconds: [usual, large], expected }) => [
    `\`${call}\``,
    `${formatTime(usual)} at ${size}`,
    formatRatio(large / usual),
    formatRatio(expected),
  ]);
  const count = `Of ${findings.length} cases of the public calls, ${tooFast.length || 'none'} grew faster than the answer did.`;
  return rows.length > 0 ? [count, table(['Call', 'Usual cost', 'Cost grew', 'Answer grew'], rows)] : [count];
}

function planar(result: SuiteResult): string {
  const rows = result.planar.map(({ what, milliseconds, limit }) => [
    what,
    formatTime(milliseconds),
    limit ? formatTime(limit) : '',
  ]);
  return table(['What', 'Measured', 'Limit'], rows);
}

function nativeSection({ versions, races }: NativeResult, engine: string): string[] {
  const rows = races.map((race) => [
    caseName(race),
    formatTime(race.hitlab.millisecondsEach),
    `${formatTime(race.peer.millisecondsEach)} (${race.peer.name})`,
    formatShare(race.agreement),
    formatRatio(ratioOf(race)),
    `${wasmCost(race).toFixed(2)}×`,
  ]);
  return [
    `Built natively, the crate casts rays **${formatRatio(meanRatio({ races }))}** as fast as parry3d (${versions}).
In ${engine}, the wasm takes **${meanWasmCost(races).toFixed(2)}×** as long as the native build.`,
    table(['Case', 'hitlab', 'parry3d', 'Agree', 'Ratio', 'Wasm time over native'], rows),
  ];
}

/** The page, with these results in place of its old ones. `conditions` names the machine and the versions. */
export function withResults(page: string, engines: EngineResult[], native: NativeResult, conditions: string): string {
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`The page must hold the lines ${START} and ${END}.`);
  const sections = [
    '![How many times faster than each peer hitlab is](performance.svg)',
    summary(engines),
    conditions,
    ...losses(engines),
    '## Long thin triangles',
    'Every library is far slower on the `thin-triangles` mesh, so it is left out of the means.',
    apart(engines),
    '## Against each peer',
    eachPeer(engines[0]),
    '## Natively',
    ...nativeSection(native, engines[0].engine),
    '## Memory',
    memory(engines[0]),
    '## Growth with size',
    scaling(engines[0]),
    ...growth(engines[0]),
    '## Polygons and the arena',
    planar(engines[0]),
    '## Every case',
    `Times are for one operation in ${engines[0].engine}. A ratio under 1× is a case where hitlab loses.`,
    ...everyCase(engines),
  ];
  return [page.slice(0, start + START.length), ...sections, page.slice(end)].join('\n\n');
}
