// A query as a line of scene text. Each is run first, so that a wrong one is refused in the world's own words.

import {
  type BodyId,
  type BodyState,
  type ExplainQuery,
  type FilterOptions,
  HitlabError,
  type Lasso,
  type Probe,
  type QueryOptions,
  type RayLike,
  type Region,
  type RegionOptions,
  type SlideQuery,
  type Vec3Like,
  type World,
} from '../core/index.js';
import { writeWord } from '../scene/text/tokens.js';
import { bits, list, rotationAndScaleKeys, vector } from './bodies.js';
import { bodiesInHull, cornersOfLasso, fitsInLine, hullKeys, hullOfProbe, isConvex, stateOf } from './probes.js';
import type { SceneWriter } from './writer.js';

/** The name of a `World` method, beside its arguments. */
export type CaseQuery =
  | ExplainQuery
  | SlideQuery
  | { type: 'overlaps'; probe: Region; options?: RegionOptions }
  | { type: 'contacts'; probe: Probe; options?: FilterOptions }
  | { type: 'closestPoint'; point: Vec3Like; options?: Parameters<World['closestPoint']>[1] }
  | { type: 'containsPoint'; point: Vec3Like; options?: FilterOptions }
  | { type: 'distance'; first: Probe; second: Probe };

/** `exclude` may be an iterator, which can be read only once. Anything else is left for the world to refuse. */
export function withListedExclusions(query: CaseQuery): CaseQuery {
  const options = optionsOf(query);
  const isIterable = typeof options?.exclude === 'object' && options.exclude?.[Symbol.iterator];
  return isIterable
    ? ({ ...query, options: { ...options, exclude: [...(options.exclude ?? [])] } } as CaseQuery)
    : query;
}

function optionsOf(query: CaseQuery): FilterOptions | undefined {
  return (query as { options?: FilterOptions } | null)?.options;
}

/** Where the line asks something other than the query did, it gives a sentence that says so. */
export function writeQuery(writer: SceneWriter, name: string, given: CaseQuery): string | undefined {
  const { world } = writer;
  const query = withListedExclusions(given);
  const options = optionsOf(query);
  const add = (kind: string, ...keys: string[]) => {
    writer.add(kind, name, [...keys, ...filterKeys(writer, options ?? {})]);
  };
  const addCast = (kind: string, ...keys: string[]) => {
    add(kind, ...keys, query.type.endsWith('All') ? 'all' : '', ...castKeys(options ?? {}));
  };

  switch (query?.type) {
    case 'raycast':
    case 'raycastAll':
    case 'raycastAny':
      world.raycastAny(query, options);
      addCast('ray', pathKeys(query));
      break;
    case 'linecast':
      world.linecast(query.from, query.to, options);
      // A line cannot end where it starts, but it can have no range.
      if (vector(query.from) === vector(query.to)) add('ray', `from ${vector(query.from)} range 0`);
      else addCast('ray', `from ${vector(query.from)} to ${vector(query.to)}`);
      break;
    case 'sphereCast':
    case 'sphereCastAll':
      world.sphereCast(query, query.radius, options);
      addCast('spherecast', pathKeys(query), `radius ${query.radius}`);
      break;
    case 'shapeCast':
    case 'shapeCastAll': {
      const { type: _, options: __, origin, direction, ...moving } = query;
      world.shapeCast({ origin, direction }, moving, options);
      const probe = stateOf(moving);
      addCast('shapecast', ...(fitsInLine(probe) ? probeKeys(writer, probe) : [hullOfProbe(probe)]), pathKeys(query));
      break;
    }
    case 'overlaps': {
      const { probe } = query;
      const found = world.overlaps(probe, options);
      if (typeof probe === 'object' && 'outline' in probe) return writeLasso(writer, name, probe, found, query.options);
      add('overlap', ...regionKeys(writer, probe), containedKey(query.options));
      break;
    }
    case 'contacts':
      world.contacts(query.probe, options);
      add('overlap', ...regionKeys(writer, query.probe));
      break;
    case 'moveAndSlide': {
      world.explain(query);
      const skin = query.options?.skin;
      const body = bodyNameOf(writer, query.body);
      add('move', `body ${body} by ${vector(query.delta)}`, skin === undefined ? '' : `skin ${skin}`);
      break;
    }
    case 'closestPoint':
      world.closestPoint(query.point, options);
      add('closest', `at ${vector(query.point)}`, rangeKey(query.options ?? {}));
      break;
    case 'containsPoint': {
      const holders = namesOf(writer, world.containsPoint(query.point, options));
      add('closest', `at ${vector(query.point)}`);
      return `The point is in ${holders || 'no body'}. Scene text has no containsPoint, so "${name}" shows the nearest point.`;
    }
    case 'distance': {
      const { first, second } = query;
      world.distance(first, second);
      // A line cannot name one body twice.
      const other = typeof second === 'number' && second === first ? world.body(second) : second;
      add('distance', `between ${list([bodyNameOf(writer, first), bodyNameOf(writer, other)])}`);
      break;
    }
    default:
      throw new HitlabError(
        'invalid-argument',
        `the query "${name}" cannot be written as scene text: it needs a type that names a cast, overlaps, contacts, moveAndSlide, closestPoint, containsPoint or distance`,
      );
  }
  return undefined;
}

