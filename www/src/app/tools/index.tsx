/** The dialogs that bring a case in or take one out. Each loads when it is first opened. */

import { useSignal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { useEffect } from 'preact/hooks';
import { messageOf } from '../../platform/message.js';

function lazily(load: () => Promise<{ default: ComponentType }>): ComponentType {
  return function Lazy() {
    const loaded = useSignal<ComponentType>();
    const problem = useSignal('');
    const fetchTool = async () => {
      try {
        loaded.value = (await load()).default;
      } catch (error) {
        problem.value = messageOf(error);
      }
    };
    useEffect(() => void fetchTool(), []);
    if (problem.value) return <p class="problem">This tool could not be loaded: {problem.value}</p>;
    const Tool = loaded.value;
    return Tool ? <Tool /> : <p class="empty">Loading…</p>;
  };
}

export const PasteDialog = lazily(() => import('./paste/dialog.js'));
export const CheckDialog = lazily(() => import('./check/dialog.js'));
export const CopyDialog = lazily(() => import('./copy/dialog.js'));
