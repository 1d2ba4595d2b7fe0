import type { BodyId, World } from '../core/index.js';
import { shapeBounds } from '../shapes/index.js';
import { callOf, queryKind } from './queries/index.js';
import type { Overlap, QueryResult, SceneBody, SceneQuery } from './types.js';

type NameOf = (id: BodyId) => string | undefined;

/** Asks the world, and puts names in place of ids. */
export function runQuery(world: World, query: SceneQuery, nameOf: NameOf): QueryResult {
  const kind = queryKind(query.kind);
  const call = callOf(query);
  const slide = kind.slide?.(world, call);
  const hits = kind.run(world, call).map((hit) => ({ ...hit, body: nameOf(hit.body) ?? '' }));
  return { hit: hits[0] ?? null, hits, ...(slide && { slide }) };
}

/** Contacts shallower than this part of the body's size are rounding, in a body that was set down on another. */
const RESTING_DEPTH = 1e-6;

export function findOverlaps(world: World, mover: SceneBody, nameOf: NameOf): Overlap[] {
  const { min, max } = shapeBounds(mover.shape);
  const size = Math.hypot(...mover.scale.map((scale, axis) => scale * (max[axis] - min[axis])));
  const deepest = new Map<BodyId, Overlap>();
  for (const contact of world.contacts(mover.id)) {
    if (deepest.has(contact.body) || contact.depth <= RESTING_DEPTH * size) continue;
    deepest.set(contact.body, { ...contact, body: nameOf(contact.body) ?? '', mover: mover.name });
  }
  return [...deepest.values()];
}