/** A lasso that is not convex becomes its convex hull, without the bodies that only the hull finds. */
function writeLasso(
  writer: SceneWriter,
  name: string,
  lasso: Lasso,
  found: BodyId[],
  options: RegionOptions | undefined,
): string | undefined {
  const corners = cornersOfLasso(writer.world, lasso);
  const isExact = isConvex(lasso);
  const inLasso = new Set(found);
  const outside = isExact ? [] : bodiesInHull(writer.world, corners, options).filter((id) => !inLasso.has(id));
  const filter = { ...options, exclude: [...(options?.exclude ?? []), ...outside] };
  writer.add('overlap', name, [hullKeys(corners), containedKey(options), ...filterKeys(writer, filter)]);
  if (isExact) return undefined;
  const excluded = outside.length > 0 ? ` It excludes what the lasso itself misses: ${namesOf(writer, outside)}.` : '';
  return `The lasso is not convex, so "${name}" shows its convex hull.${excluded}`;
}

function namesOf({ namesById }: SceneWriter, ids: BodyId[]): string {
  return ids.map((id) => `"${namesById.get(id)}"`).join(', ');
}

function containedKey(options: RegionOptions | undefined): string {
  return options?.contained ? 'contained' : '';
}

function pathKeys({ origin, direction }: RayLike): string {
  return `from ${vector(origin)} direction ${vector(direction)}`;
}

function filterKeys({ namesById }: SceneWriter, { mask, exclude, filter, sensors }: FilterOptions): string[] {
  const excluded = new Set(exclude);
  const leftOut = [...namesById].filter(([id]) => excluded.has(id) || (filter && !filter(id)));
  return [
    mask === undefined ? '' : `mask ${bits(mask)}`,
    leftOut.length > 0 ? `exclude ${list(leftOut.map(([, name]) => writeWord(name)))}` : '',
    sensors ? 'sensors' : '',
  ];
}

function rangeKey({ maxDistance }: QueryOptions): string {
  return Number.isFinite(maxDistance) ? `range ${maxDistance}` : '';
}

function castKeys(options: QueryOptions): string[] {
  const { minDistance, backFaces, solid } = options;
  return [
    minDistance ? `minDistance ${minDistance}` : '',
    rangeKey(options),
    backFaces === false ? 'backFaces false' : '',
    solid === false ? 'solid false' : '',
  ];
}

function regionKeys(writer: SceneWriter, region: Probe): string[] {
  if (typeof region === 'number') return [`body ${bodyNameOf(writer, region)}`];
  const probe = stateOf(region);
  if (!fitsInLine(probe)) return [`body ${bodyNameOf(writer, region)}`];
  return [...probeKeys(writer, probe), `at ${list(probe.position)}`];
}

function probeKeys(writer: SceneWriter, probe: BodyState): string[] {
  return [`shape ${probe.type}`, writer.keysOf(probe.shape), ...rotationAndScaleKeys(probe)];
}

/** A probe that is in no world becomes a body on no layer, which no other query sees. */
function bodyNameOf(writer: SceneWriter, probe: Probe): string {
  if (typeof probe === 'number') return writeWord(writer.namesById.get(probe) ?? '');
  return writeWord(writer.addBody({ ...stateOf(probe), layers: 0 }));
}
