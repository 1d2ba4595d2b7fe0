/** The buffers of the hot calls. `crate/src/wasm/buffers.rs` is the other side. */

import { bindings, type Instance3d, instance3d, memory } from './instances.js';
import { decodeList, type Reader } from './reader.js';
import { accept } from './refusal.js';

const scratchReader: Reader = { numbers: new Float64Array(0), at: 0 };
/** All of the memory, since a new view for each result would take longer than reading it. */
let allNumbers = new Float64Array(0);

export function scratchOf({ glue, memory }: Instance3d): Float64Array {
  return new Float64Array(memory.buffer, glue.scratchAddress(), glue.scratchLength());
}

/** The fixed buffer for arguments and single results. Fetch it again after any call into the module. */
export function scratch(): Float64Array {
  // Growing the memory empties every view of it. In Node 20, `0 in` finds that several times sooner than `length` does.
  if (!(0 in scratchReader.numbers)) scratchReader.numbers = scratchOf(instance3d());
  return scratchReader.numbers;
}

/** Call this when another module has taken over. */
export function forgetScratch(): void {
  scratchReader.numbers = new Float64Array(0);
  allNumbers = new Float64Array(0);
}

/** The one result that a hot call left in the scratch buffer, ready to read. */
export function scratchResult(): Reader {
  scratch();
  scratchReader.at = 0;
  return scratchReader;
}

/** Reads the result that a hot call left in the scratch buffer, if it left one. */
export function fromScratch<T>(status: number, read: (from: Reader) => T): T | null {
  return accept(status) === 0 ? null : read(scratchResult());
}

/** Reads what a hot call left in the list. */
export function fromList<T>(status: number, read: (from: Reader) => T): T {
  accept(status);
  if (allNumbers.length === 0) allNumbers = new Float64Array(memory().buffer);
  return read({ numbers: allNumbers, at: bindings().listAddress() / Float64Array.BYTES_PER_ELEMENT });
}

/** `fromList`, for a call whose result is a list. */
export function eachFromList<T>(status: number, read: (from: Reader) => T): T[] {
  return decodeList(list(accept(status)), read);
}

/** The list, made `length` long, to be filled. */
export function emptyList(length: number): Float64Array {
  accept(bindings().resizeList(length));
  return list(length);
}

/** The first `length` numbers of the list. */
export function list(length: number): Float64Array {
  return new Float64Array(memory().buffer, bindings().listAddress(), length);
}
