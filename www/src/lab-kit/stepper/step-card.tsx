import type { Step } from '../../core/index.js';
import { formatNumber } from '../../render/numbers.js';
import { SourceView, sourcePropsOf } from './source-view.js';
import { colorOf, OUTCOME_COLORS, rustName } from './trace.js';

const OUTCOME_WORDS: Record<Step['outcome'], string> = { pass: '✓ goes on', reject: '✕ ruled out', hit: '● hit' };

export interface StepStory {
  subject?: string;
  question: string;
  answer?: string;
  /** What the whole test has come to, on its last step. */
  closing?: string;
  /** In place of the usual words for the step's outcome. */
  outcome?: string;
}

interface StepCardProps {
  step: Step | undefined;
  story: StepStory;
  /** Whether to show the Rust. */
  source: boolean;
}

/** A step in words, in numbers and in Rust. It needs `STEP_CSS`. */
export function StepCard({ step, story, source }: StepCardProps) {
  return (
    <div class="step-view" data-step={step?.label ?? ''}>
      <div class="step-columns">
        <div class="step-story">
          <div aria-live="polite">
            <p class="step-head">
              <span class="step-subject">{story.subject}</span>
              {step && (
                <span class={`step-outcome tone-${OUTCOME_COLORS[step.outcome]}`}>
                  {story.outcome ?? OUTCOME_WORDS[step.outcome]}
                </span>
              )}
            </p>
            <p class="step-question">{story.question}</p>
            <p class="step-answer">{story.answer}</p>
            <p class="step-closing">{story.closing}</p>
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
