import { HitlabError } from '../core/errors.js';
import { bytesOf, fromBase64, fromBinaryString, isBytes } from '../platform/bytes.js';
import type { Job } from './job.js';
import type { FileBytes } from './types.js';

/** Throws unless `contents` is one of the things that hold a file. */
export function checkFileBytes(contents: unknown, argument: string): void {
  if (typeof contents === 'string' || isBytes(contents) || isBlob(contents)) return;
  throw new HitlabError('invalid-argument', `${argument} must be an ArrayBuffer, a typed array, a Blob or a string`);
}

/** A file's bytes, without a copy where possible. A Blob that is too large is refused before it is read. */
export async function toBytes(contents: FileBytes, job: Job): Promise<Uint8Array> {
  job.checkLimit('fileBytes', sizeOf(contents));
  if (typeof contents === 'string') return new TextEncoder().encode(contents);
  if (!isBlob(contents)) return bytesOf(contents);
  try {
    return new Uint8Array(await contents.arrayBuffer());
  } catch (cause) {
    throw job.error(`it could not be read, perhaps because it is a folder or has been moved (${String(cause)})`);
  }
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The contents of a `data:` URI. Throws if its base64 is broken. */
export function fromDataUri(uri: string): Uint8Array<ArrayBuffer> {
  const comma = uri.indexOf(',');
  const payload = uri
    .slice(comma + 1)
    .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return /;base64$/i.test(uri.slice(0, comma)) ? fromBase64(payload) : fromBinaryString(payload);
}

function sizeOf(contents: FileBytes): number {
  if (typeof contents === 'string') return contents.length;
  return isBlob(contents) ? contents.size : contents.byteLength;
}

/** By its tag, because `instanceof` fails for a file from another frame. */
function isBlob(contents: unknown): contents is Blob {
  return /^\[object (Blob|File)\]$/.test(Object.prototype.toString.call(contents));
}
