import type { ArenaFrame, DriverInput, Failure } from '../../../scripting/arena/protocol.js';
import { SandboxedLevel } from '../../../scripting/arena/sandboxed-level.js';
import { ScriptError } from '../../../scripting/index.js';
import { LevelCopy } from './level-copy.js';

export const STEPS_A_SECOND = 60;
/** When the level cannot keep up, the clock waits for it once it is this far ahead. */
const MAX_STEPS_BEHIND = 30;

export interface RunListener {
  /** A frame has arrived, and is in the level's copy. */
  framed(levelCopy: LevelCopy): void;
  /** The run has ended by itself. */
  failed(failure: Failure): void;
}

/**
 * One run of a script, and its clock. Steps are fixed and the screen's frames are not, so the level is asked to
 * stay just ahead of the clock, and the picture is taken between its last two frames.
 */
export class Run {
  levelCopy: LevelCopy | null = null;
  state: 'starting' | 'running' | 'ended' = 'starting';

  readonly #listener: RunListener;
  #level: SandboxedLevel | null = null;
  /** In steps. */
  #clock = 0;
  #isWaiting = false;
  #hornPending = false;
  #singleSteps = 0;

  constructor(source: string, listener: RunListener) {
    this.#listener = listener;
    this.#attempt(async () => {
      this.#level = await SandboxedLevel.start();
      if (this.state === 'ended') return this.#level.stop();
      this.#accept(await this.#level.load(source));
    });
  }

  /** Lets some of the level's time pass. */
  advance(seconds: number, input: DriverInput): void {
    if (!this.levelCopy || this.state !== 'running') return;
    const { step } = this.levelCopy.frame;
    this.levelCopy.showAt(this.#clock);
    this.#clock = Math.min(this.#clock + seconds * STEPS_A_SECOND, step + MAX_STEPS_BEHIND);
    this.#hornPending ||= input.horn;
    if (this.#clock > step && !this.#isWaiting)
      this.#attempt(() => this.#takeSteps(Math.ceil(this.#clock - step), input));
  }

  /** Takes exactly one step, and shows its end. */
  stepOnce(input: DriverInput): void {
    if (this.state !== 'running' || this.#singleSteps++ > 0) return;
    this.#attempt(async () => {
      for (; this.#singleSteps > 0; this.#singleSteps--) {
        await this.#takeSteps(1, input);
        this.#clock = this.levelCopy?.frame.step ?? 0;
        this.levelCopy?.showAt(this.#clock);
      }
    });
  }

  stop(): void {
    this.state = 'ended';
    this.#level?.stop();
  }

  async #takeSteps(count: number, input: DriverInput): Promise<void> {
    const horn = this.#hornPending;
    this.#isWaiting = true;
    this.#hornPending = false;
    const frame = await this.#level?.step(count, { ...input, horn });
    this.#isWaiting = false;
    if (frame) this.#accept(frame);
  }

  #accept(frame: ArenaFrame): void {
    if (this.state === 'ended') return;
    this.state = 'running';
    if (this.levelCopy) this.levelCopy.accept(frame);
    else this.levelCopy = new LevelCopy(frame);
    this.#listener.framed(this.levelCopy);
    if (frame.failure) this.#fail(frame.failure);
  }

  #attempt(work: () => Promise<void>): void {
    work().catch((error: unknown) => {
      const message = error instanceof ScriptError ? error.message : `The arena could not run: ${error}`;
      this.#fail({ message, line: null });
    });
  }

  #fail(failure: Failure): void {
    if (this.state === 'ended') return;
    this.stop();
    this.#listener.failed(failure);
  }
}
