// The one store of everything that readers make. docs/architecture.md says how it avoids losing any.

import { migrateLocalStorage } from './migration.js';
import { Session } from './session.js';
import { NO_DATABASE, WorkStore } from './store.js';

let opening: Promise<Session> | undefined;
let isKeptByPage = false;

/** This tab's session. Where storage is blocked it still works, from memory. */
export function openSession(): Promise<Session> {
  opening ??= start();
  return opening;
}

/** Makes this tab's session one that touches none of the browser's storage, which may be another program's. */
export function keepNothing(): void {
  const store = new WorkStore(() => undefined, NO_DATABASE);
  opening = Promise.resolve(new Session(store, () => ({ getItem: () => null, setItem: () => undefined })));
}

/** The playground says that it keeps every lab's scene, so that no lab need keep its own. */
export function keepLabsOnThisPage(): void {
  isKeptByPage = true;
}

export const pageKeepsLabs = (): boolean => isKeptByPage;

async function start(): Promise<Session> {
  const channel = new BroadcastChannel('hitlab-work');
  const store: WorkStore = new WorkStore((key) => store.isBlocked || channel.postMessage(key));
  const loading = store.load();
  // A key that cannot be read stays as this tab last saw it.
  channel.onmessage = ({ data }) => loading.then(() => store.refresh(String(data))).catch(() => undefined);
  await loading;
  // An open channel would also keep `hitlab check` from ending.
  if (store.isBlocked) channel.close();
  const tidy = async () => {
    await migrateLocalStorage(localStorage, store);
    await store.sweep();
  };
  // What was migrated is in memory at once. If storage is blocked, the rest waits for a visit when it is not.
  tidy().catch(() => undefined);
  return new Session(store, () => sessionStorage);
}
