import { make } from '../../element/dom.js';
import { toHex } from '../../render/palette.js';
import type { LabFrame } from '../lab.js';
import { tokenize } from '../stepper/rust-tokens.js';
import { type Difference, type Fault, SHADES } from './fault.js';
import { textbookSource } from './textbook-source.js';

/** A button for each fault, and under them the story of the one on show. */
export class FaultPanel {
  private readonly buttons = new Map<Fault, HTMLElement>();
  private readonly card = make('div', { class: 'fault-card', hidden: '' });
  private shown: Fault | undefined;

  constructor(
    private readonly frame: LabFrame,
    faults: readonly Fault[],
    private readonly choose: (fault: Fault | undefined) => void,
  ) {
    const title = 'Where the textbook goes wrong';
    const row = make('div', { class: 'fault-row', role: 'group', 'aria-label': title }, make('span', {}, title));
    for (const fault of faults) {
      const button = make('button', { type: 'button', class: 'button', 'aria-pressed': 'false' }, fault.button);
      button.dataset.fault = fault.id;
      button.onclick = () => choose(fault === this.shown ? undefined : fault);
      this.buttons.set(fault, row.appendChild(button));
    }
    frame.panel.append(make('div', { class: 'faults', part: 'faults' }, row, this.card));
  }

  show(fault: Fault | undefined): void {
    if (fault === this.shown) return;
    this.shown = fault;
    for (const [each, button] of this.buttons) button.ariaPressed = String(each === fault);
    this.card.hidden = !fault;
    if (!fault) return;

    const back = make('button', { type: 'button', class: 'button' }, 'Back to the lesson');
    back.onclick = () => {
      this.choose(undefined);
      this.buttons.get(fault)?.focus({ preventScroll: true });
    };
    const code = make('pre', { tabindex: '0' }, ...highlighted(textbookSource(...fault.source)));
    this.card.replaceChildren(
      this.legend(fault),
      make('p', {}, fault.story),
      make('p', {}, make('strong', {}, 'The cure. '), fault.cure),
      make('details', {}, make('summary', {}, 'The textbook code that is running'), code),
      back,
    );
  }

  private legend(fault: Fault): HTMLElement {
    const entries = Object.entries(fault.legend).map(([difference, meaning]) => {
      const { color, opacity } = SHADES[difference as Difference];
      const swatch = make('i');
      const paint = `var(--${color}, ${toHex(color, this.frame.palette)})`;
      swatch.style.background = `color-mix(in srgb, ${paint} ${100 * opacity}%, transparent)`;
      swatch.style.borderColor = paint;
      return make('li', {}, swatch, meaning);
    });
    return make('ul', { class: 'fault-legend', 'aria-label': 'What the shading means' }, ...entries);
  }
}

function highlighted(source: string): HTMLElement[] {
  return source.split('\n').flatMap((line) => {
    const tokens = [...tokenize(line), { text: '\n', kind: undefined }];
    return tokens.map(({ text, kind }) => make('span', kind ? { 'data-token': kind } : {}, text));
  });
}

export const FAULT_CSS = `
.panel:has(.faults) { display: flex; flex-direction: column; gap: 12px; }
.faults { order: 1; }
.figure:has(.fault-card:not([hidden])) .hint { display: none; }
.fault-row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; }
.fault-row > span { margin-right: 6px; color: var(--muted); }
.fault-row [aria-pressed='true'] {
  border-color: var(--miss); background: color-mix(in srgb, var(--miss) 12%, transparent); box-shadow: inset 0 0 0 1px var(--miss);
}
.fault-card > * { margin: 10px 0 0; }
.fault-card p { max-width: 76ch; }
.fault-legend { display: flex; flex-wrap: wrap; gap: 2px 20px; padding: 0; list-style: none; font-weight: 500; }
.fault-legend li { display: flex; gap: 7px; }
.fault-legend i { flex: none; width: 14px; height: 14px; margin-top: 3px; border: 1px solid; border-radius: 3px; }
.fault-card summary { width: fit-content; color: var(--muted); cursor: pointer; }
.fault-card pre {
  margin: 6px 0 0; padding: 10px 12px; border-radius: 8px; overflow-x: auto;
  font: 12px/19px ui-monospace, 'SF Mono', Menlo, Consolas, monospace; background: color-mix(in srgb, var(--ink) 4%, transparent);
}
[data-token='comment'] { color: var(--muted); font-style: italic; }
[data-token='keyword'] { color: color-mix(in srgb, var(--bounds) 70%, var(--ink)); }
[data-token='call'] { color: color-mix(in srgb, var(--query) 70%, var(--ink)); }
[data-token='number'] { color: color-mix(in srgb, var(--hit) 55%, var(--ink)); }
`;
