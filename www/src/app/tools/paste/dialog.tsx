import { signal, useSignal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Button } from '../../ui/button.js';
import { useApp } from '../../ui/context.js';
import { CasePreview, openCase, Segments } from '../parts.js';
import { type Axes, describeConversion, ENGINES, type Engine } from './axes.js';
import { type Answers, type Reading, readCase } from './reading.js';
import { addThings } from './things.js';
import { MarkedText, ValueList } from './values.js';

const EXAMPLES = {
  Unity:
    'Origin: (0.00, 1.00, -4.00), Dir: (0.00, 0.00, 1.00)\nCenter: (1.03, 1.00, 0.00), Extents: (1.00, 1.00, 1.00)',
  Unreal:
    'LogTemp: Start: X=-400.000 Y=0.000 Z=150.000 End: X=-110.000 Y=0.000 Z=120.000\nLogTemp: Center: X=0.000 Y=0.000 Z=100.000 Radius: 100.0',
  Godot: 'from (0.0, 2.0, 4.0) to (0.0, 2.2, -4.0)\n[P: (-1.0, 0.0, -1.0), S: (2.0, 2.0, 2.0)]',
  'three.js':
    '{"origin":{"x":0,"y":1,"z":3},"direction":{"x":0,"y":0,"z":1}}\n{"center":{"x":0,"y":1,"z":0},"radius":1}',
  'glam or Bevy':
    'Ray3d { origin: Vec3(0.6, 1.0, 3.0), direction: Dir3(Vec3(0.0, 0.0, -1.0)) }\na: [-1, 0, 0] b: [1, 0, 0] c: [0, 2, 0]',
} satisfies Partial<Record<Engine, string>>;

type Example = keyof typeof EXAMPLES;

/** Closing the dialog loses nothing. */
const pasted = signal<{ text: string } & Answers>({ text: '', roles: new Map() });

function change(changes: Partial<typeof pasted.value>): void {
  pasted.value = { ...pasted.value, ...changes };
}

export default function PasteDialog() {
  const app = useApp();
  const state = pasted.value;
  const reading = useMemo(() => readCase(state.text, state), [state]);
  const refusal = useSignal('');
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const { rows, marks, notes, problem, ready, axes } = reading;
  const questions = rows.filter(({ isQuestion }) => isQuestion).length + Number(rows.length > 0 && !axes);
  const hasReading = rows.length > 0 || ready !== undefined;
  const setText = (text: string) => change({ text, roles: new Map(), axes: undefined, engine: undefined });

  const tryExample = (engine: Example) => {
    setText(EXAMPLES[engine]);
    // The buttons go away once there is text.
    field.current?.focus();
  };

  const addToScene = () => {
    if (!ready) return;
    const { playground } = app;
    const error = playground.edit((scene) => addThings(scene, ready.things));
    refusal.value = error?.reason ?? '';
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
      {!hasReading && (
        <div class="case-row">
          <span class="muted">Try an example</span>
          {(Object.keys(EXAMPLES) as Example[]).map((engine) => (
            <Button key={engine} label={engine} look="outlined" onPress={() => tryExample(engine)} />
          ))}
        </div>
      )}
      {hasReading && (
        <div class="case-columns">
          <div>
            <MarkedText text={state.text} marks={marks} />
            <ValueList rows={rows} onChoose={(roles) => change({ roles: new Map([...state.roles, ...roles]) })} />
            {rows.length > 0 && <AxesChoice {...reading} />}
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
        <p class={`spacer ${problem || refusal.value ? 'problem' : 'muted'}`} role="status">
          {problem ||
            refusal.value ||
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
