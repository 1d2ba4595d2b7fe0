const THUMB = 'appearance: none; width: 14px; height: 44px; border: 0; background: none;';
const ink = (role: string) => `color-mix(in srgb, var(--${role}) 58%, var(--ink))`;
const wash = (role: string, share: number) => `color-mix(in srgb, var(--${role}) ${share}%, transparent)`;

export const TIMELINE_CSS = `
.timeline {
  --mono: 12px/19px ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
  container-type: inline-size; display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; margin-block: -4px;
  font-size: 13px; font-variant-numeric: tabular-nums;
}
.timeline :is(p, ol, ul, dl, dd) { margin: 0; padding: 0; list-style: none; }
.timeline code { padding: 0; font: var(--mono); font-weight: 600; background: none; }
.timeline .quiet { color: var(--muted); font-weight: 400; }
.timeline :is(button, select, .call):focus-visible { outline: 2px solid var(--selection); outline-offset: -2px; }
.timeline .button { flex: none; white-space: nowrap; }
.timeline .button[aria-pressed='true'] { border-color: var(--query); background: ${wash('query', 12)}; }
.timeline .icon { display: grid; place-items: center; width: 30px; height: 30px; padding: 0; }
.timeline .icon svg { width: 16px; height: 16px; stroke: currentColor; stroke-width: 1.6; stroke-linecap: round; stroke-linejoin: round; }
.timeline .transport { flex-wrap: nowrap; align-items: end; gap: 4px; }
.timeline .transport > :first-child { color: var(--query); }
.timeline .transport .amount { text-align: right; font-weight: 600; line-height: 30px; }

.strip { position: relative; flex: 1; height: 44px; margin-inline: 12px 6px; }
.strip .bars { position: absolute; inset: auto 0 0; width: 100%; height: 28px; border-bottom: 1px solid var(--line); fill: ${wash('muted', 30)}; }
.strip .past { fill: ${wash('query', 55)}; clip-path: inset(0 calc(100% - var(--now)) 0 0); }
.strip .playhead { position: absolute; left: var(--now); bottom: -2px; width: 3px; height: 33px; translate: -50%; border-radius: 2px; background: var(--query); box-shadow: 0 0 0 1.5px var(--paper); }
.strip input { appearance: none; position: absolute; inset: 0 -7px; width: calc(100% + 14px); height: 100%; margin: 0; border-radius: 6px; background: none; cursor: ew-resize; }
.strip input::-webkit-slider-thumb { ${THUMB} }
.strip input::-moz-range-thumb { ${THUMB} }
.strip .landmark { position: absolute; top: 2px; translate: -50%; cursor: pointer; box-shadow: 0 0 0 1px var(--paper); }
.strip .landmark::after { content: ''; position: absolute; inset: -4px; }
.landmark { flex: none; box-sizing: border-box; width: 8px; height: 8px; border-radius: 50%; }
.landmark.through { z-index: 1; border-radius: 1px; rotate: 45deg; background: var(--miss); }
.landmark.stopped { border-radius: 2px; background: var(--bounds); }
.landmark.differs { border: 2px solid var(--miss); }
.landmark.found { background: var(--hit); }
.landmark.empty { border: 1.5px solid var(--muted); }

.jumps { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; }
.jumps select, .ray-choice input { height: 30px; box-sizing: border-box; padding: 0 8px; border: 1px solid var(--line); border-radius: 8px; font: inherit; color: inherit; background: var(--paper); }
.jumps select { flex: 1 1 150px; min-width: 0; max-width: 340px; text-overflow: ellipsis; }
.timeline .replay { flex: 1 1 170px; padding-inline: 6px; text-align: right; color: var(--muted); font-size: 12.5px; }
.timeline .replay.differs { color: ${ink('miss')}; font-weight: 600; }

.timeline .columns { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px 14px; }
.timeline .calls { position: relative; box-sizing: border-box; max-height: 116px; padding: 3px; border-radius: 8px; background: ${wash('ink', 4)}; }
.timeline :is(.calls, .call) { overflow-y: auto; scrollbar-width: thin; }
.timeline li > button { display: flex; align-items: baseline; gap: 7px; width: 100%; padding: 2px 7px; border: 0; border-radius: 6px; font: inherit; text-align: left; color: inherit; background: none; cursor: pointer; }
.timeline li > button:hover { background: ${wash('ink', 6)}; }
.timeline li > button:is([aria-current='true'], [aria-pressed='true']) { background: ${wash('query', 14)}; }
.calls span { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.timeline li.quiet { padding: 2px 7px; }

.call { display: flex; flex-direction: column; gap: 6px; overflow-wrap: anywhere; }
.call > * { flex: none; }
.call header { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 4px 10px; }
.call header p { flex: 1 1 160px; }
.call .actions { display: flex; gap: 4px; }
.call .actions .button { padding-block: 2px; }
.call .controls { padding: 0; border: 0; }
.call .step-story { min-height: 0; }
.timeline .finding { padding: 4px 10px; border-left: 3px solid var(--miss); border-radius: 6px; background: ${wash('miss', 9)}; }
.timeline .finding.stopped { border-color: var(--bounds); background: ${wash('bounds', 10)}; }
.call b { font-weight: 600; }
.ray-choice { display: flex; align-items: center; gap: 8px; }
.ray-choice input { width: 84px; }
.move-steps li { display: grid; grid-template-columns: 88px 1fr; }
.move-steps li > :first-child { color: var(--muted); }
.move-steps .outcome { font-weight: 600; }
.outcome-word { flex: none; width: 68px; border-radius: 99px; text-align: center; font-size: 12px; font-weight: 600; color: ${ink('miss')}; background: ${wash('miss', 11)}; }
.outcome-word.hit { color: ${ink('hit')}; background: ${wash('hit', 16)}; }
.arguments { display: flex; flex-wrap: wrap; gap: 4px; font: var(--mono); }
.arguments div { display: flex; gap: 1ch; padding: 1px 7px; border-radius: 5px; background: ${wash('query', 8)}; }
.arguments dt { flex: none; color: ${ink('query')}; }

@container (min-width: 560px) {
  .timeline .columns { grid-template-columns: minmax(0, 3fr) minmax(0, 5fr); grid-template-rows: 176px; }
  .timeline .calls { max-height: none; }
}
@container (max-width: 439px) {
  .timeline .transport { flex-wrap: wrap; }
  .timeline .strip { flex-basis: 90%; order: -1; margin-inline: 7px; }
  .timeline .transport .amount { flex: 1; }
  .timeline .replay { padding: 0; text-align: left; }
}
`;
