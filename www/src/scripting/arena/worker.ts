// The arena's program in the sandbox. scripts/bundle-sandbox.ts bundles it, with both runtimes, into one string.

import { initExtras } from '../../core/index.js';
import { fromBase64 } from '../../platform/bytes.js';
import { Level } from './level.js';
import { LIBRARY } from './library.js';
import type { ArenaFrame, Request } from './protocol.js';

declare function serve(handle: (request: Request) => Promise<ArenaFrame | undefined>): void;
/** MicroPython's wasm, gzipped and in base64. The bundler fills it in. */
declare const PYTHON_WASM: string;

/** After this long, a request takes no more of its steps. A heavy level then runs slowly, and is not mistaken for a hung one. */
const STEPS_BUDGET_MS = 12;

// MicroPython insists on fetching its wasm. Nothing can be fetched here, so that is all that `fetch` is good for.
async function startLevel(): Promise<Level> {
  const refusingFetch = fetch;
  const gzipped = new Blob([fromBase64(PYTHON_WASM)]).stream();
  const bytes = gzipped.pipeThrough(new DecompressionStream('gzip'));
  await initExtras();
  self.fetch = async () => new Response(bytes, { headers: { 'content-type': 'application/wasm' } });
  try {
    return await Level.start(LIBRARY);
  } finally {
    self.fetch = refusingFetch;
  }
}

let level: Level;

serve(async (request) => {
  if (request.type === 'start') {
    level = await startLevel();
    return undefined;
  }
  level.allow(request.allowedMs);
  if (request.type === 'load') {
    level.load(request.source);
    return level.frame();
  }
  const deadline = performance.now() + STEPS_BUDGET_MS;
  for (let step = 0; step < request.count && (step === 0 || performance.now() < deadline); step++) {
    level.step({ ...request.input, horn: request.input.horn && step === 0 });
  }
  return level.frame();
});
