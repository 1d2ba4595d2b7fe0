// A recording that has been replayed once, so that any moment of it can be shown and asked about.

import type { BodyId, MoveReport, World } from '../../core/index.js';
import { worldWithIds } from '../../core/recording.js';
import { isMove, type RecordedBody, type RecordedCall, type RecordedFrames, type SharedCopy } from './calls.js';
import { type Replay, replay } from './replay.js';
import { applyChange, duplicate, type SharedChange } from './shared-copies.js';
import { StandIns } from './stand-ins.js';

/** Values, each with the moment from which it holds. */
class History<Value> {
  private readonly moments: number[] = [];
  readonly values: Value[] = [];

  push(moment: number, value: Value): void {
    this.moments.push(moment);
    this.values.push(value);
  }

  /** How many of the values had come by a moment. */
  countAt(moment: number): number {
    let low = 0;
    let high = this.moments.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.moments[middle] <= moment) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  at(moment: number): Value | undefined {
    return this.values[this.countAt(moment) - 1];
  }
}

function historyIn<Key, Value>(histories: Map<Key, History<Value>>, key: Key): History<Value> {
  const history = histories.get(key) ?? new History<Value>();
  histories.set(key, history);
  return history;
}

/** A moment is the number of calls that have been made, from the first frame on. */
export class Playback {
  readonly replay: Replay;
  /** The meshes as they are at the moment that was last asked about. */
  readonly standIns = new StandIns((copy) => this.dataOf(copy));
  private readonly frameStarts: number[] = [];
  private readonly reports = new Map<RecordedCall, MoveReport>();
  private readonly bodies = new Map<BodyId, History<RecordedBody | undefined>>();
  private readonly names = new Map<BodyId, string>();
  private readonly changes = new Map<SharedCopy, History<SharedChange>>();
  private readonly versions = new Map<SharedCopy, { count: number; data: SharedCopy }>();
  private moment = 0;
  private placed: { world: World; bodies: Map<BodyId, RecordedBody>; data: Map<BodyId, unknown> } | undefined;

  constructor(readonly recorded: RecordedFrames) {
    let count = 0;
    for (const calls of recorded.frames) {
      this.frameStarts.push(count);
      count += calls.length;
    }
    this.replay = replay(recorded, (call, world, report, isStart) => {
      if (!isStart) this.moment++;
      if (report) this.reports.set(call, report);
      this.note(call, world);
    });
  }

  /** Just before a call. `frame` counts from the first that was kept. */
  momentOf(frame: number, index: number): number {
    return this.frameStarts[frame] + index;
  }

  reportOf(call: RecordedCall): MoveReport | undefined {
    return this.reports.get(call);
  }

  nameOf(id: BodyId | null): string {
    return id === null ? 'marble' : (this.names.get(id) ?? `body ${id}`);
  }

  bodyAt(id: BodyId, moment: number): RecordedBody | undefined {
    return this.bodies.get(id)?.at(moment);
  }

  /** A body that has not changed between two moments is the same object at both. */
  bodiesAt(moment: number): Map<BodyId, RecordedBody> {
    this.turnTo(moment);
    const bodies = new Map<BodyId, RecordedBody>();
    for (const [id, history] of this.bodies) {
      const body = history.at(moment);
      if (body) bodies.set(id, body);
    }
    return bodies;
  }

  /** Chooses the moment that `dataOf` and `standIns` are for. */
  turnTo(moment: number): void {
    this.moment = moment;
  }

  /** A mesh as it is at the moment that was last asked about. */
  dataOf(copy: SharedCopy): SharedCopy {
    const history = this.changes.get(copy);
    const count = history?.countAt(this.moment) ?? 0;
    if (!history || count === 0) return copy;
    const known = this.versions.get(copy);
    if (known?.count === count) return known.data;
    const data = duplicate(copy);
    for (const change of history.values.slice(0, count)) applyChange(data, change);
    this.versions.set(copy, { count, data });
    return data;
  }

  /** The world at a moment, with the recorded ids. The next call changes or disposes it. */
  worldAt(moment: number): World {
    const bodies = this.bodiesAt(moment);
    const before = this.placed;
    const hasSameIds = before?.bodies.size === bodies.size && [...bodies.keys()].every((id) => before.bodies.has(id));
    if (!hasSameIds) before?.world.dispose();
    const world = hasSameIds ? before.world : worldWithIds([...bodies.keys()]);
    const data = new Map<BodyId, unknown>();
    for (const [id, body] of bodies) {
      data.set(id, 'shared' in body.shape ? this.dataOf(body.shape.shared) : undefined);
      if (!hasSameIds) world.add(this.standIns.body(body));
      else if (before.bodies.get(id) !== body || before.data.get(id) !== data.get(id)) {
        world.update(id, this.standIns.whole(body));
      }
    }
    this.placed = { world, bodies, data };
    return world;
  }

  dispose(): void {
    this.placed?.world.dispose();
    this.standIns.dispose();
  }

  private note(call: RecordedCall, world: World): void {
    if (call.type === 'updateMesh' || call.type === 'updateHeightField') {
      historyIn(this.changes, call.shared).push(this.moment, call);
    } else if (call.type === 'remove') {
      historyIn(this.bodies, call.body).push(this.moment, undefined);
    } else if (call.type === 'add' || call.type === 'update' || (isMove(call) && call.type !== 'step')) {
      if (!world.has(call.body)) return;
      const history = historyIn(this.bodies, call.body);
      const shape = ('fields' in call && call.fields.shape) || history.values.at(-1)?.shape;
      if (!shape) return;
      const { type, ...body } = world.body(call.body);
      history.push(this.moment, { ...body, shape });
      this.names.set(call.body, body.name || `${type} ${call.body}`);
    }
  }
}
