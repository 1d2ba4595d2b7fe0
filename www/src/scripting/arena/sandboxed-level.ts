import { Sandbox, START_LIMIT_MS, TIME_LIMIT_MS } from '../sandbox.js';
import type { ArenaFrame, DriverInput, Request, Task } from './protocol.js';
import { readFrame } from './read-frame.js';

/** A slow script is interrupted this long before the worker would be ended, so that its line and output are kept. */
const NOTICE_MS = 100;

/** A level that runs in a sandbox of its own. Its calls reject with a `ScriptError` when it hangs or is stopped. */
export class SandboxedLevel {
  readonly #sandbox: Sandbox;

  private constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
  }

  /** Loads Python, which the first time means fetching it. No code of the user's runs yet. */
  static async start(): Promise<SandboxedLevel> {
    const { program } = await import('../generated/arena-worker.js');
    const sandbox = await Sandbox.start(program);
    try {
      await sandbox.call({ type: 'start' } satisfies Request, START_LIMIT_MS);
    } catch (error) {
      sandbox.stop();
      throw error;
    }
    return new SandboxedLevel(sandbox);
  }

  /** Runs the level's own lines, and gives the first frame. */
  load(source: string): Promise<ArenaFrame> {
    return this.#ask({ type: 'load', source });
  }

  /** Takes up to `count` steps: fewer if they are slow. */
  step(count: number, input: DriverInput): Promise<ArenaFrame> {
    return this.#ask({ type: 'step', count, input });
  }

  stop(): void {
    this.#sandbox.stop();
  }

  async #ask(task: Task): Promise<ArenaFrame> {
    const request: Request = { ...task, allowedMs: TIME_LIMIT_MS - NOTICE_MS };
    return readFrame(await this.#sandbox.call(request));
  }
}
