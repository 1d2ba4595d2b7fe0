import type { ReadonlySignal } from '@preact/signals';
import type { Reason } from './reasons.js';

export const HUD_CSS = `
.character-reason {
  position: absolute; top: 10px; left: 12px; max-width: calc(100% - 110px); box-sizing: border-box; padding: 6px 14px 8px 12px;
  border-left: 4px solid var(--normal); border-radius: 10px; background: var(--veil); font-variant-numeric: tabular-nums;
}
.character-reason.stop { border-color: var(--miss); }
.character-reason b { display: block; font-size: 15px; font-weight: 600; overflow-wrap: anywhere; }
.character-reason span { font-size: 13.5px; }
.character-help { position: absolute; left: 50%; bottom: 14px; translate: -50% 0; width: max-content; max-width: calc(100% - 48px); text-align: center; }
@media (pointer: coarse) { .character-help { translate: -30% 0; } }
`;

interface HudProps {
  reason: ReadonlySignal<Reason | null>;
  help: ReadonlySignal<string>;
}

/** What the character's last move came to, and how to play. */
export function Hud({ reason, help }: HudProps) {
  return (
    <>
      <div class={`character-reason ${reason.value?.isStop ? 'stop' : ''}`}>
        <b>{reason.value?.title}</b>
        <span>{reason.value?.text}</span>
      </div>
      {help.value && <div class="chip character-help">{help.value}</div>}
    </>
  );
}
