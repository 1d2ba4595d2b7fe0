/** Finds every number in a log, alone or in a vector. `labels.ts` then says what each is called. */

import { parseNumber } from '../../../scene/index.js';

export interface Span {
  start: number;
  end: number;
}

/** One number, or several that were written together. Any of them may be NaN or infinite. */
export interface Found extends Span {
  numbers: number[];
  /** The name that its form gives it, such as `Rotator`. */
  impliedLabel?: string;
  /** The letters after its first number that has any, such as `cm` or `°`. */
  unit?: string;
  hasDecimalComma?: boolean;
}

const NOT_FINITE = 'nan(?:\\(ind\\))?|inf(?:inity)?|∞|1\\.#(?:inf|ind|qnan)\\d*';
const SUFFIX = '(?:_?f(?:32|64)|[a-z]+|[°%])?';
/** Digits inside a word, as in `Vec3` or `v0`, are no number. */
const numberWith = (digits: string) =>
  `(?<![\\w.])[-+−–]?(?:(?:${NOT_FINITE})(?!\\w)|(?:${digits}|\\.\\d+)(?:e[-+]?\\d+)?${SUFFIX})`;
const NUMBER = numberWith('\\d+(?:_\\d{3})*(?:\\.\\d*)?');
/** Where each number stands alone or has a name, a comma between digits belongs to it. */
const NAMED_NUMBER = numberWith('\\d{1,3}(?:,\\d{3})+\\.\\d+|\\d+(?:_\\d{3})*(?:\\.\\d*|,\\d+)?');

/** JSON writes NaN as `null`, and some serialisers put numbers in quotes. */
const field = (name: string, sign = '[:=]') => `["']?_?${name}["']?\\s*${sign}\\s*["']?(${NAMED_NUMBER}|null)["']?`;
const fields = (names: string[], sign?: string) => names.map((name) => field(name, sign)).join('[\\s,;]*');
const pattern = (source: string) => new RegExp(source, 'gi');

