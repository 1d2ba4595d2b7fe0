export const ARENA_CSS = `
:host([fill]) .frame { height: 64%; }
:host([fill]) .below { max-height: 36%; }
.controls { gap: 4px 16px; padding-block: 6px; }
.controls .slider { flex-basis: 130px; }
:host { container-type: inline-size; }
@media (min-height: 560px) { @container (min-width: 960px) {
  :host([fill]) .figure { flex-direction: row; }
  :host([fill]) .frame { height: auto; }
  :host([fill]) .below { flex: 0 0 46%; max-height: none; display: grid; border-left: 1px solid var(--line); }
  :host([fill]) .panel { display: flex; flex-direction: column; min-width: 0; border: 0; }
  :host([fill]) .code { flex: 1 0 240px; height: 0; }
} }
@container (max-width: 780px) { .segments label { padding-inline: 7px; } .controls { column-gap: 12px; } }
@container (max-width: 480px) {
  .choice > :first-child { display: none; }
  .segments label { padding-inline: 4px; font-size: 12px; }
  .buttons { gap: 4px; }
  .buttons .button, .buttons .run:hover:enabled { padding-inline: 6px; font-size: 13px; }
}
@media (pointer: coarse) { .hint { display: none; } }

.dash { position: absolute; left: 8px; top: 8px; display: flex; gap: 6px; font-variant-numeric: tabular-nums; }
.dash .speed { min-width: 78px; text-align: end; font-weight: 600; }
.dash :empty, .banner:empty, .output:empty { display: none; }
.banner {
  position: absolute; left: 50%; top: 48px; translate: -50%; width: max-content; max-width: 86%; padding: 7px 18px;
  border-radius: 18px; font-size: 15px; font-weight: 600; text-align: center; overflow-wrap: anywhere;
}
.banner.won { border: 2px solid var(--normal); }
.banner.lost { border: 2px solid var(--miss); }
.prompt {
  position: absolute; inset: 44px 12px 12px; display: flex; flex-direction: column; gap: 10px;
  align-items: center;
}
.prompt > div { display: flex; min-height: 0; }
.hud .start { flex: none; margin: auto; padding: 9px 22px; border-radius: 20px; font-size: 15px; pointer-events: auto; }
.notice { display: flex; gap: 6px; max-width: 460px; padding: 7px 4px 7px 12px; border: 1px solid var(--query);
  border-radius: 10px; background: var(--paper); box-shadow: 0 4px 16px #0002; pointer-events: auto; user-select: text; }
.notice.fault { border-color: var(--miss); background: color-mix(in srgb, var(--miss) 8%, var(--paper)); }
.notice p { margin: 0; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; }
.notice button { flex: none; width: 28px; height: 24px; margin-block: -2px; padding: 0; border: 0; background: none;
  font-size: 18px; line-height: 1; cursor: pointer; }

.output, .code, .reference { margin: 8px 0 0; }
.buttons { display: flex; flex-wrap: wrap; gap: 6px; }
.restore { margin-left: auto; }
.run, .run:hover:enabled { padding-inline: 18px; border-color: transparent; font-weight: 600;
  color: var(--paper); background: color-mix(in srgb, var(--query) 85%, var(--ink)); }
.code { height: 340px; overflow: hidden; border: 1px solid var(--line); border-radius: 8px; }
.code:focus-within { border-color: var(--muted); }
.output { max-height: 84px; overflow: auto; padding: 5px 10px; border-radius: 8px; white-space: pre-wrap;
  background: color-mix(in srgb, var(--ink) 6%, transparent); }
.output, .reference :is(code, samp) { font: 12.5px/1.5 ui-monospace, monospace; }
.reference summary { cursor: pointer; color: var(--muted); }
.reference dt { margin-top: 16px; overflow-wrap: anywhere; }
.reference dt code { font-weight: 700; color: color-mix(in srgb, var(--query) 72%, var(--ink)); }
.reference dt.member { margin: 6px 0 0 16px; }
.reference dt.member code { font-weight: 400; }
.reference dd { margin: 0; }
.reference .member + dd { margin-left: 16px; }
`;
