/** What a job needs of a worker. The sandbox's stands in for one that runs in a frame. */
export interface JobWorker {
  onmessage: ((event: MessageEvent) => void) | null;
  onmessageerror: ((event: MessageEvent) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
  postMessage(message: unknown): void;
  terminate(): void;
}

/** One job for a worker of its own. */
export interface WorkerJob<Message, Result> {
  /** Gives the worker's class. Import it with `?worker&inline`, so that it can start from a blob. */
  load(): Promise<{ default: new (options: { name: string }) => JobWorker }>;
  /** For the browser's debugger. */
  name: string;
  request: unknown;
  /** Ends the job by returning its result or by throwing. With `undefined` it goes on. */
  receive(message: Message, worker: JobWorker): Result | undefined | Promise<Result | undefined>;
  /** Hears why a worker that was made would not run. */
  failed?(cause: string): void;
  signal?: AbortSignal;
}

/** Resolves to `undefined` if no worker would run, or if the signal aborts it. The worker is ended in every case. */
export async function runInWorker<Message, Result>(job: WorkerJob<Message, Result>): Promise<Result | undefined> {
  const { load, name, request, receive, failed, signal } = job;
  if (typeof Worker === 'undefined') return undefined;
  const worker = await load()
    .then(({ default: Loaded }) => new Loaded({ name }))
    .catch(() => undefined);
  if (!worker) return undefined;
  const finished = new AbortController();

  return new Promise<Result | undefined>((resolve, reject) => {
    if (signal?.aborted) return resolve(undefined);
    signal?.addEventListener('abort', () => resolve(undefined), { signal: finished.signal });
    worker.onmessage = async ({ data }) => {
      try {
        const result = await receive(data, worker);
        if (result !== undefined) resolve(result);
      } catch (error) {
        reject(error);
      }
    };
    worker.onmessageerror = () => resolve(undefined);
    // A Content Security Policy that blocks workers shows only as this event.
    worker.onerror = (event) => {
      event.preventDefault();
      failed?.(event.message);
      resolve(undefined);
    };
    worker.postMessage(request);
  }).finally(() => {
    finished.abort();
    worker.onmessage = null;
    worker.terminate();
  });
}