/** A `w` that follows a `z` ends the quaternion before it. */
const W_FIRST = pattern(`(?<!\\w|z["']?\\s?[:=]\\s?[-\\d.e]+[\\s,;"']{1,9})${fields([...'wxyz'])}`);
const XYZ = pattern(`(?<!\\w)${fields([...'xyz'])}(?:[\\s,;]*${field('w')})?`);
/** `dir.x=0 dir.y=0 dir.z=1`, and `dx: 0, dy: 0, dz: 1`. */
const PREFIXED = pattern(`(?<![\\w.])${fields(['([a-z][\\w.]{0,30}?)\\.?x', '\\1[._]?y', '\\1[._]?z'])}`);
const ROTATOR = pattern(`(?<!\\w)${fields(['p(?:itch)?', 'y(?:aw)?', 'r(?:oll)?'], '[:= ]')}`);
const DIMENSIONS = pattern(`(?<!\\w)${fields(['width', 'height', 'depth'])}`);
/** Unreal's `ToCompactString` leaves out the parts that are zero. */
const COMPACT = /\bV\((?:0|(?:[XYZ]=-?[\d.]+(?:, )?)+)\)/g;
/** Unreal's `FTransform::ToString`: the translation, the rotator and the scale. */
const TRANSFORM = /(?<![\w.,])((?:-?\d+\.\d+,?){3})\|((?:-?\d+\.\d+,?){3})\|((?:-?\d+\.\d+,?){3})/g;
const BRACKETED = /[([{<]([^()[\]{}<>:=]+)[)\]}>]/g;
const BARE = pattern(`${NUMBER}(?:(?:[,;] *|[ \\t]+)${NUMBER}){2,}`);
const LONE = pattern(`${NAMED_NUMBER}(?: (?:[ckm]?m|ft|ms|deg|rad)\\b(?! *[:=(]))?`);
const WHOLE_NUMBER = new RegExp(`^${NAMED_NUMBER}$`, 'i');
/** hitlab's own options that are not numbers. */
const FLAG = /(?<=\b(?:backFaces|solid)["']? ?[:=] ?)(?:true|false)\b/g;
const ALL_HITS = /\b(?:raycast|sphereCast)All\b/gi;

/** Times, dates, places in source files, addresses, ids, a terminal's colours, and the lengths of logged arrays. */
const BOOKKEEPING = pattern(
  [
    '\\[\\d{4}\\.\\d\\d\\.\\d\\d-[\\d.:]+\\](?:\\[ *\\d+\\])?',
    '(?<!\\d)\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:[\\d:.,]+Z?)?',
    '(?<![\\d.])\\d\\d?:\\d\\d:\\d\\d(?:[.:]\\d+)?',
    '(?<=\\.(?:cs|rs|gd|[mc]?[jt]sx?|cpp|h|py|lua|html)):\\d+(?::\\d+)?',
    '\\b[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}\\b',
    '\\b0x[\\da-f]+|(?<!\\.)#\\d+|\\b\\d+v\\d+\\b|(?<=\\bRID)\\(\\d+\\)',
    '\\x1b\\[[\\d;]*m',
    '(?<=Array|[:=] |^)\\((?:3|4|9|16)\\)(?= \\[)',
  ].join('|'),
);

/** Stands in for text that has been read, so that no later pattern reads it again. */
export const TAKEN = '\0';

function readNumber(written: string): { number: number; unit?: string } {
  if (/nan|null|#ind/i.test(written)) return { number: Number.NaN };
  if (/^\W?(inf|∞|1\.#inf)/i.test(written)) return { number: /^[-−–]/.test(written) ? -Infinity : Infinity };
  const ungrouped = written.replace(/_(?=\d)|,(?=.*\.)/g, '');
  const [, digits, suffix] = /^(.*?)(?:_?f(?:32|64)?|d| ?([a-z]+|[°%]))?$/i.exec(ungrouped) ?? [];
  return { number: parseNumber(digits), unit: suffix?.toLowerCase() };
}

type Read = Omit<Found, keyof Span>;

function readNumbers(written: readonly (string | undefined)[], impliedLabel?: string): Read {
  const present = written.filter((each) => each !== undefined);
  const read = present.map(readNumber);
  return {
    numbers: read.map(({ number }) => number),
    unit: read.find(({ unit }) => unit)?.unit,
    hasDecimalComma: present.some((each) => /,\d+(?![\d.,])/.test(each)),
    impliedLabel,
  };
}

/** Commas separate numbers, unless only decimal commas give a vector. */
function readList(text: string): Read | undefined {
  const split = (separator: RegExp) => text.trim().split(separator).filter(Boolean);
  const areNumbers = (entries: string[]) => entries.every((entry) => WHOLE_NUMBER.test(entry));
  const spaced = split(/[,;]?\s+|;|,$/);
  if ([3, 4, 9, 16].includes(spaced.length) && areNumbers(spaced)) return readNumbers(spaced);
  const plain = split(/[\s,;]+/);
  if (plain.length < 2 || !areNumbers(plain)) return undefined;
  const paired = text.match(/[-+−]?\d+,\d+/g) ?? [];
  const isPaired = plain.length === 6 && paired.length === 3 && !text.includes('.');
  return readNumbers(isPaired ? paired : plain);
}

function readCompact(text: string): Read {
  return readNumbers([...'XYZ'].map((axis) => new RegExp(`${axis}=([-\\d.]+)`).exec(text)?.[1] ?? '0'));
}

/** The numbers within a value's text, for marking them. */
export function numbersWithin(text: string, { start, end, hasDecimalComma }: Found): Span[] {
  const matches = [...text.slice(start, end).matchAll(pattern(`${hasDecimalComma ? NAMED_NUMBER : NUMBER}|null`))];
  if (matches.length < 2) return [{ start, end }];
  return matches.map((match) => ({ start: start + match.index, end: start + match.index + match[0].length }));
}

/** The values in the order of the text, the numbers that are only bookkeeping, and the text with both blanked out. */
export function findValues(text: string): { found: Found[]; bookkeeping: Span[]; rest: string } {
  const found: Found[] = [];
  const bookkeeping: Span[] = [];
  let rest = text.replaceAll(TAKEN, ' ');
  const take = (from: RegExp, read: (written: string, groups: string[]) => Read | undefined) => {
    const pieces: string[] = [];
    let copied = 0;
    for (const match of rest.matchAll(from)) {
      const value = read(match[0], match.slice(1));
      if (!value) continue;
      const end = match.index + match[0].length;
      found.push({ ...value, start: match.index, end });
      pieces.push(rest.slice(copied, match.index), TAKEN.repeat(match[0].length));
      copied = end;
    }
    rest = pieces.join('') + rest.slice(copied);
  };

  rest = rest.replace(BOOKKEEPING, (written, start: number) => {
    bookkeeping.push({ start, end: start + written.length });
    return ' '.repeat(written.length);
  });
  rest = rest.replace(TRANSFORM, (written, ...groups) => {
    let start: number = groups[3];
    for (const [index, label] of ['Translation', 'Rotator', 'Scale'].entries()) {
      const end = start + groups[index].length;
      found.push({ ...readNumbers(groups[index].split(',').slice(0, 3), label), start, end });
      start = end + 1;
    }
    return TAKEN.repeat(written.length);
  });
  take(COMPACT, readCompact);
  take(W_FIRST, (_, [w, x, y, z]) => readNumbers([x, y, z, w]));
  take(XYZ, (_, groups) => readNumbers(groups));
  take(PREFIXED, (_, [label, ...groups]) => readNumbers(groups, label));
  take(ROTATOR, (_, groups) => readNumbers(groups, 'Rotator'));
  take(DIMENSIONS, (_, groups) => readNumbers(groups, 'size'));
  take(BRACKETED, (_, [list]) => readList(list));
  take(BARE, readList);
  take(LONE, (written) => readNumbers([written]));
  take(FLAG, (written) => ({ numbers: [Number(written === 'true')] }));
  take(ALL_HITS, (written) => ({ numbers: [1], impliedLabel: written }));
  return { found: found.sort((a, b) => a.start - b.start), bookkeeping, rest };
}
