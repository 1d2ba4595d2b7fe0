// `move`: where `moveAndSlide` would take a body. The body itself stays where its own line has it.

import { HitlabError, type SlideExplanation, type Vec3, type World } from '../../core/index.js';
import { toDigits } from '../../math/numbers.js';
import { IDENTITY_POSE, toWorld } from '../../math/pose.js';
import { add, distance, length, mix, subtract, toVec3 } from '../../math/vector.js';
import { isEndless, shapeKind } from '../../shapes/index.js';
import { notNegativeKey, ORIGIN, vectorKey } from '../../shapes/keys.js';
import type { LineTools } from '../../shapes/kind.js';
import { DETAILED_HITS, RAY_WIDTH } from './cast.js';
import type { MoveCall, PlacedShape, QueryKind, QueryLine } from './kind.js';

/** A `move` line. It has no place of its own, and follows its body. */
export interface MoveQuery extends QueryLine {
  readonly kind: 'move';
  /** The name of the body. */
  readonly subject: string;
  readonly delta: Vec3;
  readonly skin?: number;
}

const PLANE_PIXELS = 30;

/** The shape that moves, where it starts. `undefined` for a plane, or a body that is not there. */
export function moverOf({ subject, bodyNamed }: MoveQuery): PlacedShape | undefined {
  const body = bodyNamed(subject);
  return body && !isEndless(body.shape) ? (body.collider ?? body) : undefined;
}

/** Where its path is drawn from: the middle of its shape, which for a triangle or a mesh need not be its position. */
function startOf(query: MoveQuery): Vec3 {
  const mover = moverOf(query);
  if (!mover) return toVec3(ORIGIN);
  const kind = shapeKind(mover.shape.type);
  const { min, max } = kind.bounds(mover.shape);
  return toWorld(mover, kind.middle?.(mover.shape) ?? mix(min, max, 0.5));
}

/** `undefined` where there is nothing to move, or the move would leave the range of the world's numbers. */
export function explainMoveCall(world: World, { body, ...call }: MoveCall): SlideExplanation | undefined {
  try {
    return body === undefined ? undefined : world.explain({ ...call, body });
  } catch (error) {
    if (error instanceof HitlabError && error.code === 'invalid-argument') return undefined;
    throw error;
  }
}

