/** One query of a scene, with all that it takes to run it elsewhere and the answer that it gives here. */

import type {
  ClosestPoint,
  Distance,
  Hit,
  QueryOptions,
  RegionOptions,
  SlideOptions,
  Vec3,
} from '../../../core/index.js';
import { explainQuery, isExplained } from '../../../scene/explain.js';
import type { LiveScene, PlacedShape, SceneQuery, SceneShape } from '../../../scene/index.js';
import { callOf, isCast, queryKind } from '../../../scene/index.js';
import type { QueryCall } from '../../../scene/queries/kind.js';
import { explainMoveCall } from '../../../scene/queries/move.js';

/** Only this many of the nearest misses are written down. */
const MAX_REMARKS = 5;

const VERBS: Partial<Record<SceneQuery['kind'], string>> = { distance: 'reaches', move: 'meets' };

/** A shape in a pose. What is left out has its default. */
export type CaseShape = Pick<PlacedShape, 'shape'> & Partial<PlacedShape>;

export interface CaseBody extends CaseShape {
  name: string;
  layers?: number;
  sensor?: boolean;
}

/** `body` is a place in the case's bodies. */
export type CaseHit = ClosestPoint & Partial<Pick<Hit, 'normal' | 'inside'>>;

/** The call and its answer. A number that stands for a body is a place in the case's bodies, as in `exclude`. */
export type CaseCall =
  | {
      call: Exclude<QueryCall['type'], 'overlaps' | 'distance' | 'moveAndSlide'>;
      /** For `closestPoint`, the point. */
      origin: Vec3;
      direction?: Vec3;
      radius?: number;
      /** The shape of a shape cast. */
      moving?: CaseShape;
      options: QueryOptions;
      expect: CaseHit[] | CaseHit | null;
    }
  | { call: 'overlaps'; probe: CaseShape | number; options: RegionOptions; expect: number[] }
  | { call: 'distance'; probes: number[]; options: QueryOptions; expect: Distance }
  /** `met` is the body of each contact, in order. */
  | {
      call: 'moveAndSlide';
      body: number;
      delta: Vec3;
      options: SlideOptions;
      expect: { position: Vec3; met: number[] };
    };

export type TestCase = CaseCall & {
  name: string;
  bodies: CaseBody[];
  /** Why the nearest of the other bodies were not hit. */
  remarks: { body: number; message: string }[];
};

export function testCaseOf(live: LiveScene, query: SceneQuery): TestCase {
  // Ties go to the lowest id, so the bodies are added in that order.
  const sorted = live.bodies.toSorted((a, b) => a.id - b.id);
  const places = new Map(sorted.map(({ id }, place) => [id, place]));
  const placeOf = (id: number) => places.get(id) ?? -1;
  const bodies = sorted.map((body): CaseBody => {
    const { layers, sensor } = live.world.body(body.id);
    const placed = withoutDefaults(body.collider ?? body);
    return { name: body.name, ...placed, ...(layers !== 1 && { layers }), ...(sensor && { sensor }) };
  });

  const hasRemarks = isExplained(query) && query.kind !== 'distance' && query.kind !== 'move';
  const verdicts = hasRemarks ? explainQuery(live.world, query).verdicts : [];
  const misses = verdicts.filter(({ outcome }) => outcome !== 'hit').sort((a, b) => a.margin - b.margin);
  const verb = isCast(query) ? 'hits' : (VERBS[query.kind] ?? 'finds');
  return {
    name: `${query.name} ${verb} ${live.results[query.name].hit?.body ?? 'nothing'}`,
    bodies,
    ...ask(live, query, placeOf),
    remarks: misses.slice(0, MAX_REMARKS).map(({ body, message }) => ({ body: placeOf(body), message })),
  };
}

function ask({ world }: LiveScene, query: SceneQuery, placeOf: (id: number) => number): CaseCall {
  const call = callOf(query);
  const { exclude } = call.options;
  const options = { ...call.options, ...(exclude && { exclude: Array.from(exclude, placeOf) }) };
  if (call.type === 'distance') {
    const [first, second] = call.probes;
    if (second === undefined) throw new Error(`${query.name} needs two bodies.`);
    return { call: call.type, probes: call.probes.map(placeOf), options, expect: world.distance(first, second) };
  }
  if (call.type === 'moveAndSlide') {
    const slide = explainMoveCall(world, call)?.result;
    if (call.body === undefined || !slide) throw new Error(`${query.name} has no body that it can move.`);
    const expect = { position: slide.position, met: slide.contacts.map(({ body }) => placeOf(body)) };
    return { call: call.type, body: placeOf(call.body), delta: call.delta, options, expect };
  }
  if (call.type === 'overlaps') {
    if (call.probe === undefined) throw new Error(`${query.name} needs its body.`);
    const probe = typeof call.probe === 'number' ? placeOf(call.probe) : withoutDefaults(call.probe);
    return { call: call.type, probe, options, expect: world.overlaps(call.probe, call.options).map(placeOf) };
  }

  const found: CaseHit[] = queryKind(query.kind).run(world, call);
  const hits = found.map(({ body, distance, point, normal, inside, triangle }) => ({
    body: placeOf(body),
    distance,
    point,
    ...(normal && { normal, inside }),
    ...(triangle !== undefined && { triangle }),
  }));
  const expect = call.type.endsWith('All') ? hits : (hits[0] ?? null);
  if (call.type === 'closestPoint') return { call: call.type, origin: call.point, options, expect };
  const { origin, direction } = call;
  const swept = 'shape' in call ? { moving: withoutDefaults(call) } : 'radius' in call && { radius: call.radius };
  return { call: call.type, origin, direction, ...swept, options, expect };
}

function withoutDefaults({ shape, position, rotation, scale, shear }: CaseShape): CaseShape {
  return {
    shape,
    ...(position?.some((value) => value !== 0) && { position }),
    ...(rotation?.slice(0, 3).some((value) => value !== 0) && { rotation }),
    ...(scale?.some((value) => value !== 1) && { scale }),
    ...(shear && { shear }),
  };
}

/** The hits that a case expects. An overlap and a distance have none. */
export function hitsOf(testCase: TestCase): CaseHit[] {
  return 'origin' in testCase ? [testCase.expect ?? []].flat() : [];
}

/** Whether its answer has numbers, which are compared with a tolerance. */
export function usesNear(testCase: TestCase): boolean {
  return hitsOf(testCase).length > 0 || testCase.call === 'distance' || testCase.call === 'moveAndSlide';
}

/** Whether the call or its answer mentions any body. */
export function usesIds(testCase: TestCase): boolean {
  if (testCase.call === 'moveAndSlide') return true;
  if (Array.from(testCase.options.exclude ?? []).length > 0 || testCase.call === 'distance') return true;
  if (testCase.call === 'overlaps') return typeof testCase.probe === 'number' || testCase.expect.length > 0;
  return hitsOf(testCase).length > 0;
}

/** Those of the bodies, and of any probe. */
export function shapesOf(testCase: TestCase): SceneShape[] {
  const probe = 'probe' in testCase ? testCase.probe : 'moving' in testCase ? testCase.moving : undefined;
  return [...testCase.bodies, ...(typeof probe === 'object' ? [probe] : [])].map(({ shape }) => shape);
}
