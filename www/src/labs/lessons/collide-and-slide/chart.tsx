import { FRAMES } from './trial.js';

/** In percent of the chart's height. */
const MARGIN = 8;
/** A flatter pair of lines is not stretched to fill the chart. */
const LEAST_SPAN = 0.2;

export interface Plot {
  title: string;
  textbook: readonly number[];
  robust: readonly number[];
  /** The frame that the picture shows. */
  frame: number;
}

/** One measure of both versions, frame by frame. It needs `CHART_CSS`. */
export function Chart({ title, textbook, robust, frame }: Plot) {
  const all = [...textbook, ...robust];
  const middle = (Math.min(...all) + Math.max(...all)) / 2;
  const span = Math.max(Math.max(...all) - Math.min(...all), LEAST_SPAN);
  const pointsOf = (values: readonly number[]) =>
    values.map((value, index) => `${index},${50 - ((value - middle) / span) * (100 - 2 * MARGIN)}`).join(' ');
  return (
    <div class="frames-chart">
      <span>
        {title}, frame by frame: <b class="textbook">the textbook</b> and <b class="robust">hitlab</b>
      </span>
      <svg viewBox={`0 0 ${FRAMES} 100`} preserveAspectRatio="none" aria-hidden="true">
        <path class="now" d={`M${frame} 0V100`} />
        <polyline class="robust" points={pointsOf(robust)} />
        <polyline class="textbook" points={pointsOf(textbook)} />
      </svg>
    </div>
  );
}

export const CHART_CSS = `
.frames-chart { color: var(--muted); }
.frames-chart .textbook { --tone: var(--miss); }
.frames-chart .robust { --tone: var(--query); }
.frames-chart b { color: color-mix(in srgb, var(--tone) 66%, var(--ink)); font-weight: 600; }
.frames-chart b::before { content: ''; display: inline-block; width: 16px; margin: 0 5px 4px 2px; border-top: 2px solid var(--tone); }
.frames-chart b.robust::before { border-top-width: 4px; }
.frames-chart svg {
  display: block; box-sizing: border-box; width: 100%; height: 52px; margin-top: 4px; padding: 0 10px; overflow: visible;
  border-radius: 8px; background: color-mix(in srgb, var(--ink) 4%, transparent);
}
.frames-chart svg * { fill: none; stroke: var(--tone); stroke-width: 2; stroke-linejoin: round; stroke-linecap: round; vector-effect: non-scaling-stroke; }
.frames-chart svg .robust { stroke-width: 4; }
.frames-chart svg .now { stroke: var(--muted); stroke-width: 1; stroke-linecap: butt; }
`;
