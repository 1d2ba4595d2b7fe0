/** A fault of a textbook test: a scene on which it and the core are both run, and how their answers differ. */

import type { ComponentChild } from 'preact';
import type { Color } from '../../render/display-list.js';
import { formatNumber } from '../../render/numbers.js';
import type { Scene } from '../../scene/index.js';
import type { LabController, LabFrame, Readout } from '../lab.js';

/** One of the things that a lesson can show. Only one shows at a time. */
export interface Part
  extends Pick<LabController, 'draw' | 'inset' | 'handles' | 'readouts' | 'values' | 'sceneChanged'> {
  /** Hidden with it. */
  controls?: readonly { hidden: boolean }[];
  /** Shown under the controls. */
  panel?: ComponentChild;
  /** The bodies to see through, unless their lines give an opacity. */
  glassy?: readonly string[];
  /** It draws the scene's queries itself. */
  drawsQueries?: boolean;
}

export interface Fault {
  id: string;
  button: string;
  /** Called once the core has loaded. */
  scene(): string;
  /** What goes wrong, and why. */
  story: string;
  cure: string;
  /** What each shade means here. */
  legend: Partial<Record<Difference, string>>;
  /** The file in `crate/src/textbook/`, and its functions that have the fault. */
  source: readonly [file: string, ...functions: string[]];
  start(frame: LabFrame): Part;
}

/** What the textbook did to the right answer. */
export type Difference = 'lost' | 'invented' | 'misplaced';

export const SHADES: Readonly<Record<Difference, { color: Color; opacity: number }>> = {
  lost: { color: 'miss', opacity: 0.42 },
  invented: { color: 'bounds', opacity: 0.34 },
  misplaced: { color: 'gold', opacity: 0.2 },
};

/** The distance that each version found, or `null` for a miss. */
export interface Answers {
  textbook: number | null;
  robust: number | null;
}

/** Distances that are nearer than this share of the right one are the same answer. */
const TOLERANCE = 0.01;

export function differenceOf({ textbook, robust }: Answers, tolerance = TOLERANCE): Difference | null {
  if (textbook === null) return robust === null ? null : 'lost';
  if (robust === null) return 'invented';
  return Math.abs(textbook - robust) > tolerance * robust ? 'misplaced' : null;
}

const VERDICTS: Readonly<Record<Difference, string>> = {
  lost: 'the textbook loses the hit',
  invented: 'the textbook invents a hit',
  misplaced: 'the textbook misplaces the hit',
};

/** The two answers and the verdict. `words` replace the usual ones. */
export function compared(
  answers: Answers,
  words: Partial<Record<keyof Answers, string>> = {},
  difference = differenceOf(answers),
): Readout[] {
  const readout = (id: keyof Answers, label: string): Readout => {
    const distance = answers[id];
    const usual = distance === null ? 'miss' : `hit at ${formatNumber(distance)}`;
    return { id, label, value: words[id] ?? usual, color: distance === null ? 'miss' : 'hit' };
  };
  const verdict = difference ? VERDICTS[difference] : 'they agree';
  return [
    readout('textbook', 'Textbook'),
    readout('robust', 'hitlab'),
    { id: 'comparison', label: 'Here', value: verdict, color: difference ? 'ink' : 'normal' },
  ];
}

const MARK = /^# Textbook fault: ([\w-]+)/m;

export function sceneOf(fault: Fault): string {
  return `# Textbook fault: ${fault.id}\n${fault.scene()}`;
}

export function faultOf(scene: Scene, faults: readonly Fault[]): Fault | undefined {
  const id = MARK.exec(scene.items[0]?.before ?? '')?.[1];
  return faults.find((fault) => fault.id === id);
}
