// A three.js level and a raycaster as a case, with three's own reasons.

import type { Intersection, Object3D, Raycaster } from 'three';
import { type BodyId, HitlabError, type QueryOptions, type Ray } from '../core/index.js';
import { checkKeys } from '../core/keys.js';
import type { FrozenRaycast } from '../three/frozen-raycast.js';
import type { SceneObject, SceneWorld } from '../three/index.js';
import { shallowCopy } from '../three/shallow-copy.js';
import { pointOf } from './bodies.js';
import { type Cause, TRUE_RAY } from './handover.js';
import type { LevelInspectOptions } from './options.js';
import { writeQuery } from './queries.js';
import { VIEW_KEYS, writeView } from './view.js';
import type { Case } from './world-case.js';
import { SceneWriter } from './writer.js';

const QUERY = 'raycaster';
/** Judging an object builds its trees, so only this many are judged before the user asks. */
const MAX_SUSPECTS = 6;

const OUT_OF_STEP: Cause = {
  kind: 'stale-level',
  message: "level.raycast does not give three's first hit, and the picture is of the last sync. Call level.sync().",
};

export function levelCase(level: SceneWorld, raycaster: Raycaster, options: LevelInspectOptions): Case {
  checkKeys(options, 'options', [...VIEW_KEYS, 'object', 'instanceId']);
  const { instanceId, camera = raycaster?.camera ?? undefined } = options;
  const object = options.object as Object3D | undefined;
  if (object !== undefined && !object?.isObject3D) {
    throw new HitlabError('invalid-argument', 'object must be a three.js group or mesh');
  }
  const synced = level.raycast(raycaster);
  const frozen = level.freeze(raycaster);
  const { first } = frozen;
  const ray = { origin: pointOf(raycaster.ray.origin), direction: pointOf(raycaster.ray.direction) };
  const writer = new SceneWriter(level.world, options.event ? [QUERY, TRUE_RAY] : [QUERY]);
  const objects = new Map([...writer.namesById].map(([id, name]) => [name, level.objectOf(id)]));
  const nameOf = (id: BodyId | undefined) => (id === undefined ? undefined : writer.namesById.get(id));

  const { options: own, passed } = optionsLikeThree(level, raycaster, first);
  writeQuery(writer, QUERY, { type: 'raycast', ...ray, options: own });
  const optionsFor = (other: Ray) => {
    const caster = aimedAlong(raycaster, other);
    return optionsLikeThree(level, caster, level.raycast(caster) ?? undefined).options;
  };
  const slips = writeView(writer, { ...options, camera }, { ray, options: own, optionsFor });
  // A group, or a mesh with several instances, has no single body to name.
  const soleName = (each: Object3D, id?: number) =>
    id === undefined && level.bodyOf(each, 1) !== undefined ? undefined : nameOf(level.bodyOf(each, id));
  const asked = object && soleName(object, instanceId);
  const hitName = nameOf(bodyHit(level, first));
  const isInStep = synced?.object === first?.object && synced?.distance === first?.distance;
  const suspects = [
    ...passed.map((id) => ({ ...(level.objectOf(id) as SceneObject), name: nameOf(id) })),
    ...frozen.movedIntoRay().map((each) => ({ object: each, instanceId: undefined, name: soleName(each) })),
  ].filter((suspect) => suspect.object !== object);

  const causeOf = (body: string): Cause | undefined => {
    if (!objects.has(body)) return undefined;
    const found = objects.get(body);
    if (found) return judge(frozen, found.object, found.instanceId, body);
    return { kind: 'not-in-scene', message: `"${body}" is only in level.world, which three does not see.`, body };
  };
  const causes = () => {
    const lost = [...new Map(suspects.map((suspect) => [suspect.name ?? suspect.object, suspect])).values()]
      .slice(0, MAX_SUSPECTS)
      .map((suspect) => judge(frozen, suspect.object, suspect.instanceId, suspect.name))
      .filter(({ kind }) => !['hit', 'occluded', 'missed', 'behind'].includes(kind));
    const wanted = object ? [judge(frozen, object, instanceId, asked)] : [];
    const hit = first && wanted[0]?.kind !== 'hit' ? [judge(frozen, first.object, instanceOf(first), hitName)] : [];
    const nothing = first || object ? [] : [{ kind: 'missed', message: 'The ray hits nothing in the scene.' }];
    const ofObjects = [...wanted, ...lost, ...hit, ...nothing, ...(isInStep ? [] : [OUT_OF_STEP])];
    return slips.length > 1 ? [...slips, ...ofObjects] : [...ofObjects, ...slips];
  };
  return { writer, query: QUERY, asked, causes, causeOf };
}

const instanceOf = ({ instanceId, batchId }: Intersection) => instanceId ?? batchId;

function bodyHit(level: SceneWorld, hit: Intersection | undefined): BodyId | undefined {
  return hit && level.bodyOf(hit.object, instanceOf(hit));
}

function aimedAlong(raycaster: Raycaster, { origin, direction }: Ray): Raycaster {
  const ray = raycaster.ray.clone();
  ray.origin.fromArray(origin);
  ray.direction.fromArray(direction);
  return shallowCopy(raycaster, { ray });
}

function judge(frozen: FrozenRaycast, object: Object3D, instanceId: number | undefined, body?: string): Cause {
  const { outcome, message } = frozen.explain(object, instanceId);
  return { kind: outcome, message, body };
}

/**
 * Options with which the core's ray ends where three's did. A ray has one rule for back faces and three has one for each
 * material, so the bodies that it would still meet too soon are left out by name. `passed` is all that three went through.
 */
function optionsLikeThree(
  level: SceneWorld,
  { ray, near, far, layers }: Raycaster,
  first: Intersection | undefined,
): { options: QueryOptions; passed: BodyId[] } {
  const { world } = level;
  const hitBody = bodyHit(level, first);
  const foreignBodies = world.ids().filter((id) => !level.objectOf(id));
  const seen = { sensors: true, exclude: foreignBodies };
  const end = first?.distance ?? Number.POSITIVE_INFINITY;
  const crossings = world.raycastAll(ray, seen);
  const gapTo = ({ distance }: { distance: number }) => Math.abs(distance - end);
  const [taken] = crossings.filter(({ body }) => body === hitBody).sort((a, b) => gapTo(a) - gapTo(b));
  const range = { minDistance: Math.max(0, Math.min(near, far)), maxDistance: Math.max(0, far) };
  const common = { ...seen, ...range, mask: layers.mask >>> 0, backFaces: taken?.frontFace === false };
  const bodiesBefore = (hits: typeof crossings) => [
    ...new Set(hits.filter(({ body, distance }) => body !== hitBody && distance <= end).map(({ body }) => body)),
  ];
  const options = { ...common, exclude: [...foreignBodies, ...bodiesBefore(world.raycastAll(ray, common))] };
  return { options, passed: bodiesBefore(crossings) };
}
