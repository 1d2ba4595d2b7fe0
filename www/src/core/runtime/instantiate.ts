/** Starts a WebAssembly module, whose bytes are inlined so that it loads wherever JavaScript does. */

import { HitlabError } from '../errors.js';
import type { Instance } from './instances.js';

interface Startable {
  default(input: { module_or_path: ArrayBuffer }): Promise<{ memory: WebAssembly.Memory }>;
}

export async function instantiate<Glue extends Startable>(
  glue: Glue,
  bytes: Promise<ArrayBuffer>,
): Promise<Instance<Glue>> {
  const { memory } = await glue.default({ module_or_path: await bytes });
  return { glue, memory };
}

/** Shares one attempt among all callers, and lets a failed one be tried again. */
export function once(load: () => Promise<void>): () => Promise<void> {
  let attempt: Promise<void> | undefined;
  return () => {
    attempt ??= load().catch((cause: unknown) => {
      attempt = undefined;
      throw new HitlabError('wasm-unavailable', `hitlab could not start: ${adviceFor(cause)}`, { cause });
    });
    return attempt;
  };
}

function adviceFor(cause: unknown): string {
  const message = cause instanceof Error ? cause.message : String(cause);
  if (/Content.Security.Policy|CSP|unsafe-eval|embedder/i.test(message)) {
    return "this page's Content Security Policy blocks WebAssembly. Add 'wasm-unsafe-eval' to its script-src.";
  }
  return `${message}. It needs WebAssembly with SIMD, as in current browsers and Node 20.`;
}
