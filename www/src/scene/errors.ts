import { nearestWord } from '../core/keys.js';
import type { Place } from './types.js';

/** What is wrong with a scene, and where. `message` reads "line 3, column 9: ...". */
export class SceneError extends Error {
  override readonly name = 'SceneError';
  readonly code = 'invalid-scene';
  readonly line: number;
  readonly column: number;
  /** The message without its place. */
  readonly reason: string;

  constructor(reason: string, { line, column }: Place) {
    super(`line ${line}, column ${column}: ${reason}`);
    this.reason = reason;
    this.line = line;
    this.column = column;
  }
}

/** The line and column of the character at `offset`. */
export function placeOf(text: string, offset: number): Place {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

const MAX_QUOTE_LENGTH = 40;

/** A piece of the user's text, for a message. */
export function quote(text: string): string {
  return `"${text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text}"`;
}

/** `; did you mean "radius"?` when one of `words` is close to `word`, and otherwise nothing. */
export function didYouMean(word: string, words: Iterable<string>): string {
  const nearest = nearestWord(word, words);
  return nearest ? `; did you mean ${quote(nearest)}?` : '';
}

/** The end of a message about an unknown word: a near one, or else all the choices. */
export function suggest(word: string, choices: readonly string[], aliases: Iterable<string> = []): string {
  return didYouMean(word, [...choices, ...aliases]) || `; use one of: ${choices.join(', ')}`;
}
