import { HitLabElement } from '../element/hit-lab.js';
import { provideLabKit } from '../element/lab-library.js';
import { HitTermElement, HitValueElement } from '../element/page-terms.js';
import { LABS } from '../labs/index.js';

export type * from '../element/api.js';
export type * from '../element/jsx.js';
export type * from '../element/lab-contract.js';
export { HitLabElement, HitTermElement, HitValueElement };

HitLabElement.labs = LABS;
provideLabKit(() => import('../lab-kit/lab-host.js'));

// Importing this where there is no DOM, or twice, does no harm.
if (typeof customElements !== 'undefined' && !customElements.get('hit-lab')) {
  customElements.define('hit-lab', HitLabElement);
  customElements.define('hit-value', HitValueElement);
  customElements.define('hit-term', HitTermElement);
}

/** Turns each block that Markdown made of a `hitlab` fence into a figure. */
export async function upgradeFences(root: ParentNode = document): Promise<void> {
  const marked = '[class~=language-hitlab i]';
  const find = () => root.querySelectorAll(`pre:has(> ${marked}), pre${marked}, ${marked} pre, pre.hitlab`);
  if (find().length === 0) return;
  const { replaceFence } = await import('../element/fences.js');
  for (const block of find()) if (!block.closest('hit-lab, [contenteditable]')) replaceFence(block);
}

/** `upgradeFences`, now and whenever a site swaps in another page. The classic script calls this by itself. */
export function watchFences(root: ParentNode = document): MutationObserver {
  const observer = new MutationObserver((changes) => {
    // Live values change text at every step of a drag, and that brings no fence.
    if (changes.some(({ addedNodes }) => [...addedNodes].some((node) => node instanceof Element))) upgradeFences(root);
  });
  observer.observe(root, { childList: true, subtree: true });
  upgradeFences(root);
  return observer;
}
