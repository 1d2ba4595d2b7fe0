// Results as the generated parts of docs/performance.md and the README.

import type { FrameFinding } from '../frames.js';
import type { InspectorFinding } from '../inspector.js';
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
  formatSpread,
  formatTime,
  inMean,
  listRatios,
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
  const lines = rows.filter((row) => meanByPeer(row).length > 1).map((row) => [row.work, listRatios(meanByPeer(row))]);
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

function edits(result: SuiteResult): string {
  const rows = result.edits.map((edit) => [
    edit.what,
    formatTime(edit.meanMilliseconds),
    formatTime(edit.worstMilliseconds),
  ]);
  return table(['Calls, with a ray after each', 'Mean', 'Worst call'], rows);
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

/** All the measured sections of docs/performance.md but the frames. `conditions` names the machine and the versions. */
export function resultSections(engines: EngineResult[], native: NativeResult, conditions: string): string {
  return [
    '![How many times faster than each peer hitlab is](performance.svg)',
    summary(engines),
    conditions,
    ...losses(engines),
    '## Long thin triangles',
    'The peers are far slower on the `thin-triangles` mesh, so it is left out of the means.',
    apart(engines),
    '## Against each peer',
    eachPeer(engines[0]),
    '## Natively',
    ...nativeSection(native, engines[0].engine),
    '## Memory',
    memory(engines[0]),
    '## Growth with size',
    scaling(engines[0]),
    edits(engines[0]),
    ...growth(engines[0]),
    '## Polygons and the arena',
    planar(engines[0]),
    '## Every case',
    `Times are for one operation in ${engines[0].engine}. A ratio under 1× is a case where hitlab loses.`,
    ...everyCase(engines),
  ].join('\n\n');
}

/** The README's table. It names the peer whose ratio it gives, and the ratio to each of the others. */
export function headlines({ rows }: EngineResult): string {
  const lines = rows
    .filter(({ isHeadline }) => isHeadline)
    .map((row) => {
      const winners = fastestPeers(inMean(row.races));
      const others = meanByPeer(row).filter(([name]) => name !== winners);
      return [row.work, `**${formatRatio(meanRatio(row))}** ${winners}`, listRatios(others)];
    });
  return table(['Work', 'Fastest peer', 'Other peers'], lines);
}

export function frameTable(findings: FrameFinding[], conditions: string): string {
  const rows = findings.map(({ scene, onProcessor, byClock, waits }) => [
    scene,
    formatSpread(onProcessor),
    formatSpread(byClock),
    waits.length > 0 ? `${formatSpread(waits)}, in ${waits.length} frames of ${byClock.length}` : 'None',
  ]);
  const headings = ['Dragging a ray over', 'Script, on the processor', 'Script, by the clock', 'Waiting for WebGL'];
  return `${table(headings, rows)}\n\n${conditions}`;
}

export function inspectorTable(findings: InspectorFinding[], conditions: string): string {
  const rows = findings.map(({ meshes, triangles, milliseconds, busyMilliseconds }) => [
    meshes.toLocaleString('en'),
    triangles.toLocaleString('en'),
    formatTime(milliseconds),
    formatTime(busyMilliseconds),
  ]);
  const headings = ['Meshes', 'Triangles', 'From the first call to the picture', "Of that, on the page's thread"];
  return `${table(headings, rows)}\n\n${conditions}`;
}

/** The page, with new text between the two comments that mark `part`. */
export function withPart(page: string, part: string, text: string): string {
  const opening = `<!-- \`npm run bench\` writes ${part} from here -->`;
  const closing = '<!-- to here -->';
  const start = page.indexOf(opening);
  const end = page.indexOf(closing, start);
  if (start < 0 || end < 0) throw new Error(`The page must hold the lines ${opening} and ${closing}.`);
  return [page.slice(0, start + opening.length), text, page.slice(end)].join('\n\n');
}
