import type { ReadonlySignal } from '@preact/signals';
import { Fragment } from 'preact';
import { clamp } from '../../../math/numbers.js';
import type { Role } from '../../../render/display-list.js';
import { formatNumber } from '../../../render/numbers.js';

/** Distances along a ray. It is empty when `exit` comes before `enter`. */
export interface Stretch {
  enter: number;
  exit: number;
}

const ROWS: readonly [name: string, color: Role][] = [
  ['x slab', 'x'],
  ['y slab', 'y'],
  ['z slab', 'z'],
  ['all three', 'hit'],
];

export function describeStretch(stretch: Stretch | undefined): string {
  // The test stops at a slab that the ray is never in, and knows nothing of those after it.
  if (!stretch) return 'not tested';
  if (stretch.enter > stretch.exit) return 'never';
  return stretch.enter === -Infinity ? 'always' : `${formatNumber(stretch.enter)} to ${formatNumber(stretch.exit)}`;
}

export interface Track {
  /** The three slabs' stretches, then their overlap. */
  stretches: readonly (Stretch | undefined)[];
  /** The track runs from 0 to this. */
  length: number;
}

function placeOf(stretch: Stretch | undefined, length: number) {
  const [left, right] = [stretch?.enter ?? 0, stretch?.exit ?? 0].map((at) => 100 * clamp(at / length, 0, 1));
  return { left: `${left}%`, width: `${Math.max(right - left, 0)}%` };
}

/** The ray laid flat, with a bar for the stretch that it spends in each slab, and one for the stretch in all. */
export function Timeline({ track }: { track: ReadonlySignal<Track> }) {
  const { stretches, length } = track.value;
  return (
    <div class="timeline">
      {ROWS.map(([name, color], index) => (
        <Fragment key={name}>
          <span>{name}</span>
          <div>
            <b style={placeOf(stretches[3], length)} />
            <i style={{ ...placeOf(stretches[index], length), background: `var(--${color})` }} />
          </div>
          <span>{describeStretch(stretches[index])}</span>
        </Fragment>
      ))}
    </div>
  );
}

export const TIMELINE_CSS = `
.timeline { display: grid; grid-template-columns: auto 1fr 7.6em; gap: 0 12px; font-variant-numeric: tabular-nums; white-space: nowrap; }
.timeline > span:nth-child(3n + 1) { color: var(--muted); }
.timeline div { position: relative; background: linear-gradient(var(--line) 0 0) center / 100% 1px no-repeat; }
.timeline i { position: absolute; top: 6px; bottom: 6px; border-radius: 4px; }
.timeline b { position: absolute; top: 0; bottom: 0; background: color-mix(in srgb, var(--hit) 16%, transparent); }
`;
