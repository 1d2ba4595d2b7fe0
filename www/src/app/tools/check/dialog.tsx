import { javascript } from '@codemirror/lang-javascript';
import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted } from '../../../lab-kit/words.js';
import { messageOf } from '../../../platform/message.js';
import { CodeEditor } from '../../../scripting/editor.js';
import { ScriptError } from '../../../scripting/index.js';
import { Button } from '../../ui/button.js';
import { useApp } from '../../ui/context.js';
import { CasePreview, openCase, Segments } from '../parts.js';
import { draftOf, keepDraft, kept } from './drafts.js';
import { type Disagreement, describeExpected, sceneOf } from './judge.js';
import { checkFunction, type Report } from './run.js';
import { TESTS, type TestId } from './tests.js';

const LABELS = Object.fromEntries(Object.entries(TESTS).map(([id, { label }]) => [id, label])) as Record<
  TestId,
  string
>;

type Outcome = { report: Report; problem?: undefined } | { report?: undefined; problem: string } | 'running';

export default function CheckDialog() {
  const id = useSignal(kept.id);
  const backFaces = useSignal(kept.backFaces);
  Object.assign(kept, { id: id.value, backFaces: backFaces.value });
  const test = TESTS[id.value];
  return (
    <>
      <Segments
        label="Test"
        options={LABELS}
        value={id.value}
        onChoose={(chosen) => {
          id.value = chosen;
        }}
      />
      <p class="muted">
        Write <code>{`${test.name}(${test.parameters})`}</code> in JavaScript. Return the distance, or <code>null</code>{' '}
        for a miss. Vectors work as <code>v[0]</code> and as <code>v.x</code>, and <code>direction</code> has length 1.
      </p>
      <FunctionTester
        key={id.value}
        id={id.value}
        backFaces={backFaces.value}
        onBackFaces={(chosen) => {
          backFaces.value = chosen;
        }}
      />
    </>
  );
}

function FunctionTester({
  id,
  backFaces,
  onBackFaces,
}: {
  id: TestId;
  backFaces: boolean;
  onBackFaces(on: boolean): void;
}) {
  const test = TESTS[id];
  const hasSides = id === 'rayTriangle';
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<CodeEditor>(null);
  const latestRun = useRef(0);
  const outcome = useSignal<Outcome>();

  /** Drops the result, and any run that is under way, once the code or the rules have changed. */
  const forgetOutcome = () => {
    latestRun.current++;
    outcome.value = undefined;
  };
  useLayoutEffect(forgetOutcome, [backFaces]);

  const run = async () => {
    const thisRun = ++latestRun.current;
    outcome.value = 'running';
    editor.current?.clearError();
    try {
      const report = await checkFunction(draftOf(id), test, { backFaces: kept.backFaces || !hasSides });
      if (thisRun !== latestRun.current) return;
      const thrown = report.found.find(({ line }) => line);
      if (thrown?.line) editor.current?.showError(thrown.line, thrown.did);
      outcome.value = { report };
    } catch (error) {
      if (thisRun !== latestRun.current) return;
      const line = error instanceof ScriptError ? error.line : undefined;
      if (line) editor.current?.showError(line, messageOf(error));
      outcome.value = { problem: `${line ? `Line ${line}: ` : ''}${messageOf(error)}` };
    }
  };

  useLayoutEffect(() => {
    const parent = holder.current as HTMLElement;
    const onChange = (text: string) => {
      keepDraft(id, text);
      forgetOutcome();
    };
    const made = new CodeEditor({ parent, label: 'Your function', extensions: javascript(), onChange, onRun: run });
    made.text = draftOf(id);
    editor.current = made;
    // Escape is how the keyboard leaves the editor, so it must not close the dialog too.
    parent.addEventListener('keydown', (event) => event.key === 'Escape' && event.preventDefault());
    return () => {
      latestRun.current++;
      made.dispose();
    };
  }, []);

  const { report, problem } = (outcome.value !== 'running' && outcome.value) || {};
  return (
    <>
      <div class="check-editor" ref={holder} />
      <div class="case-row">
        <Button label="Check" icon="check" look="primary" tip="Check (Ctrl+Enter)" onPress={run} />
        <p class={`spacer ${problem ? 'problem' : report ? '' : 'muted'}`} role="status">
          {outcome.value === 'running'
            ? 'Checking…'
            : (problem ?? (report ? summaryOf(report) : 'Nothing runs until you press Check.'))}
        </p>
        {hasSides && (
          <label class="case-row">
            <input type="checkbox" checked={backFaces} onChange={() => onBackFaces(!backFaces)} />
            Back faces count
          </label>
        )}
      </div>
      {report && report.found.length > 0 && <Findings report={report} />}
    </>
  );
}

function summaryOf({ edgeCases, randomCases, found }: Report): string {
  if (found.length === 0)
    return `It agrees with hitlab on all ${edgeCases} edge cases and ${counted(randomCases, 'random one')}.`;
  const onEdge = found.filter(({ trial }) => trial.name).length;
  const atRandom = (found.length - onEdge).toLocaleString('en');
  return `It disagrees on ${onEdge} of ${edgeCases} edge cases, and ${atRandom} of ${counted(randomCases, 'random one')}.`;
}

function Findings({ report: { found, rules } }: { report: Report }) {
  const app = useApp();
  const shown = useSignal(found[0]);
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => element.current?.scrollIntoView({ block: 'nearest' }), []);
  const firstRandom = found.find(({ trial }) => !trial.name);
  const listed = found.filter((each) => each.trial.name || each === firstRandom);
  const nameOf = ({ trial }: Disagreement) => trial.name ?? 'a random case';
  const text = sceneOf(shown.value, rules);
  return (
    <section class="case-columns findings" aria-label="Disagreement" ref={element}>
      <div>
        <p class="muted">{shown.value === found[0] ? 'The simplest disagreement' : 'Another disagreement'}</p>
        <h3>{nameOf(shown.value)}</h3>
        <p>
          <strong class="yours">Your function</strong> {shown.value.did}.
        </p>
        <p>
          <strong class="ours">hitlab</strong> {describeExpected(shown.value)}.
        </p>
        <div class="case-row">
          <Button label="Open as a scene" icon="ray" look="primary" onPress={() => openCase(app, text)} />
          {listed.length > 1 && (
            <select
              class="input spacer"
              aria-label="Disagreements"
              value={listed.indexOf(shown.value)}
              onChange={(event) => {
                shown.value = listed[Number(event.currentTarget.value)];
              }}
            >
              {listed.map((each, index) => (
                <option key={index} value={index}>
                  {index + 1} of {listed.length}: {nameOf(each)}
                </option>
              ))}
            </select>
          )}
        </div>
      </div>
      <CasePreview text={text} />
    </section>
  );
}
