import { HitlabError } from '../errors.js';

/** Runs a call that may allocate a great deal. No input makes Rust panic, so a trap is an allocation that failed. */
export function allocating<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (!(thrown instanceof WebAssembly.RuntimeError)) throw thrown;
    const message = 'out of memory: dispose of polygons and arenas that are no longer needed';
    throw new HitlabError('out-of-memory', message, { cause: thrown });
  }
}
