import type { ReadonlySignal } from '@preact/signals';
import type { LabFrame } from '../lab.js';
import { mount } from '../mount.js';
import { TIMELINE_CSS } from './styles.js';
import type { Timeline } from './timeline.js';

/** Shows whichever timeline the signal holds in the lab's panel. */
export function mountTimeline(frame: LabFrame, shown: ReadonlySignal<Timeline | null>): void {
  const View = () => shown.value && <shown.value.View />;
  frame.addStyle(TIMELINE_CSS);
  mount(frame, 'panel', <View />);
  frame.signal.addEventListener('abort', () => shown.peek()?.dispose());
}
