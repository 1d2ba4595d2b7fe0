import { placeOf, quote, SceneError } from '../errors.js';
import { SCENE_LIMITS } from '../limits.js';

/** A word, a number, a string or a whole list, not yet given a meaning. */
export interface Token {
  start: number;
  end: number;
  /** A string's is without its quotes. A list's is its opening bracket. */
  text: string;
  quoted?: boolean;
  entries?: Token[];
}

/** What cannot be seen and comes along with a paste: marks of direction, zero-width spaces, and DOS's end of file. */
export const UNSEEN = '\0\x1a\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069';
const SPACE = new RegExp(`[ \t\v\f\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff,;${UNSEEN}]*`, 'y');
const COMMENT = /#[^\r\n]*/y;
const LINE_END = /\r\n?|\n/y;
const BARE = new RegExp(`[^\\s,;#()[\\]"“”„${UNSEEN}]+`, 'y');
/** Outside a list, a comma between digits cannot be a separator. */
const AFTER_DECIMAL_COMMA = /(?<=\d),\d[\w.,+−-]*/y;
const STRING = /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"|["“”„][^"“”\r\n]*["“”]|['‘’‚][^'‘’\r\n]*['‘’]/y;
const BRACKETS = /#[^\r\n]*|[()[\]{]/g;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']' };

/** Cuts scene text into tokens, a line at a time. */
export class Tokenizer {
  readonly text: string;
  offset = 0;
  private listEntries = 0;
  private lines = 0;

  constructor(text: string) {
    this.text = text;
  }

  fail(reason: string, offset: number): never {
    throw new SceneError(reason, placeOf(this.text, offset));
  }

  /** The next token of this line, if there is one. A list may carry the line on over several. */
  next(): Token | undefined {
    this.take(SPACE);
    const character = this.text[this.offset];
    if (character === undefined || '#\r\n'.includes(character)) return undefined;
    return this.token(0);
  }

  /** Where the next token starts. */
  nextStart(): number {
    SPACE.lastIndex = this.offset;
    SPACE.test(this.text);
    return SPACE.lastIndex;
  }

  /** Whether the next token opens with a brace, or is a list with a brace in it. */
  hasBraceNext(): boolean {
    BRACKETS.lastIndex = this.nextStart();
    if (!'([{'.includes(this.text[BRACKETS.lastIndex])) return false;
    let depth = 0;
    do {
      const found = BRACKETS.exec(this.text)?.[0];
      if (found === undefined || found === '{') return found === '{';
      if (found[0] !== '#') depth += found in CLOSERS ? 1 : -1;
    } while (depth > 0 && depth <= SCENE_LIMITS.listDepth);
    return false;
  }

  /** Passes the comment and the end of this line. False at the end of the text. */
  endLine(): boolean {
    this.take(COMMENT);
    const ended = this.take(LINE_END) !== '';
    if (ended && ++this.lines > SCENE_LIMITS.lines) {
      this.fail(`a scene may have ${SCENE_LIMITS.lines} lines at most`, this.offset - 1);
    }
    return ended;
  }

  private take(pattern: RegExp): string {
    const start = this.offset;
    pattern.lastIndex = start;
    if (pattern.test(this.text)) this.offset = pattern.lastIndex;
    return this.text.slice(start, this.offset);
  }

  private token(depth: number): Token {
    const start = this.offset;
    const first = this.text[start];
    if (first in CLOSERS) return this.list(depth + 1);

    if (`"“”„'‘’‚`.includes(first)) {
      const string = this.take(STRING) || this.fail('this string has no closing quote', start);
      const inner = string.slice(1, -1);
      // Any other backslash stands for itself, so that a Windows path can be pasted.
      const text = first === '"' ? inner.replace(/\\(["\\])/g, '$1') : inner;
      return { start, end: this.offset, text, quoted: true };
    }

    let text = this.take(BARE) || this.fail(`this ${quote(first)} closes no list`, start);
    if (depth === 0) text += this.take(AFTER_DECIMAL_COMMA);
    return { start, end: this.offset, text };
  }

  private list(depth: number): Token {
    const start = this.offset++;
    const text = this.text[start];
    if (depth > SCENE_LIMITS.listDepth) this.fail(`lists may nest ${SCENE_LIMITS.listDepth} deep at most`, start);

    const entries: Token[] = [];
    for (;;) {
      do this.take(SPACE);
      while (this.endLine());
      if (this.offset === this.text.length) this.fail(`this list has no closing ${quote(CLOSERS[text])}`, start);
      if (this.text[this.offset] === CLOSERS[text]) return { start, end: ++this.offset, text, entries };
      if (++this.listEntries > SCENE_LIMITS.listEntries) {
        this.fail(`a scene's lists may hold ${SCENE_LIMITS.listEntries} entries at most; use a mesh file`, start);
      }
      entries.push(this.token(depth));
    }
  }
}

/** Writes a word as it is where it would be read back the same, and anything else as a string. */
export function writeWord(word: string): string {
  return /^[\p{L}_][\p{L}\p{M}\p{N}_-]*$/u.test(word) ? word : writeString(word);
}

export function writeString(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replace(/[\r\n\u2028\u2029]/g, ' ')}"`;
}
