/** One state of the work. */
export interface Revision {
  /** The last good scene. */
  readonly text: string;
  /** What the editor holds, when that is not a good scene. */
  readonly draft?: string;
}

const MAX_STEPS = 500;
/** The oldest steps of a very large scene are let go to stay under this. */
const MAX_CHARACTERS = 100_000_000;
/** Edits of one run that come closer together than this are one step. */
const RUN_PAUSE_MS = 1500;

/** The undo and redo steps of one scene. */
export class History {
  private revisions: Revision[];
  private index = 0;
  private run: { id: string; at: number } | undefined;

  constructor(first: Revision) {
    this.revisions = [first];
  }

  get present(): Revision {
    return this.revisions[this.index];
  }

  get canUndo(): boolean {
    return this.index > 0;
  }

  get canRedo(): boolean {
    return this.index < this.revisions.length - 1;
  }

  /** `runId` joins quick edits of one kind, such as typing, into a step. False when nothing differs. */
  record(revision: Revision, runId?: string, now = performance.now()): boolean {
    if (revision.text === this.present.text && revision.draft === this.present.draft) return false;
    const continues = this.run !== undefined && this.run.id === runId && now - this.run.at < RUN_PAUSE_MS;
    this.run = runId === undefined ? undefined : { id: runId, at: now };

    const room = Math.max(2, Math.min(MAX_STEPS, Math.floor(MAX_CHARACTERS / revision.text.length)));
    this.revisions = [...this.revisions.slice(0, continues ? this.index : this.index + 1), revision].slice(-room);
    this.index = this.revisions.length - 1;
    return true;
  }

  /** Goes back (−1) or forward (1). False at either end. */
  step(by: -1 | 1): boolean {
    if (!this.revisions[this.index + by]) return false;
    this.index += by;
    this.run = undefined;
    return true;
  }
}
