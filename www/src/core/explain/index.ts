/** `world.explain`: runs the query once, with the observer on, and reads back all that it found. */

import { readBodyState } from '../body-state.js';
import { readExplanation, WANT_NAMES, type Want } from '../generated/figure-table.js';
import type { RawWorld } from '../generated/world.js';
import { hasFilter, stageCast, stageLine } from '../query.js';
import { readCount, readId, readNumber, readObject, readOptions, refuse, writeVec3 } from '../runtime/arguments.js';
import { beyondFigure } from '../runtime/beyond.js';
import { decode } from '../runtime/reader.js';
import { type Resource, rawOf } from '../runtime/resource.js';
import type { BodyId, Vec3Like } from '../types.js';
import { type Circumstances, sentenceFor, sentenceForTriangle } from './sentences.js';
import type { ExplainFocus, ExplainQuery, Explanation } from './types.js';
import { toExplanation, toTriangleVerdict } from './verdicts.js';

const WANT_OF: Record<ExplainQuery['type'], Want> = {
  raycast: 'nearest',
  raycastAll: 'all',
  raycastAny: 'any',
  linecast: 'nearest',
  sphereCast: 'nearest',
  sphereCastAll: 'all',
  shapeCast: 'nearest',
  shapeCastAll: 'all',
  overlaps: 'all',
};

export function explain(world: Resource, query: ExplainQuery, focus: ExplainFocus): Explanation {
  const raw = rawOf<RawWorld>(world);
  const { type, options } = readObject(query, 'query');
  if (hasFilter(options)) return explainFiltered(world, query, focus);
  if (typeof type !== 'string' || !Object.hasOwn(WANT_OF, type)) {
    refuse('type', `one of ${Object.keys(WANT_OF).join(', ')}`, type);
  }
  const { body, triangle } = readOptions(focus, 'the second argument', ['body', 'triangle']);
  const askedBody = body === undefined ? undefined : readId(body, 'body');
  const askedTriangle = triangle === undefined ? undefined : Math.min(readCount(triangle, 'triangle'), 2 ** 31);
  const stateOf = (id: BodyId) => readBodyState(world, id, false);
  if (query.type === 'overlaps') return beyondFigure().explainOverlaps(raw, query, askedBody, stateOf);

  const want = WANT_OF[type];
  const wanted = [WANT_NAMES.indexOf(want), askedBody, askedTriangle] as const;
  const isShapeCast = query.type === 'shapeCast' || query.type === 'shapeCastAll';
  const isSweep = isShapeCast || stage(query) > 0;
  const numbers = isShapeCast ? beyondFigure().explainShapeCast(raw, query, ...wanted) : raw.explain(...wanted);
  const found = decode(numbers, readExplanation);
  const { hits } = found;
  const explanation = toExplanation(found, { nearest: hits[0] ?? null, any: hits.length > 0, all: hits }[want]);
  const { verdicts } = explanation;

  const lineLength = query.type === 'linecast' ? lengthOfLine(query.from, query.to) : Number.POSITIVE_INFINITY;
  const circumstances = (id: BodyId): Circumstances => ({
    body: stateOf(id),
    options: query.options ?? {},
    isSweep,
    lineLength,
    stopsAtFirst: want === 'any',
  });
  for (const verdict of verdicts) verdict.message = sentenceFor(verdict, circumstances(verdict.body));
  if (found.triangle) {
    const asked = toTriangleVerdict(found.triangle);
    asked.message = sentenceForTriangle(asked, circumstances(asked.body));
    explanation.triangle = asked;
    const owner = verdicts.find((verdict) => verdict.body === asked.body);
    if (owner) owner.message += `; ${asked.message}`;
  }
  return explanation;
}

function explainFiltered(world: Resource, query: ExplainQuery, focus: ExplainFocus): Explanation {
  return beyondFigure().filteredQuery(query.options, (options) => explain(world, { ...query, options }, focus));
}

/** Stages the query as its own method would, and returns its radius. */
function stage(query: Exclude<ExplainQuery, { type: 'overlaps' }>): number {
  if (query.type === 'linecast') {
    stageLine(query.from, query.to, query.options);
    return 0;
  }
  const isSweep = query.type === 'sphereCast' || query.type === 'sphereCastAll';
  const radius = isSweep ? readNumber(query.radius, 'radius') : 0;
  stageCast(query, radius, query.options);
  return radius;
}

function lengthOfLine(from: Vec3Like, to: Vec3Like): number {
  const ends = new Float64Array(6);
  writeVec3(ends, 0, from, 'from');
  writeVec3(ends, 3, to, 'to');
  return Math.hypot(ends[3] - ends[0], ends[4] - ends[1], ends[5] - ends[2]);
}
