// Finds the moments that are worth jumping to: where a body went through something, or was stopped by it.

import type { BodyId, MoveOutcome, MoveReport, Vec3, World } from '../../core/index.js';
import { distance, length, mix } from '../../math/vector.js';
import { type CallOf, isMove, type RecordedCall, type RecordedMove } from './calls.js';

/** A body went through another, or was stopped by it. When that repeats in a row, only the first counts. */
export interface Incident {
  kind: 'through' | 'stopped';
  /** Counted from the start of the recording, as `firstFrame` is. */
  frame: number;
  /** Which of that frame's calls it is. */
  index: number;
  /** What moved, or `null` for a marble. */
  body: BodyId | null;
  obstacle: BodyId;
  /** On the obstacle. */
  point: Vec3;
}

type Place = Pick<Incident, 'frame' | 'index'>;
type Meeting = { body: BodyId; point: Vec3 };

/** The outcomes in which something kept a character from its goal. */
export const STOPS: readonly MoveOutcome[] = [
  'squeezed',
  'step-too-high',
  'no-headroom',
  'too-steep',
  'wall',
  'ceiling',
];
/** A marble that loses less than this share of its speed has only rolled on to something. */
const BUMP = 0.3;

/** The body that a call moves. */
function moverOf(call: RecordedCall): BodyId | undefined {
  return call.type === 'update' || (isMove(call) && call.type !== 'step') ? call.body : undefined;
}

/** Marbles have no ids, so they are told from bodies by their sign. */
const keyOf = (call: RecordedMove | CallOf<'update'>) => (call.type === 'step' ? -call.marble : call.body);

export class IncidentFinder {
  readonly incidents: Incident[] = [];
  /** For each mover, what stopped its last move, and what that went through. */
  private readonly stoppedBy = new Map<number, BodyId[]>();
  private readonly crossed = new Map<number, BodyId[]>();
  private middleBefore: Vec3 | undefined;

  constructor(private readonly world: World) {}

  before(call: RecordedCall): void {
    this.middleBefore = this.middleOf(moverOf(call));
  }

  after(call: RecordedCall, report: MoveReport | undefined, place: Place): void {
    if (!isMove(call) && call.type !== 'update') return;
    const body = moverOf(call) ?? null;
    const note = (kind: Incident['kind'], meetings: Meeting[]) => {
      for (const { body: obstacle, point } of meetings) this.incidents.push({ kind, ...place, body, obstacle, point });
    };
    note('through', newOnes(this.crossed, keyOf(call), this.crossings(call)));
    note('stopped', this.noteStops(call, report));
  }

  /** Gives what stopped a move, but did not stop the same mover's last. */
  noteStops(call: RecordedCall, report: MoveReport | undefined): Meeting[] {
    return isMove(call) ? newOnes(this.stoppedBy, keyOf(call), stopsOf(call, report)) : [];
  }

  /**
   * The middle of a body's bounds, since its origin may be anywhere. A sensor has none: it is meant to pass through
   * things.
   */
  private middleOf(id: BodyId | undefined): Vec3 | undefined {
    const { world } = this;
    const bounds = id !== undefined && world.has(id) && !world.body(id).sensor && world.bounds(id);
    return bounds ? mix(bounds.min, bounds.max, 0.5) : undefined;
  }

  /** The first surface that the mover's middle entered. Bodies in its `exclude` do not count. */
  private crossings(call: RecordedMove | CallOf<'update'>): Meeting[] {
    if (call.type === 'step') return call.result.sweeps.flatMap(({ from, to }) => this.crossing(from, to, []));
    const to = this.middleOf(call.body);
    if (!this.middleBefore || !to) return [];
    const exclude = [call.body];
    if (call.type !== 'update') exclude.push(...((call.type === 'move' ? call.settings : call.options)?.exclude ?? []));
    // A move that met a body has gone round it, though the straight line may cut its corner.
    if (call.type === 'move' || call.type === 'moveAndSlide')
      exclude.push(...call.result.contacts.map(({ body }) => body));
    return this.crossing(this.middleBefore, to, exclude);
  }

  private crossing(from: Vec3, to: Vec3, exclude: BodyId[]): Meeting[] {
    if (distance(from, to) === 0) return [];
    const hit = this.world.linecast(from, to, { exclude });
    if (!hit) return [];
    return hit.inside || hit.distance === 0 ? this.crossing(from, to, [...exclude, hit.body]) : [hit];
  }
}

function stopsOf(call: RecordedMove, report: MoveReport | undefined): Meeting[] {
  switch (call.type) {
    case 'move': {
      if (!report || !STOPS.includes(report.outcome)) return [];
      const contact = report.steps.findLast(({ kind }) => kind === report.outcome)?.contact;
      return contact ? [contact] : [];
    }
    case 'moveAndSlide':
      return report?.outcome === 'stopped' ? call.result.contacts : [];
    case 'step': {
      const { contacts, velocity } = call.result;
      const felt = length(call.settings.gravity) * call.seconds + length(call.push) * call.seconds;
      return contacts.filter(({ speed }) => speed > Math.max(BUMP * length(velocity), 4 * felt));
    }
    case 'fall':
      return [];
  }
}

/** The meetings with bodies that the mover did not meet last time, one for each. */
function newOnes(last: Map<number, BodyId[]>, mover: number, meetings: Meeting[]): Meeting[] {
  const earlier = last.get(mover) ?? [];
  const bodies = meetings.map(({ body }) => body);
  last.set(mover, bodies);
  return meetings.filter(({ body }, index) => !earlier.includes(body) && bodies.indexOf(body) === index);
}
