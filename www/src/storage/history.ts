import type { Revision } from './work.js';

const MAX_STEPS = 500;
/** The oldest steps of a very large scene are let go to stay under this. */
const MAX_CHARACTERS = 100_000_000;
/** Edits of one run that come closer together than this are one step. */
const RUN_PAUSE_MS = 1500;

/** The undo and redo steps of one place. */
export class History<Step extends Revision> {
  private revisions: Step[];
  private index = 0;
  private run: { id: string; at: number } | undefined;

  constructor(first: Step) {
    this.revisions = [first];
  }

  get present(): Step {
    return this.revisions[this.index];
  }

  get canUndo(): boolean {
    return this.index > 0;
  }

  get canRedo(): boolean {
    return this.index < this.revisions.length - 1;
  }

  /** `runId` joins quick edits of one kind, such as typing, into a step. */
  record(revision: Step, runId?: string, now = performance.now()): void {
    const continues = this.run !== undefined && this.run.id === runId && now - this.run.at < RUN_PAUSE_MS;
    this.run = runId === undefined ? undefined : { id: runId, at: now };

    const room = Math.max(2, Math.min(MAX_STEPS, Math.floor(MAX_CHARACTERS / revision.text.length)));
    this.revisions = [...this.revisions.slice(0, continues ? this.index : this.index + 1), revision].slice(-room);
    this.index = this.revisions.length - 1;
  }

  /** Goes back (−1) or forward (1). False at either end. */
  step(by: -1 | 1): boolean {
    if (!this.revisions[this.index + by]) return false;
    this.index += by;
    this.run = undefined;
    return true;
  }
}
