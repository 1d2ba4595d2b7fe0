import type { Row } from '../../shapes/index.js';
import { type CastQuery, ray, spherecast } from './cast.js';
import { type ClosestQuery, closest } from './closest.js';
import type { DistanceQuery } from './distance.js';
import type { QueryCall, QueryKind } from './kind.js';
import type { MoveQuery } from './move.js';
import type { OverlapQuery } from './overlap.js';
import type { ShapeCastQuery } from './shapecast.js';

/** Each kind of query line, and what it becomes. */
interface QueryOfKind {
  ray: CastQuery;
  spherecast: CastQuery;
  closest: ClosestQuery;
  shapecast: ShapeCastQuery;
  overlap: OverlapQuery;
  distance: DistanceQuery;
  move: MoveQuery;
}

export type QueryType = keyof QueryOfKind;
export type SceneQuery = QueryOfKind[QueryType];

const moreQueries = () => import('./on-demand.js');

/** A row that is a function is replaced by its kind when a scene first has such a line. */
export const QUERIES: { [Type in QueryType]: Row<QueryKind<QueryOfKind[Type]>> } = {
  ray,
  spherecast,
  closest,
  shapecast: async () => (await moreQueries()).shapecast,
  overlap: async () => (await moreQueries()).overlap,
  distance: async () => (await moreQueries()).distance,
  move: async () => (await moreQueries()).move,
};

export function queryKind(type: QueryType): QueryKind<SceneQuery> {
  const row = QUERIES[type];
  if (typeof row === 'function') throw new Error(`The query ${type} is used before it is loaded.`);
  return row;
}

/** The call of the core that a line stands for. Its results, Why and Copy as a test all come from this. */
export function callOf(query: SceneQuery): QueryCall {
  return queryKind(query.kind).call(query);
}

export function isCast(query: SceneQuery): query is CastQuery {
  return 'direction' in query;
}
