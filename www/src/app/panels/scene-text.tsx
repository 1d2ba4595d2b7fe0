import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { messageOf } from '../../platform/message.js';
import type { TextEditor } from '../editor/text-editor.js';
import { useApp } from '../ui/context.js';
import { Icon } from '../ui/icons.js';

export function SceneTextPanel() {
  const { playground } = useApp();
  const draft = playground.draft.value;
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<TextEditor>(null);
  const failure = useSignal('');

  useEffect(() => {
    import('../editor/text-editor.js').then(
      ({ TextEditor }) => {
        if (holder.current) editor.current = new TextEditor(holder.current, playground);
      },
      (error) => {
        failure.value = `The editor could not be loaded: ${messageOf(error)}`;
      },
    );
    return () => editor.current?.dispose();
  }, [playground]);

  return (
    <div class="scene-text">
      <div class="editor" ref={holder} />
      {(failure.value || draft) && (
        <div role="alert">
          <button
            type="button"
            class="text-error"
            title="Go to the error"
            onClick={() => draft && editor.current?.goTo(draft.error)}
          >
            <Icon name="warning" />
            <span>{failure.value || draft?.error.message}</span>
          </button>
        </div>
      )}
    </div>
  );
}
