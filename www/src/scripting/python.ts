import { loadMicroPython, type MicroPython } from '@micropython/micropython-webassembly-pyscript';
import { messageOf } from '../platform/message.js';
import { type Instance, loadWithInstance } from './micropython-exports.js';

/** In words. It bounds how deep calls may nest, which must give out before the browser's own stack does. */
const PYTHON_STACK = 4096;
const FIRST_HEAP_BYTES = 8 * 2 ** 20;
/** Output beyond this, between two readings, is dropped. */
const MAX_OUTPUT_BYTES = 8000;
const OUT_OF_MEMORY = 'The script ran out of memory. Is there a list that keeps growing, or a loop that never ends?';
const TOO_SLOW = 'Stopped here, for taking too long. Is there a loop that never ends, or one that lacks a yield?';

/** A MicroPython interpreter. It trusts its scripts, so run it in the sandbox. */
export class Python {
  readonly #runtime: MicroPython;
  readonly #instance: Instance;
  #numbers = new Float64Array();
  readonly #output: number[];
  readonly #decoder = new TextDecoder();

  constructor(runtime: MicroPython, instance: Instance, output: number[]) {
    this.#runtime = runtime;
    this.#instance = instance;
    this.#output = output;
  }

  /** Makes a package that scripts can import, from its modules' sources. */
  install(name: string, modules: Readonly<Record<string, string>>): void {
    this.#runtime.FS.mkdirTree(`/lib/${name}`);
    for (const [module, source] of Object.entries({ __init__: '', ...modules })) {
      this.#runtime.FS.writeFile(`/lib/${name}/${module}.py`, source);
    }
  }

  /**
   * Makes a module of JavaScript values. An exception must not unwind through the interpreter, so a function that
   * throws returns the message instead.
   */
  provide(name: string, members: object): void {
    const guard = (member: unknown) => {
      if (typeof member !== 'function') return member;
      return (...values: unknown[]) => {
        try {
          return member(...values) ?? null;
        } catch (error) {
          return messageOf(error);
        }
      };
    };
    const guarded = Object.entries(members).map(([key, member]) => [key, guard(member)]);
    this.#runtime.registerJsModule(name, Object.fromEntries(guarded));
  }

  /** Imports a module, and looks its functions up once: each look-up is a call into the interpreter. */
  functionsOf<Functions>(module: string, names: readonly (keyof Functions & string)[]): Functions {
    const members = this.#runtime.pyimport(module);
    return Object.fromEntries(names.map((name) => [name, members[name]])) as Functions;
  }

  /**
   * The interpreter's memory, where an `array('d')` starts at its address over 8: the collector never moves one.
   * Running any Python may replace this view.
   */
  get numbers(): Float64Array {
    if (this.#numbers.length === 0) this.#numbers = new Float64Array(this.#instance.memory.buffer);
    return this.#numbers;
  }

  /** From now, a script that runs for longer than this is interrupted, unless its loop does nothing at all. */
  allow(milliseconds: number): void {
    this.#instance.deadline = performance.now() + milliseconds;
  }

  /** What has been printed since the last call. */
  takeOutput(): string {
    const wasCut = this.#output.length >= MAX_OUTPUT_BYTES;
    const text = this.#decoder.decode(Uint8Array.from(this.#output.splice(0)), { stream: true });
    return wasCut ? `${text}\n… and more, too fast to show\n` : text;
  }

  /** What went wrong in a call, and the innermost line of `file` that led to it. */
  explain(error: unknown, file: string): { message: string; line: number | null } {
    const rows = messageOf(error).trimEnd().split('\n');
    const isTrace = (row: string) => /^(Traceback |\s+File ")/.test(row);
    const place = rows.findLast((row) => isTrace(row) && row.includes(`"${file}"`));
    const line = place ? Number(/line (\d+)/.exec(place)?.[1]) : null;
    const message = rows.filter((row) => !isTrace(row)).join('\n');

    // With no memory left to describe a failure in, the interpreter gives up with a number, or traps.
    if (message.startsWith('MemoryError') || !(error instanceof Error) || error instanceof WebAssembly.RuntimeError) {
      return { message: OUT_OF_MEMORY, line };
    }
    return { message: message.startsWith('KeyboardInterrupt') ? TOO_SLOW : message, line };
  }
}

export async function startPython(): Promise<Python> {
  const output: number[] = [];
  const print = (bytes: Uint8Array) => {
    if (output.length < MAX_OUTPUT_BYTES) output.push(...bytes);
  };
  const sizes = { pystack: PYTHON_STACK, heapsize: FIRST_HEAP_BYTES };
  const streams = { linebuffer: false, stdin: () => null, stdout: print, stderr: print } as const;
  const [runtime, instance] = await loadWithInstance(() => loadMicroPython({ ...sizes, ...streams }));
  return new Python(runtime, instance, output);
}
