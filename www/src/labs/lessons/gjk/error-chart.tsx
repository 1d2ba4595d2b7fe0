/** How far off the textbook's distance is, round by round. On both axes each line is a fixed multiple of the last. */

import type { Distance, textbook } from '../../../core/index.js';
import { clamp } from '../../../math/numbers.js';
import type { Role } from '../../../render/display-list.js';
import type { SceneBody } from '../../../scene/index.js';

/** Both versions of GJK, run on one body. */
export interface Trial {
  body: SceneBody;
  color: Role;
  run: textbook.GjkRun;
  /** The core's answer, and how many rounds it took. */
  result: Distance;
  ownRounds: number;
}

/** The powers of ten at the chart's top and bottom. A smaller error is only rounding. */
const MOST = 1;
const LEAST = -15;
const ERROR_TICKS = [
  [0, '1'],
  [-5, '10⁻⁵'],
  [-10, '10⁻¹⁰'],
  [-15, '≤ 10⁻¹⁵'],
] as const;

export function describeRounds({ rounds, ended }: textbook.GjkRun): string {
  return `${ended ? 'ends' : 'is still going'} in round ${rounds.length.toLocaleString('en')}`;
}

export function ErrorChart({ trials, maxRounds }: { trials: readonly Trial[]; maxRounds: number }) {
  const x = (round: number) => (100 * Math.log(round)) / Math.log(maxRounds);
  const y = (power: number) => (100 * (MOST - clamp(power, LEAST, MOST))) / (MOST - LEAST);
  const lineOf = ({ run, result }: Trial) =>
    run.rounds.map(({ distance }, index) => [x(index + 1), y(Math.log10(Math.abs(distance - result.distance)))]);
  const roundTicks = Array.from({ length: Math.floor(Math.log10(maxRounds) + 0.5) + 1 }, (_, power) => 10 ** power);
  return (
    <div class="error-chart" role="img" aria-label="The error of the textbook’s distance, round by round">
      <span class="error-title">the textbook’s error, by round</span>
      {ERROR_TICKS.map(([power, text]) => (
        <span key={power} class="error-tick" style={{ top: `${y(power)}%` }}>
          {text}
        </span>
      ))}
      {roundTicks.map((round) => (
        <span key={round} class="round-tick" style={{ left: `${x(round)}%` }}>
          {round.toLocaleString('en')}
        </span>
      ))}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        {ERROR_TICKS.map(([power]) => (
          <line key={power} x2={100} y1={y(power)} y2={y(power)} />
        ))}
        {trials.map((trial) => (
          <polyline key={trial.color} points={lineOf(trial).join(' ')} style={{ stroke: `var(--${trial.color})` }} />
        ))}
      </svg>
      {trials.map((trial) => {
        const [left, top] = lineOf(trial).at(-1) ?? [0, 0];
        const style = { left: `${left}%`, top: `${top}%`, color: `var(--${trial.color})` };
        return <i key={trial.color} class={trial.run.ended ? 'ended' : 'going'} style={style} />;
      })}
    </div>
  );
}

export const ERROR_CHART_CSS = `
.error-chart { position: relative; flex: none; height: 76px; max-width: 620px; margin: 4px 18px 20px 52px; font-size: 11.5px; line-height: 1; color: var(--muted); white-space: nowrap; }
.error-chart > * { position: absolute; }
.error-chart svg { width: 100%; height: 100%; overflow: visible; fill: none; }
.error-chart :is(line, polyline) { vector-effect: non-scaling-stroke; stroke: var(--line); }
.error-chart polyline { stroke-width: 2.25; stroke-linejoin: round; }
.error-title { top: 10px; right: 0; }
.error-tick { right: calc(100% + 8px); translate: 0 -50%; }
.round-tick { top: calc(100% + 8px); translate: -50%; }
.error-chart i { width: 10px; height: 10px; translate: -50% -50%; background: currentColor; }
.error-chart .ended { border-radius: 50%; }
.error-chart .going { width: 12px; height: 12px; clip-path: polygon(0 0, 100% 50%, 0 100%); }
`;
