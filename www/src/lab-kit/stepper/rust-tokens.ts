/** Enough of Rust's grammar to colour a line of the crate, which has no block comments and no long strings. */

export type TokenKind = 'comment' | 'string' | 'keyword' | 'number' | 'type' | 'call' | 'name';

export interface Token {
  text: string;
  /** Absent for spaces and punctuation. */
  kind?: TokenKind;
}

const KEYWORDS =
  'as break const continue crate dyn else false fn for if impl in let loop match move mut pub return self super true unsafe use where while';

const PATTERNS: Record<TokenKind, string> = {
  comment: '//.*',
  string: '"[^"]*"',
  keyword: `\\b(?:${KEYWORDS.replaceAll(' ', '|')})\\b`,
  number: '\\b\\d[\\d_]*(?:\\.\\d+)?(?:e-?\\d+)?',
  type: '\\b(?:[A-Z]\\w*|[fiu](?:8|16|32|64|size)|bool)\\b',
  call: '\\b[a-z_]\\w*(?=!?\\()',
  name: '\\b[a-z_]\\w*',
};

const KINDS = Object.keys(PATTERNS) as TokenKind[];
const TOKEN = new RegExp(KINDS.map((kind) => `(?<${kind}>${PATTERNS[kind]})`).join('|'), 'g');

export function tokenize(line: string): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const { 0: text, index, groups } of line.matchAll(TOKEN)) {
    if (index > end) tokens.push({ text: line.slice(end, index) });
    tokens.push({ text, kind: KINDS.find((kind) => groups?.[kind]) });
    end = index + text.length;
  }
  return end < line.length ? [...tokens, { text: line.slice(end) }] : tokens;
}
