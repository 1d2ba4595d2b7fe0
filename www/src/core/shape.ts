/** Lays out a shape, by its row in `crate/src/shape/mod.rs`. */

import { SHAPE_FIELDS, SHAPE_NAMES, SHAPES_BEYOND_FIGURE } from './generated/shape-table.js';
import type { RawShared } from './generated/world.js';
import { refuseKey } from './keys.js';
import { readNumber, readObject, readVector, refuse, writeVec3 } from './runtime/arguments.js';
import { wholeBindings } from './runtime/instances.js';
import { kindOf, type Raw, Resource, rawOf } from './runtime/resource.js';
import type { Shape } from './types.js';

/** The data of a shape that bodies share, such as a mesh. */
export interface Shareable extends Raw {
  share(): RawShared;
}

interface ShapeField {
  key: string;
  type: 'f64' | 'DVec2' | 'DVec3' | 'Shared';
  offset: number;
}

const FIELDS: Record<Shape['type'], readonly ShapeField[]> = SHAPE_FIELDS;

/** By a shape's number, so that a cast does not search for its name twice. */
const IS_BEYOND_FIGURE = SHAPE_NAMES.map((name) => SHAPES_BEYOND_FIGURE.some((later) => later === name));

/** A scene's shapes keep the arrays that they are drawn from beside their shared data. */
const DRAWING_KEYS = ['positions', 'indices'];

/** Writes a shape at `out[at]`. If it has shared data, pass `share()` of what this returns to the call. */
export function writeShape(out: Float64Array, at: number, shape: Shape): Shareable | undefined {
  const { type } = readObject(shape, 'shape');
  const number = SHAPE_NAMES.indexOf(type);
  if (number < 0) refuse('shape.type', `one of ${SHAPE_NAMES.join(', ')}`, type);
  if (IS_BEYOND_FIGURE[number]) wholeBindings(`a ${type}`);
  const fields = FIELDS[type];
  checkShapeKeys(shape, fields);

  out[at] = number;
  let shared: Shareable | undefined;
  for (const { key, type, offset } of fields) {
    const value = (shape as Record<string, unknown>)[key];
    if (type === 'f64') out[at + offset] = readNumber(value, key);
    else if (type === 'DVec3') writeVec3(out, at + offset, value, key);
    else if (type === 'DVec2') out.set(readVector(value, key, 2, ['x', 'z']), at + offset);
    else shared = readShared(value, key);
  }
  return shared;
}

/** The shape that the core wrote at `numbers[at]`. The core does not know the object behind its `shared` data. */
export function readShape(numbers: Float64Array, at: number, shared: Resource | undefined): Shape {
  const name = SHAPE_NAMES[numbers[at]] as Shape['type'];
  const shape: Record<string, unknown> = { type: name };
  for (const { key, type, offset } of FIELDS[name]) {
    const start = at + offset;
    if (type === 'f64') shape[key] = numbers[start];
    else if (type === 'DVec3') shape[key] = [numbers[start], numbers[start + 1], numbers[start + 2]];
    else shape[key] = type === 'DVec2' ? [numbers[start], numbers[start + 1]] : shared;
  }
  return shape as Shape;
}

/** The object behind a checked shape's shared data, if it has any. */
export function sharedOf(shape: Shape): Resource | undefined {
  const [field] = FIELDS[shape.type];
  return field?.type === 'Shared' ? Reflect.get(shape, field.key) : undefined;
}

function checkShapeKeys(shape: Shape, fields: readonly ShapeField[]): void {
  let next = 0;
  for (const key in shape) {
    // Keys mostly come in the table's order, which spares the search.
    if (key === 'type' || key === fields[next++]?.key || fields.some((field) => field.key === key)) continue;
    if (DRAWING_KEYS.includes(key) && fields.some(({ type }) => type === 'Shared')) continue;
    refuseKey(key, `a ${shape.type} shape`, ['type', ...fields.map((field) => field.key)]);
  }
}

/** A shared field is named after its class, so this need not import the classes that a basic figure lacks. */
function readShared(value: unknown, key: string): Shareable {
  const isRight = value instanceof Resource && kindOf(value).toLowerCase() === key;
  return isRight ? rawOf(value) : refuse(`shape.${key}`, `one of hitlab's ${key} objects`, value);
}
