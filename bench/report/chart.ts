// Results as an SVG bar chart: a bar for each engine's mean, and a dot for each case.

import type { RowResult } from '../row.js';
import type { EngineResult } from './markdown.js';
import { fastestPeers, formatRatio, inMean, meanRatio, ratioOf } from './numbers.js';

const WIDTH = 860;
const PLOT_LEFT = 350;
const PLOT_RIGHT = 780;
const PLOT_TOP = 84;
const ROW_HEIGHT = 46;
const BAR_HEIGHT = 15;

const STYLE = `
  svg { font: 13px system-ui, sans-serif; --paper: #fff; --ink: #1f2430; --faint: #667085; --rule: #e4e7ec; }
  @media (prefers-color-scheme: dark) { svg { --paper: #14171f; --ink: #e6e9ef; --faint: #98a2b3; --rule: #2b303c; } }
  text { fill: var(--ink, #1f2430); }
  .paper { fill: var(--paper, #fff); }
  .title { font-size: 16px; font-weight: 600; }
  .faint { fill: var(--faint, #667085); font-size: 11.5px; }
  .ratio { font-weight: 600; font-size: 12px; }
  .rule { stroke: var(--rule, #e4e7ec); }
  .even { stroke: var(--faint, #667085); }
  .case { fill: var(--ink, #1f2430); opacity: 0.55; }
  .engine-0 { fill: #6ea8f0; }
  .engine-1 { fill: #f2b263; }`;

function text(x: number, y: number, content: string, style = '', anchor = 'start'): string {
  const plain = content.replaceAll('`', '').replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x}" y="${y}" class="${style}" text-anchor="${anchor}">${plain}</text>`;
}

function box(x: number, y: number, width: number, height: number, style: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="2" class="${style}"/>`;
}

/** A logarithmic axis over whole powers of two, which always includes 1. */
function axisFor(ratios: number[]) {
  const lowest = Math.floor(Math.log2(Math.min(1, ...ratios)));
  const highest = Math.ceil(Math.log2(Math.max(2, ...ratios)));
  const share = (ratio: number) => (Math.log2(ratio) - lowest) / (highest - lowest);
  return {
    ticks: Array.from({ length: highest - lowest + 1 }, (_, step) => 2 ** (lowest + step)),
    xOf: (ratio: number) => Math.round(PLOT_LEFT + share(ratio) * (PLOT_RIGHT - PLOT_LEFT)),
  };
}

function bar(row: RowResult, top: number, style: string, xOf: (ratio: number) => number): string[] {
  const even = xOf(1);
  const end = xOf(meanRatio(row));
  const middle = top + (BAR_HEIGHT - 1) / 2;
  return [
    box(Math.min(even, end), top, Math.abs(end - even), BAR_HEIGHT - 1, style),
    ...inMean(row.races).map((race) => `<circle cx="${xOf(ratioOf(race))}" cy="${middle}" r="1.8" class="case"/>`),
    text(WIDTH - 20, middle + 4, formatRatio(meanRatio(row)), 'ratio', 'end'),
  ];
}

export function drawChart(engines: EngineResult[]): string {
  const { ticks, xOf } = axisFor(
    engines.flatMap(({ rows }) => rows.flatMap(({ races }) => inMean(races).map(ratioOf))),
  );
  const bottom = PLOT_TOP + engines[0].rows.length * ROW_HEIGHT;
  const height = bottom + 32;
  const rowTop = (place: number) => PLOT_TOP + place * ROW_HEIGHT + 8;
  const title = 'Times faster than the fastest peer, on one core';

  const grid = ticks.flatMap((tick) => [
    `<path d="M${xOf(tick)} ${PLOT_TOP}V${bottom}" class="${tick === 1 ? 'even' : 'rule'}"/>`,
    text(xOf(tick), bottom + 16, `${tick}×`, 'faint', 'middle'),
  ]);
  const labels = engines[0].rows.flatMap(({ work, races }, place) => [
    text(20, rowTop(place) + 12, work),
    text(20, rowTop(place) + 27, `against ${fastestPeers(races)}`, 'faint'),
  ]);
  const bars = engines.flatMap(({ engine, rows }, order) => [
    box(PLOT_LEFT + order * 130, 62, 12, 12, `engine-${order}`),
    text(PLOT_LEFT + order * 130 + 18, 72, engine, 'faint'),
    ...rows.flatMap((row, place) => bar(row, rowTop(place) + order * BAR_HEIGHT, `engine-${order}`, xOf)),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    `<title>${title}</title>`,
    `<style>${STYLE}\n</style>`,
    box(0, 0, WIDTH, height, 'paper'),
    text(20, 30, title, 'title'),
    text(20, 48, 'A bar is the geometric mean, and a dot is one case. The scale is logarithmic.', 'faint'),
    ...grid,
    ...labels,
    ...bars,
    '</svg>\n',
  ].join('\n');
}
