/** Puts a recording's calls and incidents into a few words. */

import type { BodyId } from '../../core/index.js';
import type { CallOf, RecordedCall } from '../../inspect/recording/calls.js';
import type { Incident } from '../../inspect/recording/incidents.js';
import type { Playback } from '../../inspect/recording/playback.js';
import { formatNumber, formatVector } from '../../render/numbers.js';
import { counted } from '../words.js';

const MAX_NAMES = 3;
/** A marble that meets something more slowly than this is only rolling on it. */
const LEAST_BUMP = 0.05;

export function titleOf({ type }: RecordedCall): string {
  const titles: Partial<Record<RecordedCall['type'], string>> = {
    move: 'character.move',
    newCharacter: 'new Character',
    step: 'marble.step',
    placeMarble: 'marble',
    sceneRaycast: 'level.raycast',
    updateMesh: 'mesh.update',
    updateHeightField: 'field.update',
  };
  return titles[type] ?? type;
}

/** What came of a call. `found` is whether a query found anything. */
export function summaryOf(call: RecordedCall, playback: Playback): { text: string; found?: boolean } {
  const name = (id: BodyId) => playback.nameOf(id);
  const names = (ids: readonly BodyId[], none = 'nothing') => {
    const unique = [...new Set(ids)];
    const more = unique.length > MAX_NAMES ? ` and ${unique.length - MAX_NAMES} more` : '';
    return { text: unique.slice(0, MAX_NAMES).map(name).join(', ') + more || none, found: unique.length > 0 };
  };
  switch (call.type) {
    case 'raycast':
    case 'linecast':
    case 'sphereCast':
    case 'shapeCast':
    case 'sceneRaycast':
    case 'closestPoint': {
      const { result } = call;
      if (!result) return { text: call.type === 'closestPoint' ? 'nothing' : 'misses', found: false };
      return {
        text: `${result.body ? name(result.body) : 'an object with no body'} at ${formatNumber(result.distance)}`,
        found: true,
      };
    }
    case 'raycastAll':
    case 'sphereCastAll':
    case 'shapeCastAll':
    case 'contacts':
      return names(call.result.map(({ body }) => body));
    case 'raycastAny':
      return { text: call.result ? 'hits' : 'misses', found: call.result };
    case 'raycastBatch': {
      const hits = call.result.bodies.filter(Boolean).length;
      return {
        text: `${hits.toLocaleString('en')} of ${counted(call.result.bodies.length, 'ray')} hit`,
        found: hits > 0,
      };
    }
    case 'containsPoint':
    case 'overlaps':
      return names(call.result);
    case 'pick':
    case 'selectTarget':
      return names(call.result.body ? [call.result.body] : []);
    case 'trianglesIn':
      return {
        text: `${counted(call.result.length, 'triangle')} of ${name(call.body)}`,
        found: call.result.length > 0,
      };
    case 'distance':
      return { text: formatNumber(call.result.distance), found: call.result.distance === 0 };
    case 'sensorEvents': {
      const told = (verb: 'entered' | 'left') =>
        call.result[verb].map(([sensor, body]) => `${name(body)} ${verb} ${name(sensor)}`);
      const events = [...told('entered'), ...told('left')];
      return { text: events.slice(0, MAX_NAMES).join(', ') || 'none', found: events.length > 0 };
    }
    case 'move':
    case 'moveAndSlide':
      return { text: `${name(call.body)}: ${playback.reportOf(call)?.message ?? formatVector(call.result.position)}` };
    case 'fall':
      return { text: `${name(call.body)} to ${formatVector(call.result.position)}` };
    case 'step':
      return { text: describeStep(call, name) };
    case 'placeMarble':
      return { text: `set down at ${formatVector(call.state.position)}` };
    case 'update':
      return { text: name(call.body) + (call.fields.position ? ` to ${formatVector(call.fields.position)}` : '') };
    case 'add':
    case 'remove':
    case 'newCharacter':
      return { text: name(call.body) };
    case 'updateMesh':
      return { text: counted(call.positions.length / 3, 'point') };
    case 'updateHeightField':
      return { text: counted(call.patch.heights.length, 'height') };
  }
}

function describeStep({ result: { sweeps, contacts } }: CallOf<'step'>, name: (id: BodyId) => string): string {
  const names = new Set(contacts.map(({ body }) => name(body)));
  const bump = Math.max(0, ...contacts.map(({ speed }) => speed));
  const touching = names.size > 0 ? `touching ${[...names].join(' and ')}` : 'in the air';
  return `${counted(sweeps.length, 'sweep')}, ${touching}${bump > LEAST_BUMP ? `, hit at speed ${formatNumber(bump, 2)}` : ''}`;
}

export function describeIncident({ kind, body, obstacle }: Incident, playback: Playback): string {
  return `${playback.nameOf(body)} ${kind === 'through' ? 'went through' : 'was stopped by'} ${playback.nameOf(obstacle)}`;
}

/** Why nothing stopped a body that went through another, where the call says. */
export function whyThrough({ obstacle }: Incident, call: RecordedCall, playback: Playback, moment: number): string {
  if (call.type === 'update')
    return 'Its position was set, so nothing was tested on the way. Sweep it, with moveAndSlide or a cast.';
  if (call.type === 'step' && call.boundedPlanes) return 'The textbook planes feel no edges or corners.';
  const options = 'options' in call ? call.options : undefined;
  const { mask = -1 } = ('settings' in call ? call.settings : options) ?? {};
  if ((mask & (playback.bodyAt(obstacle, moment)?.layers ?? -1)) === 0)
    return "Its mask leaves out that body's layers.";
  return options?.refused?.includes(obstacle) ? 'Its filter was false for that body.' : '';
}

/** The arguments of a call, as names and values. */
export function argumentsOf(call: RecordedCall, playback: Playback): [name: string, value: string][] {
  const given = { ...call, ...('fields' in call && call.fields), ...('options' in call && call.options) };
  return Object.entries(given).flatMap(([key, value]): [string, string][] => {
    if (['type', 'body', 'character', 'marble', 'rays', 'name'].includes(key) || value === Infinity) return [];
    if (key === 'exclude' || key === 'refused' || key === 'notInteractable') {
      const ids = value as BodyId[];
      const listed = ids.length > MAX_NAMES ? `${ids.length} bodies` : ids.map((id) => playback.nameOf(id)).join(', ');
      return listed
        ? [[{ exclude: key, refused: 'filtered out', notInteractable: 'not interactable' }[key], listed]]
        : [];
    }
    if (typeof value === 'number') {
      const isBody = key === 'probe' || key === 'first' || key === 'second';
      return [[key, isBody ? playback.nameOf(value) : Number.isInteger(value) ? String(value) : formatNumber(value)]];
    }
    if (Array.isArray(value) && key !== 'result' && value.length <= 4) return [[key, formatVector(value)]];
    return typeof value === 'boolean' && key !== 'result' && (value || key !== 'boundedPlanes')
      ? [[key, String(value)]]
      : [];
  });
}
