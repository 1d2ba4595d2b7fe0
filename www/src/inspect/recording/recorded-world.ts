// A world that is being recorded is given this subclass until that stops, so other worlds pay nothing.
// Each call is written after the world has answered it. So one that is refused leaves no trace, and one that a
// caller's filter makes comes before the query that asked.

import type {
  BatchOptions,
  BatchResult,
  BodyId,
  BodyOptions,
  Camera,
  CastShape,
  ClosestPoint,
  Contact,
  Distance,
  FallResult,
  FilterOptions,
  Hit,
  HitOptions,
  Picking,
  PickOptions,
  Probe,
  QueryOptions,
  RayLike,
  Region,
  RegionOptions,
  SensorEvents,
  SlideOptions,
  SlideResult,
  Targeting,
  TargetOptions,
  Vec3Like,
  World,
} from '../../core/index.js';
import { worldWatchers } from '../../core/recording.js';
import type { RecordedOptions } from './calls.js';
import {
  beginCast,
  NO_TRIANGLE,
  writeContact,
  writeEach,
  writeHit,
  writeNumbers,
  writeOptions,
  writeVector,
} from './fields.js';
import { writeProbe } from './probe-fields.js';
import * as code from './read-call.js';
import { Tap } from './tap.js';
import type { Tape } from './tape.js';
import { type GivenOptions, isPlain } from './watched-options.js';

/** These can be so quick that making a closure would slow them, so with plain options they call the world directly. */
type ShortQuery =
  'raycast' | 'raycastAny' | 'linecast' | 'sphereCast' | 'closestPoint' | 'containsPoint' | 'contacts' | 'overlaps';

const TAP = Symbol('recorder');
const subclasses = new WeakMap<object, object>();

/** The tap of a world that is being recorded. */
export function tapOf(world: World): Tap | undefined {
  return Reflect.get(world, TAP);
}

export function attachTap(world: World): Tap {
  const tap = new Tap(world);
  const usual: World = Object.getPrototypeOf(world);
  if (!subclasses.has(usual)) subclasses.set(usual, recordedPrototype(usual.constructor as typeof World));
  Object.defineProperty(world, TAP, { value: tap, writable: true });
  Object.setPrototypeOf(world, subclasses.get(usual) as object);
  worldWatchers.set(world, tap);
  return tap;
}

export function detachTap(world: World): void {
  const tap = tapOf(world);
  if (!tap) return;
  tap.stop();
  worldWatchers.delete(world);
  Object.setPrototypeOf(world, Object.getPrototypeOf(Object.getPrototypeOf(world)));
  Reflect.set(world, TAP, undefined);
}

/**
 * The options of the call that `ask` last made, as they are to be written. To return them too would allocate for each
 * ray.
 */
let asked: RecordedOptions | undefined;

/**
 * Makes a call, gives its result, and leaves its options in `asked`. The answers of a caller's filter are noted there.
 */
function ask<Options extends GivenOptions, Result>(
  tap: Tap | undefined,
  options: Options,
  call: (options: Options) => Result,
) {
  if (tap && !isPlain(options) && !tap.isQuiet) {
    const [result, recorded] = tap.watch(options, call);
    asked = recorded;
    return result;
  }
  const result = call(options);
  asked = options as RecordedOptions;
  return result;
}

/** Whether the answer will be written over a vector of the question, as in a ray that bounces. */
function isOverwritten(options: HitOptions | undefined, first: Vec3Like, second: Vec3Like): boolean {
  const into = options?.into;
  if (into === undefined || into === null) return false;
  return first === into.point || first === into.normal || second === into.point || second === into.normal;
}

const copied = (vector: Vec3Like): Vec3Like => (Array.isArray(vector) ? [...vector] : vector);

function safeRay(ray: RayLike, options: HitOptions | undefined): RayLike {
  const isAtRisk = isOverwritten(options, ray?.origin, ray?.direction);
  return isAtRisk && ray ? { origin: copied(ray.origin), direction: copied(ray.direction) } : ray;
}

/** The tape to write a query on, or nothing while queries are not being written. */
function tapeOf(tap: Tap | undefined): Tape | undefined {
  return tap === undefined || tap.isQuiet ? undefined : tap.tape;
}

