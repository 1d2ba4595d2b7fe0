import { viewOf } from './bytes.js';
import { decodeText, detectEncoding } from './text.js';

const SPACE = 0x20;
const NO_BREAK_SPACE = 0xa0;
const UTF8_MARK = 0xefbbbf;

/** Web pages and word processors put these for a space, and joining two files leaves a byte-order mark inside. */
const WIDE_SPACES = new Set(
  [...'\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff'].map((space) =>
    threeBytesAt(new TextEncoder().encode(space), 0),
  ),
);

/** A text's bytes with ASCII as itself and every kind of space as a plain one, which is all that the readers need. */
export function asPlainText(bytes: Uint8Array): Uint8Array {
  const isAsciiCompatible = detectEncoding(bytes) === 'utf-8';
  return withPlainSpaces(isAsciiCompatible ? withoutMark(bytes) : new TextEncoder().encode(decodeText(bytes)));
}

function withoutMark(bytes: Uint8Array): Uint8Array {
  return threeBytesAt(bytes, 0) === UTF8_MARK ? bytes.subarray(3) : bytes;
}

/** Copies the text only if it has a space to change. */
function withPlainSpaces(original: Uint8Array): Uint8Array {
  const view = viewOf(original);
  let text = original;
  for (let at = 0; at < original.length; at++) {
    at = skipAscii(view, at);
    const width = widthOfOddSpace(text, at);
    if (width === 0 || groupsDigits(text, at, width)) continue;
    if (text === original) text = new Uint8Array(original);
    text.fill(SPACE, at, at + width);
  }
  return text;
}

/** Moves on sixteen bytes at a time while all are ASCII, and then four. It stops short of the last byte. */
function skipAscii(text: DataView, from: number): number {
  const { byteLength } = text;
  const highBits = 0x80808080;
  let at = from;
  for (; at + 16 < byteLength; at += 16) {
    const all =
      text.getInt32(at, true) |
      text.getInt32(at + 4, true) |
      text.getInt32(at + 8, true) |
      text.getInt32(at + 12, true);
    if ((all & highBits) !== 0) break;
  }
  while (at + 4 < byteLength && (text.getInt32(at, true) & highBits) === 0) at += 4;
  return at;
}

function widthOfOddSpace(text: Uint8Array, at: number): number {
  // After another byte beyond ASCII, this one is part of a letter.
  if (text[at] === NO_BREAK_SPACE) return text[at - 1] >= 0x80 ? 0 : 1;
  if (text[at] === 0xc2) return text[at + 1] === NO_BREAK_SPACE ? 2 : 0;
  return text[at] >= 0xe0 && WIDE_SPACES.has(threeBytesAt(text, at)) ? 3 : 0;
}

/** French writes `1 234,5` with such a space. Read as two numbers, that would shift the coordinates after it. */
function groupsDigits(text: Uint8Array, at: number, width: number): boolean {
  return /^\d{4},/.test(String.fromCharCode(text[at - 1], ...text.subarray(at + width, at + width + 4)));
}

function threeBytesAt(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
}
