import { useRef } from 'preact/hooks';
import type { Palette } from '../../render/display-list.js';
import { toHex } from '../../render/palette.js';
import { RUST_CSS, rustLines } from '../rust/listing.js';
import { type Difference, type Fault, SHADES } from './fault.js';
import { textbookSource } from './textbook-source.js';

const TITLE = 'Where the textbook goes wrong';

interface FaultPanelProps {
  faults: readonly Fault[];
  shown: Fault | undefined;
  palette: Palette;
  choose(fault: Fault | undefined): void;
}

/** A button for each fault, and under them the story of the one on show. */
export function FaultPanel({ faults, shown, palette, choose }: FaultPanelProps) {
  const row = useRef<HTMLDivElement>(null);
  const goBack = () => {
    row.current?.querySelector<HTMLElement>('[aria-pressed=true]')?.focus({ preventScroll: true });
    choose(undefined);
  };
  return (
    <div class="faults" part="faults">
      {/* biome-ignore lint/a11y/useSemanticElements: these buttons are no form. */}
      <div class="fault-row" role="group" aria-label={TITLE} ref={row}>
        <span>{TITLE}</span>
        {faults.map((fault) => (
          <button
            key={fault.id}
            type="button"
            class="button"
            data-fault={fault.id}
            aria-pressed={fault === shown}
            onClick={() => choose(fault === shown ? undefined : fault)}
          >
            {fault.button}
          </button>
        ))}
      </div>
      {shown && (
        <div class="fault-card" key={shown.id}>
          <Legend fault={shown} palette={palette} />
          <p>{shown.story}</p>
          <p>
            <strong>The cure. </strong>
            {shown.cure}
          </p>
          <details>
            <summary>The textbook code that is running</summary>
            <Listing source={textbookSource(...shown.source)} />
          </details>
          <button type="button" class="button" onClick={goBack}>
            Back to the lesson
          </button>
        </div>
      )}
    </div>
  );
}

function Legend({ fault, palette }: { fault: Fault; palette: Palette }) {
  return (
    <ul class="fault-legend" aria-label="What the shading means">
      {Object.entries(fault.legend).map(([difference, meaning]) => {
        const { color, opacity } = SHADES[difference as Difference];
        const paint = `var(--${color}, ${toHex(color, palette)})`;
        const background = `color-mix(in srgb, ${paint} ${100 * opacity}%, transparent)`;
        return (
          <li key={difference}>
            <i style={{ background, borderColor: paint }} />
            {meaning}
          </li>
        );
      })}
    </ul>
  );
}

function Listing({ source }: { source: string }) {
  const tokens = rustLines(source).flatMap((line) => [...line, { text: '\n', kind: '' }]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <pre tabIndex={0}>{tokens.map(({ text, kind }) => (kind ? <span class={`rust-${kind}`}>{text}</span> : text))}</pre>
  );
}

export const FAULT_CSS = `
.panel:has(.faults) { display: flex; flex-direction: column; gap: 12px; }
.figure:has(.fault-card) .hint { display: none; }
.fault-row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
.fault-row > span { margin-right: 6px; color: var(--muted); }
.fault-row [aria-pressed='true'] {
  border-color: var(--miss); background: color-mix(in srgb, var(--miss) 12%, transparent); box-shadow: inset 0 0 0 1px var(--miss);
}
.fault-card > * { margin: 10px 0 0; }
.fault-card p { max-width: 76ch; }
.fault-legend { display: flex; flex-wrap: wrap; gap: 2px 20px; padding: 0; list-style: none; font-weight: 500; }
.fault-legend:empty { display: none; }
.fault-legend li { display: flex; gap: 7px; }
.fault-legend i { flex: none; width: 14px; height: 14px; margin-top: 3px; border: 1px solid; border-radius: 3px; }
.fault-card summary { width: fit-content; color: var(--muted); cursor: pointer; }
.fault-card pre {
  margin: 6px 0 0; padding: 10px 12px; border-radius: 8px; overflow-x: auto;
  font: 12px/19px ui-monospace, 'SF Mono', Menlo, Consolas, monospace; background: color-mix(in srgb, var(--ink) 4%, transparent);
}
${RUST_CSS}
`;
