import type { Step } from '../../core/index.js';
import { formatNumber } from '../../render/numbers.js';
import { SourceView, sourcePropsOf } from './source-view.js';
import { closingWords, stepWords } from './step-words.js';
import { colorOf, OUTCOME_COLORS, rustName, type Walk } from './walk.js';

const OUTCOME_WORDS: Record<Step['outcome'], string> = { pass: '✓ goes on', reject: '✕ ruled out', hit: '● hit' };

interface StepViewProps {
  walk: Walk | null;
  index: number;
  /** Whether to show the Rust. Default true. */
  source?: boolean;
}

/** A step in words, in numbers and in Rust. It needs `STEP_CSS`. */
export function StepView({ walk, index, source = true }: StepViewProps) {
  const step = walk?.steps[index];
  const words = walk && step && stepWords(walk, step);
  const noStep = walk ? 'There is nothing here to test.' : 'Add a query to step through.';
  return (
    <div class="step-view" data-step={step?.label ?? ''}>
      <div class="step-columns">
        <div class="step-story">
          <div aria-live="polite">
            <p class="step-head">
              <span class="step-subject">{words?.subject}</span>
              {step && (
                <span class={`step-outcome tone-${OUTCOME_COLORS[step.outcome]}`}>{OUTCOME_WORDS[step.outcome]}</span>
              )}
            </p>
            <p class="step-question">{words?.question ?? noStep}</p>
            <p class="step-answer">{words?.answer}</p>
            <p class="step-closing">{walk && index >= walk.steps.length - 1 && closingWords(walk)}</p>
          </div>
          <dl class="step-values">
            {Object.entries(step?.numbers ?? {}).map(([name, value]) => (
              <StepValue key={name} name={name} value={value} />
            ))}
          </dl>
        </div>
        {source && (step ? <SourceView {...sourcePropsOf(step)} /> : <div class="step-source" />)}
      </div>
    </div>
  );
}

function StepValue({ name, value }: { name: string; value: number }) {
  const isBits = name === 'layers' || name === 'mask';
  const text = isBits ? `0x${value.toString(16)}` : formatNumber(value, Number.isInteger(value) ? 0 : undefined);
  return (
    <div class={`tone-${colorOf(name)}`}>
      <dt>{rustName(name)}</dt>
      <dd title={String(value)}>{text}</dd>
    </div>
  );
}
