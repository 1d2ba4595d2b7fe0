import { batchResultFor, castInChunks, countRays, readRays } from './batch.js';
import { stageBody } from './body.js';
import { attach, detach, readBodyState } from './body-state.js';
import type { Camera } from './camera.js';
import type { SlideExplanation, SlideQuery } from './character/types.js';
import { explain } from './explain/index.js';
import type { BatchCost, ExplainFocus, ExplainQuery, Explanation, ResultOf, Working } from './explain/types.js';
import { readAabb, readClosestPoint, readContact, readHit, VECTOR_VALUE } from './generated/figure-table.js';
import type { RawWorld } from './generated/world.js';
import { readFoundHit } from './hit.js';
import type { FallResult, Picking, PickOptions, Targeting, TargetOptions } from './picking/types.js';
import { hasFilter, stageCast, stageLine, stageOptions } from './query.js';
import { castRay } from './ray.js';
import type { Region, RegionOptions, SensorEvents } from './region-types.js';
import { readId, readNumber, readObject, refuse, writeVec3 } from './runtime/arguments.js';
import { beyondFigure } from './runtime/beyond.js';
import { eachFromList, fromScratch, scratchResult } from './runtime/buffers.js';
import { bindings, wholeBindings } from './runtime/instances.js';
import { readFloat } from './runtime/reader.js';
import { accept } from './runtime/refusal.js';
import { Resource, rawOf } from './runtime/resource.js';
import type {
  BatchOptions,
  BatchResult,
  BodyId,
  BodyOptions,
  BodyState,
  Bounds,
  CastShape,
  ClosestPoint,
  Contact,
  Distance,
  FilterOptions,
  Hit,
  HitOptions,
  Probe,
  QueryOptions,
  RayLike,
  Separation,
  SlideOptions,
  SlideResult,
  Vec3Like,
} from './types.js';

/** A set of bodies to put queries to. Each query sees every change made before it. */
export class World extends Resource {
  constructor() {
    super('World', bindings().RawWorld.create());
  }

  /** Adds a body, and returns its id. */
  add(body: BodyOptions): BodyId {
    const raw = rawWorld(this);
    const shared = stageBody(readObject(body, 'body'));
    if (body.shape === undefined) refuse('shape', 'an object', body.shape);
    accept(raw.add(shared));
    const id = readFloat(scratchResult());
    attach(this, id, body);
    return id;
  }

  /** Changes the fields that are given. If any is refused, the body stays as it was. */
  update(id: BodyId, changes: Partial<BodyOptions>): void {
    const raw = rawWorld(this);
    readId(id, 'id');
    accept(raw.update(id, stageBody(readObject(changes, 'changes'))));
    attach(this, id, changes);
  }

  remove(id: BodyId): void {
    accept(rawWorld(this).remove(readId(id, 'id')));
    detach(this, id);
  }

  override dispose(): void {
    super.dispose();
    detach(this);
  }

  /** The ids of all the bodies, ascending. */
  ids(): BodyId[] {
    const raw = rawWorld(this);
    return Array.from(raw.idSequence().subarray(0, raw.size()).sort());
  }

  /** Whether `id` names a body of this world now. */
  has(id: BodyId): boolean {
    return rawWorld(this).has(readId(id, 'id'));
  }

  /** How many bodies there are. */
  get size(): number {
    return rawWorld(this).size();
  }

  /** Where a body is now, and what it is made of. Pass it to `add` to make the body again, in any world. */
  body(id: BodyId): BodyState {
    return readBodyState(this, readId(id, 'id'));
  }

  /** A box around a body: the smallest, except for a rotated mesh. A plane has none. */
  bounds(id: BodyId): Bounds | null {
    return fromScratch(rawWorld(this).bounds(readId(id, 'id')), readAabb);
  }

  /** The nearest hit of a ray. Ties go to the lowest id, then to the lowest triangle. */
  raycast(ray: RayLike, options?: HitOptions): Hit | null {
    if (hasFilter(options)) return beyondFigure().filteredCall(this, this.raycast, [ray], options);
    return readFoundHit(castRay(rawWorld(this), ray, options), options);
  }

