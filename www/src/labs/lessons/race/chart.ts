/** Cost against size, on axes where each line is ten times the last. */

import { formatTime, type Lap, RUNNERS, type Runner } from './results.js';

const HEIGHT = 230;
const MARGIN = { left: 50, right: 92, top: 28, bottom: 38 };
const LABEL_HEIGHT = 15;
const TRIANGLE_TICKS = ['1', '10', '100', '1k', '10k', '100k', '1M', '10M', '100M'];

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** `total` is the size of the last lap, so that the axes stay put while the laps come in. */
export function drawChart(laps: readonly Lap[], total: number, width: number): SVGElement {
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, HEIGHT - MARGIN.bottom];
  const times = laps.flatMap((lap) => Object.values(lap.nanoseconds));
  const lowest = Math.floor(Math.log10(Math.min(100, ...times)));
  const highest = Math.ceil(Math.log10(Math.max(1000, 5 * total, ...times)));
  const widest = Math.log10(Math.max(total, 10));
  const x = (triangles: number) => left + ((right - left) * Math.log10(triangles)) / widest;
  const y = (time: number) => bottom - ((bottom - top) * (Math.log10(time) - lowest)) / (highest - lowest);

  const chart = svg('svg', { height: HEIGHT, width, role: 'img', 'aria-label': 'Time for a ray against triangles' });
  for (let power = lowest; power <= highest; power++) {
    const level = y(10 ** power);
    chart.append(svg('line', { x1: left, x2: right, y1: level, y2: level }));
    chart.append(svg('text', { x: left - 6, y: level + 4, 'text-anchor': 'end' }, formatTime(10 ** power)));
  }
  for (let power = 0; power <= widest; power++) {
    const across = x(10 ** power);
    chart.append(svg('line', { x1: across, x2: across, y1: top, y2: bottom + 4 }));
    chart.append(svg('text', { x: across, y: bottom + 17, 'text-anchor': 'middle' }, TRIANGLE_TICKS[power]));
  }
  chart.append(svg('text', { x: 0, y: 10 }, 'time for one ray'));
  chart.append(svg('text', { x: (left + right) / 2, y: HEIGHT - 4, 'text-anchor': 'middle' }, 'triangles'));

  const last = laps.at(-1);
  if (!last) return chart;
  let labelFloor = 0;
  const slowestFirst = (Object.keys(RUNNERS) as Runner[]).sort((a, b) => last.nanoseconds[b] - last.nanoseconds[a]);
  for (const runner of slowestFirst) {
    const points = laps.map((lap) => [x(lap.triangles), y(lap.nanoseconds[runner])]);
    const dots = laps.map(({ triangles, nanoseconds }, index) => {
      const title = svg('title', {}, `${triangles.toLocaleString('en')} triangles: ${formatTime(nanoseconds[runner])}`);
      return svg('circle', { cx: points[index][0], cy: points[index][1], r: 3 }, title);
    });
    const level = Math.max(y(last.nanoseconds[runner]) + 4, labelFloor);
    labelFloor = level + LABEL_HEIGHT;
    const name = svg('text', { x: x(last.triangles) + 8, y: level }, RUNNERS[runner].name);
    const line = svg('g', { 'data-runner': runner }, svg('polyline', { points: points.join(' ') }), ...dots, name);
    line.style.color = `var(--${RUNNERS[runner].color})`;
    chart.append(line);
  }
  return chart;
}

export const CHART_CSS = `
.race-chart { position: relative; height: ${HEIGHT}px; overflow: clip; }
.race-chart svg { position: absolute; font-size: 11.5px; fill: var(--muted); }
.race-chart line { stroke: var(--line); }
.race-chart polyline { fill: none; stroke: currentColor; stroke-width: 2.25; stroke-linejoin: round; }
.race-chart circle { fill: currentColor; }
.race-chart g text { fill: color-mix(in srgb, currentColor 72%, var(--ink)); font-size: 12px; font-weight: 600; }
.race-note { min-height: 2.9em; margin: 6px 0 0; color: var(--muted); overflow-wrap: anywhere; }
`;
