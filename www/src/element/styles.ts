import { LABEL_FONT_PIXELS, LABEL_HEIGHT, SCRIPT_SIZE } from '../render/picture/label-layout.js';
import { ROLES, roleCss } from './theme.js';

/** Sizes are in `px`: a host's `rem` may be anything. */
export const FIGURE_CSS = `
/* In a page with no doctype, the height of a block's child would be a share of the window's. */
:host { display: flex; flex-direction: column; }
:host([hidden]), [hidden] { display: none !important; }
:host([fill]) { height: 100%; }
:host([theme='light']) { color-scheme: light; }
:host([theme='dark']) { color-scheme: dark; }
* { box-sizing: border-box; }
.figure {
  ${ROLES.map((role) => `--${role}: ${roleCss(role)};`).join('\n')}
  --line: color-mix(in srgb, var(--ink) 13%, transparent);
  --veil: color-mix(in srgb, var(--paper) 88%, transparent);
  position: relative; display: flex; flex-direction: column; height: 100%; min-height: inherit; margin: 0;
  font: 400 14px/1.45 var(--hitlab-font, system-ui, sans-serif); color: var(--ink);
  text-align: start; white-space: normal; letter-spacing: normal; text-indent: 0;
  background: var(--hitlab-background, var(--paper)); border-radius: var(--hitlab-radius, 10px); overflow: clip;
}
:host([fill]) .figure { border-radius: 0; }
.probes { position: absolute; visibility: hidden; }
.probes i { transition: color 1ms; forced-color-adjust: none; }

/* Readouts and controls take their room from the picture, so the page does not move when they appear. */
.frame { position: relative; display: flex; flex-direction: column; flex: 1 1 auto; height: var(--hitlab-height, 400px); min-height: 0; }
:host([lab]) .frame { height: var(--hitlab-height, 480px); min-height: min-content; }
:host([fill]) .frame { height: 50%; }
.stage {
  position: relative; flex: 1 1 auto; height: 0; min-height: 40px; overflow: clip; outline: none; direction: ltr; touch-action: pan-y pinch-zoom;
  user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent;
}
:host([lab]) .stage { min-height: 200px; }
:host([fill]) .stage, :host([editing]) .stage { touch-action: none; }
.stage.keyed:focus-visible::after {
  content: ''; position: absolute; inset: 0; border: 2px solid var(--selection);
  border-radius: var(--hitlab-radius, 10px);
  pointer-events: none;
}
canvas, .layer, ::slotted([slot='poster']) { position: absolute; inset: 0; width: 100%; height: 100%; }
::slotted([slot='poster']) { object-fit: contain; }
.layer { pointer-events: none; }
.label {
  position: absolute; left: 0; top: 0; white-space: pre;
  font-size: ${LABEL_FONT_PIXELS}px; line-height: ${LABEL_HEIGHT / LABEL_FONT_PIXELS}; font-weight: 500;
  font-variant-numeric: tabular-nums; padding: 0 4px; border-radius: 6px;
  background: var(--veil); box-shadow: 0 0 2px var(--veil);
}
sub, sup { font-size: ${SCRIPT_SIZE}em; line-height: 0; }
.handle {
  position: absolute; left: -12px; top: -12px; width: 24px; height: 24px; padding: 0; border: 0; border-radius: 50%;
  background: none; cursor: inherit; pointer-events: auto; outline: none;
}
.handle.quiet { pointer-events: none; }
.keyed .handle:focus { outline: 2px solid var(--selection); }

button { font: inherit; color: inherit; }
.tools { position: absolute; top: 8px; right: 8px; margin-left: 8px; display: flex; flex-wrap: wrap; justify-content: end; gap: 6px; pointer-events: none; }
.chip, .tools button {
  padding: 4px 11px; border: 1px solid var(--line); border-radius: 14px; background: var(--veil); font-size: 12.5px;
}
.tools button { color: var(--muted); cursor: pointer; pointer-events: auto; }
.tools button:hover, .tools [aria-pressed='true'] { color: var(--ink); border-color: var(--muted); }
@media (hover: hover) and (min-width: 481px) { .frame:not(:hover, :focus-within) .tools .hover-only { opacity: 0; } }
/* Where buttons cannot hide until they are wanted, or there is little room, they would cover the answer. */
@media (hover: none), (max-width: 480px) {
  .frame > .tools {
    position: static; flex: none; flex-wrap: nowrap; justify-content: safe end; margin: 0; padding: 6px 8px;
    overflow-x: auto; white-space: nowrap; pointer-events: auto; scrollbar-width: none;
  }
  .tools:empty { display: none; }
}
.error {
  position: absolute; z-index: 1; left: 12px; right: 12px; top: 12px; max-height: calc(100% - 24px); overflow: auto;
  padding: 10px 14px; border: 1px solid var(--miss); border-radius: 8px; background: var(--paper);
  overflow-wrap: anywhere; user-select: text; -webkit-user-select: text; cursor: auto;
}
.error pre { margin: 6px 0 0; font: 12.5px/1.3 ui-monospace, monospace; color: var(--muted); overflow: hidden; }
.warning { display: flex; justify-content: space-between; gap: 8px; padding: 8px 8px 8px 16px; border-top: 1px solid var(--hit); overflow-wrap: anywhere; }
.warning button { flex: none; width: 28px; border: 0; background: none; cursor: pointer; }
.status { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

.below { flex: 0 1 auto; min-height: 0; overflow: auto; }
:host([fill]) .below { max-height: 50%; }
.readouts { align-content: start; display: flex; flex-wrap: wrap; gap: 2px 22px; margin: 0; padding: 9px 16px; border-top: 1px solid var(--line); }
.readouts div { display: flex; gap: 7px; }
.readouts dt { color: var(--muted); }
.readouts dd { margin: 0; font-weight: 500; font-variant-numeric: tabular-nums; }
.readouts:empty { display: none; }
figcaption { padding: 9px 16px; border-top: 1px solid var(--line); color: var(--muted); }
`;
