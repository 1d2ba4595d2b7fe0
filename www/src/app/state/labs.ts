import type { LabEntry } from '../../lab-kit/lab.js';
import { LABS } from '../../labs/index.js';
import { didYouMean } from '../../scene/index.js';
import { ARENA } from '../../storage/script-text.js';

/** `null` for no id. Throws if there is no such lab. */
export function labCalled(id: string | null | undefined): LabEntry | null {
  const lab = LABS.find((entry) => entry.id === id);
  if (lab || typeof id !== 'string') return lab ?? null;
  const ids = LABS.map((entry) => entry.id);
  throw new Error(`There is no lab called "${id}"${didYouMean(id, ids) || '.'}`);
}

/** Whether a phone first shows a lab's text. A game or a timeline is of no use without its controls, so those come first. */
export function opensOnLesson({ id, group }: LabEntry): boolean {
  return group !== 'Games' && group !== 'Tools' && id !== ARENA;
}
