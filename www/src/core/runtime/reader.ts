/** Reads results. The readers of the table's records are generated, as `generated/<section>-table.ts`. */

import { memory } from './instances.js';

/** A place in the numbers that Rust wrote. */
export interface Reader {
  numbers: Float64Array;
  at: number;
}

/** Reads what a call returned. */
export function decode<T>(numbers: Float64Array, read: (from: Reader) => T): T {
  return read({ numbers, at: 0 });
}

/** The same, for a call that may return nothing. */
export function decodeOrNull<T>(numbers: Float64Array | undefined, read: (from: Reader) => T): T | null {
  return numbers ? decode(numbers, read) : null;
}

/** The same, for a call that returns a list. */
export function decodeList<T>(numbers: Float64Array, read: (from: Reader) => T): T[] {
  return readList({ numbers, at: 0 }, read);
}

/** A count, and then that many items. */
export function readList<T>(from: Reader, read: (from: Reader) => T): T[] {
  const items: T[] = [];
  for (let left = readFloat(from); left > 0; left--) items.push(read(from));
  return items;
}

/** A lone number, such as an id. */
export function readFloat(from: Reader): number {
  return from.numbers[from.at++];
}

export function readVec2(from: Reader): [number, number] {
  return [readFloat(from), readFloat(from)];
}

export function readVec3(from: Reader): [number, number, number] {
  return [readFloat(from), readFloat(from), readFloat(from)];
}

const textsByMemory = new WeakMap<WebAssembly.Memory, Map<number, string>>();

/** A text in the 3D module. Thousands of steps name the same few, so each is decoded once. */
export function readText(from: Reader): string {
  const address = readFloat(from);
  const length = readFloat(from);
  let texts = textsByMemory.get(memory());
  if (!texts) {
    texts = new Map();
    textsByMemory.set(memory(), texts);
  }
  let text = texts.get(address);
  // The linker may start a short text and a long one at the same address.
  if (text?.length !== length) {
    text = new TextDecoder().decode(new Uint8Array(memory().buffer, address, length));
    texts.set(address, text);
  }
  return text;
}