  /** Every hit of a ray, nearest first: one for each solid, and one for each crossing of a surface. */
  raycastAll(ray: RayLike, options?: QueryOptions): Hit[] {
    if (hasFilter(options)) return beyondFigure().filteredCall(this, this.raycastAll, [ray], options);
    stageCast(ray, 0, options);
    return eachFromList(rawWorld(this).castAll(), readHit);
  }

  /** Whether a ray hits anything. It stops at the first hit that it finds. */
  raycastAny(ray: RayLike, options?: QueryOptions): boolean {
    if (hasFilter(options)) return beyondFigure().filteredCall(this, this.raycastAny, [ray], options);
    stageCast(ray, 0, options);
    return accept(rawWorld(this).castOne(true)) > 0;
  }

  /** The nearest hit between two points, both included. */
  linecast(from: Vec3Like, to: Vec3Like, options?: HitOptions): Hit | null {
    if (hasFilter(options)) return beyondFigure().filteredCall(this, this.linecast, [from, to], options);
    stageLine(from, to, options);
    return readFoundHit(rawWorld(this).castOne(false), options);
  }

  /** The nearest hit of each of many rays, given as `ox, oy, oz, dx, dy, dz`. */
  raycastBatch(rays: ArrayLike<number>, options?: BatchOptions): BatchResult {
    if (hasFilter(options)) return beyondFigure().filteredCall(this, this.raycastBatch, [rays], options);
    const raw = rawWorld(this);
    const numbers = readRays(rays);
    const result = batchResultFor(countRays(numbers), options?.into);
    const columns = [result.distances, result.bodies, result.triangles];
    castInChunks(numbers, options, columns, (count, first) => raw.castBatch(count, first));
    return result;
  }

  /** The first touch of a sphere that moves along a ray. Radius 0 is the ray itself. */
  sphereCast(ray: RayLike, radius: number, options?: HitOptions): Hit | null {
    if (hasFilter(options)) return beyondFigure().filteredCall(this, this.sphereCast, [ray, radius], options);
    stageCast(ray, readNumber(radius, 'radius'), options);
    return readFoundHit(rawWorld(this).castOne(false), options);
  }

  /** The first touch of a moving sphere on each body, nearest first. */
  sphereCastAll(ray: RayLike, radius: number, options?: QueryOptions): Hit[] {
    if (hasFilter(options)) return beyondFigure().filteredCall(this, this.sphereCastAll, [ray, radius], options);
    stageCast(ray, readNumber(radius, 'radius'), options);
    return eachFromList(rawWorld(this).castAll(), readHit);
  }

  /** The first touch of a convex shape that starts at the ray's origin and moves along it, without turning. */
  shapeCast(ray: RayLike, moving: CastShape, options?: HitOptions): Hit | null {
    return beyondFigure().shapeCast(rawWorld(this), ray, moving, options);
  }

  /** The first touch of a moving convex shape on each body, nearest first. */
  shapeCastAll(ray: RayLike, moving: CastShape, options?: QueryOptions): Hit[] {
    return beyondFigure().shapeCastAll(rawWorld(this), ray, moving, options);
  }

  /** How far apart two bodies, or shapes that are in no world, are, and where. A mesh is measured from its triangles. */
  distance(first: Probe, second: Probe): Distance {
    return beyondFigure().distance(rawWorld(this), first, second);
  }

  /** `distance`, with the steps of GJK. For a mesh, they are those on its nearest triangle. */
  explainDistance(first: Probe, second: Probe): Working<Distance> {
    return beyondFigure().explainDistance(rawWorld(this), first, second);
  }

  /** The separating axis test of two boxes, quads or triangles, with a step for each axis. */
  explainSeparation(first: Probe, second: Probe): Working<Separation> {
    return beyondFigure().explainSeparation(rawWorld(this), first, second);
  }

  /** The nearest point of any body. Inside a solid it is `point` itself, at distance 0. */
  closestPoint(point: Vec3Like, options?: FilterOptions & Pick<QueryOptions, 'maxDistance'>): ClosestPoint | null {
    if (hasFilter(options)) return beyondFigure().filteredCall(this, this.closestPoint, [point], options);
    writeVec3(stageOptions(options), VECTOR_VALUE, point, 'point');
    return accept(rawWorld(this).closestPoint()) === 0 ? null : readClosestPoint(scratchResult());
  }

