const TRACK = `height: 4px; border-radius: 2px;
  background: linear-gradient(to right, var(--accent) var(--filled), var(--line) var(--filled));`;
const THUMB = `appearance: none; box-sizing: border-box; width: 18px; height: 18px; border-radius: 50%;
  border: 2px solid var(--paper); background: var(--accent);`;

/** What only labs need, so that a basic figure does not load it. */
export const LAB_CSS = `
.controls {
  --accent: var(--query);
  display: flex; flex-wrap: wrap; align-items: center; gap: 8px 24px; padding: 10px 16px;
  border-top: 1px solid var(--line);
}
.slider, .toggle, .choice, .steps { display: flex; align-items: center; gap: 4px 10px; min-height: 30px; }
.slider { flex: 1 1 230px; max-width: 380px; }
.choice, .steps { flex-wrap: wrap; }
.steps { flex: 1 1 100%; }
.toggle { cursor: pointer; }
:is(.slider, .choice, .steps) > :first-child { color: var(--muted); white-space: nowrap; }
.amount { min-width: 2.8em; font-variant-numeric: tabular-nums; white-space: nowrap; }
/* Three or more sliders form columns, whose tracks should start and end together. */
.controls:has(.slider ~ .slider ~ .slider) .slider { flex-basis: 270px; }
.controls:has(.slider ~ .slider ~ .slider) .slider > :first-child { min-width: 6.8em; }
.controls:has(.slider ~ .slider ~ .slider) .slider .amount { min-width: 4.2em; }
.note { flex: 1 1 100%; margin: 0; min-height: 1.45em; }
.note:empty { display: none; }
:is(input, button):disabled, label:has(:disabled) { opacity: 0.6; cursor: default; }
:is(input, .button):focus-visible, .segments label:has(:focus-visible) { outline: 2px solid var(--selection); outline-offset: 1px; }

.controls [type='range'] { appearance: none; flex: 1 1 60px; width: 60px; height: 28px; margin: 0; background: none; cursor: pointer; }
.controls [type='range']::-webkit-slider-runnable-track { ${TRACK} }
.controls [type='range']::-moz-range-track { ${TRACK} }
.controls [type='range']::-webkit-slider-thumb { ${THUMB} margin-top: -7px; }
.controls [type='range']::-moz-range-thumb { ${THUMB} }
.toggle input {
  appearance: none; flex: none; width: 32px; height: 18px; margin: 0; border-radius: 9px; cursor: inherit;
  background: radial-gradient(circle, var(--paper) 6px, transparent 7px) 0 / 18px no-repeat
    color-mix(in srgb, var(--muted) 65%, transparent);
}
.toggle input:checked { background-position: 100%; background-color: var(--accent); }
.segments { display: flex; flex-wrap: wrap; padding: 2px; border-radius: 8px; background: color-mix(in srgb, var(--ink) 7%, transparent); }
.segments label { position: relative; padding: 3px 11px; border-radius: 6px; cursor: pointer; }
.segments label:has(:checked) { background: light-dark(#fff, color-mix(in srgb, var(--ink) 20%, var(--paper))); box-shadow: 0 1px 2px #0003; }
.segments input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: inherit; }
.button { min-width: 30px; padding: 4px 11px; border: 1px solid var(--line); border-radius: 8px; background: none; cursor: pointer; }
.button:hover:enabled { border-color: var(--muted); }
@media (forced-colors: active) {
  .toggle input, .controls [type='range'] { appearance: auto; }
  .segments label:has(:checked) { outline: 1px solid; }
}

.hint {
  position: absolute; inset: auto 8px 10px; width: fit-content; margin: 0 auto; padding: 2px 12px; border-radius: 12px;
  text-align: center; font-size: 13px; color: var(--muted); background: var(--veil); pointer-events: none;
}
@media (max-width: 480px) { .hint { bottom: 3px; padding: 1px 8px; font-size: 11.5px; } }
.hud :is(button, a, input, select) { pointer-events: auto; }
.inset { position: absolute; border: 1px solid var(--line); border-radius: 8px; pointer-events: none; overflow: hidden; }
.inset > b {
  position: absolute; left: 0; top: 0; padding: 1px 7px; border-bottom-right-radius: 7px;
  font-size: 11.5px; font-weight: 500; color: var(--muted); background: var(--veil);
}
.panel:not(:empty), .prose { padding: 12px 16px; border-top: 1px solid var(--line); }
.view { display: contents; }
.panel:has(> .view):not(:has(> :not(.view), > .view > *)) { display: none; }
.prose { padding-block: 2px; font-size: 15px; line-height: 1.55; }

/* A small screen has no room to share out, so all that is under the picture scrolls as one. */
@media (max-width: 899px), (max-height: 559px) {
  :host([fill]) .figure { overflow-y: auto; overscroll-behavior: contain; }
  :host([fill]) .frame { display: contents; }
  :host([fill]) .stage { flex: 1 0 46%; }
  :host([fill][lab]) .below { flex: none; max-height: none; }
}
@media (max-width: 899px) and (min-height: 560px) {
  :host([fill]) .figure { scroll-padding-top: 60%; }
  :host([fill]) .stage { position: sticky; top: 0; z-index: 1; background: var(--hitlab-background, var(--paper)); box-shadow: 0 1px var(--line); }
}
`;
