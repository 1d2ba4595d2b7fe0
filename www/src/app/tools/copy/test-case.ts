/** One query of a scene, with all that it takes to run it elsewhere and the answer that it gives here. */

import type { ClosestPoint, Hit, Quat, QueryOptions, Vec3 } from '../../../core/index.js';
import { explainQuery } from '../../../scene/explain.js';
import type { LiveScene, SceneQuery, SceneShape, Triangles } from '../../../scene/index.js';
import { callOf, isCast, queryKind } from '../../../scene/index.js';
import type { QueryCall } from '../../../scene/queries/kind.js';

/** Only this many of the nearest misses are written down. */
const MAX_REMARKS = 5;

export interface CaseBody {
  name: string;
  shape: SceneShape;
  position: Readonly<Vec3>;
  rotation: Readonly<Quat>;
  scale: Readonly<Vec3>;
  layers: number;
}

/** `body` is a place in the case's bodies. */
export type CaseHit = ClosestPoint & Partial<Pick<Hit, 'normal' | 'inside'>>;

export interface TestCase {
  name: string;
  bodies: CaseBody[];
  call: QueryCall['type'];
  /** For `closestPoint`, the point. */
  origin: Vec3;
  direction?: Vec3;
  radius?: number;
  /** `exclude` holds places in `bodies`. */
  options: QueryOptions;
  expect: CaseHit[] | CaseHit | null;
  /** Why the nearest of the other bodies were not hit. */
  remarks: { body: number; message: string }[];
}

export function testCaseOf(live: LiveScene, query: SceneQuery): TestCase {
  // Ties go to the lowest id, so the bodies are added in that order.
  const sorted = live.bodies.toSorted((a, b) => a.id - b.id);
  const places = new Map(sorted.map(({ id }, place) => [id, place]));
  const placeOf = (id: number) => places.get(id) ?? -1;
  const bodies = sorted.map((body): CaseBody => {
    const { shape, position, rotation, scale } = body.collider ?? body;
    return { name: body.name, shape, position, rotation, scale, layers: live.world.body(body.id).layers };
  });

  const { call, found, verdicts, options, ...asked } = ask(live, query);
  const hits = found.map(({ body, distance, point, normal, inside, triangle }) => ({
    body: placeOf(body),
    distance,
    point,
    ...(normal && { normal, inside }),
    ...(triangle !== undefined && { triangle }),
  }));
  const misses = verdicts.filter(({ outcome }) => outcome !== 'hit').sort((a, b) => a.margin - b.margin);
  const verb = isCast(query) ? 'hits' : 'finds';
  return {
    name: `${query.name} ${verb} ${hits.length > 0 ? bodies[hits[0].body].name : 'nothing'}`,
    bodies,
    call,
    ...asked,
    options: { ...options, ...(options.exclude && { exclude: Array.from(options.exclude, placeOf) }) },
    expect: call.endsWith('All') ? hits : (hits[0] ?? null),
    remarks: misses.slice(0, MAX_REMARKS).map(({ body, message }) => ({ body: placeOf(body), message })),
  };
}

function ask({ world }: LiveScene, query: SceneQuery) {
  const call = callOf(query);
  const found: CaseHit[] = queryKind(query.kind).run(world, call);
  const verdicts = isCast(query) ? explainQuery(world, query).verdicts : [];
  if (call.type === 'closestPoint') {
    return { call: call.type, origin: call.point, options: call.options, found, verdicts };
  }
  const { type, ...asked } = call;
  return { call: type, ...asked, found, verdicts };
}

/** The distinct meshes of a case. Bodies that share one have the same `positions`. */
export function meshesOf({ bodies }: TestCase): Triangles[] {
  const meshes = bodies.flatMap(({ shape }) => ('indices' in shape ? [shape] : []));
  return [...new Map(meshes.map((mesh) => [mesh.positions, mesh])).values()];
}

/** The variable that holds one of `meshes` in an exported test. */
export function meshVariable(meshes: readonly Triangles[], { positions }: Triangles): string {
  return `mesh${meshes.findIndex((mesh) => mesh.positions === positions)}`;
}

/** What a body has that is not the default. */
export function settingsOf({ position, rotation, scale, layers }: CaseBody): Partial<Omit<CaseBody, 'name' | 'shape'>> {
  return {
    ...(position.some((value) => value !== 0) && { position }),
    ...(rotation.slice(0, 3).some((value) => value !== 0) && { rotation }),
    ...(scale.some((value) => value !== 1) && { scale }),
    ...(layers !== 1 && { layers }),
  };
}

/** The shortest decimal that is the same 32-bit float. */
export function shortFloat(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}

/** Numbers with commas, nine to a line. */
export function numberRows(numbers: readonly (string | number)[], indent: string): string {
  const rows: string[] = [];
  for (let start = 0; start < numbers.length; start += 9)
    rows.push(`${indent}${numbers.slice(start, start + 9).join(', ')},`);
  return rows.join('\n');
}
