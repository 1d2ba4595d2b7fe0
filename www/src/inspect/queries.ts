// A query as a line of scene text. Each is run first, so that a wrong one is refused in the world's own words.

import {
  type BodyOptions,
  type BodyState,
  type ExplainQuery,
  HitlabError,
  type Probe,
  type QueryOptions,
  type RayLike,
  type Vec3Like,
  World,
} from '../core/index.js';
import { writeWord } from '../scene/text/tokens.js';
import { bits, list, rotationAndScaleKeys, vector } from './bodies.js';
import type { SceneWriter } from './writer.js';

/** The name of a `World` method, beside its arguments. */
export type CaseQuery =
  | ExplainQuery
  | { type: 'closestPoint'; point: Vec3Like; options?: Parameters<World['closestPoint']>[1] }
  | { type: 'distance'; first: Probe; second: Probe };

/** The shapes that a query's own line can hold. */
const PROBE_SHAPES = ['box', 'sphere', 'capsule', 'cylinder', 'cone', 'hull'];

export function writeQuery(writer: SceneWriter, name: string, query: CaseQuery): void {
  const { world } = writer;
  const given = query && 'options' in query ? query.options : undefined;
  // An iterator could be read only once.
  const options = given?.exclude ? { ...given, exclude: [...given.exclude] } : given;
  const add = (kind: string, ...keys: string[]) => {
    writer.add(kind, name, [...keys, query.type.endsWith('All') ? 'all' : '', ...optionKeys(writer, options ?? {})]);
  };

  switch (query?.type) {
    case 'raycast':
    case 'raycastAll':
    case 'raycastAny':
      world.raycastAny(query, options);
      add('ray', pathKeys(query));
      break;
    case 'linecast':
      world.linecast(query.from, query.to, options);
      if (vector(query.from) === vector(query.to)) throw unwritable(name, 'has no length');
      add('ray', `from ${vector(query.from)} to ${vector(query.to)}`);
      break;
    case 'sphereCast':
    case 'sphereCastAll':
      world.sphereCast(query, query.radius, options);
      add('spherecast', pathKeys(query), `radius ${query.radius}`);
      break;
    case 'shapeCast':
    case 'shapeCastAll': {
      const { type: _, options: __, origin, direction, ...moving } = query;
      world.shapeCast({ origin, direction }, moving, options);
      const probe = stateOf(moving);
      if (!fitsInLine(probe)) throw unwritable(name, `sweeps a ${probe.shear ? 'sheared ' : ''}${probe.type}`);
      add('shapecast', ...probeKeys(writer, probe), pathKeys(query));
      break;
    }
    case 'overlaps': {
      world.overlaps(query.probe, options);
      if (typeof query.probe === 'object' && !query.probe.shape) throw unwritable(name, 'asks about a lasso');
      const probe = typeof query.probe === 'object' ? stateOf(query.probe) : undefined;
      if (probe && fitsInLine(probe)) add('overlap', ...probeKeys(writer, probe), `at ${list(probe.position)}`);
      else add('overlap', `body ${bodyNameOf(writer, query.probe)}`);
      break;
    }
    case 'closestPoint':
      world.closestPoint(query.point, options);
      add('closest', `at ${vector(query.point)}`);
      break;
    case 'distance':
      world.distance(query.first, query.second);
      add('distance', `between ${list([bodyNameOf(writer, query.first), bodyNameOf(writer, query.second)])}`);
      break;
    default:
      throw unwritable(name, 'needs a type that names a cast, overlaps, closestPoint or distance');
  }
}

function unwritable(name: string, reason: string): HitlabError {
  return new HitlabError('invalid-argument', `the query "${name}" cannot be written as scene text: it ${reason}`);
}

function pathKeys({ origin, direction }: RayLike): string {
  return `from ${vector(origin)} direction ${vector(direction)}`;
}

function optionKeys({ namesById }: SceneWriter, options: QueryOptions & { contained?: boolean }): string[] {
  const { minDistance, maxDistance = Number.POSITIVE_INFINITY, mask, sensors, backFaces, solid, contained } = options;
  const excluded = new Set(options.exclude);
  const leftOut = [...namesById].filter(([id]) => excluded.has(id) || (options.filter && !options.filter(id)));
  return [
    minDistance ? `minDistance ${minDistance}` : '',
    Number.isFinite(maxDistance) ? `range ${maxDistance}` : '',
    mask === undefined ? '' : `mask ${bits(mask)}`,
    leftOut.length > 0 ? `exclude ${list(leftOut.map(([, name]) => writeWord(name)))}` : '',
    sensors ? 'sensors' : '',
    backFaces === false ? 'backFaces false' : '',
    solid === false ? 'solid false' : '',
    contained ? 'contained' : '',
  ];
}

/** A probe with its defaults filled in, and any matrix taken apart. */
function stateOf(probe: BodyOptions): BodyState {
  const world = new World();
  try {
    return world.body(world.add(probe));
  } finally {
    world.dispose();
  }
}

function fitsInLine({ type, shear }: BodyState): boolean {
  return PROBE_SHAPES.includes(type) && !shear;
}

function probeKeys(writer: SceneWriter, probe: BodyState): string[] {
  return [`shape ${probe.type}`, writer.keysOf(probe.shape), ...rotationAndScaleKeys(probe)];
}

/** A probe that is in no world becomes a body on no layer, which no other query sees. */
function bodyNameOf(writer: SceneWriter, probe: Probe): string {
  if (typeof probe === 'number') return writeWord(writer.namesById.get(probe) ?? '');
  return writeWord(writer.addBody({ ...stateOf(probe), layers: 0 }));
}
