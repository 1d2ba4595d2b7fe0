import { make, setText } from '../../../element/dom.js';
import { clamp } from '../../../math/vector.js';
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
  if (!stretch || stretch.enter > stretch.exit) return 'never';
  return stretch.enter === -Infinity ? 'always' : `${formatNumber(stretch.enter)} to ${formatNumber(stretch.exit)}`;
}

/** The ray laid flat, with a bar for the stretch that it spends in each slab, and one for the stretch in all. */
export class Timeline {
  private readonly rows = ROWS.map(([name, color]) => {
    const [bar, band, words] = [make('i'), make('b'), make('span')];
    bar.style.background = `var(--${color})`;
    return { bar, band, words, cells: [make('span', {}, name), make('div', {}, band, bar), words] };
  });
  readonly element = make('div', { class: 'timeline' }, ...this.rows.flatMap(({ cells }) => cells));

  /** The three slabs' stretches, then their overlap. The track runs from 0 to `length`. */
  show(stretches: readonly (Stretch | undefined)[], length: number): void {
    const place = (element: HTMLElement, stretch: Stretch | undefined) => {
      const [left, right] = [stretch?.enter ?? 0, stretch?.exit ?? 0].map((at) => 100 * clamp(at / length, 0, 1));
      Object.assign(element.style, { left: `${left}%`, width: `${Math.max(right - left, 0)}%` });
    };
    this.rows.forEach(({ bar, band, words }, index) => {
      place(bar, stretches[index]);
      place(band, stretches[3]);
      setText(words, describeStretch(stretches[index]));
    });
  }
}

export const TIMELINE_CSS = `
.timeline { display: grid; grid-template-columns: auto 1fr 7.6em; gap: 0 12px; font-variant-numeric: tabular-nums; white-space: nowrap; }
.timeline > span:nth-child(3n + 1) { color: var(--muted); }
.timeline div { position: relative; background: linear-gradient(var(--line) 0 0) center / 100% 1px no-repeat; }
.timeline i { position: absolute; top: 6px; bottom: 6px; border-radius: 4px; }
.timeline b { position: absolute; top: 0; bottom: 0; background: color-mix(in srgb, var(--hit) 16%, transparent); }
`;