/** It is one function so that the engine inlines all of the writing of a ray. */
function writeCast(
  tap: Tap | undefined,
  kind: number,
  first: Vec3Like,
  second: Vec3Like,
  options: unknown,
  hit: Hit | null,
): void {
  if (tap === undefined || tap.isQuiet) return;
  beginCast(tap.tape, kind, first, second, options);
  writeHit(tap.tape, hit);
}

function begin(tap: Tap | undefined, kind: number): Tape | undefined {
  const tape = tapeOf(tap);
  tape?.begin(kind);
  return tape;
}

function writeOther(tap: Tap | undefined, call: object): void {
  if (tap && !tap.isQuiet) tap.writeQuery(call);
}

/** `this[TAP]` is read again after each call, since a caller's filter may have stopped the recording. */
function recordedPrototype(Usual: typeof World): object {
  class RecordedWorld extends Usual {
    declare [TAP]: Tap | undefined;

    override add(body: BodyOptions): BodyId {
      const id = super.add(body);
      this[TAP]?.writeBody('add', id);
      return id;
    }

    override update(id: BodyId, changes: Partial<BodyOptions>): void {
      super.update(id, changes);
      const tap = this[TAP];
      if (tap) writeUpdate(tap, id, changes);
    }

    override remove(id: BodyId): void {
      super.remove(id);
      this[TAP]?.writeChange({ type: 'remove', body: id });
    }

    override dispose(): void {
      detachTap(this);
      super.dispose();
    }

    override raycast(given: RayLike, options?: HitOptions): Hit | null {
      const ray = options?.into === undefined ? given : safeRay(given, options);
      const isQuick = options === undefined || isPlain(options);
      const hit = isQuick ? super.raycast(ray, options) : askUsual(this, 'raycast', [ray], options);
      writeCast(this[TAP], code.RAYCAST, ray.origin, ray.direction, isQuick ? options : asked, hit);
      return hit;
    }

    override raycastAny(ray: RayLike, options?: QueryOptions): boolean {
      const isQuick = options === undefined || isPlain(options);
      const isHit = isQuick ? super.raycastAny(ray, options) : askUsual(this, 'raycastAny', [ray], options);
      const tape = tapeOf(this[TAP]);
      if (tape === undefined) return isHit;
      beginCast(tape, code.RAYCAST_ANY, ray.origin, ray.direction, isQuick ? options : asked);
      tape.number(isHit ? 1 : 0);
      return isHit;
    }

    override linecast(from: Vec3Like, to: Vec3Like, options?: HitOptions): Hit | null {
      const isAtRisk = isOverwritten(options, from, to);
      const start = isAtRisk ? copied(from) : from;
      const end = isAtRisk ? copied(to) : to;
      const isQuick = options === undefined || isPlain(options);
      const hit = isQuick ? super.linecast(start, end, options) : askUsual(this, 'linecast', [start, end], options);
      writeCast(this[TAP], code.LINECAST, start, end, isQuick ? options : asked, hit);
      return hit;
    }

    override sphereCast(given: RayLike, radius: number, options?: HitOptions): Hit | null {
      const ray = options?.into === undefined ? given : safeRay(given, options);
      const isQuick = options === undefined || isPlain(options);
      const hit = isQuick
        ? super.sphereCast(ray, radius, options)
        : askUsual(this, 'sphereCast', [ray, radius], options);
      const tape = tapeOf(this[TAP]);
      if (tape === undefined) return hit;
      beginCast(tape, code.SPHERE_CAST, ray.origin, ray.direction, isQuick ? options : asked);
      tape.number(radius);
      writeHit(tape, hit);
      return hit;
    }

    override raycastAll(ray: RayLike, options?: QueryOptions): Hit[] {
      const hits = ask(this[TAP], options, (own) => super.raycastAll(ray, own));
      const tape = tapeOf(this[TAP]);
      if (tape === undefined) return hits;
      beginCast(tape, code.RAYCAST_ALL, ray.origin, ray.direction, asked);
      writeEach(tape, hits, writeHit);
      return hits;
    }

    override sphereCastAll(ray: RayLike, radius: number, options?: QueryOptions): Hit[] {
      const hits = ask(this[TAP], options, (own) => super.sphereCastAll(ray, radius, own));
      const tape = tapeOf(this[TAP]);
      if (tape === undefined) return hits;
      beginCast(tape, code.SPHERE_CAST_ALL, ray.origin, ray.direction, asked);
      tape.number(radius);
      writeEach(tape, hits, writeHit);
      return hits;
    }

    override shapeCast(given: RayLike, moving: CastShape, options?: HitOptions): Hit | null {
      const ray = options?.into === undefined ? given : safeRay(given, options);
      const hit = ask(this[TAP], options, (own) => super.shapeCast(ray, moving, own));
      const tape = beginShapeCast(this[TAP], code.SHAPE_CAST, ray, moving);
      if (tape) writeHit(tape, hit);
      return hit;
    }

    override shapeCastAll(ray: RayLike, moving: CastShape, options?: QueryOptions): Hit[] {
      const hits = ask(this[TAP], options, (own) => super.shapeCastAll(ray, moving, own));
      const tape = beginShapeCast(this[TAP], code.SHAPE_CAST_ALL, ray, moving);
      if (tape) writeEach(tape, hits, writeHit);
      return hits;
    }

    override raycastBatch(rays: ArrayLike<number>, options?: BatchOptions): BatchResult {
      const result = ask(this[TAP], options, (own) => super.raycastBatch(rays, own));
      const tape = begin(this[TAP], code.RAYCAST_BATCH);
      if (tape === undefined) return result;
      const count = rays.length / 6;
      tape.reserve(rays.length + 3 * count);
      writeNumbers(tape, rays);
      writeOptions(tape, asked);
      // The arrays of `into` may be longer than this batch.
      const { distances, bodies, triangles } = result;
      for (const column of [distances, bodies, triangles]) writeNumbers(tape, column.subarray(0, count));
      return result;
    }

    override closestPoint(point: Vec3Like, options?: Parameters<World['closestPoint']>[1]): ClosestPoint | null {
      const isQuick = isPlain(options);
      const closest = isQuick ? super.closestPoint(point, options) : askUsual(this, 'closestPoint', [point], options);
      const tape = begin(this[TAP], code.CLOSEST_POINT);
      if (tape === undefined) return closest;
      writeVector(tape, point);
      writeOptions(tape, isQuick ? (options as RecordedOptions) : asked);
      tape.number(closest?.body ?? 0);
      if (closest === null) return null;
      tape.number(closest.distance);
      writeVector(tape, closest.point);
      tape.number(closest.triangle ?? NO_TRIANGLE);
      return closest;
    }

    override containsPoint(point: Vec3Like, options?: FilterOptions): BodyId[] {
      const isQuick = isPlain(options);
      const ids = isQuick ? super.containsPoint(point, options) : askUsual(this, 'containsPoint', [point], options);
      const tape = begin(this[TAP], code.CONTAINS_POINT);
      if (tape === undefined) return ids;
      writeVector(tape, point);
      writeOptions(tape, isQuick ? (options as RecordedOptions) : asked);
      writeNumbers(tape, ids);
      return ids;
    }

    override contacts(probe: Probe, options?: FilterOptions): Contact[] {
      const isQuick = isPlain(options);
      const contacts = isQuick ? super.contacts(probe, options) : askUsual(this, 'contacts', [probe], options);
      const tape = beginProbe(this[TAP], code.CONTACTS, probe, isQuick ? options : asked);
      if (tape) writeEach(tape, contacts, writeContact);
      return contacts;
    }

    override overlaps(region: Region, options?: RegionOptions): BodyId[] {
      const isQuick = isPlain(options);
      const ids = isQuick ? super.overlaps(region, options) : askUsual(this, 'overlaps', [region], options);
      const tape = beginProbe(this[TAP], code.OVERLAPS, region, isQuick ? options : asked);
      if (tape) writeNumbers(tape, ids);
      return ids;
    }

    override trianglesIn(body: BodyId, probe: Region, options?: RegionOptions): Uint32Array {
      const result = ask(this[TAP], options, (own) => super.trianglesIn(body, probe, own));
      writeOther(this[TAP], { type: 'trianglesIn', body, probe, options: asked, result });
      return result;
    }

    override distance(first: Probe, second: Probe): Distance {
      const result = super.distance(first, second);
      writeOther(this[TAP], { type: 'distance', first, second, result });
      return result;
    }

    override sensorEvents(): SensorEvents {
      const result = super.sensorEvents();
      this[TAP]?.writeQuery({ type: 'sensorEvents', result });
      return result;
    }

    override pick(ray: RayLike, options?: PickOptions): Picking {
      const result = ask(this[TAP], options, (own) => super.pick(ray, own));
      writeOther(this[TAP], { type: 'pick', origin: ray.origin, direction: ray.direction, options: asked, result });
      return result;
    }

    override selectTarget(camera: Camera, options: TargetOptions): Targeting {
      const tap = this[TAP];
      if (!tap) return super.selectTarget(camera, options);
      const [result, recorded] = tap.watch(options, (own) => super.selectTarget(camera, own));
      writeOther(this[TAP], { type: 'selectTarget', camera, options: recorded, result });
      return result;
    }

    override moveAndSlide(id: BodyId, delta: Vec3Like, options?: SlideOptions): SlideResult {
      const result = askMove(this[TAP], options, (own) => super.moveAndSlide(id, delta, own));
      const tape = this[TAP]?.tape;
      if (tape === undefined) return result;
      tape.beginChange(code.MOVE_AND_SLIDE);
      tape.number(id);
      writeVector(tape, result.position);
      writeVector(tape, delta);
      writeOptions(tape, asked);
      writeEach(tape, result.contacts, writeContact);
      return result;
    }

    override fall(body: BodyId, velocity: Vec3Like, seconds: number, options?: FilterOptions): FallResult {
      const result = askMove(this[TAP], options, (own) => super.fall(body, velocity, seconds, own));
      this[TAP]?.writeChange({ type: 'fall', body, velocity, seconds, options: asked, result });
      return result;
    }
  }

  /** `ask`, for a short query whose options are not plain. */
  function askUsual<Name extends ShortQuery>(
    world: World,
    name: Name,
    first: unknown[],
    options: GivenOptions,
  ): ReturnType<World[Name]> {
    return ask(tapOf(world), options, (own) => Reflect.apply(Usual.prototype[name], world, [...first, own]));
  }

  RecordedWorld.prototype.constructor = Usual;
  return RecordedWorld.prototype;
}

