// The sliders, clocks and stages under an authored figure's picture.

import { roundTo } from '../math/numbers.js';
import { formatNumber } from '../render/numbers.js';
import { runsOf } from '../render/picture/author-marks.js';
import { type Evaluation, isComputed, type SceneRange } from '../scene/index.js';
import { KeyedChildren, make, setHidden, setRuns, setText } from './dom.js';
import type { Edits } from './edits.js';
import type { Shell } from './shell.js';

const CSS = `
.author { flex: 0 1 auto; min-height: 0; max-height: 50%; overflow: auto; padding: 6px 16px; border-top: 1px solid var(--line); }
.author button {
  flex: none; display: grid; place-items: center; width: 30px; height: 30px; padding: 0; cursor: pointer;
  border: 1px solid var(--line); border-radius: 50%; background: none;
}
.author button:hover { border-color: var(--muted); }
.author button[aria-disabled='true'] { opacity: 0.35; cursor: default; border-color: var(--line); }
.author button::before { content: ''; width: 12px; height: 12px; background: currentColor; forced-color-adjust: none; }
.author .play::before { clip-path: polygon(18% 0, 100% 50%, 18% 100%); }
.author .pause::before { clip-path: polygon(10% 0, 38% 0, 38% 100%, 62% 100%, 62% 0, 90% 0, 90% 100%, 10% 100%); }
.author .next::before, .author .back::before { clip-path: polygon(35% 0, 85% 50%, 35% 100%, 22% 87%, 59% 50%, 22% 13%); }
.author .back::before { scale: -1 1; }
.author :focus-visible { outline: 2px solid var(--selection); outline-offset: 1px; }
.ranges { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 250px), 1fr)); gap: 0 28px; }
.range, .range label, .stages { display: flex; align-items: center; gap: 10px; min-width: 0; min-height: 32px; }
.range label { flex: 1; }
.range span { flex: none; max-width: 45%; min-width: 3em; color: var(--muted); overflow: clip; text-overflow: ellipsis; white-space: nowrap; }
.range input { flex: 1; width: 40px; height: 28px; margin: 0; accent-color: var(--query); cursor: pointer; }
.range output { min-width: 2.8em; text-align: end; font-weight: 500; font-variant-numeric: tabular-nums; }
.stages { gap: 8px; min-height: 40px; }
.stages > span { flex: none; color: var(--muted); font-variant-numeric: tabular-nums; }
.captions { flex: 1; display: grid; align-items: center; min-width: 0; margin-inline-start: 6px; overflow-wrap: anywhere; }
/* All captions lie in one cell, so the longest sets the height, and the picture keeps its size from stage to stage. */
.captions p { grid-area: 1 / 1; margin: 0; }
`;

/** What the controls ask of the figure, besides edits of its text. */
export interface Player {
  isPlaying(clock: string): boolean;
  togglePlaying(clock: SceneRange): void;
  scrub(clock: SceneRange, time: number): void;
  goToStage(stage: number): void;
}

/** A thousandth of the range or finer, as a power of ten. */
const finestStep = ({ min, max }: SceneRange) => 10 ** Math.floor(Math.log10((max - min) / 1000));

export class AuthorControls {
  private readonly rangeBox = make('div', { class: 'ranges' });
  private readonly captionBox = make('div', { class: 'captions' });
  private readonly back = make('button', { type: 'button', class: 'back', 'aria-label': 'Previous stage' });
  private readonly next = make('button', { type: 'button', class: 'next', 'aria-label': 'Next stage' });
  private readonly counter = make('span');
  private readonly stageBox = make('div', { class: 'stages' }, this.back, this.counter, this.next, this.captionBox);
  private readonly panel = make('div', { class: 'author', part: 'controls', hidden: '' }, this.stageBox, this.rangeBox);
  private readonly rows = new KeyedChildren<HTMLElement>(this.rangeBox, () => this.makeRow());
  private readonly captions = new KeyedChildren<HTMLElement>(this.captionBox, () => make('p'));
  private readonly life = new AbortController();
  private shown: Evaluation | null = null;

