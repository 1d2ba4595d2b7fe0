// Tests on four bytes of text at once, read as one big-endian integer. They take a quarter of the steps of a byte loop.

/** From four to twelve letters, as three groups of four that may overlap. */
export interface Phrase {
  length: number;
  first: number;
  middle: number;
  last: number;
}

export function phraseOf(text: string): Phrase {
  const { length } = text;
  const view = new DataView(new TextEncoder().encode(text).buffer);
  return { length, first: view.getInt32(0), middle: view.getInt32((length >> 1) - 2), last: view.getInt32(length - 4) };
}

/** The text must have room for the phrase at `at`. */
export function hasPhraseAt(text: DataView, at: number, { length, first, middle, last }: Phrase): boolean {
  return (
    text.getInt32(at) === first &&
    text.getInt32(at + (length >> 1) - 2) === middle &&
    text.getInt32(at + length - 4) === last
  );
}

/**
 * How many of the four come before the first that is plainly no part of a row of numbers: a control character, which
 * has neither bit 5 nor bit 6, or one such as `p` to `z`, which has both bit 4 and bit 6.
 */
export function countNumberLike(four: number): number {
  const controls = ~(four | (four >> 1)) & 0x20202020;
  const lateLetters = four & (four << 2) & 0x40404040;
  return Math.clz32(controls | lateLetters) >> 3;
}
