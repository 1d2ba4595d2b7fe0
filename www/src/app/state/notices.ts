import { Signal } from '@preact/signals';

/** A message under the picture. */
export interface Notice {
  /** A newer notice with the same id takes its place. */
  id: string;
  /** `'info'` goes away by itself, unless it shows progress. The others wait to be dismissed. */
  tone: 'info' | 'warning' | 'error';
  /** It reports a change to the scene, so it goes away on undo, or when another scene is shown. */
  isAboutScene?: boolean;
  text: string;
  details?: readonly string[];
  /** From 0 to 1. */
  progress?: number;
  action?: { label: string; run(): void };
  onDismiss?(): void;
}

/** The messages that are showing. */
export class Notices extends Signal<readonly Notice[]> {
  constructor() {
    super([]);
  }

  show(notice: Notice): void {
    const index = this.value.findIndex(({ id }) => id === notice.id);
    this.value = index < 0 ? [...this.value, notice] : this.value.with(index, notice);
  }

  hideThoseAboutScene(): void {
    for (const { id, isAboutScene } of this.value) if (isAboutScene) this.hide(id);
  }

  hide(id: string): void {
    if (this.value.some((notice) => notice.id === id)) this.value = this.value.filter((notice) => notice.id !== id);
  }
}
