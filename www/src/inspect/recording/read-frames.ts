import type { RecordedCall, RecordedFrames, SharedCopy } from './calls.js';
import { readCall } from './read-call.js';
import { duplicate } from './shared-copies.js';
import type { Tap } from './tap.js';
import { Cursor } from './tape.js';
import type { Resolve } from './values.js';

/** Which of a recording's frames can be shown. */
export interface Span {
  /** The place where each begins. */
  marks: number[];
  firstFrame: number;
}

/** `marks[0]` is where frame `number` begins. The last frame counts once anything has happened in it. */
export function spanOf({ tape }: Tap, marks: readonly number[], number: number, maxFrames: number): Span {
  const end = marks.length > 1 && marks.at(-1) === tape.end ? marks.length - 1 : marks.length;
  const firstWhole = marks.findIndex((mark) => mark >= tape.start);
  // If frames have been lost for want of memory, the first whole one is not shown, and only sets up the next.
  const firstShown = firstWhole < 0 ? end : firstWhole + Number(firstWhole > 0);
  const first = Math.max(end - maxFrames, Math.min(firstShown, end - 1));
  return { marks: marks.slice(first, end), firstFrame: number + first };
}

/** Whether a later call may depend on this one. */
function leavesTrace(call: RecordedCall): boolean {
  return !('result' in call) || ['move', 'moveAndSlide', 'fall', 'step', 'sensorEvents'].includes(call.type);
}

/**
 * The frames of a span, sharing nothing that the recorder will alter. Characters, marbles and sensors remember what came
 * before, so the calls that lead up to the first frame are kept in the start as they are. Those begin with the chunk
 * that holds the place `leadIn`, since a character's first move in a chunk has its memory.
 */
export function readFrames(tap: Tap, { marks, firstFrame }: Span, leadIn: number): RecordedFrames {
  const duplicates = new Map<SharedCopy, SharedCopy>();
  const resolve: Resolve = (copy) => {
    if (!duplicates.has(copy)) duplicates.set(copy, duplicate(copy));
    return duplicates.get(copy) as typeof copy;
  };
  const state = tap.start.copy(resolve);
  const before: RecordedCall[] = [];
  const frames = marks.map((): RecordedCall[] => []);
  let frame = -1;
  for (const chunk of tap.tape.read()) {
    const isBeforeLeadIn = chunk.start + chunk.length <= leadIn;
    for (const from = new Cursor(chunk); from.at < chunk.length; ) {
      const place = chunk.start + from.at;
      const call = readCall(from, resolve);
      while (marks[frame + 1] <= place) frame++;
      if (frame >= 0) frames[frame].push(call);
      else if (isBeforeLeadIn) state.fold(call);
      else if (leavesTrace(call)) before.push(call);
    }
  }
  const bodies = state.calls();
  return { start: bodies.concat(before), setUp: bodies.length, firstFrame, frames, isCut: marks[0] < tap.tape.start };
}
