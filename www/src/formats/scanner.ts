import { viewOf } from './bytes.js';
import { readDecimal } from './decimal.js';
import type { MeshFileError, Place } from './errors.js';
import { countNumberLike, hasPhraseAt, type Phrase } from './four-bytes.js';
import { type Job, quote } from './job.js';
import { decodeText } from './text.js';

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const HASH = 0x23;
const PLUS = 0x2b;
const COMMA = 0x2c;
const MINUS = 0x2d;
const SLASH = 0x2f;
const ZERO = 0x30;
const NINE = 0x39;
const BACKSLASH = 0x5c;
const LOWER_CASE_BIT = 0x20;

/** No number or keyword is longer, so no more of a word is ever decoded. */
const MAX_WORD_LENGTH = 512;

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/;
const NOT_FINITE = /^[+-]?(nan(\(\w*\))?|inf(inity)?|1\.#(qnan|snan|ind|inf)\d*(e[+-]?\d+)?)$/;
const MAY_BE_THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/**
 * Reads words and numbers straight from the bytes of a text, which is several times faster than making strings.
 * Lines end in LF, CRLF or CR, `#` starts a comment, and a backslash at the end of a line joins it to the next.
 */
export class Scanner {
  readonly bytes: Uint8Array;
  offset = 0;
  /** What `acceptPoint` took, until the next number is read. */
  readonly point = new Float64Array(3);
  private readonly view: DataView;
  private readonly job: Job;
  /** Where a number like `1,234` first stood, and whether another, like `0,5`, has shown what its comma means. */
  private ambiguousComma = -1;
  private commaIsDecimal = false;

  constructor(bytes: Uint8Array, job: Job) {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.job = job;
  }

  /** Lines are counted only when one has to be named. */
  place(offset = this.offset): Place {
    const { bytes } = this;
    let line = 1;
    for (let at = 0; at < Math.min(offset, bytes.length - 1); at++) {
      if (bytes[at] === LINE_FEED || (bytes[at] === RETURN && bytes[at + 1] !== LINE_FEED)) line++;
    }
    return { line };
  }

  error(reason: string, offset = this.offset): MeshFileError {
    return this.job.error(reason, this.place(offset));
  }

  /** Moves to the next word of this line, and says whether there is one. */
  nextOnLine(): boolean {
    const { bytes } = this;
    let at = this.offset;
    while (at < bytes.length) {
      const byte = bytes[at];
      if (byte === BACKSLASH && this.continuedAt(at) > at) {
        at = this.continuedAt(at);
      } else if (byte > SPACE || byte === LINE_FEED || byte === RETURN) {
        this.offset = at;
        return byte > SPACE && byte !== HASH;
      } else {
        at++;
      }
    }
    this.offset = at;
    return false;
  }

  /** Moves to the next word on any line, and says whether there is one. */
  next(): boolean {
    while (!this.nextOnLine()) {
      this.skipLine();
      if (this.offset >= this.bytes.length) return false;
      this.offset++;
    }
    return true;
  }

  /** Moves to the end of this line. */
  skipLine(): void {
    const { bytes } = this;
    let at = this.offset;
    while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
    this.offset = at;
  }

  skipWord(): void {
    const { bytes } = this;
    let at = this.offset + 1;
    while (at < bytes.length && bytes[at] > SPACE) at++;
    this.offset = at;
  }

  /** Takes the word here if it is `keyword`, which is given in lower case and matches in any. */
  accept(keyword: string): boolean {
    const { bytes, offset } = this;
    if (offset + keyword.length > bytes.length) return false;
    for (let letter = 0; letter < keyword.length; letter++) {
      if ((bytes[offset + letter] | LOWER_CASE_BIT) !== keyword.charCodeAt(letter)) return false;
    }
    if (!this.endsWord(offset + keyword.length)) return false;
    this.offset += keyword.length;
    return true;
  }

  /**
   * A short cut for the usual spelling: takes `phrase` if it comes next after any white space, letter for letter.
   * Otherwise it stays where it is.
   */
  acceptExactly(phrase: Phrase): boolean {
    const { bytes } = this;
    const last = bytes.length - phrase.length - 1;
    let at = this.offset;
    while (at < last && bytes[at] <= SPACE) at++;
    if (at > last || !hasPhraseAt(this.view, at, phrase) || bytes[at + phrase.length] > SPACE) return false;
    this.offset = at + phrase.length;
    return true;
  }

  /** Skips what may be numbers, and says whether that led to the end of the line. */
  skipNumbers(): boolean {
    const { bytes, view } = this;
    let at = this.offset;
    for (let count = 4; count === 4 && at + 4 <= bytes.length; at += count) count = countNumberLike(view.getInt32(at));
    this.offset = at;
    return bytes[at] === LINE_FEED || bytes[at] === RETURN;
  }

  /** Takes the word here, as a string. */
  word(): string {
    const start = this.offset;
    this.skipWord();
    const word = this.bytes.subarray(start, Math.min(this.offset, start + MAX_WORD_LENGTH));
    return word.every((byte) => byte < 0x80) ? String.fromCharCode(...word) : decodeText(word);
  }

  /** Takes the words that are left on this line, up to any at which `isOver`, as a name. */
  name(isOver = () => false): string {
    let name = '';
    while (this.nextOnLine() && !isOver()) {
      if (name.length < MAX_WORD_LENGTH) name += ` ${this.word()}`;
      else this.skipWord();
    }
    return name.slice(1, 1 + MAX_WORD_LENGTH);
  }

  /** Takes the number here. It may be NaN or infinite if the file says so. */
  number(): number {
    const end = readDecimal(this.bytes, this.offset, this.commaIsDecimal, this.point, 0);
    if (end < 0 || !this.endsWord(end)) return this.unusualNumber();
    this.offset = end;
    return this.point[0];
  }

  /** A short cut: takes three plain numbers into `point` if only spaces part them. Otherwise it stays where it is. */
  acceptPoint(): boolean {
    const { bytes } = this;
    let at = this.offset;
    for (let axis = 0; axis < 3; axis++) {
      if (bytes[at] !== SPACE) return false;
      do at++;
      while (bytes[at] === SPACE);
      at = readDecimal(bytes, at, this.commaIsDecimal, this.point, axis);
      if (at < 0) return false;
    }
    if (bytes[at] > SPACE) return false;
    this.offset = at;
    return true;
  }

  /** Takes the next coordinate of a vertex, which must be on this line. */
  coordinate(): number {
    if (this.nextOnLine()) return this.number();
    throw this.tooFewValues('a vertex needs three coordinates');
  }

  /** The error for a line that ends early. Commas are named if it has any, since they are the usual cause. */
  tooFewValues(reason: string): MeshFileError {
    if (this.offset >= this.bytes.length) reason += ', and the file ends here as if cut short';
    for (let at = this.offset - 1; at >= 0 && this.bytes[at] !== LINE_FEED && this.bytes[at] !== RETURN; at--) {
      if (this.bytes[at] !== COMMA) continue;
      return this.error(`${reason}; a comma is read as a decimal comma, so put spaces between the numbers`);
    }
    return this.error(reason);
  }

  /** Takes a corner of an OBJ face, such as `7`, `7/2` or `-1//3`, and gives its first number. */
  corner(): number {
    const { bytes } = this;
    let at = this.offset;
    const negative = bytes[at] === MINUS;
    if (negative || bytes[at] === PLUS) at++;
    const start = at;
    let index = 0;
    while (at < bytes.length && bytes[at] >= ZERO && bytes[at] <= NINE) index = index * 10 + (bytes[at++] - ZERO);
    const hasDigits = at > start;
    if (at < bytes.length && bytes[at] === SLASH) {
      while (at < bytes.length && (bytes[at] === MINUS || (bytes[at] >= SLASH && bytes[at] <= NINE))) at++;
    }
    if (!hasDigits || !this.endsWord(at)) {
      const word = this.word();
      const advice = word.includes(',') ? '; put spaces between corners, not commas' : '';
      throw this.error(`expected a vertex number, but found ${quote(word)}${advice}`);
    }
    this.offset = at;
    return negative ? -index : index;
  }

  /** Call at the end of the text: throws if nothing in it settled whether `1,234` is about one or a thousand. */
  checkCommas(): void {
    if (this.ambiguousComma < 0 || this.commaIsDecimal) return;
    // The numbers that were skipped, such as normals, may settle it.
    for (this.offset = 0; this.next(); ) {
      const word = this.word().toLowerCase();
      if (word.includes(',') && DECIMAL.test(word.replace(/,(?=\d)/, '.')) && !MAY_BE_THOUSANDS.test(word)) return;
    }
    this.offset = this.ambiguousComma;
    const word = quote(this.word());
    throw this.error(`the comma in ${word} may be a decimal comma or mark thousands; write it with a decimal point`);
  }

  /** The slow path: the first decimal commas, `1.5f`, Fortran's `1D3`, extreme exponents, NaN, and mistakes. */
  private unusualNumber(): number {
    const start = this.offset;
    const word = this.word();
    const lowered = word.toLowerCase().replace(/[\u2212\u2013]/g, '-');
    if (NOT_FINITE.test(lowered.replace(',', '.'))) return Number.NaN;

    const plain = lowered
      .replace(/,(?=\d)/, '.')
      .replace(/d(?=[+-]?\d)/, 'e')
      .replace(/f$/, '');
    if (!DECIMAL.test(plain) || word.length >= MAX_WORD_LENGTH) {
      const advice = word.includes(',')
        ? '; its commas may be decimal commas or separators, so use decimal points, and spaces between numbers'
        : '';
      throw this.error(`expected a number, but found ${quote(word)}${advice}`, start);
    }
    if (!MAY_BE_THOUSANDS.test(lowered)) this.commaIsDecimal ||= word.includes(',');
    else if (this.ambiguousComma < 0) this.ambiguousComma = start;
    return Number(plain);
  }

  private endsWord(at: number): boolean {
    if (at >= this.bytes.length) return true;
    const byte = this.bytes[at];
    return byte <= SPACE || byte === HASH || (byte === BACKSLASH && this.continuedAt(at) > at);
  }

  /** Where the next line starts if the backslash at `backslash` is the last thing on its own; otherwise −1. */
  private continuedAt(backslash: number): number {
    const { bytes } = this;
    for (let at = backslash + 1; at < bytes.length; at++) {
      if (bytes[at] > SPACE) return -1;
      if (bytes[at] === RETURN) return bytes[at + 1] === LINE_FEED ? at + 2 : at + 1;
      if (bytes[at] === LINE_FEED) return at + 1;
    }
    return bytes.length;
  }
}