export const move: QueryKind<MoveQuery, MoveCall> = {
  help: 'Where a body would slide to, and what it would meet on the way',
  keys: {
    body: { type: 'names', help: 'The body that moves' },
    by: {
      ...vectorKey('Its wish: the move that it would make with nothing in the way', [1, 0, 0]),
      aliases: ['delta'],
    },
    skin: notNegativeKey('The gap that it keeps'),
  },
  lacks: ['range'],
  check: (read) =>
    (read<string[] | undefined>('body') ?? []).length > 1 ? ['body', 'body takes one name'] : undefined,
  create: (line, read) => ({
    ...line,
    kind: 'move',
    subject: read<string[] | undefined>('body')?.[0] ?? '',
    delta: read<Vec3>('by'),
    skin: read<number | undefined>('skin'),
  }),
  call(query) {
    const { subject, bodyNamed, delta, skin, options } = query;
    const body = moverOf(query) && bodyNamed(subject)?.id;
    return { type: 'moveAndSlide', body, delta, options: skin === undefined ? options : { ...options, skin } };
  },
  run(world, call) {
    const { result, steps = [] } = explainMoveCall(world, call) ?? {};
    // A contact's distance is how far the body has gone along its path when it first meets that plane.
    const distances = new Map<string, number>();
    let travelled = 0;
    for (const { kind, from, to, contact } of steps) {
      travelled += distance(from, to);
      const key = `${contact?.body} ${contact?.normal}`;
      if (kind === 'plane' && !distances.has(key)) distances.set(key, travelled);
    }
    return (result?.contacts ?? []).map(({ body, point, normal, depth, triangle }) => ({
      body,
      point,
      normal,
      inside: depth > 0,
      distance: depth > 0 ? 0 : (distances.get(`${body} ${normal}`) ?? 0),
      ...(depth > 0 && { depth }),
      ...(triangle !== undefined && { triangle }),
    }));
  },
  slide(world, call) {
    const explanation = explainMoveCall(world, call);
    if (!explanation) return undefined;
    const { result, outcome, message, steps } = explanation;
    const legs = steps.filter(({ from, to }) => distance(from, to) > 0);
    const path = [...legs.map(({ from }) => from), result.position];
    return { position: result.position, path, outcome, message };
  },
  describe({ hit, slide }, format) {
    if (!slide) return 'has no body that it can move';
    const end = `ends at (${slide.position.map((part) => format(part)).join(', ')})`;
    return hit ? `meets ${hit.body}, and ${end}` : end;
  },
  anchor: (query) => add(startOf(query), query.delta),
  movedTo: (query, place) => ({
    by: subtract(place, startOf(query)).map((value) => toDigits(value, 12)),
  }),
  extent: (query) => (moverOf(query) ? [move.anchor(query)] : []),
  handles(query) {
    if (!moverOf(query)) return [];
    const pose = { ...IDENTITY_POSE, position: startOf(query) };
    return [{ type: 'point', key: 'by', label: 'wish', at: query.delta, pose }];
  },
  draw(query, hits, pen, slide) {
    const mover = moverOf(query);
    if (!mover || !slide) return;
    const { color } = pen;
    const start = startOf(query);
    const offset = subtract(start, mover.position);
    const poseAt = (middle: Vec3) => ({ ...mover, position: subtract(middle, offset) });
    const path = slide.path.map((position) => add(position, offset));
    const end = path[path.length - 1];
    const goal = move.anchor(query);
    const through = { hidden: 'show' } as const;

    if (length(query.delta) > 0) pen.line([start, goal], { color, width: 1.25, dashed: true, ...through });
    if (slide.outcome === 'stopped') pen.line([end, goal], { color: 'miss', width: 1.25, dashed: true, ...through });
    for (const { point, normal } of hits.slice(0, DETAILED_HITS)) {
      if (normal) pen.circle(point, pen.pixels(PLANE_PIXELS, point), { color: 'normal', fill: 0.14, width: 1 }, normal);
    }

    // A slide goes along a plane in strides, so only some of its places are bends.
    const bends = path.slice(1, -1).filter((place, index) => isBend(path[index], place, path[index + 2]));
    for (const position of bends.length <= DETAILED_HITS ? bends : []) {
      pen.outline(mover.shape, poseAt(position), { color, fill: 0.06, width: 1, opacity: 0.55 });
      pen.dot(position, { color, radius: 2.5, ...through });
    }
    pen.outline(mover.shape, poseAt(end), { color, fill: 0.22, width: 1.75 });
    if (path.length > 1) pen.line([path[0], ...bends, end], { color, width: RAY_WIDTH, ...through });
    pen.dot(end, { color, radius: 3.5, ...through });
    pen.dot(goal, { color, radius: 2.5, ...through });
  },
  labelText: (_, { body, depth }, format) => (depth ? `starts ${format(depth)} into ${body}` : `meets ${body}`),
};

function isBend(before: Vec3, place: Vec3, after: Vec3): boolean {
  return distance(before, place) + distance(place, after) > (1 + 1e-6) * distance(before, after);
}

export const moveTools: LineTools = {
  icon: 'M2.5 16.5h15M3 4l6 9h8M14.5 10.5 17 13l-2.5 2',
  firstValues({ point, bodies = [] }) {
    const from = point(0);
    const to = point(3, -1);
    const by = to.map((value, axis) => toDigits(value - from[axis], 12));
    return { ...(bodies.length > 0 && { body: bodies.slice(-1) }), by };
  },
};
