import type { LabEntry } from '../../lab-kit/lab.js';
import { LABS } from '../../labs/index.js';
import { didYouMean } from '../../scene/index.js';

/** `null` for no id. Throws if there is no such lab. */
export function labCalled(id: string | null | undefined): LabEntry | null {
  const lab = LABS.find((entry) => entry.id === id);
  if (lab || typeof id !== 'string') return lab ?? null;
  const ids = LABS.map((entry) => entry.id);
  throw new Error(`There is no lab called "${id}"${didYouMean(id, ids) || '.'}`);
}
