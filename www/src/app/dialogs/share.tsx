import { useSignal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { download } from '../../element/download.js';
import { writeFence } from '../../element/fence-text.js';
import { counted } from '../../lab-kit/words.js';
import { messageOf } from '../../platform/message.js';
import { type SharedScene, sceneLink } from '../../scene/shared-scene.js';
import { EXPORTS, type Export } from '../share/exports.js';
import { writeIframe, writeTag } from '../share/markup.js';
import { playgroundHome } from '../state/address.js';
import { Button } from '../ui/button.js';
import { useApp } from '../ui/context.js';

/** Some chat and mail programs cut a link at about this length. */
const SAFE_LINK_CHARACTERS = 2000;
const IS_LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

export function ShareDialog() {
  const { playground, documents } = useApp();
  const draft = playground.draft.value;
  const state = useSignal<SharedScene>();
  const caption = useSignal(playground.work.value.caption ?? '');
  const problem = useSignal('');
  const busy = useSignal<Export>();

  useEffect(() => {
    const { figure } = playground;
    figure.ready
      .then(() => figure.share())
      .then((now) => {
        state.value = { ...now, text: now.text && documents.wholeScene().text };
      })
      .catch((error) => {
        problem.value = messageOf(error);
      });
  }, []);
  const shared = useMemo(
    () => state.value && { ...state.value, caption: caption.value.trim() || undefined },
    [state.value, caption.value],
  );

  const save = async (kind: Export) => {
    if (!shared) return;
    busy.value = kind;
    problem.value = '';
    try {
      download(`${shared.lab ?? 'scene'}.${kind.extension}`, await kind.write(playground, shared));
    } catch (error) {
      problem.value = `The ${kind.label} file could not be made: ${messageOf(error)}`;
    }
    busy.value = undefined;
  };

  return (
    <>
      {draft && (
        <p class="problem">The text has an error on line {draft.error.line}, so this shares the last good scene.</p>
      )}
      <label class="share-row">
        <span>Caption</span>
        <input
          class="input"
          value={caption.value}
          placeholder="Optional"
          onInput={({ currentTarget: { value } }) => {
            caption.value = value;
            playground.present({ caption: value.trim() || undefined });
          }}
        />
      </label>
      {shared && <Snippets shared={shared} />}
      <div class="share-row share-files">
        <span>Download</span>
        <div>
          {EXPORTS.map((kind) => (
            <Button
              key={kind.label}
              label={busy.value === kind ? 'Writing…' : kind.label}
              icon="save"
              look="outlined"
              tip={kind.tip}
              disabled={!shared}
              onPress={() => busy.value || save(kind)}
            />
          ))}
        </div>
      </div>
      {problem.value && (
        <p class="problem" role="alert">
          {problem.value}
        </p>
      )}
    </>
  );
}

function Snippets({ shared }: { shared: SharedScene }) {
  const { documents } = useApp();
  const packed = useSignal<{ shared: SharedScene; link: string | null }>();
  useEffect(() => {
    let isLatest = true;
    sceneLink(playgroundHome(), shared).then((link) => {
      if (isLatest) packed.value = { shared, link };
    });
    return () => {
      isLatest = false;
    };
  }, [shared]);

  if (!packed.value) return <p class="muted">Packing the scene…</p>;
  const { link } = packed.value;
  if (link === null) {
    const cause = /^\s*meshdata\s/m.test(shared.text ?? '') ? 'With its meshes, this scene' : 'This scene';
    return (
      <div class="share-refusal" role="alert">
        <p>{cause} is too big for a link. Send the file, which holds all of it, or the HTML page below.</p>
        <Button label="Save the file" icon="save" look="primary" onPress={() => documents.saveToFile()} />
      </div>
    );
  }
  return (
    <>
      <Snippet label="Link" text={link} rows={1} />
      <p class="muted share-note">
        The scene is in the link itself, and nothing is uploaded.
        {IS_LOCAL && ' This address works only on your computer.'}
        {link.length > SAFE_LINK_CHARACTERS && ` It has ${counted(link.length, 'character')}, which a chat may cut.`}
      </p>
      <Snippet label="Iframe" text={writeIframe(link, packed.value.shared)} rows={2} />
      <Snippet label="Tag" text={writeTag(packed.value.shared, playgroundHome())} rows={4} />
      <Snippet label="Markdown" text={writeFence(packed.value.shared)} rows={4} />
    </>
  );
}

function Snippet({ label, text, rows }: { label: string; text: string; rows: number }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const copied = useSignal<string>();
  const copy = () => {
    // Where the clipboard is refused, the text is selected and ready to be copied by hand.
    field.current?.select();
    navigator.clipboard?.writeText(text).then(
      () => {
        copied.value = text;
      },
      () => undefined,
    );
  };
  const isCopied = copied.value === text;
  return (
    <div class="share-row">
      <span>{label}</span>
      <textarea ref={field} class="input" aria-label={label} readOnly rows={rows} value={text} />
      <Button
        label={`${isCopied ? 'Copied' : 'Copy'} ${label}`}
        icon={isCopied ? 'check' : 'duplicate'}
        iconOnly
        look="outlined"
        onPress={copy}
      />
    </div>
  );
}
