/** Shows what became of each number in a pasted log, and lets the reader change it. */

import { useRef } from 'preact/hooks';
import { counted } from '../../../lab-kit/words.js';
import { Button } from '../../ui/button.js';
import type { Mark, Row } from './reading.js';
import { ROLES, type Role, rolesFor } from './roles.js';

const STATES: Record<Mark['state'], string> = { used: 'used', unused: 'not used', question: 'a question' };

export function MarkedText({ text, marks }: { text: string; marks: readonly Mark[] }) {
  if (marks.length === 0) return null;
  const states = (Object.keys(STATES) as Mark['state'][]).filter((each) => marks.some(({ state }) => state === each));
  return (
    <figure class="marked-log" aria-label="What became of each number">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long log scrolls, and the keyboard must reach it */}
      <pre tabIndex={0}>
        {marks.map(({ start, end, state, role }, index) => (
          <>
            {text.slice(marks[index - 1]?.end ?? 0, start)}
            <mark
              class={state}
              title={state === 'used' && role ? `Used: ${ROLES[role][0]}` : `This is ${STATES[state]}`}
            >
              {text.slice(start, end)}
            </mark>
          </>
        ))}
        {text.slice(marks[marks.length - 1].end)}
      </pre>
      <figcaption>
        {states.map((state) => (
          <mark key={state} class={state}>
            {marks.filter((mark) => mark.state === state).length} {state === 'question' ? 'in question' : STATES[state]}
          </mark>
        ))}
      </figcaption>
    </figure>
  );
}

interface ValueListProps {
  rows: readonly Row[];
  /** Roles by the place of the value. */
  onChoose(roles: [index: number, role: Role][]): void;
}

export function ValueList({ rows, onChoose }: ValueListProps) {
  // A row stays where it is when its role changes, so that it keeps the focus.
  const wasLeftOut = useRef(new Map<string, boolean>()).current;
  const entries = rows.map((row, index) => {
    const key = `${row.value.start} ${index} ${row.value.label} ${row.value.text}`;
    if (!wasLeftOut.has(key)) wasLeftOut.set(key, !row.isQuestion && row.roles[0] === 'ignore');
    const isFolded = wasLeftOut.get(key) && !row.isQuestion;
    return { isFolded, item: <ValueRow key={index} {...row} onChoose={(role) => onChoose([[index, role]])} /> };
  });
  const folded = entries.filter(({ isFolded }) => isFolded).map(({ item }) => item);
  const strays = rows.flatMap(({ isQuestion, roles }, index) => (isQuestion && roles[0] === 'ignore' ? [index] : []));
  return (
    <>
      <ul class="read-values" aria-label="How it was read">
        {entries.filter(({ isFolded }) => !isFolded).map(({ item }) => item)}
      </ul>
      {strays.length > 1 && (
        <Button
          label={`Leave out the ${strays.length} with no likely role`}
          look="outlined"
          onPress={() => onChoose(strays.map((index) => [index, 'ignore']))}
        />
      )}
      {folded.length > 0 && (
        <details class="left-out">
          <summary>{counted(folded.length, 'other value')}</summary>
          <ul class="read-values" aria-label="Other values">
            {folded}
          </ul>
        </details>
      )}
    </>
  );
}

function spell({ numbers, text }: Row['value']): string {
  if (numbers.length > 4) return `${numbers.length} numbers`;
  return numbers.length > 1 ? `(${numbers.join(', ')})` : text;
}

function ValueRow({ value, roles, isQuestion, onChoose }: Row & { onChoose(role: Role): void }) {
  const { label, numbers } = value;
  const shown = spell(value);
  const choice = useRef<HTMLSelectElement>(null);
  const answer = (role: Role) => {
    onChoose(role);
    // The button goes away with its question.
    choice.current?.focus();
  };
  return (
    <li class={isQuestion ? 'question' : ''}>
      <p title={value.text}>
        <span class="muted">{label}</span> <code>{shown}</code>
      </p>
      <select
        ref={choice}
        class="input"
        aria-label={`What ${label} ${shown} is`}
        value={isQuestion ? '' : roles[0]}
        onChange={(event) => onChoose(event.currentTarget.value as Role)}
      >
        <option value="" disabled hidden>
          Which is this?
        </option>
        {rolesFor(numbers.length).map((role) => (
          <option key={role} value={role}>
            {ROLES[role][0]}
          </option>
        ))}
      </select>
      {isQuestion && (
        <div class="case-row">
          {roles.map((role) => (
            <Button key={role} label={`${ROLES[role][0]}?`} look="outlined" onPress={() => answer(role)} />
          ))}
        </div>
      )}
    </li>
  );
}
