import type { ReadonlySignal } from '@preact/signals';
import { Fragment } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { REFERENCE } from '../../../scripting/arena/help.js';
import { INSTANCES } from '../../../scripting/arena/reference.js';

interface WorkbenchProps {
  isRunning: ReadonlySignal<boolean>;
  output: ReadonlySignal<string>;
  /** Is given the element that the editor goes in. */
  editorHolder: { current: HTMLDivElement | null };
  onRun(): void;
  onStop(): void;
  onRestore(): void;
}

/** What is under the picture: the editor, its buttons, the output and the reference. */
export function Workbench({ isRunning, output, editorHolder, onRun, onStop, onRestore }: WorkbenchProps) {
  return (
    <>
      <div class="buttons">
        <button type="button" class="button run" title="Run from the start (Ctrl+Enter in the editor)" onClick={onRun}>
          Run
        </button>
        <button type="button" class="button" disabled={!isRunning.value} onClick={onStop}>
          Stop
        </button>
        <button type="button" class="button restore" title="Go back to this level's own script" onClick={onRestore}>
          Restore
        </button>
      </div>
      <Output text={output} />
      <div class="code" ref={editorHolder} />
      <Reference />
    </>
  );
}

function Output({ text }: { text: ReadonlySignal<string> }) {
  const log = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [text.value]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must be able to reach it
    <pre ref={log} class="output" role="log" aria-label="Output" aria-live="off" tabIndex={0}>
      {text.value}
    </pre>
  );
}

function Reference() {
  return (
    <details class="reference">
      <summary>What a script can use</summary>
      <dl>
        {REFERENCE.map(({ owner, signature, help }) => (
          <Fragment key={`${owner} ${signature}`}>
            <dt class={owner ? 'member' : ''}>
              <code>{owner ? `${INSTANCES[owner] ?? ''}.${signature}` : signature}</code>
            </dt>
            <dd>{help.split('`').map((part, index) => (index % 2 ? <samp key={index}>{part}</samp> : part))}</dd>
          </Fragment>
        ))}
      </dl>
    </details>
  );
}
