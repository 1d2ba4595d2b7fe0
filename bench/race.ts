// Times contenders against each other on the same work, and checks that they give the same answers.

/** One library's way of doing a race's work. */
export interface Contender {
  /** The library's. */
  name: string;
  /** Which of its settings this is, where a choice was made. */
  setting?: string;
  /** A slice is one batch or one frame, so cutting the work finer would change what is measured. */
  isBatch?: boolean;
  /** Does the operations numbered `from` up to, but not including, `to`. */
  run(from: number, to: number): void | Promise<void>;
  /** Asked after the last round. Usually a distance for each query, with Infinity for a miss. */
  answers(): ArrayLike<number>;
}

/** One piece of work, such as random rays on one mesh. */
export interface Race {
  subject: string;
  variant?: string;
  operations: number;
  hitlab: Contender;
  /** The fastest counts. */
  peers: Contender[];
  /** How far apart two answers may be and still agree. */
  tolerance: number;
  /** Shown by itself, and left out of the row's mean. */
  isApart?: boolean;
}

export interface Timing {
  name: string;
  setting?: string;
  millisecondsEach: number;
}

export interface RaceResult {
  subject: string;
  variant?: string;
  hitlab: Timing;
  /** The fastest. */
  peer: Timing;
  slowerPeers: Timing[];
  /** The share of the answers on which hitlab and the peer agree. */
  agreement: number;
  isApart?: boolean;
}

/** A race goes on until it has had both its rounds and its time. */
export interface Effort {
  rounds: number;
  milliseconds: number;
}

export function effortFor(quick: boolean): Effort {
  return quick ? { rounds: 2, milliseconds: 400 } : { rounds: 3, milliseconds: 600 };
}

const MIN_SLICES = 16;

// A slice this short mostly fits between the interruptions of a busy machine. With as many slices as a fast contender,
// a slow one would be interrupted in every slice, and the ratio would flatter the fast one.
const SLICE_MILLISECONDS = 0.5;

/** A peer that takes this many times as long as another cannot win, and stops after its second timed round. */
const HOPELESS = 5;

/** The peers' rays leak at edges and differ at grazes, so a few answers differ. More than this is a fault. */
export const MIN_AGREEMENT = 0.97;

/** Holds the latest result, so that the engine cannot skip building the parts of it that nobody reads. */
export const sink: { result: unknown } = { result: undefined };

/** A contender that answers one query at a time. */
export function oneByOne(name: string, count: number, answer: (index: number) => number): Contender {
  const answers = new Float64Array(count).fill(Number.NaN);
  return {
    name,
    run(from, to) {
      for (let index = from; index < to; index++) answers[index] = answer(index);
    },
    answers: () => answers,
  };
}

/** Times one contender's rounds. Each slice of the work counts at its best time. */
class Stopwatch {
  #bestTimes: number[] = [];

  constructor(
    readonly contender: Contender,
    readonly operations: number,
  ) {
    this.#cutInto(MIN_SLICES);
  }

  /** Runs a first round, and learns from it how finely to cut the work. */
  async warmUp(): Promise<void> {
    await this.runRound();
    const slices = Math.round((this.millisecondsEach * this.operations) / SLICE_MILLISECONDS);
    if (!this.contender.isBatch && slices > MIN_SLICES) this.#cutInto(slices);
  }

  get millisecondsEach(): number {
    return this.#bestTimes.reduce((sum, time) => sum + time) / this.operations;
  }

  async runRound(): Promise<void> {
    const bestTimes = this.#bestTimes;
    const boundary = (slice: number) => Math.round((slice * this.operations) / bestTimes.length);
    for (let slice = 0; slice < bestTimes.length; slice++) {
      const start = performance.now();
      const pending = this.contender.run(boundary(slice), boundary(slice + 1));
      if (pending instanceof Promise) await pending;
      bestTimes[slice] = Math.min(bestTimes[slice], performance.now() - start);
    }
  }

  #cutInto(wanted: number): void {
    const slices = Math.min(wanted, this.operations);
    if (slices !== this.#bestTimes.length) this.#bestTimes = new Array(slices).fill(Number.POSITIVE_INFINITY);
  }
}

/** The cost of one operation for each contender. They take turns, and the first runs in every round. */
export async function timeInTurns(contenders: Contender[], operations: number, effort: Effort): Promise<Timing[]> {
  const end = performance.now() + effort.milliseconds;
  const watches = contenders.map((contender) => new Stopwatch(contender, operations));
  for (const watch of watches) await watch.warmUp();
  let [first, ...rivals] = watches;
  for (let round = 1; round <= effort.rounds || performance.now() < end; round++) {
    for (const watch of [first, ...rivals]) await watch.runRound();
    const best = Math.min(...rivals.map((rival) => rival.millisecondsEach));
    if (round >= 2) rivals = rivals.filter((rival) => rival.millisecondsEach <= HOPELESS * best);
  }
  return watches.map(({ contender: { name, setting }, millisecondsEach }) => ({ name, setting, millisecondsEach }));
}

/** The one that took the least time. */
export function fastest<Timed extends Timing>(timings: Timed[]): Timed {
  return timings.reduce((best, timing) => (timing.millisecondsEach < best.millisecondsEach ? timing : best));
}

/** The share of places where the two lists are equal within `tolerance`. NaN agrees with nothing. */
export function agreementOf(ours: ArrayLike<number>, theirs: ArrayLike<number>, tolerance: number): number {
  const agrees = (answer: number, index: number) =>
    answer === theirs[index] || Math.abs(answer - theirs[index]) <= tolerance;
  return Array.from(ours).filter(agrees).length / Math.max(ours.length, theirs.length, 1);
}

/** Times a race, and compares hitlab's answers with those of the fastest peer. */
export async function runRace(race: Race, effort: Effort): Promise<RaceResult> {
  const { subject, variant, isApart } = race;
  const [hitlab, ...peers] = await timeInTurns([race.hitlab, ...race.peers], race.operations, effort);
  const peer = fastest(peers);
  const agreement = agreementOf(race.hitlab.answers(), race.peers[peers.indexOf(peer)].answers(), race.tolerance);
  const slowerPeers = peers.filter((other) => other !== peer);
  return { subject, variant, isApart, hitlab, peer, slowerPeers, agreement };
}
