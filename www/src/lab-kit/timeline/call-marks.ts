/** Draws a recorded call, with the result that the program was given. */

import type { BodyId, Hit, MoveReport, Vec3 } from '../../core/index.js';
import type { BodyFields, CallOf, MarbleResult, RecordedCall, RecordedQuery } from '../../inspect/recording/calls.js';
import { add, addScaled, distance, length, normalize, scale, subtract } from '../../math/vector.js';
import { formatNumber } from '../../render/numbers.js';
import { drawnLength } from '../../render/picture/query-marks.js';
import { meshLookOf } from '../../render/shapes.js';
import type { Sketch } from '../../render/sketch.js';
import { THROUGH } from '../../render/sketch.js';
import type { PlacedShape } from '../../scene/index.js';
import { drawCast, drawPlane } from '../moves/move-marks.js';

const NORMAL_PIXELS = 46;
/** The most rays of a batch, or hits of one query, that are drawn. */
const MAX_DRAWN = 200;
/** A marble's arrow is as long as this many seconds of travel. */
const ARROW_SECONDS = 0.25;
/** A wish of less than this many pixels is drawn longer. */
const SHORT_WISH_PIXELS = 40;
const WISH_FACTOR = 15;

export interface CallContext {
  sketch: Sketch;
  /** The call that is open is drawn in full. The others of its frame are faint. */
  isOpen: boolean;
  /** Of a batch: the ray that is open. */
  part: number;
  report: MoveReport | undefined;
  /** As it was just before the call. */
  placed(probe: BodyId | BodyFields): PlacedShape | undefined;
}

type Touch = Pick<Hit, 'point'> & Partial<Hit>;

interface Path {
  origin: Vec3;
  direction: Vec3;
  range: number;
  radius?: number;
  probe?: PlacedShape;
}

export function drawCall(context: CallContext, call: RecordedCall): void {
  switch (call.type) {
    case 'move':
    case 'moveAndSlide':
      if (context.isOpen) drawMove(context, call);
      return;
    case 'step':
      if (context.isOpen) drawRoll(context.sketch, call.result, call.settings.radius);
      return;
    case 'fall':
    case 'update':
      if (context.isOpen) drawJump(context, call);
      return;
    default:
      if ('result' in call) drawQuery(context, call);
  }
}

function drawQuery(context: CallContext, call: RecordedQuery): void {
  const { sketch, isOpen } = context;
  const range = call.options?.maxDistance ?? Infinity;
  const faded = { opacity: isOpen ? 1 : 0.4, ...THROUGH };
  if ('origin' in call) {
    const probe = isOpen && 'probe' in call ? context.placed(call.probe) : undefined;
    const path = {
      origin: call.origin,
      direction: call.direction,
      range,
      probe,
      radius: 'radius' in call ? call.radius : 0,
    };
    const found = call.type === 'pick' ? call.result.blocker : call.result;
    drawPath(context, path, typeof found === 'object' && found ? [found].flat() : [], !Array.isArray(found));
  } else if (call.type === 'linecast') {
    const path = {
      origin: call.from,
      direction: subtract(call.to, call.from),
      range: Math.min(range, distance(call.from, call.to)),
    };
    drawPath(context, path, call.result ? [call.result] : [], true);
  } else if (call.type === 'raycastBatch') {
    drawBatch(context, call, range);
  } else if (call.type === 'closestPoint' || call.type === 'containsPoint') {
    sketch.dot(call.point, { color: 'query', ...faded });
    if (call.type === 'closestPoint' && call.result) drawSpan(context, call.point, call.result.point);
  } else if (call.type === 'distance') {
    drawSpan(context, ...call.result.points);
  } else if ('probe' in call && isOpen) {
    const probe = typeof call.probe === 'object' && 'outline' in call.probe ? undefined : context.placed(call.probe);
    if (probe) sketch.outline(probe.shape, probe, { color: 'query', fill: 0.12, width: 2, ...faded });
    if (call.type === 'contacts') for (const contact of call.result.slice(0, MAX_DRAWN)) drawTouch(context, contact);
  }
}

function drawSpan(context: CallContext, from: Vec3, to: Vec3): void {
  context.sketch.line([from, to], {
    color: 'query',
    width: context.isOpen ? 3 : 1.25,
    opacity: context.isOpen ? 1 : 0.4,
    ...THROUGH,
  });
  drawTouch(context, { point: to, distance: distance(from, to) }, true);
}

