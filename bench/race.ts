// Times contenders against each other on the same work, and checks that they give the same answers.

/** One library's way of doing a race's work. */
export interface Contender {
  name: string;
  /** Does the operations numbered `from` up to, but not including, `to`. */
  run(from: number, to: number): void;
  /** Asked after the last round. Usually a distance for each query, with Infinity for a miss. */
  answers(): ArrayLike<number>;
}

/** One piece of work, such as random rays on one mesh. */
export interface Race {
  subject: string;
  variant?: string;
  operations: number;
  hitlab: Contender;
  /** The peer, once for each way of calling it. The fastest counts. */
  peers: Contender[];
  /** Another library, shown for comparison. */
  beside?: Contender;
  /** How far apart two answers may be and still agree. */
  tolerance: number;
  /** For a peer that is known to be inexact: the share of answers that must still agree. */
  leastAgreement?: number;
}

export interface Timing {
  name: string;
  millisecondsEach: number;
}

export interface RaceResult {
  subject: string;
  variant?: string;
  hitlab: Timing;
  peer: Timing;
  beside?: Timing;
  /** The share of the answers on which hitlab and the peer agree. */
  agreement: number;
  agreesEnough: boolean;
}

/** A race goes on until it has had both its rounds and its time. */
export interface Effort {
  rounds: number;
  milliseconds: number;
}

export function effortFor(quick: boolean): Effort {
  return quick ? { rounds: 3, milliseconds: 400 } : { rounds: 4, milliseconds: 700 };
}

// Short slices mostly fit between the interruptions of a busy machine. Timed whole, a slow contender would be
// interrupted more often than a fast one, and the ratio would flatter the fast one.
const SLICES = 16;

/** The peers' rays leak at edges and differ at grazes, so a few answers differ. More than this is a fault. */
export const LEAST_AGREEMENT = 0.97;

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

/** The cost of one operation for each contender, which take turns. Each slice of the work counts at its best time. */
export function timeInTurns(contenders: Contender[], operations: number, effort: Effort): Timing[] {
  const slices = Math.min(SLICES, operations);
  const boundary = (slice: number) => Math.round((slice * operations) / slices);
  const bestTimes = contenders.map(() => new Array<number>(slices).fill(Number.POSITIVE_INFINITY));
  const end = performance.now() + effort.milliseconds;
  for (let round = 0; round < effort.rounds || performance.now() < end; round++) {
    for (const [place, contender] of contenders.entries()) {
      for (let slice = 0; slice < slices; slice++) {
        const start = performance.now();
        contender.run(boundary(slice), boundary(slice + 1));
        bestTimes[place][slice] = Math.min(bestTimes[place][slice], performance.now() - start);
      }
    }
  }
  return contenders.map(({ name }, place) => ({
    name,
    millisecondsEach: bestTimes[place].reduce((sum, time) => sum + time) / operations,
  }));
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
export function runRace(race: Race, effort: Effort): RaceResult {
  const contenders = [race.hitlab, ...race.peers, ...(race.beside ? [race.beside] : [])];
  const timings = timeInTurns(contenders, race.operations, effort);
  const peer = fastest(timings.slice(1, 1 + race.peers.length));
  const agreement = agreementOf(race.hitlab.answers(), contenders[timings.indexOf(peer)].answers(), race.tolerance);
  return {
    subject: race.subject,
    variant: race.variant,
    hitlab: timings[0],
    peer,
    beside: race.beside && timings.at(-1),
    agreement,
    agreesEnough: agreement >= (race.leastAgreement ?? LEAST_AGREEMENT),
  };
}
