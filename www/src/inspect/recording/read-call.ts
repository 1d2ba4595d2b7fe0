// Takes a call off the tape. Each case reads what the method of the same name in `recorded-world.ts` or `tap.ts` wrote.

import type { Hit } from '../../core/index.js';
import { decodeMarbleLog, decodeMarbleState, type MarbleSettings } from '../../core/recording.js';
import type { CallOf, RecordedCall } from './calls.js';
import {
  readContact,
  readEach,
  readHit,
  readNumbers,
  readOptions,
  readPose,
  readTriangle,
  readVector,
} from './fields.js';
import { readProbe } from './probe-fields.js';
import type { SharedChange } from './shared-copies.js';
import type { Cursor } from './tape.js';
import { type Resolve, readValue } from './values.js';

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
const readMarble = (from: Cursor) => ({ marble: from.number(), settings: from.kept<MarbleSettings>() });

export function readCall(from: Cursor, resolve: Resolve): RecordedCall {
  const probe = () => readProbe(from, resolve);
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
      return { type: 'moveAndSlide', ...readSlide(from) };
    case MOVE:
      return readMove(from);
    case STEP:
      return readStep(from);
    case PLACE_MARBLE:
      return { type: 'placeMarble', ...readMarble(from), ...readMarbleMemory(from) };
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

const itself: Resolve = (copy) => copy;

/** Only what a call did to the world. This runs while the game does, so a move is read no further than it must be. */
export function readChange(from: Cursor): RecordedCall {
  const code = from.numbers[from.at];
  if (code !== MOVE && code !== MOVE_AND_SLIDE) return readCall(from, itself);
  from.at++;
  return { type: 'update', body: from.number(), fields: { position: readVector(from) } };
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

function readSlide(from: Cursor): Omit<CallOf<'moveAndSlide'>, 'type'> {
  const body = from.number();
  const position = readVector(from);
  return {
    body,
    delta: readVector(from),
    ...readOptions(from),
    result: { position, contacts: readEach(from, readContact) },
  };
}

function readMove(from: Cursor): CallOf<'move'> {
  const { character, settings } = from.kept<CallOf<'newCharacter'>>();
  const { result, ...asked } = readSlide(from);
  const body = from.number();
  const ground = body === 0 ? null : { body, point: readVector(from), normal: readVector(from) };
  const moved = { ...result, grounded: ground !== null, ground };
  const memory = readNumbers(from);
  return { type: 'move', character, settings, ...asked, result: moved, ...(memory.length > 0 && { memory }) };
}

function readMarbleMemory(from: Cursor): Pick<CallOf<'placeMarble'>, 'state' | 'memory'> {
  const memory = readNumbers(from);
  return { state: decodeMarbleState(new Float64Array(memory)), memory };
}

function readStep(from: Cursor): CallOf<'step'> {
  const asked = {
    ...readMarble(from),
    seconds: from.number(),
    push: readVector(from),
    boundedPlanes: from.number() !== 0,
  };
  const { state, memory } = readMarbleMemory(from);
  const log = decodeMarbleLog(new Float64Array(readNumbers(from)));
  return { type: 'step', ...asked, result: { ...state, ...log }, memory };
}
