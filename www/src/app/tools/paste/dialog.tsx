import { signal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Button } from '../../ui/button.js';
import { useApp } from '../../ui/context.js';
import { CasePreview, openCase, Segments } from '../parts.js';
import { addParts } from './assemble.js';
import { type Axes, describeConversion, ENGINES, type Engine } from './axes.js';
import { type Answers, type Reading, readCase } from './reading.js';
import { ROLES, type Role, rolesFor } from './roles.js';

const EXAMPLES: Record<Engine, string> = {
  Unity:
    'Origin: (0.00, 1.00, -4.00), Dir: (0.00, 0.00, 1.00)\nCenter: (1.03, 1.00, 0.00), Extents: (1.00, 1.00, 1.00)',
  Unreal:
    'LogTemp: Start: X=-400.000 Y=0.000 Z=150.000 End: X=-110.000 Y=0.000 Z=120.000\nLogTemp: Center: X=0.000 Y=0.000 Z=100.000 Radius: 100.0',
  Godot: 'from (0.0, 2.0, 4.0) to (0.0, 2.2, -4.0)\n[P: (-1.0, 0.0, -1.0), S: (2.0, 2.0, 2.0)]',
  'three.js':
    '{"origin":{"x":0,"y":1,"z":3},"direction":{"x":0,"y":0,"z":1}}\n{"center":{"x":0,"y":1,"z":0},"radius":1}',
  'glam or Bevy':
    'Ray3d { origin: Vec3(0.6, 1.0, 3.0), direction: Dir3(Vec3(0.0, 0.0, -1.0)) }\na: [-1, 0, 0] b: [1, 0, 0] c: [0, 2, 0]',
};

/** Closing the dialog loses nothing. */
const pasted = signal<{ text: string } & Answers>({ text: '', roles: new Map() });

function change(changes: Partial<typeof pasted.value>): void {
  pasted.value = { ...pasted.value, ...changes };
}

export default function PasteDialog() {
  const app = useApp();
  const state = pasted.value;
  const reading = useMemo(() => readCase(state.text, state), [state]);
  const [refusal, setRefusal] = useState('');
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const { rows, notes, problem, ready, axes } = reading;
  const questions = rows.filter(({ roles }) => roles.length > 1).length + Number(rows.length > 0 && !axes);
  const setText = (text: string) => change({ text, roles: new Map(), axes: undefined, engine: undefined });

  const tryExample = (engine: Engine) => {
    setText(EXAMPLES[engine]);
    // The buttons go away once there is text.
    field.current?.focus();
  };

  const addToScene = () => {
    if (!ready) return;
    const { playground } = app;
    const error = playground.edit((scene) => addParts(scene, ready.parts, ready.axes));
    setRefusal(error?.reason ?? '');
    if (error) return;
    playground.openDialog(null);
    playground.select(playground.scene.value.items.at(-1)?.name ?? null);
    void playground.figure.frame();
  };

  return (
    <>
      <textarea
        ref={field}
        class="code"
        aria-label="Logged numbers"
        placeholder={
          'Paste a ray, and what it should have hit, as your engine logged them:\nOrigin: (0.00, 1.00, -10.00), Dir: (0.00, 0.00, 1.00)'
        }
        spellcheck={false}
        value={state.text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      {rows.length === 0 && (
        <div class="case-row">
          <span class="muted">Try an example</span>
          {(Object.keys(EXAMPLES) as Engine[]).map((engine) => (
            <Button key={engine} label={engine} look="outlined" onPress={() => tryExample(engine)} />
          ))}
        </div>
      )}
      {rows.length > 0 && (
        <div class="case-columns">
          <div>
            <ul class="read-values" aria-label="How it was read">
              {rows.map((row, index) => (
                <ValueRow
                  key={index}
                  {...row}
                  onChoose={(role) => change({ roles: new Map(state.roles).set(index, role) })}
                />
              ))}
            </ul>
            <AxesChoice {...reading} />
          </div>
          {ready ? (
            <CasePreview text={ready.text} />
          ) : (
            <p class="case-waiting">
              {questions > 0 ? 'The picture shows once the questions are answered.' : 'No picture yet.'}
            </p>
          )}
        </div>
      )}
      {notes.map((note) => (
        <p key={note} class="case-note">
          {note}
        </p>
      ))}
      <div class="case-row">
        <p class={`spacer ${problem || refusal ? 'problem' : 'muted'}`} role="status">
          {problem ||
            refusal ||
            (questions > 0 && `${questions} ${questions > 1 ? 'questions' : 'question'} to answer.`)}
        </p>
        <Button label="Add to this scene" look="outlined" disabled={!ready} onPress={addToScene} />
        <Button
          label="Open as a scene"
          icon="ray"
          look="primary"
          disabled={!ready}
          onPress={() => ready && openCase(app, ready.text)}
        />
      </div>
    </>
  );
}

function spell(numbers: readonly number[]): string {
  if (numbers.length === 16) return '4 × 4 numbers';
  return numbers.length > 1 ? `(${numbers.join(', ')})` : String(numbers[0]);
}

function ValueRow({ value, roles, onChoose }: Reading['rows'][number] & { onChoose(role: Role): void }) {
  const { label, numbers } = value;
  const isQuestion = roles.length > 1;
  const shown = spell(numbers);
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
        {rolesFor(value).map((role) => (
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

function AxesChoice({ engine, axes }: Reading) {
  const choose = (changes: Partial<Axes>) => change({ axes: { up: 'y', hand: 'right', ...axes, ...changes } });
  return (
    <div class={`axes-choice ${axes ? '' : 'question'}`}>
      {!axes && (
        <>
          <p>Which engine wrote this? They disagree on the axes.</p>
          <div class="case-row">
            {(Object.keys(ENGINES) as Engine[]).map((name) => (
              <Button
                key={name}
                label={name}
                look="outlined"
                onPress={() => change({ axes: ENGINES[name], engine: name })}
              />
            ))}
          </div>
        </>
      )}
      <div class="case-row">
        <Segments
          label="Up axis"
          options={{ y: 'y is up', z: 'z is up' }}
          value={axes?.up}
          onChoose={(up) => choose({ up })}
        />
        <Segments
          label="Handedness"
          options={{ right: 'Right-handed', left: 'Left-handed' }}
          value={axes?.hand}
          onChoose={(hand) => choose({ hand })}
        />
      </div>
      {axes && (
        <p class="muted">
          {engine && `It reads like ${engine}. `}
          {describeConversion(axes)}
        </p>
      )}
    </div>
  );
}
