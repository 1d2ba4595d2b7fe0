import type { Step } from '../../core/index.js';
import { make, setText } from '../../element/dom.js';
import { formatNumber } from '../../render/numbers.js';
import { SourceView } from './source-view.js';
import { closingWords, stepWords } from './step-words.js';
import { colorOf, OUTCOME_COLORS, rustName, type Walk } from './walk.js';

const OUTCOME_WORDS: Record<Step['outcome'], string> = { pass: '✓ goes on', reject: '✕ ruled out', hit: '● hit' };

/** A step in words, in numbers and in Rust. It needs `STEP_CSS`. */
export class StepView {
  private readonly subject = make('span', { class: 'step-subject' });
  private readonly outcome = make('span');
  private readonly question = make('p', { class: 'step-question' });
  private readonly answer = make('p', { class: 'step-answer' });
  private readonly closing = make('p', { class: 'step-closing' });
  private readonly values = make('dl', { class: 'step-values' });
  private readonly source: SourceView | null;
  readonly element = make('div', { class: 'step-view' });
  private shown: Step | undefined;

  constructor({ source = true }: { source?: boolean } = {}) {
    this.source = source ? new SourceView() : null;
    const head = make('p', { class: 'step-head' }, this.subject, this.outcome);
    const words = make('div', { 'aria-live': 'polite' }, head, this.question, this.answer, this.closing);
    const story = make('div', { class: 'step-story' }, words, this.values);
    this.element.append(make('div', { class: 'step-columns' }, story, this.source?.element ?? ''));
  }

  show(walk: Walk | null, index: number): void {
    const step = walk?.steps[index];
    this.element.dataset.step = step?.label ?? '';
    setText(this.closing, walk && index >= walk.steps.length - 1 ? closingWords(walk) : '');
    if (!walk || !step) {
      this.shown = undefined;
      setText(this.question, walk ? 'There is nothing here to test.' : 'Add a ray or a sweep to step through.');
      for (const part of [this.subject, this.outcome, this.answer, this.values]) setText(part, '');
      return;
    }
    if (step === this.shown) return;
    this.shown = step;
    const { subject, question, answer } = stepWords(walk, step);
    setText(this.subject, subject);
    setText(this.question, question);
    setText(this.answer, answer);
    setText(this.outcome, OUTCOME_WORDS[step.outcome]);
    this.outcome.className = `step-outcome tone-${OUTCOME_COLORS[step.outcome]}`;
    this.values.replaceChildren(...Object.entries(step.numbers).map(([name, value]) => valueElement(name, value)));
    void this.source?.show(step);
  }
}

function valueElement(name: string, value: number): HTMLElement {
  const isBits = name === 'layers' || name === 'mask';
  const text = isBits ? `0x${value.toString(16)}` : formatNumber(value, Number.isInteger(value) ? 0 : undefined);
  const number = make('dd', { title: String(value) }, text);
  return make('div', { class: `tone-${colorOf(name)}` }, make('dt', {}, rustName(name)), number);
}
