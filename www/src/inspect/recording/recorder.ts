import { HitlabError, World } from '../../core/index.js';
import { readOptions, refuse } from '../../core/recording.js';
import type { RecordedFrames } from './calls.js';
import { readFrames, type Span, spanOf } from './read-frames.js';
import { attachTap, detachTap, tapOf } from './recorded-world.js';
import type { Tap, TapeWindow } from './tap.js';

/** The options of `record`. */
export interface RecordOptions {
  /** How many of the last frames to keep. Default 600. */
  frames?: number;
  /** Frames that would take more memory than this are let go sooner. Default 32 MiB. */
  maxBytes?: number;
}

const MAX_FRAMES = 100_000;
/** A few chunks of the tape. */
const MIN_BYTES = 2 ** 18;

/** One recording's part of a world's tape. */
export class Recorder {
  private readonly tap: Tap;
  private readonly window: TapeWindow;
  private readonly maxFrames: number;
  /** The number of the frame that begins at the window's first mark. */
  private firstNumber = 0;

  constructor(
    private readonly world: World,
    options: RecordOptions,
  ) {
    if (!(world instanceof World)) refuse('world', 'a World or a SceneWorld', world);
    if (world.disposed) throw new HitlabError('disposed', 'this World has been disposed');
    const { frames = 600, maxBytes = 2 ** 25 } = readOptions(options, 'options', ['frames', 'maxBytes']);
    if (!Number.isInteger(frames) || frames < 1 || frames > MAX_FRAMES) {
      refuse('frames', `a whole number from 1 to ${MAX_FRAMES}`, frames);
    }
    if (!Number.isFinite(maxBytes) || maxBytes < MIN_BYTES)
      refuse('maxBytes', `a number, ${MIN_BYTES} or more`, maxBytes);
    this.maxFrames = frames;
    this.tap = tapOf(world) ?? attachTap(world);
    this.window = { marks: [this.tap.tape.end], maxBytes };
    this.tap.windows.add(this.window);
  }

  get isOn(): boolean {
    return this.tap.windows.has(this.window);
  }

  get bytes(): number {
    return this.tap.tape.bytes;
  }

  get span(): Span {
    return spanOf(this.tap, this.window.marks, this.firstNumber, this.maxFrames);
  }

  frame(): void {
    if (!this.isOn) return;
    const { marks } = this.window;
    marks.push(this.tap.tape.end);
    // Two more marks are kept: the open frame's, and that of the frame before the first that is shown.
    if (marks.length <= this.maxFrames + 2) return;
    marks.shift();
    this.firstNumber++;
  }

  /** If another recording goes on with the tape, this one's frames are taken off it now. */
  stop(): RecordedFrames | undefined {
    if (!this.isOn) return undefined;
    this.tap.windows.delete(this.window);
    if (this.tap.windows.size > 0) return this.read();
    detachTap(this.world);
    return undefined;
  }

  read(): RecordedFrames {
    return readFrames(this.tap, this.span, this.window.marks[0]);
  }
}

/** Runs `work` with its queries left out of the world's recordings. Its changes and moves are still kept. */
export function unrecorded<Result>(world: World, work: () => Result): Result {
  const tap = tapOf(world);
  return tap ? tap.quietly(work) : work();
}
