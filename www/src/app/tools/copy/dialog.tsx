import { useSignal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { download } from '../../../element/download.js';
import { messageOf } from '../../../platform/message.js';
import { Button } from '../../ui/button.js';
import { useApp } from '../../ui/context.js';
import { Segments } from '../parts.js';
import { NameChoice } from '../why/name-choice.js';
import { writeJson } from './json.js';
import { writeRust } from './rust.js';
import { testCaseOf } from './test-case.js';
import { writeTypeScript } from './typescript.js';

const LABELS = { rust: 'Rust', typescript: 'TypeScript', json: 'JSON' };

const FORMATS = {
  rust: { write: writeRust, file: 'hitlab_case.rs', help: 'Put it in the tests folder of a crate that uses hitlab.' },
  typescript: { write: writeTypeScript, file: 'hitlab-case.test.ts', help: 'Run it with Vitest.' },
  json: { write: writeJson, file: 'hitlab-case.json', help: 'The bodies, the call, and the answer to expect.' },
};

/** The rest of a longer text is copied, but not shown. */
const SHOWN_CHARACTERS = 12_000;

export default function CopyDialog() {
  const { playground, why } = useApp();
  const { live } = playground.figure;
  const queries = live?.queries ?? [];
  const selected = queries.find(({ name }) => name === playground.selection.value);
  const name = useSignal(selected?.name ?? why.value.query);
  const format = useSignal<keyof typeof FORMATS>('rust');
  const outcome = useSignal({ text: '', said: '' });
  const query = queries.find((each) => each.name === name.value) ?? queries.at(0);
  const { write, file, help } = FORMATS[format.value];

  const { text, problem } = useMemo(() => {
    if (!live || !query) return { problem: 'Add a ray or another query first.' };
    if (live.missing.length > 0) return { problem: `The test would lack ${live.missing[0]}, which has not loaded.` };
    try {
      return { text: write(testCaseOf(live, query)) };
    } catch (error) {
      return { problem: `The test could not be written: ${messageOf(error)}` };
    }
  }, [live, query, write]);
  if (text === undefined) return <p class="empty">{problem}</p>;

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      outcome.value = { text, said: 'Copied.' };
    } catch {
      outcome.value = { text, said: 'This browser would not copy it. Use Download.' };
    }
  };
  const rest = text.length - SHOWN_CHARACTERS;
  return (
    <>
      <p class="muted">The query and all of the scene's bodies, with the answer that it gives now.</p>
      <div class="case-row">
        <Segments
          label="Format"
          options={LABELS}
          value={format.value}
          onChoose={(chosen) => {
            format.value = chosen;
          }}
        />
        <NameChoice
          label="Query"
          things={queries}
          value={name.value}
          onChoose={(chosen) => {
            name.value = chosen;
          }}
        />
      </div>
      <textarea
        class="code"
        aria-label="The test"
        readOnly
        wrap="off"
        value={
          rest > 0 ? `${text.slice(0, SHOWN_CHARACTERS)}\n… and ${rest} more characters: use Copy or Download.` : text
        }
      />
      <div class="case-row">
        <p class="muted spacer" role="status">
          {outcome.value.text === text ? outcome.value.said : help}
        </p>
        <Button label="Download" icon="save" look="outlined" onPress={() => download(file, text)} />
        <Button label="Copy" icon="duplicate" look="primary" onPress={copy} />
      </div>
    </>
  );
}
