/** Cost against size, on axes where each line is ten times the last. */

import { Fragment } from 'preact';
import { formatTime, type Lap, RUNNERS, type Runner } from './results.js';

const HEIGHT = 230;
const MARGIN = { left: 50, right: 92, top: 28, bottom: 38 };
const LABEL_HEIGHT = 15;
const TRIANGLE_TICKS = ['1', '10', '100', '1k', '10k', '100k', '1M', '10M', '100M'];

interface ChartProps {
  laps: readonly Lap[];
  /** The size of the last lap, so that the axes stay put while the laps come in. */
  total: number;
  width: number;
}

const wholeNumbers = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

export function Chart({ laps, total, width }: ChartProps) {
  const { left, top } = MARGIN;
  const right = width - MARGIN.right;
  const bottom = HEIGHT - MARGIN.bottom;
  const times = laps.flatMap((lap) => Object.values(lap.nanoseconds));
  const lowest = Math.floor(Math.log10(Math.min(100, ...times)));
  const highest = Math.ceil(Math.log10(Math.max(1000, 5 * total, ...times)));
  const widest = Math.log10(Math.max(total, 10));
  const x = (triangles: number) => left + ((right - left) * Math.log10(triangles)) / widest;
  const y = (time: number) => bottom - ((bottom - top) * (Math.log10(time) - lowest)) / (highest - lowest);

  return (
    <svg height={HEIGHT} width={width} role="img" aria-label="Time for a ray against triangles">
      {wholeNumbers(lowest, highest).map((power) => (
        <Fragment key={power}>
          <line x1={left} x2={right} y1={y(10 ** power)} y2={y(10 ** power)} />
          <text x={left - 6} y={y(10 ** power) + 4} text-anchor="end">
            {formatTime(10 ** power)}
          </text>
        </Fragment>
      ))}
      {wholeNumbers(0, Math.floor(widest)).map((power) => (
        <Fragment key={power}>
          <line x1={x(10 ** power)} x2={x(10 ** power)} y1={top} y2={bottom + 4} />
          <text x={x(10 ** power)} y={bottom + 17} text-anchor="middle">
            {TRIANGLE_TICKS[power]}
          </text>
        </Fragment>
      ))}
      <text x={0} y={10}>
        time for one ray
      </text>
      <text x={(left + right) / 2} y={HEIGHT - 4} text-anchor="middle">
        triangles
      </text>
      {labelsOf(laps.at(-1), x, y).map(({ runner, ...label }) => (
        <g key={runner} data-runner={runner} style={{ color: `var(--${RUNNERS[runner].color})` }}>
          <polyline points={laps.map((lap) => [x(lap.triangles), y(lap.nanoseconds[runner])]).join(' ')} />
          {laps.map(({ triangles, nanoseconds }) => (
            <circle key={triangles} cx={x(triangles)} cy={y(nanoseconds[runner])} r={3}>
              <title>{`${triangles.toLocaleString('en')} triangles: ${formatTime(nanoseconds[runner])}`}</title>
            </circle>
          ))}
          <text {...label}>{RUNNERS[runner].name}</text>
        </g>
      ))}
    </svg>
  );
}

type Axis = (value: number) => number;

/** Each runner's name goes at the end of its line, or lower where it would cover the one above. */
function labelsOf(last: Lap | undefined, x: Axis, y: Axis) {
  if (!last) return [];
  const slowestFirst = (Object.keys(RUNNERS) as Runner[]).sort((a, b) => last.nanoseconds[b] - last.nanoseconds[a]);
  let highestFree = 0;
  return slowestFirst.map((runner) => {
    const level = Math.max(y(last.nanoseconds[runner]) + 4, highestFree);
    highestFree = level + LABEL_HEIGHT;
    return { runner, x: x(last.triangles) + 8, y: level };
  });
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