  constructor(
    private readonly shell: Shell,
    private readonly edits: Edits,
    private readonly player: Player,
  ) {
    shell.addStyle(CSS, this.life.signal);
    shell.stage.after(this.panel);
    // Some hosts turn the page on an arrow key.
    this.panel.onkeydown = (event) => {
      if (/^(Arrow|Page|Home|End)/.test(event.key)) event.stopPropagation();
    };
  }

  show(evaluation: Evaluation | null): void {
    if (!evaluation || evaluation === this.shown) return;
    this.shown = evaluation;
    const { ranges, stages } = evaluation;
    setHidden(this.panel, ranges.length + stages.length === 0);
    setHidden(this.stageBox, stages.length === 0);
    this.rows.update(
      ranges,
      ({ name }) => name,
      (row, range) => this.showRange(row, range),
    );
    this.showStages(evaluation);
  }

  remove(): void {
    this.panel.remove();
    this.life.abort();
  }

  private makeRow(): HTMLElement {
    const input = make('input', { type: 'range' });
    const value = make('output', { 'aria-hidden': 'true' });
    return make(
      'div',
      { class: 'range' },
      make('button', { type: 'button' }),
      make('label', {}, make('span'), input),
      value,
    );
  }

  private showRange(row: HTMLElement, range: SceneRange): void {
    const { name, kind, item, min, max, value, step } = range;
    const [button, label, output] = row.children as HTMLCollectionOf<HTMLElement>;
    const title = label.firstChild as HTMLElement;
    const input = label.lastChild as HTMLInputElement;
    const isClock = kind === 'clock';
    const playing = this.player.isPlaying(name);

    setRuns(title, runsOf(range.label ?? [{ value: name }]));
    setText(
      output,
      formatNumber(value, step !== undefined && Number.isInteger(step) && Number.isInteger(value) ? 0 : undefined),
    );
    setHidden(button, !isClock);
    button.className = playing ? 'pause' : 'play';
    button.ariaLabel = playing ? 'Pause' : 'Play';
    button.onclick = () => this.player.togglePlaying(range);

    // The value comes last, because the input keeps it within the others.
    Object.assign(input, {
      name,
      min,
      max,
      step: step ?? 'any',
      value,
      disabled: isComputed(item, 'value') && !isClock,
    });
    input.oninput = () => {
      const chosen = step ? input.valueAsNumber : roundTo(input.valueAsNumber, finestStep(range));
      if (isClock) this.player.scrub(range, chosen);
      else this.edits.set(name, { value: chosen });
    };
    input.onpointerdown = () => (isClock ? this.player.scrub(range, value) : this.holdUntilRelease());
  }

  /** One drag of a slider is one change, and so one step to undo. */
  private holdUntilRelease(): void {
    if (this.edits.inGesture) return;
    const held = new AbortController();
    const release = () => {
      held.abort();
      this.edits.end();
    };
    this.edits.begin();
    for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, release, { signal: held.signal });
  }

  private showStages({ stages, stage }: Evaluation): void {
    setText(this.counter, `${stage + 1} / ${stages.length}`);
    this.captions.update(
      stages,
      ({ name }) => name,
      (paragraph, each) => {
        setRuns(paragraph, runsOf(each.caption));
        paragraph.style.visibility = each === stages[stage] ? '' : 'hidden';
      },
    );
    const link = (button: HTMLElement, target: number) => {
      // A button that is truly disabled would drop the focus.
      button.ariaDisabled = String(!stages[target]);
      button.onclick = () => {
        if (!stages[target]) return;
        this.player.goToStage(target);
        const caption = runsOf(stages[target].caption).map(({ text }) => text);
        this.shell.announce(`Stage ${target + 1} of ${stages.length}. ${caption.join('')}`);
      };
    };
    link(this.back, stage - 1);
    link(this.next, stage + 1);
  }
}
