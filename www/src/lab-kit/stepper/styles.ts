import { ROLES, roleCss } from '../../element/theme.js';
import { RUST_CSS } from '../rust/listing.js';

/** For a `StepView`, in a figure or on a page. `--step-height` is the height of the source. */
export const STEP_CSS = `
.step-view {
  ${ROLES.map((role) => `--step-${role}: ${roleCss(role)};`).join('\n')}
  --step-mono: 12px/19px ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
  container-type: inline-size;
}
${ROLES.map((role) => `.step-view .tone-${role} { --tone: var(--step-${role}); }`).join('\n')}
.step-view :is(p, dl, dd) { margin: 0; }
.step-columns { display: flex; flex-direction: column; gap: 10px 20px; }
.step-story { min-height: 132px; overflow-wrap: anywhere; }
.step-head { display: flex; align-items: baseline; justify-content: space-between; gap: 12px; font-size: 12px; }
.step-subject { color: var(--step-muted); }
.step-outcome, .step-value, .step-values dt { color: color-mix(in srgb, var(--tone) 58%, var(--step-ink)); }
.step-outcome { flex: none; font-weight: 600; }
.step-view .step-question { margin: 2px 0; font-size: 15px; font-weight: 600; line-height: 1.35; }
.step-view .step-closing:not(:empty) { margin-top: 4px; font-weight: 600; }
.step-view .step-values { display: flex; flex-wrap: wrap; gap: 4px; margin-top: 8px; font: var(--step-mono); }
.step-values div { display: flex; gap: 1ch; padding: 1px 7px; border-radius: 5px; background: color-mix(in srgb, var(--tone) 9%, transparent); }

.step-source {
  display: flex; flex-direction: column; min-width: 0; height: var(--step-height, 216px); border-radius: 8px; overflow: clip;
  background: color-mix(in srgb, var(--step-ink) 4%, var(--step-paper));
}
.step-view[data-step=''] .step-source { visibility: hidden; }
.step-listing { position: relative; flex: 1; padding-block: 6px; overflow-y: auto; font: var(--step-mono); scrollbar-width: thin; outline-offset: -2px; }
.step-listing > div { display: flex; padding-right: 10px; border-left: 3px solid transparent; }
.step-listing > div::before { content: attr(data-line); flex: none; width: 3.5ch; margin-right: 1.5ch; text-align: right; color: var(--step-muted); }
.step-listing code { min-width: 0; padding: 0 0 0 var(--indent); text-indent: calc(-1 * var(--indent)); font: inherit; background: none; white-space: pre-wrap; overflow-wrap: anywhere; }
.step-listing > [aria-current] { border-color: var(--step-selection); background: color-mix(in srgb, var(--step-selection) 11%, var(--step-paper)); }
.step-listing > :not([aria-current]) code { color: var(--step-muted); filter: saturate(0.6); }
.step-value { font-weight: 700; }
${RUST_CSS}
.step-view .step-place { padding: 1px 10px; font: var(--step-mono); font-size: 11px; color: var(--step-muted); text-align: right; border-top: 1px solid color-mix(in srgb, var(--step-ink) 9%, transparent); }

/* Elsewhere the story keeps its height, so that nothing jumps from step to step. A phone has none to spare. */
@media (max-width: 559px) { :host([fill]) .step-story { min-height: 0; } }
@container (min-width: 600px) {
  .step-columns:has(.step-source) { display: grid; grid-template-columns: minmax(220px, 3fr) 8fr; }
}
`;
