import type { ReadonlySignal } from '@preact/signals';

export const HUD_CSS = `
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

export interface Score {
  title: string;
  time: string;
  note: string;
}

interface HudProps {
  score: ReadonlySignal<Score | null>;
  card: ReadonlySignal<Card | null>;
  onAction(): void;
}

/** The clock, and a card for whatever the player should know now. */
export function Hud({ score, card, onAction }: HudProps) {
  const { title, text, low, action } = card.value ?? {};
  return (
    <>
      <div class="marble-score">
        <span>{score.value?.title}</span>
        <b role="timer">{score.value?.time}</b>
        <span>{score.value?.note}</span>
      </div>
      <div class={`marble-card ${low ? 'low' : ''}`} hidden={!card.value}>
        <b>{title}</b>
        <p>{text}</p>
        <button type="button" class="button" hidden={!action} onClick={onAction}>
          {action}
        </button>
      </div>
    </>
  );
}

/** Scene text to copy, on a page that has no playground to open it in. */
export function Listing({ text }: { text: ReadonlySignal<string> }) {
  return (
    <>
      Paste this into the playground:
      <textarea class="marble-listing" readOnly rows={6} aria-label="Scene text" value={text.value} />
    </>
  );
}
