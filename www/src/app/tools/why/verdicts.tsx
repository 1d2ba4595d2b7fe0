import { useEffect, useRef } from 'preact/hooks';
import type { Verdict } from '../../../core/index.js';
import type { Trace } from '../../../lab-kit/stepper/index.js';
import { byNearness } from '../../../lab-kit/verdicts/order.js';
import { outcomeWord } from '../../../lab-kit/verdicts/outcome-words.js';
import { asSentence, counted } from '../../../lab-kit/words.js';
import { isCast, type LiveScene, type SceneBody } from '../../../scene/index.js';
import { causeWord } from '../../inspector/cause-words.js';
import { Button } from '../../ui/button.js';
import { useApp } from '../../ui/context.js';
import { slideOf } from './move-steps.js';
import { triangleCountOf } from './why.js';

/** In a longer list the nearest misses are the ones shown. */
const MAX_ROWS = 40;

/** The core knows bodies only by id, so the name of the one in the way is put in here. */
function sentenceOf({ message, occluder, body }: Verdict, live: LiveScene): string {
  const name = occluder === body ? 'another triangle' : occluder && live.nameOf(occluder);
  return name ? message.replace('something', () => name) : message;
}

/** One body's verdict, in a row. */
export function VerdictLine({ verdict, trace: { live, query } }: { verdict: Verdict; trace: Trace }) {
  const name = live.nameOf(verdict.body) ?? '';
  const { why, playground } = useApp();
  const cause = live === playground.figure.live ? why.causeOf(name) : undefined;
  if (cause && cause.kind !== verdict.outcome) {
    return (
      <>
        <span class={`badge ${cause.kind}`}>{causeWord(cause.kind)}</span> <strong>{name}</strong>{' '}
        <span class="sentence">{cause.message.replace(/^"[^"]*" /, '')}</span>
      </>
    );
  }
  return (
    <>
      <span class={`badge ${verdict.outcome}`}>{outcomeWord(query, verdict.outcome)}</span> <strong>{name}</strong>{' '}
      <span class="sentence">{sentenceOf(verdict, live)}</span>
    </>
  );
}

/** The answer to pointing at a body. On a phone, one that was tapped goes under the picture. */
export function VerdictCard() {
  const { why, playground } = useApp();
  const { tab, pinned } = why.value;
  const dragging = playground.dragging.value;
  const { answer } = why;
  const trace = why.isAsking ? why.trace : null;
  const invites = trace && !answer && tab === null && trace.live.bodies.length > 0;
  return (
    <div class="verdict-card" role="status" aria-label="Verdict" aria-busy={dragging}>
      {trace && answer && tab === null && (
        <div class={pinned ? 'pinned' : ''}>
          <div class="verdict-text">
            <p>
              <VerdictLine verdict={answer.verdict} trace={trace} />
            </p>
            {answer.triangle && <p class="muted">{sentenceOf(answer.triangle, trace.live)}</p>}
          </div>
          {pinned && (
            <Button
              label="Close the verdict"
              icon="close"
              iconOnly
              onPress={() => why.set({ pinned: null, pointed: null })}
            />
          )}
        </div>
      )}
      {invites && !dragging && <div class="muted">Point at a body, or tap it, to ask why.</div>}
    </div>
  );
}

export function VerdictsTab() {
  const { why, playground } = useApp();
  const { pinned } = why.value;
  const { trace, answer } = why;
  const lastRows = useRef<Verdict[]>([]);
  useEffect(() => () => why.set({ pointed: null }), [why]);
  if (!trace) return <p class="empty">Add a ray or another query, and each body gets a verdict here.</p>;

  const { live, query, explanation } = trace;
  const rows = chooseRows(explanation.verdicts, answer?.verdict, playground.dragging.value ? lastRows.current : []);
  lastRows.current = rows;
  const mesh = answer && triangleCountOf(answer.body) > 0 ? answer.body : why.mesh;
  const leave = () => why.set({ pointed: null });
  const slide = slideOf(trace);
  if (query.kind === 'move' && !slide) return <p class="empty">Name a body for it to move.</p>;
  return (
    <>
      {slide && (
        <p>
          <strong>{asSentence(slide.message)}</strong>
        </p>
      )}
      <ul class="verdict-list" aria-label="Verdicts" onPointerLeave={leave}>
        {rows.map((verdict) => {
          const body = live.nameOf(verdict.body) ?? '';
          const point = () => why.set({ pointed: { body } });
          return (
            <li key={body}>
              <button
                type="button"
                class={verdict.body === answer?.body.id ? 'asked' : ''}
                aria-pressed={body === pinned?.body}
                onClick={() => why.set({ pinned: body === pinned?.body ? null : { body }, pointed: null })}
                onPointerEnter={point}
                onFocus={point}
                onBlur={leave}
              >
                <VerdictLine verdict={verdict} trace={trace} />
              </button>
            </li>
          );
        })}
        {live.bodies.length === 0 && <li class="empty">There is no body to hit.</li>}
        {query.kind === 'distance' && rows.length === 0 && <li class="empty">Name two bodies for it to measure.</li>}
        {query.kind !== 'distance' && rows.length < live.bodies.length && (
          <li class="empty">And {counted(live.bodies.length - rows.length, 'other')}: point at one in the picture.</li>
        )}
      </ul>
      {mesh && isCast(query) && <TriangleQuestion mesh={mesh} live={live} />}
    </>
  );
}

/** The nearest come first, but a few rows stay as they were in `held`, so that they are still during a drag. */
function chooseRows(verdicts: readonly Verdict[], asked: Verdict | undefined, held: readonly Verdict[]): Verdict[] {
  const rows = verdicts.toSorted(byNearness).slice(0, MAX_ROWS);
  const placeOf = ({ body }: Verdict) => held.findIndex((row) => row.body === body);
  if (verdicts.length <= MAX_ROWS) rows.sort((a, b) => placeOf(a) - placeOf(b));
  return asked && !rows.some(({ body }) => body === asked.body) ? [asked, ...rows] : rows;
}

function TriangleQuestion({ mesh, live }: { mesh: SceneBody; live: LiveScene }) {
  const { why } = useApp();
  const { pointed, pinned } = why.value;
  const question = pointed ?? pinned;
  const number = question?.body === mesh.name ? question.triangle : undefined;
  const last = triangleCountOf(mesh) - 1;
  const verdict = why.answer?.triangle;
  const ask = ({ valueAsNumber: typed }: HTMLInputElement) => {
    const triangle = Number.isInteger(typed) && typed >= 0 ? typed : undefined;
    why.set({ pinned: { body: mesh.name, triangle }, pointed: null });
  };
  const help =
    number === undefined
      ? `Point at one of ${mesh.name}'s triangles, or type its number, to see where it was lost.`
      : `The triangles of ${mesh.name} go from 0 to ${last}.`;
  return (
    <div class="triangle-question">
      <label>
        Triangle
        <input
          type="number"
          class="input"
          min={0}
          max={last}
          value={number ?? ''}
          onInput={(event) => ask(event.currentTarget)}
        />
      </label>
      <p class={verdict ? '' : 'muted'} aria-live="polite">
        {verdict ? sentenceOf(verdict, live) : help}
      </p>
    </div>
  );
}
