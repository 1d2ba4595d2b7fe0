import { quote } from '../errors.js';
import type { Token, Tokenizer } from './tokens.js';

const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?[f°]?$/i;
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** A number as people write or paste it: `1e-3`, `1.5f`, `−2`, `90°`, `0,5`. NaN when it is none. */
export function parseNumber(text: string): number {
  const plain = text.replace(/[−–—‑]/g, '-').replace(',', '.');
  return NUMBER.test(plain) ? Number.parseFloat(plain) : Number.NaN;
}

export function readNumber(source: Tokenizer, token: Token, key: string): number {
  const { text, start } = token;
  if (MAYBE_THOUSANDS.test(text)) {
    const readings = `${text.replace(',', '.')} or ${text.replace(',', '')}`;
    source.fail(`${quote(text)} may have a decimal comma or a thousands comma; write ${readings}`, start);
  }
  // `radius ,5` may mean a half, but in `(1 ,5 ,0)` such a comma parts two numbers.
  if (/(\(|[a-z]{2} ),$/i.test(source.text.substring(start - 4, start)) && /^\d+$/.test(text)) {
    source.fail(`the comma before ${quote(text)} may be a decimal comma; write 0.${text}, or leave it out`, start);
  }
  const number = token.quoted ? Number.NaN : parseNumber(text);
  if (Number.isFinite(number)) return number;
  if (!Number.isNaN(number)) source.fail(`${quote(text)} is too large`, start);
  const hint = text.includes(',') ? '; use a decimal point, not a decimal comma' : '';
  return source.fail(`${key} needs a number here, not ${token.entries ? 'a list' : quote(text)}${hint}`, start);
}

/** Joins the entries that have a comma and no space between them, as in `1,5`. */
function joinAtTightCommas(source: Tokenizer, entries: readonly Token[]): Token[] {
  const joined: Token[] = [];
  for (const entry of entries) {
    const last = joined.at(-1);
    if (last && entry.start === last.end + 1 && source.text[last.end] === ',') {
      joined[joined.length - 1] = { start: last.start, end: entry.end, text: `${last.text},${entry.text}` };
    } else {
      joined.push(entry);
    }
  }
  return joined;
}

const isNumber = (token: Token) => !Number.isNaN(parseNumber(token.text));

/** The `size` numbers of a list. Commas separate them, unless only decimal commas give that many. */
export function vectorEntries(source: Tokenizer, list: Token, key: string, size: number): Token[] {
  const { entries } = list;
  const needs = `${key} needs ${size} numbers`;
  if (!entries) return source.fail(`${needs} in parentheses, like (${Array(size).fill(1).join(', ')})`, list.start);
  if (entries.length === size) return entries;

  const joined = joinAtTightCommas(source, entries);
  if (joined.length === size && joined.every(isNumber)) return joined;
  const suspectCommas = entries.length > size && joined.length < entries.length;
  const hint = suspectCommas ? '; if a comma here is a decimal comma, write a point instead' : '';
  return source.fail(`${needs}, but this list has ${entries.length}${hint}`, list.start);
}

/** The numbers of a list of 3D points, which may be nested or flat. */
export function vertexEntries(source: Tokenizer, entries: Token[]): Token[] {
  if (entries[0]?.entries) return entries.flatMap((entry) => vectorEntries(source, entry, 'a vertex', 3));
  // Nobody groups coordinates in twos, so twos mean decimal commas.
  const joined = joinAtTightCommas(source, entries);
  return joined.every(isNumber) ? joined : entries;
}
