// The type that a key has in an expression, and the values that it accepts from one.

import type { KeySpec, Value } from '../../shapes/keys.js';
import type { Pattern } from '../expressions/functions.js';
import { type Type, vectorOf } from '../expressions/values.js';
import { KINDS } from '../kinds.js';
import type { Field, Item } from '../types.js';

/** `undefined` for a key that expressions cannot read, such as a mesh's vertices. */
export function typeOfKey({ type, size = 3, planar }: KeySpec, value?: Value): Type | undefined {
  if (type === 'number' || type === 'flag' || type === 'label') return type;
  if (type === 'vector') return vectorOf(planar && Array.isArray(value) ? value.length : size);
  if (type === 'ring' || type === 'corners') return 'points';
  return type === 'color' || type === 'choice' || type === 'text' ? 'text' : undefined;
}

/** What an expression may give a key. Empty for a key that takes anything. */
export function patternsOfKey(spec: KeySpec): Pattern[] {
  const type = spec.planar || spec.size === 2 ? 'vector' : typeOfKey(spec);
  if (!type) return [];
  return spec.uniform ? [type, 'number'] : [type];
}

function obeys(value: unknown, spec: KeySpec): boolean {
  if (Array.isArray(value)) return value.every((entry) => obeys(entry, spec));
  return Number.isFinite(value) && spec.rule?.[1](value as number) !== false;
}

/** An expression's value as the key holds it, or `undefined` if the key cannot have that value. */
export function fitToKey(value: unknown, spec: KeySpec): unknown {
  if (value === undefined || spec.type === 'any' || spec.type === 'label') return value;
  if (spec.type === 'flag') return Boolean(value);
  if (typeof value === 'string') return value.toLowerCase();
  if (!obeys(value, spec)) return undefined;
  if (spec.size === 2 && Array.isArray(value)) return value.slice(0, 2);
  if (spec.type === 'ring') return (value as number[][]).map((corner) => corner.slice(0, 2));
  return spec.type === 'vector' && typeof value === 'number' ? Array(spec.size ?? 3).fill(value) : value;
}

/** Whether a key changes only how a body or a query is shown, and so may read the line's own results. */
export function isDisplayKey({ kind }: Item, key: string): boolean {
  const { role, planar, keys } = KINDS[kind];
  return keys[key].display === true && ['body', 'query'].includes(planar ?? role);
}

/** The fields that must be evaluated before the line can go into the world. */
export function placingFields(item: Item): Field[] {
  return item.fields.filter(({ key, expression }) => expression && !isDisplayKey(item, key));
}

/** Whether a line says where bodies are: a body's own, or a group's. */
export function placesBodies({ kind }: Item): boolean {
  return KINDS[kind].role === 'body' || kind === 'group';
}