/** A move is written even while the tap is quiet, since it changes the world. */
function askMove<Options extends GivenOptions, Result>(
  tap: Tap | undefined,
  options: Options,
  move: (options: Options) => Result,
) {
  return tap?.isQuiet ? tap.quietly(() => ask(tap, options, move), false) : ask(tap, options, move);
}

function beginShapeCast(tap: Tap | undefined, kind: number, ray: RayLike, moving: CastShape): Tape | undefined {
  const tape = tapeOf(tap);
  if (!tap || !tape) return undefined;
  beginCast(tape, kind, ray.origin, ray.direction, asked);
  writeProbe(tape, moving, tap.copies);
  return tape;
}

function beginProbe(tap: Tap | undefined, kind: number, probe: Region, options: unknown): Tape | undefined {
  const tape = begin(tap, kind);
  if (!tap || !tape) return undefined;
  writeProbe(tape, probe, tap.copies);
  writeOptions(tape, options as RecordedOptions | undefined);
  return tape;
}

/** What a game changes every frame is written as it was given. For anything else the whole body is read back. */
function writeUpdate(tap: Tap, id: BodyId, changes: Partial<BodyOptions>): void {
  const { position, rotation, matrix } = changes;
  const { tape } = tap;
  let isOnlyPose = position !== undefined || rotation !== undefined || matrix !== undefined;
  for (const key in changes) isOnlyPose &&= key === 'position' || key === 'rotation' || key === 'matrix';
  if (!isOnlyPose) {
    tap.writeBody('update', id);
  } else if (matrix !== undefined) {
    tape.beginChange(code.MATRIX);
    tape.number(id);
    writeNumbers(tape, 'elements' in matrix ? matrix.elements : matrix);
  } else {
    tap.writePose(id, position, rotation);
  }
}
