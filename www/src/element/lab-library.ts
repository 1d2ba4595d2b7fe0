import { loadWorld } from '../core/on-demand.js';
import { didYouMean, KINDS, type Scene } from '../scene/index.js';
import type { Figure } from './figure.js';
import type { Lab, LabEntry } from './lab-contract.js';
import type { RunningLab } from './running-lab.js';

export type LabHostClass = new (figure: Figure, lab: Lab & LabEntry) => RunningLab;

export interface LoadedLab {
  lab: Lab & LabEntry;
  LabHost: LabHostClass;
}

let loadKit: (() => Promise<{ LabHost: LabHostClass }>) | undefined;

/** The lab kit builds on the element, so the entry point that joins the two says how to load it. */
export function provideLabKit(load: typeof loadKit): void {
  loadKit = load;
}

export async function loadLab(labs: readonly LabEntry[], id: string): Promise<LoadedLab> {
  const entry = labs.find((each) => each.id === id);
  if (!entry || !loadKit) {
    const ids = labs.map((each) => each.id);
    throw new Error(`There is no lab named "${id}"${didYouMean(id, ids) || `; use one of: ${ids.join(', ')}`}`);
  }
  const [module, { LabHost }] = await Promise.all([entry.load(), loadKit(), loadWorld()]);
  return { lab: { ...module.default, ...entry }, LabHost };
}

/** The lab that a scene needs, because it has a kind of line that only that lab draws. */
export function labThatDraws(labs: readonly LabEntry[], { items }: Scene, editing = false): LabEntry | undefined {
  // Whoever edits a scene keeps the 3D picture while it has anything to show.
  if (editing && items.some(({ kind }) => kind === 'marble' || /body|query/.test(KINDS[kind].role))) return undefined;
  return labs.find(({ kinds }) => kinds && items.some(({ kind }) => kinds.includes(kind)));
}
