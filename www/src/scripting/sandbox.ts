import { type JobWorker, runInWorker } from '../platform/worker.js';
import { ScriptError } from './errors.js';
import { FramedWorker } from './frame.js';

/** How long users' code may take over one request, unless the caller says otherwise. */
export const TIME_LIMIT_MS = 1500;
/** How long our own code may take to start. It is slow only on a slow machine. */
export const START_LIMIT_MS = 30_000;
/** After a frozen page wakes, its timers may run before an answer that has been waiting all along. */
const GRACE_MS = 50;

interface Reply {
  value?: unknown;
  error?: { message?: unknown; line?: unknown };
}

/**
 * A worker that cannot reach the page, its storage or the network, and that is ended when it takes too long.
 *
 * Its program is a classic script that calls `serve(handle)` once. Each `call` runs `handle(request)` there.
 * Users' code shares the worker with that program, so treat whatever comes back as untrusted.
 */
export class Sandbox {
  readonly #life = new AbortController();
  #worker: JobWorker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #settle: ((outcome: Reply | ScriptError) => void) | undefined;

  private constructor() {}

  /** Starts a program. Rejects with an `'unavailable'` error on a page whose own policy forbids the sandbox. */
  static async start(program: string): Promise<Sandbox> {
    const sandbox = new Sandbox();
    const unavailable = (cause: string) => new ScriptError('unavailable', `The sandbox could not start: ${cause}.`);
    const forbidden = unavailable("this page's Content-Security-Policy may forbid it");
    const started = sandbox.#reply(START_LIMIT_MS, forbidden);
    // The job has no result, so it ends only when the sandbox is stopped or could not start.
    void runInWorker({
      load: async () => ({ default: FramedWorker }),
      name: 'hitlab sandbox',
      request: program,
      receive(reply, worker) {
        sandbox.#worker = worker;
        sandbox.#settle?.(Object(reply));
      },
      failed: (cause) => sandbox.#end(unavailable(cause)),
      signal: sandbox.#life.signal,
    }).then(() => sandbox.#end(forbidden));
    await started;
    return sandbox;
  }

  /** Whether it has been stopped, by `stop` or by a time limit. Start another to go on. */
  get stopped(): boolean {
    return this.#life.signal.aborted;
  }

  /** Sends a request once earlier ones are answered. Rejects with a `ScriptError`; a timeout also stops the sandbox. */
  call(request: unknown, timeLimitMs = TIME_LIMIT_MS): Promise<unknown> {
    const answer = this.#queue.then(() => {
      if (this.stopped) throw stoppedError();
      this.#worker?.postMessage(request);
      const message = `Stopped after ${timeLimitMs / 1000} s without an answer. Is there a loop that never ends?`;
      return this.#reply(timeLimitMs, new ScriptError('timeout', message));
    });
    this.#queue = answer.catch(() => undefined);
    return answer;
  }

  /** Ends the worker, whatever it is doing. Safe to repeat. */
  stop(): void {
    this.#end(stoppedError());
  }

  #end(reason: ScriptError): void {
    this.#life.abort();
    this.#settle?.(reason);
  }

  #reply(timeLimitMs: number, tooLate: ScriptError): Promise<unknown> {
    return new Promise((resolve, reject) => {
      let timer = setTimeout(() => {
        timer = setTimeout(() => this.#end(tooLate), GRACE_MS);
      }, timeLimitMs);
      this.#settle = (outcome) => {
        clearTimeout(timer);
        this.#settle = undefined;
        if (outcome instanceof ScriptError) reject(outcome);
        else if (outcome.error) reject(errorOf(outcome.error));
        else resolve(outcome.value);
      };
    });
  }
}

function stoppedError(): ScriptError {
  return new ScriptError('stopped', 'The script was stopped.');
}

function errorOf({ message, line }: NonNullable<Reply['error']>): ScriptError {
  const text = typeof message === 'string' ? message : 'The script failed.';
  return new ScriptError('error', text, Number.isInteger(line) ? Number(line) : undefined);
}
