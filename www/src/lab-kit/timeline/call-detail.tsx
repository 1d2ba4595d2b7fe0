import type { ComponentChild } from 'preact';
import type { MovePhase, MoveReport, Verdict } from '../../core/index.js';
import { CAST_WORDS, outcomeWord } from '../verdicts/outcome-words.js';
import { counted } from '../words.js';
import { argumentsOf, summaryOf, titleOf, whyThrough } from './call-words.js';
import type { TimelineState } from './state.js';

const MAX_VERDICTS = 30;

const PHASES: Record<MovePhase, string> = {
  carry: 'Carry',
  free: 'Get free',
  slide: 'Slide',
  rise: 'Rise',
  walk: 'Walk',
  step: 'Try a step',
  fall: 'Find ground',
};

/** Each cast, plane and decision of a move. */
function MoveSteps({ report: { steps, outcome }, state }: { report: MoveReport; state: TimelineState }) {
  return (
    <ol class="move-steps" aria-label="The casts, planes and decisions of this move">
      {steps.map(({ kind, phase, message, contact }, index) => (
        <li key={index} class={kind === outcome ? 'outcome' : ''}>
          <span>{phase !== steps[index - 1]?.phase && PHASES[phase]}</span>
          <span>
            {message}
            {contact && contact.body !== steps[index - 1]?.contact?.body && (
              <span class="quiet"> · {state.playback.nameOf(contact.body)}</span>
            )}
          </span>
        </li>
      ))}
    </ol>
  );
}

function Verdicts({ verdicts, state }: { verdicts: Verdict[]; state: TimelineState }) {
  const { asked, playback } = state;
  const isStill = state.openCase().query?.type === 'overlaps';
  return (
    <ul class="verdicts" aria-label="Verdicts">
      {verdicts.slice(0, MAX_VERDICTS).map(({ body, outcome, message, occluder }) => (
        <li key={body}>
          <button
            type="button"
            aria-pressed={asked.value === body}
            onClick={() => {
              asked.value = asked.value === body ? null : body;
            }}
          >
            <span class={`outcome-word ${outcome}`}>
              {isStill ? outcomeWord({ kind: 'overlap' }, outcome) : CAST_WORDS[outcome]}
            </span>
            <span>
              <b>{playback.nameOf(body)}</b>{' '}
              {occluder && occluder !== body ? message.replace('something', () => playback.nameOf(occluder)) : message}
            </span>
          </button>
        </li>
      ))}
      {verdicts.length > MAX_VERDICTS && <li class="quiet">The other bodies are farther off.</li>}
    </ul>
  );
}

interface DetailProps {
  state: TimelineState;
  /** Buttons for the heading. */
  actions: ComponentChild;
  /** Shown in place of the verdicts. */
  steps: ComponentChild;
}

/** All about the open call. */
export function CallDetail({ state, actions, steps }: DetailProps) {
  const { playback, part } = state;
  const call = state.call.value;
  if (!call) return null;
  const report = playback.reportOf(call);
  const verdicts = steps ? undefined : state.verdicts.value;
  const rays = call.type === 'raycastBatch' ? call.result.bodies.length : 0;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <section class="call" tabIndex={0} aria-label="The open call">
      <header>
        <p>
          <code>{titleOf(call)}</code> {summaryOf(call, playback).text}
        </p>
        {actions}
      </header>
      {state.landmarksOfCall.value.map(({ kind, text, incident }) => (
        <p key={text} class={`finding ${kind}`}>
          <b>{incident ? `${text}.` : text}</b>{' '}
          {incident?.kind === 'through' && whyThrough(incident, call, playback, state.moment.value)}
        </p>
      ))}
      {rays > 0 && (
        <label class="ray-choice">
          Ray
          <input
            type="number"
            min={0}
            max={rays - 1}
            value={part.value}
            onInput={({ currentTarget: { valueAsNumber: typed } }) => {
              if (Number.isInteger(typed) && typed >= 0 && typed < rays) part.value = typed;
            }}
          />
          of {counted(rays, 'ray')}, from 0
        </label>
      )}
      {steps}
      {report && <MoveSteps report={report} state={state} />}
      {verdicts && <Verdicts verdicts={verdicts} state={state} />}
      <dl class="arguments">
        {argumentsOf(call, playback).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
