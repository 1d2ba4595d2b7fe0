import type { Vec3 } from '../../core/index.js';
import { distance, subtract } from '../../math/vector.js';
import type { CaseQuery } from '../queries.js';
import type { RecordedCall, RecordedOptions } from './calls.js';
import { optionsOf, type StandIns } from './stand-ins.js';

/**
 * The query that shows a call's working: the call itself, or else the nearest that can be explained. `part` chooses
 * one ray of a batch.
 */
export function caseOf(call: RecordedCall, standIns: StandIns, part = 0): CaseQuery | undefined {
  const options = optionsOf('options' in call ? call.options : undefined);
  switch (call.type) {
    case 'raycast':
    case 'raycastAll':
    case 'raycastAny':
      return { type: call.type, origin: call.origin, direction: call.direction, options };
    case 'sceneRaycast':
      return {
        type: 'raycast',
        origin: call.origin,
        direction: call.direction,
        options: { ...options, sensors: true },
      };
    case 'pick':
      return { type: 'raycastAll', origin: call.origin, direction: call.direction, options: seenBy(call.options) };
    case 'raycastBatch': {
      const ray = call.rays.slice(6 * part, 6 * part + 6);
      return ray.length === 6
        ? { type: 'raycast', origin: ray.slice(0, 3), direction: ray.slice(3), options }
        : undefined;
    }
    case 'linecast':
      return distance(call.from, call.to) > 0 ? { type: call.type, from: call.from, to: call.to, options } : undefined;
    case 'sphereCast':
    case 'sphereCastAll':
      return { type: call.type, origin: call.origin, direction: call.direction, radius: call.radius, options };
    case 'shapeCast':
    case 'shapeCastAll': {
      const { shape, rotation, scale, matrix, shear } = standIns.body(call.probe);
      return {
        type: call.type,
        origin: call.origin,
        direction: call.direction,
        shape,
        rotation,
        scale,
        matrix,
        shear,
        options,
      };
    }
    case 'selectTarget': {
      const { radius, range } = call.options as { radius: number; range: number };
      const { position, target } = call.camera;
      const sweep = { origin: position, direction: subtract(target, position), radius };
      return { type: 'sphereCastAll', ...sweep, options: { ...seenBy(call.options), maxDistance: range } };
    }
    case 'closestPoint':
    case 'containsPoint':
      return { type: 'closestPoint', point: call.point, options };
    case 'contacts':
      return { type: 'overlaps', probe: standIns.probe(call.probe), options: { ...options, contained: false } };
    case 'overlaps':
    case 'trianglesIn':
      return { type: 'overlaps', probe: standIns.region(call.probe), options };
    case 'distance':
      return { type: call.type, first: standIns.probe(call.first), second: standIns.probe(call.second) };
    case 'moveAndSlide':
      return { type: call.type, body: call.body, delta: call.delta, options };
    case 'move': {
      const seen = seenBy({ ...call.settings, ...call.options });
      return {
        type: 'moveAndSlide',
        body: call.body,
        delta: call.delta,
        options: { ...seen, mask: call.settings.mask },
      };
    }
    case 'step': {
      const { radius, mask } = call.settings;
      const { from, to } = sweepOf(call.result, radius);
      const path = { origin: from, direction: subtract(to, from) };
      return { type: 'sphereCast', ...path, radius, options: { mask, maxDistance: distance(from, to) } };
    }
    default:
      return undefined;
  }
}

/** The options that every query has. */
function seenBy({ exclude, refused, sensors, maxDistance }: RecordedOptions = {}) {
  return optionsOf({ exclude, refused, sensors, maxDistance });
}

interface Rolled {
  position: Vec3;
  sweeps?: readonly { from: Vec3; goal: Vec3; to: Vec3 }[];
}

/** The sweep that says most about a marble's step: the first that was stopped, if any was. */
export function sweepOf({ position, sweeps = [] }: Rolled, radius: number): { from: Vec3; to: Vec3 } {
  const sweep = sweeps.find(({ goal, to }) => distance(goal, to) > 0) ?? sweeps[0];
  const from = sweep?.from ?? position;
  // A marble at rest sweeps nothing, so ask what it rests on.
  return { from, to: sweep && distance(from, sweep.goal) > 0 ? sweep.goal : subtract(from, [0, radius, 0]) };
}