/** Thick up to the hit that ends it, and thin after that. */
function drawPath(context: CallContext, path: Path, hits: readonly Touch[], endsAtHit: boolean): void {
  const { sketch, isOpen } = context;
  const { origin, radius, probe } = path;
  if (!(length(path.direction) > 0)) return;
  const at = (along: number) => addScaled(origin, normalize(path.direction), along);
  const end = at(drawnLength(path, sketch.viewport));
  const stop = endsAtHit && hits.length > 0 ? at(hits[0].distance ?? 0) : end;
  if (isOpen) {
    const swept = { color: 'query', fill: 0.08, width: 1, ...THROUGH };
    if (radius) sketch.sweptSphere(origin, stop, radius, swept);
    if (probe && !meshLookOf(probe.shape)) sketch.sweptShape(probe.shape, { ...probe, position: origin }, stop, swept);
    sketch.line([stop, end], { color: 'query', width: 1, opacity: 0.5 });
    sketch.line([origin, stop], { color: 'query', width: 3, arrow: stop === end });
    sketch.dot(origin, { color: 'query', radius: 4.5, ...THROUGH });
  } else {
    sketch.line([origin, stop], { color: 'query', width: 1.25, opacity: 0.4, ...THROUGH });
  }
  for (const hit of hits.slice(0, MAX_DRAWN)) drawTouch(context, hit, hit === hits[0]);
}

function drawTouch({ sketch, isOpen }: CallContext, { point, normal, distance }: Touch, isLabeled = false): void {
  sketch.dot(point, { color: 'hit', radius: isOpen ? 4.5 : 2.5, ...THROUGH });
  if (!isOpen) return;
  if (normal)
    sketch.arrow(point, addScaled(point, normal, sketch.pixels(NORMAL_PIXELS, point)), { color: 'normal', ...THROUGH });
  if (isLabeled && distance !== undefined)
    sketch.label('call.hit', point, `distance ${formatNumber(distance)}`, 'hit', { toward: normal });
}

function drawBatch(context: CallContext, { rays, result }: CallOf<'raycastBatch'>, range: number): void {
  const count = result.distances.length;
  const drawRay = (ray: number, isOpen: boolean) => {
    const origin = rays.slice(6 * ray, 6 * ray + 3) as Vec3;
    const direction = rays.slice(6 * ray + 3, 6 * ray + 6) as Vec3;
    const along = result.distances[ray];
    const hits = Number.isFinite(along)
      ? [{ point: addScaled(origin, normalize(direction), along), distance: along }]
      : [];
    drawPath({ ...context, isOpen }, { origin, direction, range }, hits, true);
  };
  const stride = Math.ceil(count / (context.isOpen ? MAX_DRAWN : MAX_DRAWN / 10));
  for (let ray = 0; ray < count; ray += stride) drawRay(ray, false);
  if (context.isOpen && context.part < count) drawRay(context.part, true);
}

/** Each cast, each plane, the ground, and the wish. */
function drawMove({ sketch, report, placed }: CallContext, call: CallOf<'move' | 'moveAndSlide'>): void {
  const mover = placed(call.body);
  for (const step of report?.steps ?? []) {
    if (step.kind === 'cast' && mover) drawCast(sketch, mover, step);
    if (step.kind === 'plane' && step.contact) drawPlane(sketch, step.contact, 'normal');
  }
  const { delta, result } = call;
  const ground = call.type === 'move' && call.result.ground;
  if (ground) sketch.label('ground', ground.point, 'ground', 'normal', { toward: scale(ground.normal, -1) });
  if (length(delta) === 0) return;
  const isShort = length(delta) < sketch.pixels(SHORT_WISH_PIXELS, result.position);
  const tip = add(result.position, scale(delta, isShort ? WISH_FACTOR : 1));
  sketch.arrow(result.position, tip, { color: 'bounds', width: 2.5, ...THROUGH });
  sketch.label('wish', tip, isShort ? `wish × ${WISH_FACTOR}` : 'wish', 'bounds', { toward: delta });
}

/** Each sweep, each contact, and the velocity. */
function drawRoll(sketch: Sketch, { position, velocity, sweeps, contacts }: MarbleResult, radius: number): void {
  for (const { from, goal, to } of sweeps) {
    sketch.sweptSphere(from, to, radius, { color: 'query', width: 1.5, ...THROUGH });
    if (distance(goal, to) > 0) sketch.sweptSphere(goal, goal, radius, { color: 'miss', dashed: true, ...THROUGH });
  }
  for (const { point, normal } of contacts) {
    sketch.arrow(point, addScaled(point, normal, 3 * radius), { color: 'normal', ...THROUGH });
    sketch.dot(point, { color: 'hit', radius: 5, ...THROUGH });
  }
  const tip = addScaled(position, velocity, ARROW_SECONDS);
  if (length(velocity) > 0) sketch.arrow(position, tip, { color: 'bounds', width: 2.5, ...THROUGH });
  sketch.label('velocity', tip, `speed ${formatNumber(length(velocity), 2)}`, 'bounds');
}

/** Where a body was, and the straight way to where it was put. */
function drawJump({ sketch, placed }: CallContext, call: CallOf<'fall' | 'update'>): void {
  const before = placed(call.body);
  const to = call.type === 'fall' ? call.result.position : (call.fields.position ?? call.fields.matrix?.slice(12, 15));
  if (!before) return;
  sketch.outline(before.shape, before, { color: 'query', dashed: true, ...THROUGH });
  if (to && distance(before.position, to) > 0)
    sketch.arrow(before.position, to, { color: 'query', width: 2.5, ...THROUGH });
}
