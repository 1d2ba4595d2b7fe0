// Calls are kept as numbers, in chunks that are used again. Objects for them would cost more than a ray does.

const CHUNK_LENGTH = 8192;
/** The numbers that a call may write without asking for room. */
const HEADROOM = 128;
/** A chunk is closed once what it refers to takes this many bytes. */
const MAX_KEPT_BYTES = 8 * CHUNK_LENGTH;

export interface Chunk {
  /** How many numbers were written before its first. A place on the tape is such a count. */
  start: number;
  numbers: Float64Array;
  length: number;
  /** What cannot be a number, in the order in which it was written. */
  kept: unknown[];
  keptBytes: number;
  /** Where each call that changes the world begins: an index of `numbers`, and one of `kept`. */
  changes: number[];
}

const bytesOf = ({ numbers, keptBytes, changes }: Chunk) => numbers.byteLength + keptBytes + 8 * changes.length;

/** A place in a chunk that is being read. */
export class Cursor {
  readonly numbers: Float64Array;

  constructor(
    private readonly chunk: Chunk,
    public at = 0,
    private keptAt = 0,
  ) {
    this.numbers = chunk.numbers;
  }

  number(): number {
    return this.numbers[this.at++];
  }

  list(count: number): number[] {
    const list: number[] = [];
    for (let index = 0; index < count; index++) list.push(this.number());
    return list;
  }

  kept<Value>(): Value {
    return this.chunk.kept[this.keptAt++] as Value;
  }
}

/** A call is never split between chunks. Its writer puts numbers at `numbers[at]` and on, and then sets `at`. */
export class Tape {
  numbers = new Float64Array(CHUNK_LENGTH + HEADROOM);
  at = 0;
  /** Oldest first. The last is being written. */
  private readonly chunks: Chunk[];
  private last: Chunk;
  /** The chunk is full once `at` is here. */
  private limit = CHUNK_LENGTH;
  private closedBytes = 0;
  private spares: Float64Array<ArrayBuffer>[] = [];
  private spareBytes = 0;

  /** `onFull` is called whenever a chunk has been closed. */
  constructor(private readonly onFull: () => void) {
    this.last = { start: 0, numbers: this.numbers, length: 0, kept: [], keptBytes: 0, changes: [] };
    this.chunks = [this.last];
  }

  get start(): number {
    return this.chunks[0].start;
  }

  get end(): number {
    return this.last.start + this.at;
  }

  /** Where the tape would start without its oldest chunk, if it has another. */
  get secondStart(): number | undefined {
    return this.chunks[1]?.start;
  }

  /** Of the calls that are kept. */
  get bytes(): number {
    return this.closedBytes + bytesOf(this.last);
  }

  /** Where the chunk begins that the next call will go in. */
  get nextChunkStart(): number {
    return this.at >= this.limit ? this.end : this.last.start;
  }

  /** Starts a call that leaves the world as it is. */
  begin(code: number): void {
    if (this.at >= this.limit) this.close();
    this.numbers[this.at++] = code;
  }

  beginChange(code: number): void {
    this.begin(code);
    this.last.changes.push(this.at - 1, this.last.kept.length);
  }

  /** Makes room for `count` numbers, and the headroom after them. It may replace `numbers`. */
  reserve(count: number): void {
    const needed = this.at + count + HEADROOM;
    if (needed <= this.numbers.length) return;
    const grown = new Float64Array(needed + CHUNK_LENGTH);
    grown.set(this.numbers.subarray(0, this.at));
    this.numbers = grown;
    this.last.numbers = grown;
  }

  number(value: number): void {
    this.numbers[this.at++] = value;
  }

  /** Refers to a value that nobody will alter. `bytes` is the memory that this keeps from being freed. */
  keep(value: unknown, bytes = 0): void {
    const { last } = this;
    last.kept.push(value);
    last.keptBytes += 8 + bytes;
    if (last.keptBytes > MAX_KEPT_BYTES) this.limit = 0;
  }

  read(): readonly Chunk[] {
    this.last.length = this.at;
    return this.chunks;
  }

  /** Takes off the oldest chunk, which may be read until the next call is begun. */
  dropOldest(): Chunk {
    const oldest = this.chunks.shift() as Chunk;
    this.closedBytes -= bytesOf(oldest);
    this.spares.push(oldest.numbers as Float64Array<ArrayBuffer>);
    this.spareBytes += oldest.numbers.byteLength;
    return oldest;
  }

  /** Frees unused chunks until all of the tape fits in `bytes`. One is kept to be the next chunk. */
  shedSpares(bytes: number): void {
    while (this.spares.length > 1 && this.bytes + this.spareBytes > bytes) this.takeSpare();
  }

  private takeSpare(): Float64Array<ArrayBuffer> | undefined {
    const spare = this.spares.pop();
    this.spareBytes -= spare?.byteLength ?? 0;
    return spare;
  }

  /** Goes on to a new chunk. */
  close(): void {
    this.last.length = this.at;
    this.closedBytes += bytesOf(this.last);
    this.numbers = this.takeSpare() ?? new Float64Array(CHUNK_LENGTH + HEADROOM);
    this.at = 0;
    // A chunk that once grew for a long call is filled as far as it goes.
    this.limit = Math.max(CHUNK_LENGTH, this.numbers.length - CHUNK_LENGTH - HEADROOM);
    const start = this.last.start + this.last.length;
    this.last = { start, numbers: this.numbers, length: 0, kept: [], keptBytes: 0, changes: [] };
    this.chunks.push(this.last);
    this.onFull();
  }
}
