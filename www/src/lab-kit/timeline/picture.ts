/** Draws the frame that a timeline is at: its calls, the path of what moves, and what went wrong. */

import type { BodyId, Verdict } from '../../core/index.js';
import type { RecordedCall } from '../../inspect/recording/calls.js';
import { mix } from '../../math/vector.js';
import { formatNumber } from '../../render/numbers.js';
import { cornersAround, meshLookOf } from '../../render/shapes.js';
import type { Sketch } from '../../render/sketch.js';
import { THROUGH } from '../../render/sketch.js';
import { drawCall } from './call-marks.js';
import type { DrawnShapes } from './drawn-shapes.js';
import { moverOf, positionAfter, type TimelineState } from './state.js';

/** How many frames before and after this one are dotted in. */
const PATH_FRAMES = 90;
/** How many calls before and after the open one are drawn. */
const NEARBY_CALLS = 100;

function isTouching(call: RecordedCall): boolean {
  if (call.type === 'move') return call.result.grounded;
  return (call.type === 'step' || call.type === 'moveAndSlide') && call.result.contacts.length > 0;
}

/** With `drawsOpen` false, the open call is left to the stepper. */
export function drawFrame(sketch: Sketch, state: TimelineState, shapes: DrawnShapes, drawsOpen: boolean): void {
  const calls = state.calls.value;
  const open = state.index.value;
  const moment = state.moment.value;
  const context = {
    sketch,
    part: state.part.value,
    placed: (probe: Parameters<DrawnShapes['placed']>[0]) => shapes.placed(probe, moment),
  };
  drawPath(sketch, state);
  for (const call of calls.slice(Math.max(open - NEARBY_CALLS, 0), open + NEARBY_CALLS)) {
    if (call !== calls[open]) drawCall({ ...context, isOpen: false, report: undefined }, call);
  }
  if (open < 0 || !drawsOpen) return;
  drawCall({ ...context, isOpen: true, report: state.playback.reportOf(calls[open]) }, calls[open]);

  for (const { kind, incident, text } of state.landmarksOfCall.value) {
    if (kind !== 'through' || !incident) continue;
    outline(sketch, shapes, incident.obstacle, moment, 'miss');
    sketch.dot(incident.point, { color: 'miss', marker: 'cross', radius: 6, ...THROUGH });
    sketch.label('incident', incident.point, text, 'miss');
  }
  const asked = state.asked.value;
  const verdict = asked === null ? undefined : state.verdicts.value?.find(({ body }) => body === asked);
  if (verdict) {
    outline(sketch, shapes, verdict.body, moment, verdict.outcome === 'hit' ? 'hit' : 'miss');
    drawVerdict(sketch, verdict);
  }
}

/** A dot for each frame near this one, where the body that the open call moves was then. */
function drawPath(sketch: Sketch, { frames, frame, call }: TimelineState): void {
  const mover = moverOf(call.value);
  if (mover === undefined) return;
  for (const calls of frames.slice(Math.max(frame.value - PATH_FRAMES, 0), frame.value + PATH_FRAMES)) {
    const move = calls.findLast((each) => moverOf(each) === mover && positionAfter(each));
    const position = move && positionAfter(move);
    if (position) sketch.dot(position, { color: isTouching(move) ? 'hit' : 'muted', radius: 2, ...THROUGH });
  }
}

function outline(sketch: Sketch, shapes: DrawnShapes, id: BodyId, moment: number, color: string): void {
  const body = shapes.placed(id, moment);
  if (!body) return;
  const style = { color, width: 2, hidden: 'hide' } as const;
  if (meshLookOf(body.shape)) sketch.boxEdges(cornersAround(body.shape, body), { ...style, width: 1 });
  else sketch.outline(body.shape, body, style);
}

function drawVerdict(sketch: Sketch, { gap, hit, margin, outcome }: Verdict): void {
  if (gap) {
    sketch.line([gap.from, gap.to], { color: 'miss', width: 3, ...THROUGH });
    sketch.label('verdict', mix(gap.from, gap.to, 0.5), `gap ${formatNumber(margin)}`, 'miss');
  } else if (hit && outcome !== 'hit') {
    sketch.dot(hit.point, { color: 'miss', marker: 'cross', radius: 5.5, ...THROUGH });
    sketch.label('verdict', hit.point, outcome.replace('-', ' '), 'miss');
  }
}
