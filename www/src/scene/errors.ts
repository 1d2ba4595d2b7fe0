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

/** The text has something whose code is loaded on demand. Read it again once `load` is done. */
export class NotLoadedError extends Error {
  override readonly name = 'NotLoadedError';

  constructor(
    what: string,
    readonly load: () => Promise<unknown>,
  ) {
    super(`the code for ${what} has not been loaded yet`);
  }
}

/** The line and column of the character at `offset`. */
export function placeOf(text: string, offset: number): Place {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: lines[lines.length - 1].length + 1 };
}

const LONGEST_QUOTE = 40;

/** A piece of the user's text, for a message. */
export function quote(text: string): string {
  return `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;
}

/** `; did you mean "radius"?` when one of `words` is close to `word`, and otherwise nothing. */
export function didYouMean(word: string, words: Iterable<string>): string {
  if (word.length > LONGEST_QUOTE) return '';
  let best = '';
  let fewestEdits = Math.max(1, Math.floor(word.length / 3)) + 1;
  for (const candidate of words) {
    // A word cut short, such as "dir", will do if none is nearer.
    if (!best && word.length > 2 && candidate.startsWith(word)) best = candidate;
    if (Math.abs(candidate.length - word.length) >= fewestEdits) continue;
    const edits = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (edits >= fewestEdits) continue;
    best = candidate;
    fewestEdits = edits;
  }
  return best && `; did you mean ${quote(best)}?`;
}

/** The end of a message about an unknown word: a near one, or else all the choices. */
export function suggest(word: string, choices: readonly string[], aliases: Iterable<string> = []): string {
  return didYouMean(word, [...choices, ...aliases]) || `; use one of: ${choices.join(', ')}`;
}

/** Counts insertions, deletions, changes, and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const changed = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(changed, rows[i - 1][j] + 1, row[j - 1] + 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}
