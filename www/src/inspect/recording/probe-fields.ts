// The usual probes go on the tape as a few numbers. Any other goes through `writeValue`.

import type { BodyOptions, Region } from '../../core/index.js';
import type { BodyFields } from './calls.js';
import { readPose, readVector, writePose, writeVector } from './fields.js';
import type { SharedCopies } from './shared-copies.js';
import type { Cursor, Tape } from './tape.js';
import { type Resolve, readValue, writeValue } from './values.js';

const ANY = 0;
const SPHERE = 1;
const BOX = 2;
/** The codes from here on are those of `UPRIGHT_TYPES`. */
const UPRIGHT = 3;
const UPRIGHT_TYPES = ['capsule', 'cylinder', 'cone'] as const;

export function writeProbe(tape: Tape, probe: Region, copies: SharedCopies): void {
  const body = probe as Partial<BodyOptions>;
  const isPosed = typeof probe === 'object' && body.matrix === undefined && body.shear === undefined;
  const shape = isPosed ? body.shape : undefined;
  if (shape?.type === 'sphere') {
    tape.number(SPHERE);
    tape.number(shape.radius);
  } else if (shape?.type === 'box') {
    tape.number(BOX);
    writeVector(tape, shape.halfExtents);
  } else if (shape?.type === 'capsule' || shape?.type === 'cylinder' || shape?.type === 'cone') {
    tape.number(UPRIGHT + UPRIGHT_TYPES.indexOf(shape.type));
    tape.number(shape.radius);
    tape.number(shape.halfHeight);
  } else {
    tape.number(ANY);
    writeValue(tape, probe, copies);
    return;
  }
  writePose(tape, body.position, body.rotation, body.scale);
}

export function readProbe(from: Cursor, resolve: Resolve): BodyFields {
  const code = from.number();
  if (code === ANY) return readValue(from, resolve);
  if (code === SPHERE) return { shape: { type: 'sphere', radius: from.number() }, ...readPose(from) };
  if (code === BOX) return { shape: { type: 'box', halfExtents: readVector(from) }, ...readPose(from) };
  const shape = { type: UPRIGHT_TYPES[code - UPRIGHT], radius: from.number(), halfHeight: from.number() };
  return { shape, ...readPose(from) };
}
