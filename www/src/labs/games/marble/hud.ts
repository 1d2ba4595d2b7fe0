import { make } from '../../../element/dom.js';
import type { LabFrame } from '../../../lab-kit/lab.js';

const CSS = `
.marble-score { position: absolute; top: 10px; left: 12px; padding: 6px 14px 8px; border-radius: 12px; background: var(--veil); }
.marble-score > * { display: block; color: var(--muted); font-size: 12.5px; font-variant-numeric: tabular-nums; }
.marble-score > b { color: var(--ink); font-size: 28px; font-weight: 600; line-height: 1.15; }
.marble-card {
  position: absolute; left: 50%; top: max(18%, 104px); translate: -50% 0; width: max-content; max-width: calc(100% - 24px);
  box-sizing: border-box; padding: 12px 22px; border-radius: 14px; text-align: center;
  background: var(--veil); box-shadow: 0 6px 24px #0002; backdrop-filter: blur(6px);
}
.marble-card.low { top: auto; bottom: 14px; }
.marble-listing { display: block; box-sizing: border-box; width: 100%; white-space: pre; }
.marble-card > b { font-size: 17px; font-weight: 600; }
.marble-card > p { margin: 2px 0 0; color: var(--muted); font-size: 13.5px; }
.marble-card > button { margin-top: 10px; padding: 7px 18px; border: 0; background: var(--query); color: var(--paper); font-weight: 600; }
@media (pointer: coarse) {
  .marble-card.low { left: auto; right: 10px; translate: none; max-width: calc(100% - 140px); padding: 6px 12px; }
  .marble-card.low > b { font-size: 14px; }
}
`;

export interface Card {
  title: string;
  text: string;
  /** Out of the way of the course. */
  low?: boolean;
  action?: string;
}

function write(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** The clock, and a card for whatever the player should know now. */
export class Hud {
  private readonly score = [make('span', {}), make('b', { role: 'timer' }), make('span', {})];
  private readonly card = make('div', { class: 'marble-card' });
  private readonly lines = [make('b', {}), make('p', {}), make('button', { class: 'button', type: 'button' })];

  constructor(
    private readonly frame: LabFrame,
    act: () => void,
  ) {
    const score = make('div', { class: 'marble-score' });
    score.append(...this.score);
    this.card.append(...this.lines);
    this.lines[2].addEventListener('click', act);
    frame.addStyle(CSS);
    frame.hud.append(score, this.card);
  }

  /** Offers scene text to copy, on a page that has no playground to open it in. */
  list(text: string): void {
    const listing = make('textarea', { class: 'marble-listing', readonly: '', rows: '6', 'aria-label': 'Scene text' });
    listing.textContent = text;
    this.frame.panel.replaceChildren('Paste this into the playground:', listing);
  }

  show(score: [level: string, time: string, note: string], card: Card | null): void {
    for (const [index, text] of score.entries()) write(this.score[index], text);
    this.card.hidden = !card;
    if (!card) return;
    this.card.classList.toggle('low', Boolean(card.low));
    for (const [index, text] of [card.title, card.text, card.action ?? ''].entries()) write(this.lines[index], text);
    this.lines[2].hidden = !card.action;
  }
}
