import { HitlabError, type MoveReport, type World } from '../../core/index.js';
import { hasResult, type RecordedCall, type RecordedFrames } from './calls.js';
import { type Incident, IncidentFinder } from './incidents.js';
import { Replayer, UNCHECKED } from './replayer.js';

/** A call that did not come out as it was recorded. */
export interface Difference {
  /** Counted from the start of the recording, as `firstFrame` is. */
  frame: number;
  /** Which of that frame's calls it is. */
  index: number;
  /** The first field that differs, with both values. The wording may change in any release. */
  message: string;
}

/** What `recording.replay` found. */
export interface Replay {
  /** How many results were compared. */
  checked: number;
  /** Empty if each of those had the recorded bits. */
  differences: Difference[];
  /** Where a body went through something, or was stopped by it. */
  incidents: Incident[];
}

/** Sees each call after it has been made. Those of the start have no frame. */
export type ReplayObserver = (
  call: RecordedCall,
  world: World,
  report: MoveReport | undefined,
  isStart: boolean,
) => void;

export function replay(recorded: RecordedFrames, observe?: ReplayObserver): Replay {
  const replayer = new Replayer(recorded);
  const finder = new IncidentFinder(replayer.world);
  const differences: Difference[] = [];
  let checked = 0;

  function play(call: RecordedCall): { isChecked: boolean; message?: string } {
    let message: string | undefined;
    try {
      const result = replayer.run(call);
      if (call.type === 'add') message = firstDifference(call.body, result, 'the id');
      else if (result === UNCHECKED || !hasResult(call)) return { isChecked: false };
      else message = firstDifference(call.result, result, 'result');
    } catch (error) {
      if (!(error instanceof HitlabError)) throw error;
      message = `it was refused: ${error.message}`;
    }
    if (message) catchUp(call);
    return { isChecked: hasResult(call), message: message && `In the replay, ${message}.` };
  }

  /** The call has been reported already, so there is no more to say if its recorded result is refused too. */
  function catchUp(call: RecordedCall): void {
    try {
      replayer.catchUp(call);
    } catch (error) {
      if (!(error instanceof HitlabError)) throw error;
    }
  }

  try {
    const { start, frames, firstFrame, setUp } = recorded;
    for (const [index, call] of start.entries()) {
      play(call);
      if (index >= setUp) finder.noteStops(call, replayer.report);
      observe?.(call, replayer.world, undefined, true);
    }
    for (const [offset, calls] of frames.entries()) {
      const frame = firstFrame + offset;
      for (const [index, call] of calls.entries()) {
        finder.before(call);
        const { isChecked, message } = play(call);
        if (isChecked) checked++;
        if (message) differences.push({ frame, index, message });
        finder.after(call, replayer.report, { frame, index });
        observe?.(call, replayer.world, replayer.report, false);
      }
    }
  } finally {
    replayer.dispose();
  }
  return { checked, differences, incidents: finder.incidents };
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function describe(value: unknown): string {
  if (Object.is(value, -0)) return '-0';
  if (!isObject(value)) return value === undefined ? 'missing' : String(value);
  return 'length' in value ? `a list of ${value.length}` : 'body' in value ? `on body ${value.body}` : 'an object';
}

/** Lists may be typed or not. A field that is `undefined` is the same as none. */
function firstDifference(recorded: unknown, replayed: unknown, path: string): string | undefined {
  if (Object.is(recorded, replayed)) return undefined;
  if (!isObject(recorded) || !isObject(replayed) || recorded.length !== replayed.length) {
    return `${path} is ${describe(replayed)}, and it was ${describe(recorded)}`;
  }
  const isList = Array.isArray(recorded);
  for (const key of isList ? recorded.keys() : new Set([...Object.keys(recorded), ...Object.keys(replayed)])) {
    const was = Reflect.get(recorded, key);
    const is = Reflect.get(replayed, key);
    const found = Object.is(was, is)
      ? undefined
      : firstDifference(was, is, isList ? `${path}[${key}]` : `${path}.${key}`);
    if (found) return found;
  }
  return undefined;
}
