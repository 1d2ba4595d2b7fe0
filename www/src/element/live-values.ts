import { formatNumber, formatVector } from '../render/numbers.js';
import { KINDS, type LiveScene, queryKind, readKey, type SceneQuery } from '../scene/index.js';
import { isAuthored } from '../scene/kinds.js';
import type { LiveValue, Readout } from './lab-contract.js';

export function formatValue(value: LiveValue, decimals?: number): string {
  if (value === null || value === undefined) return '–';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return formatNumber(value, decimals);
  return typeof value === 'string' ? value : formatVector(value, decimals);
}

/** A path that ends so counts things, and has no decimals. */
const COUNT = /^[^ ()]*\.(triangle|hits\.length)$/;
/** What may follow a query's name. It is right even while the query hits nothing, and so has no value. */
const HIT_PATH =
  /^(hit|hits\.\d+)\.(distance|body|inside|frontFace|depth|triangle|(point|normal|barycentric)(\.[012])?)$/;

/**
 * A query's name, a path such as `look.hit.distance` or `ball.at.0`, or any expression. Throws a `SceneError` for one
 * that is wrong, and `NotLoaded` if only the code for expressions can tell.
 */
export function sceneValue(live: LiveScene, path: string): LiveValue {
  const query = live.queries.find(({ name }) => name === path);
  if (query) return describeResult(live, query);
  let value = valueAtPath(live, path);
  if (value === undefined) value = live.compute(path);
  if (typeof value === 'number' && COUNT.test(path)) return String(value);
  if (typeof value !== 'object' || value === null) return value as LiveValue;
  return Array.isArray(value) && value.every((each) => typeof each === 'number') ? value : true;
}

/** Whether the scene is the one to answer. An empty one is still loading, and a lab's own words come and go. */
export function isForScene({ scene }: LiveScene, path: string, hasLab: boolean): boolean {
  return scene.items.length > 0 && !(hasLab && /^[\w-]+$/.test(path) && !scene.get(path));
}

/** The plain paths, which spare a figure the code for expressions. `undefined` for anything else. */
function valueAtPath(live: LiveScene, path: string): unknown {
  const [name, key, ...rest] = path.split('.');
  const item = live.scene.get(name);
  if (!item || key === undefined) return undefined;
  const isResult = KINDS[item.kind].role === 'query' && (key === 'hit' || key === 'hits');
  if (!isResult && (isAuthored(item) || !Object.hasOwn(KINDS[item.kind].keys, key))) return undefined;
  let value: unknown = isResult ? live.results[name][key] : (readKey(item, key) ?? null);
  for (const step of rest) {
    value = value && Object.hasOwn(value, step) ? (value as Record<string, unknown>)[step] : undefined;
  }
  return value === undefined && isResult && HIT_PATH.test(path.slice(name.length + 1)) ? null : value;
}

/** What a query found, in words. */
export function describeResult(live: LiveScene, { name, kind }: SceneQuery): string {
  return queryKind(kind).describe(live.results[name], formatNumber);
}

const MAX_QUERY_READOUTS = 4;

/** A line for each of the first few queries. */
export function queryReadouts(live: LiveScene): Readout[] {
  const shown = live.queries.filter((query) => !live.shown(query, 'hidden'));
  return shown.slice(0, MAX_QUERY_READOUTS).map((query) => ({
    id: query.name,
    label: query.name,
    value: describeResult(live, query),
    color: live.results[query.name].hit ? 'hit' : 'miss',
  }));
}
