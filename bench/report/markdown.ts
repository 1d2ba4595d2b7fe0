// Results as the generated part of docs/performance.md.

import type { NativeResult } from '../native.js';
import type { RaceResult } from '../race.js';
import type { RowResult } from '../row.js';
import type { SuiteResult } from '../suite.js';
import {
  caseName,
  formatBytes,
  formatRatio,
  formatShare,
  formatTime,
  meanRatio,
  meanWasmCost,
  meetsTarget,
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
  const rows = engines[0].rows.map(({ work, peer, target }, place) => [
    work,
    peer,
    target ? `${target}×` : '',
    ...engines.map((engine) => cell(engine.rows[place])),
  ]);
  return table(['Work', 'Peer', 'Target', ...engines.map(({ engine }) => engine)], rows);
}

/** One row's races: the times in the first engine, and the ratios in all. */
function cases(engines: EngineResult[], place: number): string {
  const { work, races } = engines[0].rows[place];
  const besideName = races.find((race) => race.beside)?.beside?.name;
  const line = (race: RaceResult, index: number) => [
    caseName(race),
    formatTime(race.hitlab.millisecondsEach),
    `${formatTime(race.peer.millisecondsEach)} (${race.peer.name})`,
    ...(race.beside ? [formatTime(race.beside.millisecondsEach)] : []),
    formatShare(race.agreement),
    ...engines.map((engine) => formatRatio(ratioOf(engine.rows[place].races[index]))),
  ];
  const ratios = engines.map(({ engine }) => engine);
  const headings = ['Case', 'hitlab', 'Peer', ...(besideName ? [besideName] : []), 'Agree', ...ratios];
  return `### ${work}\n\n${table(headings, races.map(line))}`;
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
    ...engines[0].rows.map((_, place) => cases(engines, place)),
  ];
  return [page.slice(0, start + START.length), ...sections, page.slice(end)].join('\n\n');
}
