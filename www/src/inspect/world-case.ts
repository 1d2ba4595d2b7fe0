import type { World } from '../core/index.js';
import { checkKeys } from '../core/keys.js';
import { subtract } from '../math/vector.js';
import { pointOf } from './bodies.js';
import { type Diagnosis, TRUE_RAY } from './handover.js';
import type { WorldInspectOptions } from './options.js';
import { type CaseQuery, withListedExclusions, writeQuery } from './queries.js';
import { type Aim, VIEW_KEYS, writeView } from './view.js';
import { SceneWriter } from './writer.js';

/** A program's world and query, as they were at one moment. */
export interface Case extends Diagnosis {
  writer: SceneWriter;
  query?: string;
  asked?: string;
}

export function worldCase(world: World, given: CaseQuery | undefined, options: WorldInspectOptions): Case {
  checkKeys(options, 'options', [...VIEW_KEYS, 'body']);
  if (options.body !== undefined) world.body(options.body);
  const query = given && withListedExclusions(given);
  const name = String(query?.type ?? 'query');
  const writer = new SceneWriter(world, options.event ? [name, TRUE_RAY] : [name]);
  const note = query === undefined ? undefined : writeQuery(writer, name, query);
  const notes = note ? [{ kind: 'note', message: note }] : [];
  const slips = writeView(writer, options, query && aimOf(query));
  const asked = options.body === undefined ? undefined : writer.namesById.get(options.body);
  return { writer, query: query && name, asked, causes: () => [...notes, ...slips] };
}

function aimOf(query: CaseQuery): Aim | undefined {
  if (query.type === 'linecast') {
    const origin = pointOf(query.from);
    const direction = subtract(pointOf(query.to), origin);
    return direction.some(Boolean) ? { ray: { origin, direction }, options: query.options } : undefined;
  }
  if (!('origin' in query)) return undefined;
  return { ray: { origin: pointOf(query.origin), direction: pointOf(query.direction) }, options: query.options };
}
