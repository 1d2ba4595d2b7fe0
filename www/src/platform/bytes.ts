/** By its tag, because `instanceof` fails for a buffer from another frame. */
export function isBytes(contents: unknown): contents is ArrayBufferLike | ArrayBufferView {
  return ArrayBuffer.isView(contents) || /ArrayBuffer\]$/.test(Object.prototype.toString.call(contents));
}

/** A view, not a copy. */
export function bytesOf(contents: ArrayBufferLike | ArrayBufferView): Uint8Array {
  // A buffer that was transferred to another thread has no length, and can have no view.
  if (contents.byteLength === 0) return new Uint8Array();
  if (!ArrayBuffer.isView(contents)) return new Uint8Array(contents);
  return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
}

/** The bytes of a string in which each character stands for one. */
export function fromBinaryString(binary: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** Throws if the text is not base64. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return fromBinaryString(atob(text));
}

/** A multiple of three, so that only the last piece is padded, and few enough to pass as arguments. */
const BYTES_A_PIECE = 3 * 4096;

export function toBase64(contents: ArrayBufferLike | ArrayBufferView): string {
  const bytes = bytesOf(contents);
  const pieces: string[] = [];
  for (let start = 0; start < bytes.length; start += BYTES_A_PIECE) {
    pieces.push(btoa(String.fromCharCode(...bytes.subarray(start, start + BYTES_A_PIECE))));
  }
  return pieces.join('');
}
