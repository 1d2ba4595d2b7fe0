import { formatNumber, formatVector } from '../render/numbers.js';
import { KINDS, type LiveScene, queryKind, readKey, type SceneQuery } from '../scene/index.js';
import type { LiveValue, Readout } from './lab-contract.js';

export function formatValue(value: LiveValue, decimals?: number): string {
  if (value === null || value === undefined) return '–';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return formatNumber(value, decimals);
  return typeof value === 'string' ? value : formatVector(value, decimals);
}

/** Keys whose numbers count things, and so have no decimals. */
const COUNTS = new Set(['triangle', 'length']);

/** A path into the results, as `look.hit.distance`, or a key of a line, as `ball.radius` and `ball.at.0`. */
export function sceneValue(live: LiveScene, path: string): LiveValue {
  const [name, key, ...rest] = path.split('.');
  const item = live.scene.get(name);
  if (!item) return undefined;
  const query = live.queries.find((each) => each.name === name);
  if (key === undefined) return query && describeResult(live, query);
  const fromResults = query && (key === 'hit' || key === 'hits');
  let value: unknown = fromResults
    ? live.results[name][key]
    : Object.hasOwn(KINDS[item.kind].keys, key)
      ? readKey(item, key)
      : undefined;
  for (const step of rest)
    value = value && Object.hasOwn(value, step) ? (value as Record<string, unknown>)[step] : undefined;
  if (typeof value === 'number' && COUNTS.has(rest.at(-1) ?? '')) return String(value);
  if (typeof value !== 'object' || value === null) return value as LiveValue;
  return Array.isArray(value) && value.every((each) => typeof each === 'number') ? value : true;
}

/** What a query found, in words. */
export function describeResult(live: LiveScene, { name, kind }: SceneQuery): string {
  return queryKind(kind).describe(live.results[name], formatNumber);
}

const MAX_QUERY_READOUTS = 4;

/** A line for each of the first few queries. */
export function queryReadouts(live: LiveScene): Readout[] {
  return live.queries.slice(0, MAX_QUERY_READOUTS).map((query) => ({
    id: query.name,
    label: query.name,
    value: describeResult(live, query),
    color: live.results[query.name].hit ? 'hit' : 'miss',
  }));
}
