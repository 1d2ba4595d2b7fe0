import type { MoveStep } from '../../core/index.js';
import { formatVector } from '../../render/numbers.js';
import type { LiveScene } from '../../scene/index.js';
import { asSentence } from '../words.js';

/** What a step is called, and the role that colours it. Any other is a decision. */
const KINDS: Partial<Record<MoveStep['kind'], { word: string; question: string; tone: string }>> = {
  cast: { word: 'Cast', question: 'How far can it go toward its goal?', tone: 'query' },
  plane: { word: 'Plane', question: 'What does the obstacle forbid?', tone: 'normal' },
  release: { word: 'Release', question: 'Is the obstacle still beside it?', tone: 'muted' },
  freed: { word: 'Decision', question: 'Does it start inside anything?', tone: 'hit' },
};
const DECISION = { word: 'Decision', question: 'Where does it end?', tone: 'hit' };

export const wordFor = ({ kind }: MoveStep): string => (KINDS[kind] ?? DECISION).word;

/** A step of a move in words and numbers. It needs `STEP_CSS`. */
export function MoveStepView({ step, live }: { step: MoveStep | undefined; live: LiveScene }) {
  if (!step) return <p class="step-view">There is no body here to move.</p>;
  const { word, question, tone } = KINDS[step.kind] ?? DECISION;
  const { from, goal, to, contact } = step;
  const places = step.kind === 'cast' ? { from, goal, to } : { at: to };
  const values = { ...places, ...(contact && { point: contact.point, normal: contact.normal }) };
  return (
    <div class="step-view" data-step={step.kind}>
      <div class="step-story">
        <div aria-live="polite">
          <p class="step-head">
            <span class={`step-outcome tone-${tone}`}>
              {word}
              {contact && ` · ${live.nameOf(contact.body)}`}
            </span>
          </p>
          <p class="step-question">{question}</p>
          <p class="step-answer">{asSentence(step.message)}</p>
        </div>
        <dl class="step-values">
          {Object.entries(values).map(([name, value]) => (
            <div key={name} class={`tone-${{ point: 'hit', normal: 'normal' }[name] ?? 'query'}`}>
              <dt>{name}</dt>
              <dd title={String(value)}>{formatVector(value)}</dd>
            </div>
          ))}
        </dl>
      </div>
    </div>
  );
}
