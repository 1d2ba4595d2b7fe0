import { type ComponentChild, render } from 'preact';
import type { LabFrame } from './lab.js';

/**
 * Shows a Preact view in a lab's `hud` or `panel` until the lab is left. Keep the lab's state in signals, and read
 * them in a component: it is then drawn again when they change.
 */
export function mount(frame: Pick<LabFrame, 'hud' | 'panel' | 'signal'>, place: 'hud' | 'panel', view: ComponentChild) {
  // `hitlab check` starts a lab with no page, to learn its settings.
  if (frame.signal.aborted || !frame[place]) return;
  // Each view has a root of its own, so that several can share a place. The root takes no part in the layout.
  const root = frame[place].appendChild(document.createElement('div'));
  root.className = 'view';
  render(view, root);
  frame.signal.addEventListener('abort', () => render(null, root));
}
