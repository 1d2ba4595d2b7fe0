import type { ReadonlySignal } from '@preact/signals';
import type { MovePhase, MoveReport } from '../../../core/index.js';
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
.character-steps { height: 120px; margin: 0; padding: 0; overflow-y: auto; list-style: none; font-size: 13px; font-variant-numeric: tabular-nums; }
.character-steps li { display: grid; grid-template-columns: 92px 1fr; }
.character-steps span:first-child { color: var(--muted); }
.character-steps .outcome { font-weight: 600; }
`;

const PHASES: Record<MovePhase, string> = {
  carry: 'Carry',
  free: 'Get free',
  slide: 'Slide',
  rise: 'Rise',
  walk: 'Walk',
  step: 'Try a step',
  fall: 'Find ground',
};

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

/** Each cast, plane and decision of the tick that X-ray shows. */
export function StepList({ move }: { move: ReadonlySignal<MoveReport | null> }) {
  if (!move.value) return null;
  const { steps, outcome } = move.value;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <ol class="character-steps" tabIndex={0} aria-label="The casts, planes and decisions of this step">
      {steps.map(({ kind, phase, message }, index) => (
        <li key={index} class={kind === outcome ? 'outcome' : ''}>
          <span>{phase !== steps[index - 1]?.phase && PHASES[phase]}</span>
          <span>{message}</span>
        </li>
      ))}
    </ol>
  );
}
