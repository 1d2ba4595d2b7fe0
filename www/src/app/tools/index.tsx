/** The dialogs that bring a case in or take one out. Each loads when it is first opened. */

import type { ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../platform/message.js';

function lazily(load: () => Promise<{ default: ComponentType }>): ComponentType {
  return function Lazy() {
    const [loaded, setLoaded] = useState<{ default: ComponentType } | string>();
    useEffect(() => void load().then(setLoaded, (error) => setLoaded(messageOf(error))), []);
    if (typeof loaded === 'string') return <p class="problem">This tool could not be loaded: {loaded}</p>;
    return loaded ? <loaded.default /> : <p class="empty">Loading…</p>;
  };
}

export const PasteDialog = lazily(() => import('./paste/dialog.js'));
export const CheckDialog = lazily(() => import('./check/dialog.js'));
export const CopyDialog = lazily(() => import('./copy/dialog.js'));
