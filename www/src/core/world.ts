import { batchResultFor, castInChunks, countRays, readRays } from './batch.js';
import { stageBody } from './body.js';
import type { Camera } from './camera.js';
import { explain } from './explain/index.js';
import type { BatchCost, ExplainFocus, ExplainQuery, Explanation, ResultOf } from './explain/types.js';
import {
  readAabb,
  readBody,
  readClosestPoint,
  readContact,
  readHit,
  readSlide,
  VECTOR_VALUE,
} from './generated/figure-table.js';
import type { RawWorld } from './generated/world.js';
import type { FallResult, Picking, PickOptions, Targeting, TargetOptions } from './picking/types.js';
import { stageCast, stageLine, stageOptions } from './query.js';
import { readId, readNumber, readObject, refuse, writeVec3 } from './runtime/arguments.js';
import { beyondFigure } from './runtime/beyond.js';
import { eachFromList, fromList, fromScratch, scratchResult } from './runtime/buffers.js';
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
  ClosestPoint,
  Contact,
  FilterOptions,
  Hit,
  QueryOptions,
  RayLike,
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
    return readFloat(scratchResult());
  }

  /** Changes the fields that are given. If any is refused, the body stays as it was. */
  update(id: BodyId, changes: Partial<BodyOptions>): void {
    const raw = rawWorld(this);
    readId(id, 'id');
    accept(raw.update(id, stageBody(readObject(changes, 'changes'))));
  }

  remove(id: BodyId): void {
    accept(rawWorld(this).remove(readId(id, 'id')));
  }

  /** Whether `id` names a body of this world now. */
  has(id: BodyId): boolean {
    return rawWorld(this).has(readId(id, 'id'));
  }

  /** How many bodies there are. */
  get size(): number {
    return rawWorld(this).size();
  }

  /** Where a body is now, and what it is made of. */
  body(id: BodyId): BodyState {
    accept(rawWorld(this).body(readId(id, 'id')));
    return readBody(scratchResult());
  }

  /** A box around a body: the smallest, except for a rotated mesh. A plane has none. */
  bounds(id: BodyId): Bounds | null {
    return fromScratch(rawWorld(this).bounds(readId(id, 'id')), readAabb);
  }

  /** The nearest hit of a ray. Ties go to the lowest id, then to the lowest triangle. */
  raycast(ray: RayLike, options?: QueryOptions): Hit | null {
    stageCast(ray, 0, options);
    return nearestHit(this);
  }

  /** Every hit of a ray, nearest first: one for each solid, and one for each crossing of a surface. */
  raycastAll(ray: RayLike, options?: QueryOptions): Hit[] {
    stageCast(ray, 0, options);
    return eachFromList(rawWorld(this).castAll(), readHit);
  }

  /** Whether a ray hits anything. It stops at the first hit that it finds. */
  raycastAny(ray: RayLike, options?: QueryOptions): boolean {
    stageCast(ray, 0, options);
    return accept(rawWorld(this).castOne(true)) > 0;
  }

  /** The nearest hit between two points, both included. */
  linecast(from: Vec3Like, to: Vec3Like, options?: QueryOptions): Hit | null {
    stageLine(from, to, options);
    return nearestHit(this);
  }

  /** The nearest hit of each of many rays, given as `ox, oy, oz, dx, dy, dz`. */
  raycastBatch(rays: ArrayLike<number>, options?: BatchOptions): BatchResult {
    const raw = rawWorld(this);
    const numbers = readRays(rays);
    const result = batchResultFor(countRays(numbers), options?.into);
    const columns = [result.distances, result.bodies, result.triangles];
    castInChunks(numbers, options, columns, (count, first) => raw.castBatch(count, first));
    return result;
  }

  /** The first touch of a sphere that moves along a ray. Radius 0 is the ray itself. */
  sphereCast(ray: RayLike, radius: number, options?: QueryOptions): Hit | null {
    stageCast(ray, readNumber(radius, 'radius'), options);
    return nearestHit(this);
  }

  /** The first touch of a moving sphere on each body, nearest first. */
  sphereCastAll(ray: RayLike, radius: number, options?: QueryOptions): Hit[] {
    stageCast(ray, readNumber(radius, 'radius'), options);
    return eachFromList(rawWorld(this).castAll(), readHit);
  }

  /** The nearest point of any body. Inside a solid it is `point` itself, at distance 0. */
  closestPoint(point: Vec3Like, options?: FilterOptions & Pick<QueryOptions, 'maxDistance'>): ClosestPoint | null {
    writeVec3(stageOptions(options), VECTOR_VALUE, point, 'point');
    return accept(rawWorld(this).closestPoint()) === 0 ? null : readClosestPoint(scratchResult());
  }

  /** The ids of the solids and closed meshes that hold a point, boundaries included. */
  containsPoint(point: Vec3Like, options?: FilterOptions): BodyId[] {
    wholeBindings('containsPoint');
    writeVec3(stageOptions(options), VECTOR_VALUE, point, 'point');
    return eachFromList(rawWorld(this).containsPoint(), readFloat);
  }

  /**
   * What a body overlaps, deepest first. A convex pair has one contact, and a mesh one for each triangle that is felt.
   * Two meshes have one for each pair of triangles that cross, and all of those share a push that parts the meshes.
   */
  contacts(id: BodyId, options?: FilterOptions): Contact[] {
    stageOptions(options);
    return eachFromList(rawWorld(this).contacts(readId(id, 'id')), readContact);
  }

  /**
   * Moves a body by `delta`, or to the nearest place to there that it can slide to. It never tunnels, and is first
   * freed from anything that it is in. A mesh moves as the box around it in its own frame.
   */
  moveAndSlide(id: BodyId, delta: Vec3Like, options?: SlideOptions): SlideResult {
    writeVec3(stageOptions(options), VECTOR_VALUE, delta, 'delta');
    const skin = options?.skin === undefined ? undefined : readNumber(options.skin, 'skin');
    return fromList(rawWorld(this).moveAndSlide(readId(id, 'id'), skin), readSlide);
  }

  /** Moves a body for `seconds` under gravity, in metres. It bounces and skids by its own restitution and friction. */
  fall(id: BodyId, velocity: Vec3Like, seconds: number, options?: FilterOptions): FallResult {
    return beyondFigure().fall(rawWorld(this), id, velocity, seconds, options);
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
  explain<Query extends ExplainQuery>(query: Query, focus?: ExplainFocus): Explanation<ResultOf<Query['type']>> {
    return explain(rawWorld(this), (id) => this.body(id), query, focus ?? {}) as Explanation<ResultOf<Query['type']>>;
  }

  /** How many boxes and triangles `raycast` tests for each of these rays. */
  raycastCost(rays: ArrayLike<number>, options?: QueryOptions): BatchCost {
    wholeBindings('raycastCost');
    const raw = rawWorld(this);
    const numbers = readRays(rays);
    const cost = { boxes: new Uint32Array(countRays(numbers)), triangles: new Uint32Array(countRays(numbers)) };
    castInChunks(numbers, options, [cost.boxes, cost.triangles], (count, first) => raw.castCost(count, first));
    return cost;
  }
}

// These are not private members, because Node 20 takes as long to reach one as to cast a short ray.
function rawWorld(world: World): RawWorld {
  return rawOf(world);
}

function nearestHit(world: World): Hit | null {
  return accept(rawWorld(world).castOne(false)) === 0 ? null : readHit(scratchResult());
}
