import { type JobWorker, runInWorker } from '../platform/worker.js';
import { MeshFileError } from './errors.js';
import { loadDracoWasm } from './gltf/load-draco-wasm.js';
import type { Job } from './job.js';
import type { FromWorker, ToWorker } from './messages.js';

/** The import worker's answer, or `undefined` if none would run. */
export async function askWorker(request: ToWorker, job: Job, signal?: AbortSignal): Promise<FromWorker | undefined> {
  const receive = async (message: FromWorker, worker: JobWorker) => {
    if (message.type === 'refused') throw new MeshFileError(message.fault);
    if (message.type === 'progress') {
      job.report(message.fraction);
    } else if (message.type === 'need-draco') {
      worker.postMessage({ type: 'draco', wasm: await loadDracoWasm() } satisfies ToWorker);
    } else {
      return message;
    }
    return undefined;
  };
  const load = () => import('./worker.js?worker&inline');
  const answer = await runInWorker({ load, name: 'hitlab import', request, receive, signal });
  if (signal?.aborted) throw job.cancelled();
  return answer;
}
