import { quote } from '../errors.js';
import { UNSEEN } from '../text/tokens.js';
import { EXPRESSION_LIMITS } from './limits.js';
import type { Expression, Fail, Node } from './syntax.js';

const SPACE = new RegExp(`(?:[^\\S\\r\\n]|[${UNSEEN}])*`, 'y');
/** A list may run over lines, and have comments on them. */
const SPACE_IN_LIST = new RegExp(`(?:[\\s${UNSEEN}]|#.*)*`, 'y');
const NUMBER = /(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?[f°]?/iy;
const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_]*/uy;
const MEMBER = /\.[\p{L}\p{M}\p{N}_]+/uy;
const STRING = /"(?:[^"\\\r\n]|\\.)*"|'[^'\r\n]*'|“[^”\r\n]*”|‘[^’\r\n]*’/y;
const NOT = /not(?![\p{L}\p{N}_])|!(?!=)/iuy;
const SIGN = /[-−–+]/y;

/** The operators that take two values, loosest first. */
const LEVELS = [
  /or(?![\p{L}\p{N}_])|\|\|/iuy,
  /and(?![\p{L}\p{N}_])|&&/iuy,
  /[<>=!]=|[<>=≤≥≠]/y,
  SIGN,
  /\*(?!\*)|[/%×÷]/y,
];
/** `not` binds more loosely than a comparison, so `not a < b` is `not (a < b)`. */
const NOT_LEVEL = 2;

const SPELLINGS = new Map(
  Object.entries({ '||': 'or', '&&': 'and', '=': '==', '≤': '<=', '≥': '>=', '≠': '!=', '×': '*', '÷': '/' }),
);
const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));
const KEYWORDS = ['and', 'or', 'not'];

/** A recursive-descent parser. It reads `text` from `origin`, and counts its nodes' places from there. */
export class Parser {
  offset: number;
  private nesting = 0;
  private space = SPACE;

  constructor(
    private readonly text: string,
    private readonly origin: number,
    private readonly failAt: Fail,
  ) {
    this.offset = origin;
  }

  /** A key's whole value: `{…}`, a list, or a lone number, string or name. */
  value(): Expression {
    const root = CLOSERS.has(this.text[this.offset]) ? this.primary() : this.signed();
    return { root, source: this.text.slice(this.origin, this.offset) };
  }

  expression(level = 0): Node {
    if (level === LEVELS.length) return this.signed();
    const start = this.here();
    if (level === NOT_LEVEL && this.take(NOT)) {
      return { type: 'call', name: 'not', parts: [this.nested(() => this.expression(level))], start };
    }
    let left = this.expression(level + 1);
    for (;;) {
      const at = this.here();
      const written = this.take(LEVELS[level]).toLowerCase().replace(/[−–]/, '-');
      if (!written) return left;
      const parts = [left, this.expression(level + 1)];
      left = { type: 'call', name: SPELLINGS.get(written) ?? written, parts, start: at };
    }
  }

  /** Passes the next token if it matches a sticky pattern, and gives it. Otherwise gives `''`, and stays. */
  take(pattern: RegExp): string {
    const start = this.origin + this.here();
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return '';
    this.offset = pattern.lastIndex;
    if (this.offset - this.origin > EXPRESSION_LIMITS.characters) {
      this.fail(`an expression may have ${EXPRESSION_LIMITS.characters} characters at most`, 0);
    }
    return this.text.slice(start, this.offset);
  }

  /** Passes the bracket that closes the one at `start`. */
  close(opener: string, start: number): void {
    const closer = CLOSERS.get(opener) as string;
    const at = this.here();
    const found = this.text[this.origin + at];
    if (found === undefined || /[\r\n]/.test(found))
      this.fail(`this ${quote(opener)} has no closing ${quote(closer)}`, start);
    if (found !== closer) this.fail(`expected an operator or ${quote(closer)} here${this.hint(found)}`, at);
    this.offset = this.origin + at + 1;
  }

