import type { ErrorCode } from '../core/errors.js';
import { MeshFileError, type Place } from './errors.js';
import { LIMITS, type Limit } from './limits.js';
import type { LoadOptions } from './types.js';

/** Readers pause after about this many bytes or items: often enough to cancel, too seldom to cost anything. */
export const WORK_PER_PAUSE = 1 << 18;

/** How long the thread is kept before other tasks get a turn. */
const TURN_MS = 20;

const LIMIT_NOUNS: Record<Limit, string> = {
  fileBytes: 'bytes',
  triangles: 'triangles',
  vertices: 'vertices',
  faceCorners: 'corners in one face',
  nodeDepth: 'levels of nested nodes',
  instances: 'nodes and mesh instances',
};

/** The reading of one file: its name in errors, its warnings, its progress and its cancellation. */
export class Job {
  readonly name: string;
  readonly warnings: string[] = [];
  private readonly options: LoadOptions;
  private fraction = -1;
  private turnStart = performance.now();

  constructor(options: LoadOptions) {
    this.name = options.name || 'mesh file';
    this.options = options;
  }

  error(reason: string, place: Place = {}, code: ErrorCode = 'invalid-file'): MeshFileError {
    return new MeshFileError({ code, file: this.name, reason, ...place });
  }

  /** The error for a file that is sound but holds only `contents`. */
  noTriangles(contents: string, place?: Place): MeshFileError {
    return this.error(`it has no triangles: ${contents}`, place, 'no-triangles');
  }

  cancelled(): MeshFileError {
    const fault = { code: 'cancelled', file: this.name, reason: 'loading was cancelled' } as const;
    return new MeshFileError(fault, { cause: this.options.signal?.reason });
  }

  warn(sentence: string): void {
    if (!this.warnings.includes(sentence)) this.warnings.push(sentence);
  }

  /** Throws when `count` is past a limit. The place is only worked out then. */
  checkLimit(limit: Limit, count: number, place?: () => Place): void {
    if (count <= LIMITS[limit]) return;
    const reason = `it claims ${formatCount(count)} ${LIMIT_NOUNS[limit]}, and the limit is ${formatCount(LIMITS[limit])}`;
    throw this.error(reason, place?.(), 'limit-exceeded');
  }

  /** Reports progress, lets other tasks run if they have waited long, and throws if the job was cancelled. */
  async pause(fraction: number): Promise<void> {
    if (performance.now() - this.turnStart > TURN_MS) {
      await nextTask();
      this.turnStart = performance.now();
    }
    if (!this.options.signal?.aborted) this.report(fraction);
    if (this.options.signal?.aborted) throw this.cancelled();
  }

  /** Passes progress on, unless it would go backwards. */
  report(fraction: number): void {
    if (fraction <= this.fraction) return;
    this.fraction = fraction;
    this.options.onProgress?.(fraction);
  }

  /** A pause while the file is parsed, which is most of the work; faces are triangulated in what remains. */
  pauseReading(done: number, total: number): Promise<void> {
    return this.pause((0.9 * done) / Math.max(total, done, 1));
  }
}

/** A whole number with thousands separators. */
export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** A count with its noun: "1 face", "2 faces". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** A piece of a file, made safe and short enough for a message. */
export function quote(text: string): string {
  const printable = text.slice(0, 40).replace(/\p{Cc}/gu, '\uFFFD');
  return `"${printable}${text.length > 40 ? '…' : ''}"`;
}

/** Waits for a message and not a timer, because browsers slow timers to one a second in a hidden tab. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
