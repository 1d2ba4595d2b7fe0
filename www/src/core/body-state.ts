/** Reads a body back, and keeps what the core does not: its name, its `userData` and the object behind its shape. */

import {
  BODY_FRICTION,
  BODY_LAYERS,
  BODY_POSITION,
  BODY_RESTITUTION,
  BODY_ROTATION,
  BODY_SCALE,
  BODY_SENSOR,
  BODY_SHAPE,
  BODY_SHEAR,
} from './generated/figure-table.js';
import type { RawWorld } from './generated/world.js';
import { scratch } from './runtime/buffers.js';
import { accept } from './runtime/refusal.js';
import { type Resource, rawOf } from './runtime/resource.js';
import { readShape, sharedOf } from './shape.js';
import { successorOf } from './successor.js';
import type { BodyId, BodyOptions, BodyState, Quat, Vec3 } from './types.js';

interface Attachments {
  labels: Pick<BodyState, 'name' | 'userData'>;
  shared?: Resource;
}

const attachmentsByWorld = new WeakMap<Resource, Map<BodyId, Attachments>>();

/** Keeps those parts of a body, or of changes to one, that the core has accepted and does not hold. */
export function attach(world: Resource, id: BodyId, { name, userData, shape }: Partial<BodyOptions>): void {
  if (name === undefined && userData === undefined && shape === undefined) return;
  const byId = attachmentsByWorld.get(world) ?? new Map<BodyId, Attachments>();
  attachmentsByWorld.set(world, byId);
  const shared = shape && sharedOf(shape);
  if (name === undefined && userData === undefined && !shared && !byId.has(id)) return;

  const attachments = byId.get(id) ?? { labels: {} };
  byId.set(id, attachments);
  if (name !== undefined) attachments.labels.name = name;
  if (userData !== undefined) attachments.labels.userData = userData;
  if (shape) attachments.shared = shared;
}

/** Forgets one body, or without an id all of a world's. */
export function detach(world: Resource, id?: BodyId): void {
  if (id === undefined) attachmentsByWorld.delete(world);
  else attachmentsByWorld.get(world)?.delete(id);
}

/**
 * With `needsHandle` false, a mesh that was disposed stays so, so that no handle is made for a caller that will not use
 * it.
 */
export function readBodyState(world: Resource, id: BodyId, needsHandle = true): BodyState {
  const raw = rawOf<RawWorld>(world);
  const attachments = attachmentsByWorld.get(world)?.get(id);
  if (needsHandle && attachments?.shared?.disposed) attachments.shared = successorOf(attachments.shared, raw, id);

  accept(raw.body(id));
  const numbers = scratch();
  const vectorAt = (at: number): Vec3 => [numbers[at], numbers[at + 1], numbers[at + 2]];
  const shape = readShape(numbers, BODY_SHAPE, attachments?.shared);
  const state: BodyState = {
    type: shape.type,
    shape,
    position: vectorAt(BODY_POSITION),
    rotation: [...vectorAt(BODY_ROTATION), numbers[BODY_ROTATION + 3]] satisfies Quat,
    scale: vectorAt(BODY_SCALE),
    layers: numbers[BODY_LAYERS],
    restitution: numbers[BODY_RESTITUTION],
    friction: numbers[BODY_FRICTION],
    sensor: numbers[BODY_SENSOR] !== 0,
  };
  if (vectorAt(BODY_SHEAR).some(Boolean)) state.shear = vectorAt(BODY_SHEAR);
  return Object.assign(state, attachments?.labels);
}
