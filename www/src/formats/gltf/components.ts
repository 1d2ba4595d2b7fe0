// The types of number that an accessor may hold, and the reading of them from bytes.

import type { Json } from './json.js';

export type Components = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array | Float64Array;

export interface ComponentType {
  new (length: number): Components;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Components;
  readonly BYTES_PER_ELEMENT: number;
}

const COMPONENT_TYPES = new Map<number, ComponentType>([
  [5120, Int8Array],
  [5121, Uint8Array],
  [5122, Int16Array],
  [5123, Uint16Array],
  [5125, Uint32Array],
  [5126, Float32Array],
  [5130, Float64Array],
]);

const INDEX_TYPES = [5121, 5123, 5125];

/** The integer that stands for 1, in each type that may be normalised. */
export const NORMALISED_ONE = new Map([
  [5120, 127],
  [5121, 255],
  [5122, 32767],
  [5123, 65535],
]);

export function componentTypeOf(owner: Json): ComponentType {
  const type = COMPONENT_TYPES.get(owner.get('componentType').whole());
  if (!type) throw owner.get('componentType').error('is not a type of number that glTF has');
  return type;
}

export function checkIndexType(owner: Json): void {
  const type = owner.get('componentType');
  if (!INDEX_TYPES.includes(type.whole())) throw type.error('must be an unsigned integer type');
}

/** Where items lie in some bytes. Each is `size` numbers, and starts `stride` bytes after the last. */
export interface Layout {
  count: number;
  size: number;
  stride: number;
}

/** The items' numbers, end to end. If they lie so already, this is a view of the file and must not be written to. */
export function readComponents(bytes: Uint8Array, Type: ComponentType, { count, size, stride }: Layout): Components {
  const width = Type.BYTES_PER_ELEMENT;
  if (bytes.byteOffset % width !== 0 || stride % width !== 0) {
    // The format asks for alignment, but the file itself may start anywhere in its buffer.
    const packed = gather(bytes, new Uint8Array(count * size * width), size * width, stride);
    return new Type(packed.buffer, 0, count * size);
  }
  const all = new Type(bytes.buffer, bytes.byteOffset, bytes.length / width);
  return stride === size * width ? all : gather(all, new Type(count * size), size, stride / width);
}

function gather(source: Components, packed: Components, size: number, step: number): Components {
  for (let from = 0, to = 0; to < packed.length; from += step, to += size) {
    for (let part = 0; part < size; part++) packed[to + part] = source[from + part];
  }
  return packed;
}