  /** The ids of the solids and closed meshes that hold a point, boundaries included. */
  containsPoint(point: Vec3Like, options?: FilterOptions): BodyId[] {
    wholeBindings('containsPoint');
    if (hasFilter(options)) return beyondFigure().filteredCall(this, this.containsPoint, [point], options);
    writeVec3(stageOptions(options), VECTOR_VALUE, point, 'point');
    return eachFromList(rawWorld(this).containsPoint(), readFloat);
  }

  /**
   * What a body, or a shape that is in no world, overlaps, deepest first. A convex pair has one contact, and a mesh
   * has one for each way that it pushes. Two meshes have one for each pair of triangles that cross, and all of those
   * share a push that parts the meshes.
   */
  contacts(probe: Probe, options?: FilterOptions): Contact[] {
    wholeBindings('contacts');
    if (hasFilter(options)) return beyondFigure().filteredCall(this, this.contacts, [probe], options);
    if (typeof probe === 'object') return beyondFigure().probeContacts(rawWorld(this), probe, options);
    stageOptions(options);
    return eachFromList(rawWorld(this).contacts(readId(probe, 'id')), readContact);
  }

  /** The ids of the bodies that a probe or a lasso touches, ascending. With `contained`, those that are wholly inside. */
  overlaps(region: Region, options?: RegionOptions): BodyId[] {
    return beyondFigure().overlaps(rawWorld(this), region, options);
  }

  /** The triangles of a mesh, a height field or a triangle that touch a region, or are `contained` in it, ascending. */
  trianglesIn(id: BodyId, region: Region, options?: RegionOptions): Uint32Array {
    return beyondFigure().trianglesIn(rawWorld(this), id, region, options);
  }

  /** The bodies that have begun or ceased to touch a sensor since the last call. Only those that changed are looked at. */
  sensorEvents(): SensorEvents {
    return beyondFigure().sensorEvents(rawWorld(this));
  }

  /**
   * Moves a body by `delta`, or to the nearest place to there that it can slide to. It never tunnels, and is first
   * freed from anything that it is in.
   */
  moveAndSlide(id: BodyId, delta: Vec3Like, options?: SlideOptions): SlideResult {
    return beyondFigure().moveAndSlide(this, id, delta, options);
  }

  /** Moves a body for `seconds` under gravity, in metres. It bounces and skids by its own restitution and friction. */
  fall(id: BodyId, velocity: Vec3Like, seconds: number, options?: FilterOptions): FallResult {
    return beyondFigure().fall(this, id, velocity, seconds, options);
  }

  /** Aim assist: the visible, interactable body near the line of view that is nearest to the middle of the screen. */
  selectTarget(camera: Camera, options: TargetOptions): Targeting {
    return beyondFigure().selectTarget(this, camera, options);
  }

  /** The selectable bodies on a cursor's ray, by bounding sphere and then triangles, as far as the first blocker. */
  pick(ray: RayLike, options?: PickOptions): Picking {
    return beyondFigure().pick(rawWorld(this), ray, options);
  }

  /** Runs a ray or a sweep, and says for each body whether it was hit, and if not, why not and by how much. */
  explain<Query extends ExplainQuery>(query: Query, focus?: ExplainFocus): Explanation<ResultOf<Query['type']>>;
  /** Says how a `moveAndSlide` would go, with each cast and plane. It moves nothing. */
  explain(query: SlideQuery): SlideExplanation;
  explain(query: ExplainQuery | SlideQuery, focus?: ExplainFocus): Explanation | SlideExplanation {
    if (query?.type === 'moveAndSlide') return beyondFigure().explainSlide(this, query);
    return explain(this, query, focus ?? {});
  }

  /** How many boxes and triangles `raycast` tests for each of these rays. */
  raycastCost(rays: ArrayLike<number>, options?: QueryOptions): BatchCost {
    wholeBindings('raycastCost');
    if (hasFilter(options)) return beyondFigure().filteredCall(this, this.raycastCost, [rays], options);
    const raw = rawWorld(this);
    const numbers = readRays(rays);
    const cost = { boxes: new Uint32Array(countRays(numbers)), triangles: new Uint32Array(countRays(numbers)) };
    castInChunks(numbers, options, [cost.boxes, cost.triangles], (count, first) => raw.castCost(count, first));
    return cost;
  }
}

// Not a private getter, because Node 20 takes as long to call one as to cast a short ray.
function rawWorld(world: World): RawWorld {
  return rawOf(world);
}
