/** Lays out a body, by `BodyArguments` in `crate/src/wasm/table.rs`. */

import {
  BODY_FRICTION,
  BODY_LAYERS,
  BODY_MATRIX,
  BODY_POSITION,
  BODY_RESTITUTION,
  BODY_ROTATION,
  BODY_SCALE,
  BODY_SENSOR,
  BODY_SHAPE,
  BODY_SHEAR,
} from './generated/figure-table.js';
import type { RawShared } from './generated/world.js';
import { refuseKey } from './keys.js';
import { stageMatrix } from './matrix.js';
import { readBits, readFlag, readNumber, readVector, refuse, writeVec3 } from './runtime/arguments.js';
import { scratch } from './runtime/buffers.js';
import { writeShape } from './shape.js';
import type { BodyOptions } from './types.js';

/** `type` is there so that what `world.body(id)` returns can be passed back. */
const BODY_KEYS = [
  ...['shape', 'position', 'rotation', 'scale', 'shear', 'matrix'],
  ...['layers', 'restitution', 'friction', 'sensor', 'name', 'userData', 'type'],
];

/** Marks a field that is to be left as it is. */
const NOT_GIVEN = Number.NaN;

/** Stages the fields that are given, and returns the shape's shared data, if it has any, for the call to take. */
export function stageBody(body: Partial<BodyOptions>): RawShared | undefined {
  for (const key in body) {
    // A game moves thousands of bodies a frame, and these comparisons are quicker than the search.
    const isCommon = key === 'position' || key === 'rotation' || key === 'shape';
    if (!isCommon && !BODY_KEYS.includes(key)) refuseKey(key, 'a body', BODY_KEYS);
  }
  const { shape, position, rotation, scale, layers, restitution, friction, sensor, name } = body;
  if (name !== undefined && typeof name !== 'string') refuse('name', 'a string', name);
  const out = scratch();
  out[BODY_SHAPE] = NOT_GIVEN;
  out[BODY_POSITION] = NOT_GIVEN;
  out[BODY_ROTATION] = NOT_GIVEN;
  out[BODY_SCALE] = NOT_GIVEN;
  out[BODY_MATRIX] = NOT_GIVEN;
  out[BODY_SHEAR] = NOT_GIVEN;
  if (body.matrix !== undefined || body.shear !== undefined) stageMatrix(out, body);
  if (position !== undefined) writeVec3(out, BODY_POSITION, position, 'position');
  if (rotation !== undefined) out.set(readVector(rotation, 'rotation', 4), BODY_ROTATION);
  if (scale !== undefined) writeVec3(out, BODY_SCALE, scale, 'scale');
  out[BODY_LAYERS] = layers === undefined ? NOT_GIVEN : readBits(layers, 'layers');
  out[BODY_RESTITUTION] = restitution === undefined ? NOT_GIVEN : readNumber(restitution, 'restitution');
  out[BODY_FRICTION] = friction === undefined ? NOT_GIVEN : readNumber(friction, 'friction');
  out[BODY_SENSOR] = sensor === undefined ? NOT_GIVEN : Number(readFlag(sensor, 'sensor'));
  // Last, so that nothing can throw and leave the shared data without an owner.
  return shape === undefined ? undefined : writeShape(out, BODY_SHAPE, shape)?.share();
}
