// The two layers that isolate users' code. The frame has an opaque origin, so there is no page and no storage to reach, and a
// policy that lets nothing be fetched. The worker, which inherits both, is what can be ended in the middle of a loop.

import type { JobWorker } from '../platform/worker.js';

/** How large a WebAssembly memory may grow at the request of its runtime. */
const MEMORY_LIMIT_BYTES = 128 * 2 ** 20;

/** All that the frame itself ever runs. It hands the page's port to a worker, and then has no more to do. */
const BOOTSTRAP = `
addEventListener('message', ({ source, data, ports }) => {
  if (source !== parent) return;
  const fail = (message) => parent.postMessage(String(message), '*');
  try {
    const worker = new Worker(URL.createObjectURL(new Blob([data], { type: 'text/javascript' })));
    worker.onerror = (event) => fail(event.message ?? 'the worker was refused');
    worker.postMessage(null, ports);
  } catch (error) {
    fail(error);
  }
});`;

/** Runs in the worker before its program, and gives it `serve`. */
const WORKER_PROLOGUE = `
{
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 65536 > ${MEMORY_LIMIT_BYTES}) throw new RangeError('out of memory');
    return grow.call(this, pages);
  };
  self.serve = (handle) => {
    self.onmessage = ({ ports: [port] }) => {
      port.onmessage = async ({ data }) => {
        try {
          port.postMessage({ value: await handle(data) });
        } catch (error) {
          port.postMessage({ error: { message: String(error?.message ?? error), line: error?.line } });
        }
      };
      port.postMessage({});
    };
  };
}
`;

/** A hidden frame that waits for a worker's source and a port. It is not yet in the document. */
function createFrame(title: string): HTMLIFrameElement {
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join('');
  const policy = `default-src 'none'; script-src 'nonce-${nonce}' blob: 'wasm-unsafe-eval'; worker-src blob:`;
  const frame = document.createElement('iframe');
  frame.setAttribute('sandbox', 'allow-scripts');
  frame.title = title;
  frame.style.display = 'none';
  frame.srcdoc = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="${policy}">
<script nonce="${nonce}">${BOOTSTRAP}</script>`;
  return frame;
}

/** A worker inside such a frame. Its first message is its program, which it answers once that has called `serve`. */
export class FramedWorker implements JobWorker {
  onmessage: JobWorker['onmessage'] = null;
  onmessageerror: JobWorker['onmessageerror'] = null;
  onerror: JobWorker['onerror'] = null;

  readonly #frame: HTMLIFrameElement;
  readonly #channel = new MessageChannel();
  readonly #starting = new AbortController();
  #hasProgram = false;

  constructor({ name }: { name: string }) {
    this.#frame = createFrame(name);
    this.#channel.port1.onmessage = (event) => {
      // An error that users' code leaves uncaught later on is no reason to end it.
      this.#starting.abort();
      this.onmessage?.(event);
    };
    const onFailure = ({ source, data }: MessageEvent) => {
      if (source === this.#frame.contentWindow) this.onerror?.(new ErrorEvent('error', { message: String(data) }));
    };
    addEventListener('message', onFailure, { signal: this.#starting.signal });
  }

  postMessage(message: unknown): void {
    if (this.#hasProgram) this.#channel.port1.postMessage(message);
    else this.#start(String(message));
  }

  terminate(): void {
    this.#starting.abort();
    this.#channel.port1.close();
    this.#frame.remove();
  }

  #start(program: string): void {
    this.#hasProgram = true;
    const frame = this.#frame;
    const send = () => frame.contentWindow?.postMessage(WORKER_PROLOGUE + program, '*', [this.#channel.port2]);
    frame.addEventListener('load', send, { once: true });
    // Not in the figure: a frame that is moved reloads, and figures get moved.
    document.documentElement.append(frame);
  }
}
