import { PAIR_COLORS } from '../../../lab-kit/lesson/pair.js';
import type { Point } from '../../../math/vector.js';
import { dot } from '../../../math/vector.js';
import type { AxisTest, Candidate } from './axes.js';
import { describeGap, describeSource } from './words.js';

/** An axis that is written with a few decimals is still this nearly along a candidate. */
const ALONG = 1 - 1e-5;
/** The share of a column that is above the line. */
const ABOVE = 0.4;

interface AxisChartProps {
  test: AxisTest;
  /** The unit direction of the scene's axis. */
  axis: Point | undefined;
  turnTo(axis: Point): void;
}

/** A bar for each axis that the core tries: up for a gap, and down for an overlap. Each turns the scene's axis. */
export function AxisChart({ test, axis, turnTo }: AxisChartProps) {
  const { candidates, boxes } = test;
  const unit = Math.max(...candidates.map(({ gap }) => (gap > 0 ? gap / ABOVE : -gap / (1 - ABOVE)))) || 1;
  const bar = (candidate: Candidate) => {
    const { gap, from } = candidate;
    const label = `Axis ${candidates.indexOf(candidate) + 1}, square to ${describeSource(test, from)}: ${describeGap(gap)}`;
    const height = `${(100 * Math.abs(gap)) / unit}%`;
    return (
      <button
        key={candidates.indexOf(candidate)}
        type="button"
        title={label}
        aria-label={label}
        aria-pressed={axis !== undefined && Math.abs(dot(axis, candidate.axis)) > ALONG}
        onClick={() => turnTo(candidate.axis)}
      >
        <i class={gap > 0 ? 'axis-gap' : 'axis-overlap'} style={{ height }} />
      </button>
    );
  };
  return (
    <div class="axis-chart">
      <div class="axis-key">
        <span>gap ↑</span>
        <span>overlap ↓</span>
      </div>
      {([1, 0, 'edges'] as const).map((from) => {
        const group = candidates.filter((candidate) => candidate.from === from);
        const borderColor = `var(--${from === 'edges' ? 'muted' : PAIR_COLORS[from]})`;
        return (
          <div class="axis-group" key={from} style={{ flexGrow: group.length }}>
            <div>{group.map(bar)}</div>
            <span style={{ borderColor }}>
              {from === 'edges' ? 'edge × edge' : boxes[from].name}
              {from !== 'edges' && <span class="axis-more"> faces</span>}
            </span>
          </div>
        );
      })}
    </div>
  );
}

export const AXIS_CHART_CSS = `
.axis-chart { display: flex; gap: 8px; max-width: 720px; font-size: 12px; color: var(--muted); white-space: nowrap; }
.axis-key { display: grid; grid-template-rows: ${ABOVE}fr ${1 - ABOVE}fr; height: 64px; text-align: right; }
.axis-key :first-child { align-self: end; }
.axis-group { flex-basis: 0; min-width: 0; }
.axis-group > div { display: flex; height: 64px; background: linear-gradient(var(--muted) 0 0) 0 ${100 * ABOVE}% / 100% 1px no-repeat; }
.axis-group > span { display: block; margin-top: 4px; border-top: 2px solid; text-align: center; overflow: clip; text-overflow: ellipsis; }
.axis-chart button { position: relative; flex: 1; min-width: 0; padding: 0; border: 0; border-radius: 5px; background: none; cursor: pointer; }
.axis-chart button:hover { background: color-mix(in srgb, var(--ink) 6%, transparent); }
.axis-chart [aria-pressed='true'] { box-shadow: inset 0 0 0 1.5px var(--ink); }
.axis-chart i { position: absolute; left: 24%; right: 24%; min-height: 2px; }
.axis-gap { bottom: ${100 * (1 - ABOVE)}%; border-radius: 3px 3px 0 0; background: var(--miss); }
.axis-overlap { top: ${100 * ABOVE}%; border-radius: 0 0 3px 3px; background: color-mix(in srgb, var(--hit) 70%, transparent); }
@media (max-width: 559px) { .axis-key, .axis-more { display: none; } }
`;
