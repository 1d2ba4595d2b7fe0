import { fromBase64 } from '../../platform/bytes.js';
import type { KeySpec, ValueType } from '../../shapes/keys.js';
import { quote, suggest } from '../errors.js';
import type { Value } from '../types.js';
import { readNumber, vectorEntries, vertexEntries } from './numbers.js';
import { type Token, type Tokenizer, writeString, writeWord } from './tokens.js';

/** The keys of these types may take an expression. */
export const COMPUTABLE_TYPES: readonly ValueType[] = ['number', 'vector', 'flag', 'color', 'ring', 'corners', 'any'];

const MAX_LAYER = 31;
const MAX_INDEX = 2 ** 32 - 1;

/** Gives a token the meaning that its key calls for. Flags, which may have no token, are read with their key. */
export function readValue(source: Tokenizer, token: Token, key: string, spec: KeySpec): Value {
  const checkedNumber = (entry: Token) => {
    const number = readNumber(source, entry, key);
    if (spec.rule?.[1](number) === false) source.fail(`${key} must be ${spec.rule[0]}, not ${number}`, entry.start);
    return number;
  };
  const wholeNumber = (entry: Token, largest: number) => {
    const number = readNumber(source, entry, key);
    if (Number.isInteger(number) && number >= 0 && number <= largest) return number;
    return source.fail(`${key} takes whole numbers from 0 to ${largest}, not ${number}`, entry.start);
  };
  const text = (entry: Token) =>
    entry.entries || !entry.text ? source.fail(`${key} needs a word or a string here`, entry.start) : entry.text;
  const list = (example: string) =>
    token.entries ?? source.fail(`${key} needs a list in parentheses, like ${example}`, token.start);
  const ring = ({ entries, start }: Token) =>
    entries?.map((entry) => vectorEntries(source, entry, `each corner of ${key}`, 2).map(checkedNumber)) ??
    source.fail(`${key} needs a list of corners, like ((0, 0), (1, 0), (0, 1))`, start);

  switch (spec.type) {
    case 'number':
      return checkedNumber(token);
    case 'vector': {
      const size = spec.planar && token.entries?.length === 2 ? 2 : (spec.size ?? 3);
      if (spec.uniform && !token.entries) return Array(size).fill(checkedNumber(token));
      return vectorEntries(source, token, key, size).map(checkedNumber);
    }
    case 'choice':
    case 'color': {
      const word = text(token).toLowerCase().replace('gray', 'grey');
      const choices = spec.choices ?? [];
      if (choices.includes(word)) return word;
      if (spec.type === 'color' && /^#[\da-f]{6}$/.test(word)) return word;
      if (spec.type === 'color' && /^#[\da-f]{3}$/.test(word)) return word.replace(/\w/g, '$&$&');
      return source.fail(`unknown ${key} ${quote(token.text)}${suggest(word, choices)}`, token.start);
    }
    case 'bits':
      return list('(0, 2) for layers 0 and 2').map((entry) => wholeNumber(entry, MAX_LAYER));
    case 'names':
      if ((key === 'on' || key === 'group') && token.entries && token.entries.length !== 1) {
        source.fail(`${key} takes one name`, token.start);
      }
      return (token.entries ?? [token]).map(text);
    case 'ring':
      return ring(token);
    case 'corners':
      return list('((0, 0, 0), (1, 0, 0), (0, 1, 0))').map((corner) =>
        readValue(source, corner, `each corner of ${key}`, { ...spec, type: 'vector', planar: true }),
      );
    case 'rings': {
      const entries = list('(((0, 0), (1, 0), (0, 1)))');
      const isLoneRing = entries.length > 0 && !entries[0].entries?.[0]?.entries;
      return isLoneRing ? [ring(token)] : entries.map(ring);
    }
    case 'grid':
      if (token.quoted) return new Float32Array(readBase64(source, token));
      return list('((0, 1), (1, 0))').map((row) => row.entries?.map(checkedNumber) ?? checkedNumber(row));
    case 'points': {
      const points = token.quoted
        ? new Float32Array(readBase64(source, token))
        : Float32Array.from(vertexEntries(source, list('((0, 0, 0), (1, 0, 0), (0, 1, 0))')), checkedNumber);
      if (!points.every(Number.isFinite)) source.fail(`${key} must fit in 32-bit floats`, token.start);
      return inThrees(source, token, key, points);
    }
    case 'indices': {
      if (token.quoted) return inThrees(source, token, key, new Uint32Array(readBase64(source, token)));
      const numbers = list('(0, 1, 2)').flatMap((entry) => entry.entries ?? entry);
      const indices = Uint32Array.from(numbers, (entry) => wholeNumber(entry, MAX_INDEX));
      return inThrees(source, token, key, indices);
    }
    default:
      return text(token);
  }
}

function inThrees(source: Tokenizer, token: Token, key: string, numbers: Float32Array | Uint32Array): Value {
  if (numbers.length > 0 && numbers.length % 3 === 0) return numbers;
  return source.fail(`${key} needs numbers in threes, but has ${numbers.length}`, token.start);
}

/** Four bytes a number, little-endian, as every platform that runs WebAssembly in a browser keeps them. */
function readBase64(source: Tokenizer, token: Token): ArrayBuffer {
  let bytes: Uint8Array<ArrayBuffer>;
  try {
    bytes = fromBase64(token.text);
  } catch {
    return source.fail('this string is not base64', token.start);
  }
  if (bytes.length % 4) source.fail('this base64 is cut short', token.start);
  return bytes.buffer;
}

/** The text that is read back as `value`. A string in brackets, for a key that may take one, is an expression. */
export function writeValue(value: Value, spec: KeySpec): string {
  if (typeof value === 'string' && COMPUTABLE_TYPES.includes(spec.type) && /^[{([]/.test(value)) return value;
  if (typeof value === 'string') return spec.choices || spec.type === 'names' ? writeWord(value) : writeString(value);
  if (typeof value !== 'object') return String(value);
  return `(${Array.from<Value, string>(value, (entry) => writeValue(entry, spec)).join(', ')})`;
}
