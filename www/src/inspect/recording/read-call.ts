// Takes a call off the tape. Each case reads what the method of the same name in `recorded-world.ts` or `tap.ts` wrote.

import type { Hit, Quat } from '../../core/index.js';
import { decodeMarbleLog, decodeMarbleState, type MarbleSettings } from '../../core/recording.js';
import type { BodyFields, CallOf, RecordedCall } from './calls.js';
import {
  type Resolve,
  readContact,
  readEach,
  readHit,
  readNumbers,
  readOptions,
  readTriangle,
  readValue,
  readVector,
} from './fields.js';
import type { SharedChange } from './shared-copies.js';
import type { Cursor } from './tape.js';

// The first number of a call. They never leave the tape, so they may change.
export const RAYCAST = 0;
export const RAYCAST_ALL = 1;
export const RAYCAST_ANY = 2;
export const LINECAST = 3;
export const SPHERE_CAST = 4;
export const SPHERE_CAST_ALL = 5;
export const SHAPE_CAST = 6;
export const SHAPE_CAST_ALL = 7;
export const RAYCAST_BATCH = 8;
export const CLOSEST_POINT = 9;
export const CONTAINS_POINT = 10;
export const CONTACTS = 11;
export const OVERLAPS = 12;
export const MOVE_AND_SLIDE = 13;
export const MOVE = 14;
export const STEP = 15;
export const PLACE_MARBLE = 16;
export const POSE = 17;
export const MATRIX = 18;
export const SHARED_CHANGE = 19;
/** Any other call, whole, as `writeValue` writes it. */
export const OTHER = 20;

const readPath = (from: Cursor) => ({ origin: readVector(from), direction: readVector(from), ...readOptions(from) });
const readHits = (from: Cursor) => readEach(from, readHit) as Hit[];
const readSlide = (from: Cursor) => ({ position: readVector(from), contacts: readEach(from, readContact) });
const readMarble = (from: Cursor) => ({ marble: from.number(), settings: from.kept<MarbleSettings>() });
const readRaw = (from: Cursor) => new Float64Array(readNumbers(from));

export function readCall(from: Cursor, resolve: Resolve): RecordedCall {
  const probe = () => readValue<BodyFields>(from, resolve);
  switch (from.number()) {
    case RAYCAST:
      return { type: 'raycast', ...readPath(from), result: readHit(from) };
    case RAYCAST_ALL:
      return { type: 'raycastAll', ...readPath(from), result: readHits(from) };
    case RAYCAST_ANY:
      return { type: 'raycastAny', ...readPath(from), result: from.number() !== 0 };
    case LINECAST:
      return {
        type: 'linecast',
        from: readVector(from),
        to: readVector(from),
        ...readOptions(from),
        result: readHit(from),
      };
    case SPHERE_CAST:
      return { type: 'sphereCast', ...readPath(from), radius: from.number(), result: readHit(from) };
    case SPHERE_CAST_ALL:
      return { type: 'sphereCastAll', ...readPath(from), radius: from.number(), result: readHits(from) };
    case SHAPE_CAST:
      return { type: 'shapeCast', ...readPath(from), probe: probe(), result: readHit(from) };
    case SHAPE_CAST_ALL:
      return { type: 'shapeCastAll', ...readPath(from), probe: probe(), result: readHits(from) };
    case RAYCAST_BATCH:
      return readBatch(from);
    case CLOSEST_POINT:
      return { type: 'closestPoint', point: readVector(from), ...readOptions(from), result: readClosestPoint(from) };
    case CONTAINS_POINT:
      return { type: 'containsPoint', point: readVector(from), ...readOptions(from), result: readNumbers(from) };
    case CONTACTS:
      return { type: 'contacts', probe: probe(), ...readOptions(from), result: readEach(from, readContact) };
    case OVERLAPS:
      return { type: 'overlaps', probe: probe(), ...readOptions(from), result: readNumbers(from) };
    case MOVE_AND_SLIDE:
      return {
        type: 'moveAndSlide',
        body: from.number(),
        delta: readVector(from),
        ...readOptions(from),
        result: readSlide(from),
      };
    case MOVE:
      return readMove(from);
    case STEP:
      return readStep(from);
    case PLACE_MARBLE:
      return { type: 'placeMarble', ...readMarble(from), state: decodeMarbleState(readRaw(from)) };
    case POSE:
      return { type: 'update', body: from.number(), fields: readPose(from) };
    case MATRIX:
      return { type: 'update', body: from.number(), fields: { matrix: readNumbers(from) } };
    case SHARED_CHANGE: {
      const change = from.kept<SharedChange>();
      return { ...change, shared: resolve(change.shared) } as SharedChange;
    }
    default:
      return readValue(from, resolve);
  }
}

function readBatch(from: Cursor): CallOf<'raycastBatch'> {
  const asked = { rays: readNumbers(from), ...readOptions(from) };
  const result = { distances: readNumbers(from), bodies: readNumbers(from), triangles: readNumbers(from) };
  return { type: 'raycastBatch', ...asked, result };
}

function readClosestPoint(from: Cursor): CallOf<'closestPoint'>['result'] {
  const body = from.number();
  return body === 0
    ? null
    : { body, distance: from.number(), point: readVector(from), ...readTriangle(from, 'triangle') };
}

function readMove(from: Cursor): CallOf<'move'> {
  const made = from.kept<CallOf<'newCharacter'>>();
  const asked = { delta: readVector(from), ...readOptions(from) };
  const slide = readSlide(from);
  const body = from.number();
  const ground = body === 0 ? null : { body, point: readVector(from), normal: readVector(from) };
  return { ...made, type: 'move', ...asked, result: { ...slide, grounded: ground !== null, ground } };
}

function readStep(from: Cursor): CallOf<'step'> {
  const asked = {
    ...readMarble(from),
    seconds: from.number(),
    push: readVector(from),
    boundedPlanes: from.number() !== 0,
  };
  return { type: 'step', ...asked, result: { ...decodeMarbleState(readRaw(from)), ...decodeMarbleLog(readRaw(from)) } };
}

function readPose(from: Cursor): BodyFields {
  const pose: BodyFields = {};
  if (from.number() !== 0) pose.position = readVector(from);
  if (from.number() !== 0) pose.rotation = from.list(4) as Quat;
  return pose;
}