  private hint(found: string): string {
    if (found === ',') return '; use a decimal point, and put a vector in parentheses';
    return /[\p{L}\d(]/u.test(found) ? '; to multiply write *, and part the numbers of a vector with commas' : '';
  }

  /** Where the next token starts. */
  private here(): number {
    this.space.lastIndex = this.offset;
    this.space.test(this.text);
    return this.space.lastIndex - this.origin;
  }

  private fail(reason: string, at: number): never {
    return this.failAt(reason, this.origin + at);
  }

  private nested<T>(read: () => T): T {
    if (++this.nesting > EXPRESSION_LIMITS.nesting) {
      this.fail(`an expression may nest ${EXPRESSION_LIMITS.nesting} deep at most`, this.here());
    }
    const result = read();
    this.nesting--;
    return result;
  }

  /** A power binds more tightly than a sign, so `-x^2` is never positive. */
  private signed(): Node {
    const start = this.here();
    const sign = this.take(SIGN);
    if (sign) return { type: 'call', name: sign === '+' ? '+' : '-', parts: [this.nested(() => this.signed())], start };
    const base = this.selection();
    const at = this.here();
    if (!this.take(/\^|\*\*/y)) return base;
    return { type: 'call', name: '^', parts: [base, this.nested(() => this.signed())], start: at };
  }

  /** A value with any `.member` and `[index]` that follow it. */
  private selection(): Node {
    let node = this.primary();
    for (;;) {
      const start = this.here();
      const member = this.take(MEMBER).slice(1);
      if (member) {
        node = { type: 'member', of: node, member, start: start + 1 };
      } else if (this.take(/\[/y)) {
        node = { type: 'call', name: '[]', parts: [node, this.nested(() => this.expression())], start };
        this.close('[', start);
      } else {
        return node;
      }
    }
  }

  private primary(): Node {
    const start = this.here();
    const opener = this.take(/[([{]/y);
    if (opener) {
      const parts = this.parts(opener, start);
      return parts.length === 1 ? parts[0] : { type: 'list', parts, start };
    }
    const number = this.take(NUMBER);
    if (number) return { type: 'constant', value: Number.parseFloat(number), start };

    const string = this.take(STRING);
    const name = string ? string.slice(1, -1).replace(/\\(["\\])/g, '$1') : this.take(WORD);
    const end = this.offset - this.origin;
    if (string) {
      const isName = this.text[this.offset] === '.';
      return isName ? { type: 'name', name, start, end } : { type: 'constant', value: name, start };
    }
    if (!name || KEYWORDS.includes(name)) {
      const found = name || (this.text[this.origin + start] ?? '').trim();
      return this.fail(`expected a value here${found && `, not ${quote(found)}`}`, start);
    }
    const bracket = this.here();
    if (!this.take(/\(/y)) return { type: 'name', name, start, end };
    return { type: 'call', name: name.toLowerCase(), parts: this.parts('(', bracket), start };
  }

  /** What stands between two brackets. Braces hold one expression, on one line. */
  private parts(opener: string, start: number): Node[] {
    const outerSpace = this.space;
    if (opener === '{') this.space = SPACE;
    else if (this.nesting === 0 && start === 0) this.space = SPACE_IN_LIST;
    const parts: Node[] = [];
    do parts.push(this.nested(() => this.expression()));
    while (opener !== '{' && this.take(/[,;]/y));
    this.close(opener, start);
    this.space = outerSpace;
    return parts;
  }
}

/** An expression that stands alone, with or without braces. */
export function parseExpression(source: string, fail: Fail): Expression {
  const parser = new Parser(source, 0, fail);
  const root = parser.expression();
  if (source.slice(parser.offset).trim()) fail('expected an operator here', parser.offset);
  return { source, root };
}

/** A name as an expression must spell it. One that is quoted needs a key after it. */
export function writeName(name: string): string {
  WORD.lastIndex = 0;
  const isWord = WORD.exec(name)?.[0] === name && !KEYWORDS.includes(name.toLowerCase());
  return isWord ? name : `"${name.replace(/["\\]/g, '\\$&')}"`;
}
