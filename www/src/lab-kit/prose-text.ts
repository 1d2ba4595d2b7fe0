// Reads the markup of a lab's prose, and fills in its live values so that what it says is true. See docs/labs.md.

import { formatValue } from '../element/live-values.js';
import type { LiveValue } from './lab.js';

export type Piece =
  | { kind: 'text' | 'code'; text: string }
  | { kind: 'strong' | 'stress'; pieces: Piece[] }
  | { kind: 'term'; color: string; names: string[]; pieces: Piece[] }
  | { kind: 'value'; color: string; names: string[]; text: string; isRounded: boolean };

export interface Paragraph {
  isFormula: boolean;
  pieces: Piece[];
}

export type ValueOf = (path: string) => LiveValue;

const MARKUP = new RegExp(
  [
    /\[\[(?<optional>.+?)\]\]/,
    /\{\?(?<condition>[^{}]+)\}/,
    /\{(?<color>[#\w]*)(?:@(?<names>[^:={}]+))?(?<sign>[:=])(?<content>[^{}]*)\}/,
    /\*\*(?<strong>.+?)\*\*/,
    /\*(?<stress>[^\s*][^*]*)\*/,
    /`(?<code>[^`]+)`/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** A row that starts like this carries on the equation above it. */
const CONTINUES = /^[\s=≈→]/;
const ENDS_IN_OPERATOR = /[+−×÷·] $/;
/** A number that differs from what shows by less than this share of itself was not rounded: that is only noise. */
const NOISE = 1e-12;

function isMissing(value: LiveValue): boolean {
  return value === null || value === undefined || [value].flat().some(Number.isNaN);
}

function isRounded(value: LiveValue, text: string): boolean {
  if (typeof value !== 'number' && !Array.isArray(value)) return false;
  const shown = text.replace(/[()]/g, '').replaceAll('−', '-').split(', ').map(Number);
  return [value].flat().some((exact, at) => Math.abs(exact - shown[at]) > NOISE * Math.max(Math.abs(exact), 1e-3));
}

/** `isWhole` is false if a value does not exist just now, or a condition does not hold. */
function read(text: string, lookUp: ValueOf): { pieces: Piece[]; isWhole: boolean } {
  const pieces: Piece[] = [];
  let isWhole = true;
  const inner = (part: string) => {
    const found = read(part, lookUp);
    isWhole &&= found.isWhole;
    return found.pieces;
  };

  let done = 0;
  for (const match of text.matchAll(MARKUP)) {
    const { optional, condition, color, names: list, sign, content, strong, stress, code } = match.groups ?? {};
    const names = list?.split(/[\s,]+/) ?? [];
    pieces.push({ kind: 'text', text: text.slice(done, match.index) });
    done = match.index + match[0].length;
    if (optional) {
      const part = read(optional, lookUp);
      if (part.isWhole) pieces.push(...part.pieces);
    } else if (condition) isWhole &&= Boolean(lookUp(condition));
    else if (strong) pieces.push({ kind: 'strong', pieces: inner(strong) });
    else if (stress) pieces.push({ kind: 'stress', pieces: inner(stress) });
    else if (code) pieces.push({ kind: 'code', text: code });
    else if (sign === ':') pieces.push({ kind: 'term', color, names, pieces: inner(content) });
    else {
      const value = lookUp(content);
      const shown = formatValue(value);
      isWhole &&= !isMissing(value);
      pieces.push({ kind: 'value', color, names, text: shown, isRounded: isRounded(value, shown) });
    }
  }
  pieces.push({ kind: 'text', text: text.slice(done) });
  return { pieces, isWhole };
}

/** Puts a negative number that follows an operator in parentheses. */
function bracketNegatives(pieces: readonly Piece[]): Piece[] {
  return pieces.map((piece, at) => {
    const before = pieces[at - 1];
    const followsOperator = before?.kind === 'text' && ENDS_IN_OPERATOR.test(before.text);
    const isNegative = piece.kind === 'value' && piece.text.startsWith('−');
    return isNegative && followsOperator ? { ...piece, text: `(${piece.text})` } : piece;
  });
}

function hasRounded(piece: Piece): boolean {
  return 'pieces' in piece ? piece.pieces.some(hasRounded) : piece.kind === 'value' && piece.isRounded;
}

/** Writes ≈ for each = that has a rounded number on either side. */
function withTrueSigns(pieces: readonly Piece[]): Piece[] {
  const sides: Piece[][] = [[]];
  for (const piece of pieces) {
    const parts =
      piece.kind === 'text' ? piece.text.split('=').map((text): Piece => ({ kind: 'text', text })) : [piece];
    sides[sides.length - 1].push(parts[0]);
    sides.push(...parts.slice(1).map((part) => [part]));
  }
  return sides.flatMap((side, at): Piece[] => {
    if (at === 0) return side;
    const isRough = [...sides[at - 1], ...side].some(hasRounded);
    return [{ kind: 'text', text: isRough ? '≈' : '=' }, ...side];
  });
}

/** An equation is one row and those that carry it on. One with a gap in its numbers keeps only the rows before any. */
function formula(text: string, lookUp: ValueOf): Piece[] {
  const equations: string[][] = [];
  for (const row of text.split('\n')) {
    if (CONTINUES.test(row) && equations.length > 0) equations[equations.length - 1].push(row);
    else equations.push([row]);
  }
  const lineBreak: Piece = { kind: 'text', text: '\n' };
  const written = equations.flatMap((sources) => {
    const rows = sources.map((row) => read(row, lookUp));
    const firstLive = rows.findIndex(({ pieces, isWhole }) => !isWhole || pieces.some(({ kind }) => kind === 'value'));
    const kept = rows.every(({ isWhole }) => isWhole) ? rows : rows.slice(0, firstLive);
    return withTrueSigns(bracketNegatives(kept.flatMap(({ pieces }) => [lineBreak, ...pieces])));
  });
  return written.slice(1);
}

/** A paragraph as it reads now. A formula that has no row left has no pieces. */
export function writeParagraph(source: string, lookUp: ValueOf): Paragraph {
  const isFormula = source.startsWith('$ ');
  return { isFormula, pieces: isFormula ? formula(source.slice(2), lookUp) : read(source, lookUp).pieces };
}
