import type { ComponentType } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { CheckDialog, CopyDialog, PasteDialog } from '../tools/index.js';
import { Button } from '../ui/button.js';
import { useApp } from '../ui/context.js';
import type { IconName } from '../ui/icons.js';
import { KeysDialog } from './keys.js';
import { SavedScenesDialog } from './saved-scenes.js';
import { ShareDialog } from './share.js';

export interface Dialog {
  /** For `playground.openDialog`. */
  id: string;
  title: string;
  icon: IconName;
  /** Where its button is: in the top bar, or in the bar's menu. */
  place: 'bar' | 'menu';
  /** It needs an address or storage, which the playground lacks when it is open over a program. */
  needsOwnPage?: boolean;
  Content: ComponentType;
}

/** Every dialog. A row here gives it a button, a frame and the usual keys. */
export const DIALOGS: readonly Dialog[] = [
  { id: 'paste', title: 'Paste a case', icon: 'text', place: 'menu', Content: PasteDialog },
  { id: 'check', title: 'Check my function', icon: 'code', place: 'menu', Content: CheckDialog },
  { id: 'copy', title: 'Copy as a test', icon: 'duplicate', place: 'menu', Content: CopyDialog },
  { id: 'share', title: 'Share', icon: 'share', place: 'bar', needsOwnPage: true, Content: ShareDialog },
  { id: 'scenes', title: 'Saved scenes', icon: 'clock', place: 'menu', needsOwnPage: true, Content: SavedScenesDialog },
  { id: 'keys', title: 'Keys', icon: 'help', place: 'menu', Content: KeysDialog },
];

export function DialogHost() {
  const openId = useApp().playground.dialog.value;
  const dialog = DIALOGS.find(({ id }) => id === openId);
  return dialog ? <DialogFrame key={dialog.id} dialog={dialog} /> : null;
}

function DialogFrame({ dialog: { id, title, Content } }: { dialog: Dialog }) {
  const { playground } = useApp();
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const frame = element.current;
    frame?.showModal();
    frame?.addEventListener('pointerdown', ({ target }) => target === frame && frame.close());
    return () => queueMicrotask(() => opener?.focus());
  }, []);

  return (
    <dialog ref={element} class={`dialog dialog-${id}`} aria-label={title} onClose={() => playground.openDialog(null)}>
      <div class="dialog-head">
        <h2>{title}</h2>
        <Button label="Close" icon="close" iconOnly onPress={() => element.current?.close()} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must be able to reach it */}
      <div class="dialog-body" tabIndex={0}>
        <Content />
      </div>
    </dialog>
  );
}
