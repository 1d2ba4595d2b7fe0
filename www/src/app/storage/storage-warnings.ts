import { download } from '../../element/download.js';
import { isSameRevision } from '../../storage/work.js';
import type { Playground } from '../state/playground.js';
import type { Documents } from './documents.js';

/** Shows a notice if the browser will not store work, or if stored work is damaged. */
export function warnOfStorageFaults({ workspace, notices }: Playground, documents: Documents): void {
  const { store } = workspace.session;
  if (store.isBlocked) {
    const text = "This browser's storage is blocked, so your work is not saved here. Use Save to keep it in a file.";
    notices.show({ id: 'storage', tone: 'warning', text });
  }

  store.state.subscribe((state) => {
    if (state.kind === 'saved') notices.hide('storage');
    if (state.kind !== 'failed') return;
    const isFull = state.error instanceof Error && state.error.name === 'QuotaExceededError';
    notices.show({
      id: 'storage',
      tone: 'warning',
      text: `Your changes are not being saved, because this browser's storage is ${isFull ? 'full' : 'blocked'}.`,
      action: { label: 'Save to a file', run: () => documents.saveToFile() },
    });
  });

  addEventListener('beforeunload', (event) => {
    const isInFile = documents.downloaded && isSameRevision(documents.downloaded, workspace.work);
    if (store.state.value.kind === 'failed' && !isInFile) event.preventDefault();
  });

  const [unreadable] = store.unreadable.value;
  if (!unreadable || workspace.current.isAuthored) return;
  notices.show({
    id: 'unreadable',
    tone: 'warning',
    text: `An autosaved scene could not be restored: ${unreadable.problem}. It is kept among the saved scenes.`,
    action: { label: 'Download it', run: () => download('recovered.hitlab', unreadable.salvage) },
  });
}
