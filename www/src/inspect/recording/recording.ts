import { initWorld, type World } from '../../core/index.js';
import type { RecordedFrames } from './calls.js';
import { readRecordingFile, writeRecordingFile } from './file.js';
import { Recorder, type RecordOptions } from './recorder.js';
import { type Replay, replay } from './replay.js';

/** The last frames of what a program did with a world. `record` makes one. */
export class Recording {
  #source: Recorder | RecordedFrames;

  /** @internal */
  constructor(source: Recorder | RecordedFrames) {
    this.#source = source;
  }

  /** The recording in a file's text. A damaged file, or one from a newer release, is refused. */
  static async open(text: string): Promise<Recording> {
    await initWorld();
    return new Recording(await readRecordingFile(text));
  }

  /** Ends a frame, and begins the next. Call it once a frame. After `stop` it does nothing. */
  frame(): void {
    this.#recorder?.frame();
  }

  /** Keeps what there is, and records no more. Disposing the world does the same. It is safe to repeat. */
  stop(): void {
    this.#source = this.#recorder?.stop() ?? this.#source;
  }

  get stopped(): boolean {
    return !this.#recorder?.isOn;
  }

  /** How many frames it holds. */
  get frameCount(): number {
    return this.#recorder?.span.marks.length ?? this.read().frames.length;
  }

  /** The bytes that the recorder keeps for its frames, beside its one copy of the world. */
  get memoryBytes(): number {
    return this.#recorder?.bytes ?? 0;
  }

  /** The calls of each frame, as plain data. */
  read(): RecordedFrames {
    return this.#source instanceof Recorder ? this.#source.read() : this.#source;
  }

  /** Makes every call again in a new world, and compares each result with the recorded one, bit for bit. */
  replay(): Replay {
    return replay(this.read());
  }

  /** The text of a `.hitlab` file with the frames that there are at the time of the call. */
  save(): Promise<string> {
    return writeRecordingFile(this.read());
  }

  get #recorder(): Recorder | undefined {
    return this.#source instanceof Recorder ? this.#source : undefined;
  }
}

/**
 * Keeps the last frames of a world's changes, queries and moves. It takes a `SceneWorld` too.
 *
 * @example
 * const recording = record(world, { frames: 600 });
 * recording.frame(); // at the end of each frame
 */
export function record(world: World | { readonly world: World }, options: RecordOptions = {}): Recording {
  const own = typeof world === 'object' && world !== null && 'world' in world ? world.world : world;
  return new Recording(new Recorder(own, options));
}
