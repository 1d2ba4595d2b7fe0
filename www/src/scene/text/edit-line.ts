import type { KeySpec } from '../../shapes/keys.js';
import { quote, SceneError } from '../errors.js';
import { areAlternatives, KINDS } from '../kinds.js';
import type { Field, Item, Value, Values } from '../types.js';
import { vectorEntries } from './numbers.js';
import { readField } from './parse.js';
import { Tokenizer, writeWord } from './tokens.js';
import { writeValue } from './values.js';

/** The line with these keys set. An error's place is within the one field, and is for the caller to correct. */
export function withValues(item: Item, values: Values): Item {
  const { kind } = item;
  const { keys } = KINDS[kind];
  const fields = [...item.fields];

  for (const [key, value] of Object.entries(values)) {
    if (!Object.hasOwn(keys, key)) throw new SceneError(`a ${kind} has no key ${quote(key)}`, { line: 1, column: 1 });
    const spec = keys[key];
    if (value === undefined || (spec.type === 'flag' && value === spec.default)) {
      const index = fields.findIndex((field) => field.key === key);
      if (index >= 0) fields.splice(index, 1);
      continue;
    }
    const index = fields.findIndex((field) => areAlternatives(kind, key, field.key));
    const old: Field | undefined = fields[index];
    const text =
      old?.key === key && !old.expression && spec.type !== 'flag' ? rewrite(old, value, spec) : write(key, value, spec);
    if (text === old?.text) continue;
    // Reading back what was written means that an edit passes the same checks as typed text.
    const source = new Tokenizer(text);
    fields[old ? index : fields.length] = readField(source, kind, []) as Field;
    if (source.offset < text.trimEnd().length) source.fail(`${key} takes one value`, source.offset);
  }
  const unchanged = fields.length === item.fields.length && fields.every((field, at) => field === item.fields[at]);
  return unchanged ? item : { ...item, fields: fields.map(spaced) };
}

function write(key: string, value: Value, spec: KeySpec): string {
  if (spec.type === 'flag' && typeof value === 'boolean') return value ? ` ${key}` : ` ${key} false`;
  return ` ${key} ${writeValue(value, spec)}`;
}

/** Keeps the key's spelling, the spaces, and each number that stays the same. */
function rewrite(field: Field, value: Value, spec: KeySpec): string {
  const { text, key } = field;
  if (value === field.value) return text;
  const source = new Tokenizer(text);
  const word = source.next();
  const token = source.next();
  if (!word || !token) return write(key, value, spec);
  const beforeValue = text.slice(0, token.start) + (token.start === word.end ? ' ' : '');

  const old = field.value as number[];
  if (spec.type !== 'vector' || !Array.isArray(value) || value.length !== old.length) {
    return beforeValue + writeValue(value, spec);
  }
  if (value.every((number, axis) => number === old[axis])) return text;
  if (!token.entries)
    return beforeValue + writeValue(value.every((each) => each === value[0]) ? value[0] : value, spec);

  return vectorEntries(source, token, key, old.length).reduceRight((edited, { start, end }, axis) => {
    return value[axis] === old[axis] ? edited : edited.slice(0, start) + value[axis] + edited.slice(end);
  }, text);
}

/** The line under another name. */
export function withName(item: Item, name: string): Item {
  const source = new Tokenizer(item.head);
  const kindEnd = source.next()?.end;
  const gap = item.head.slice(kindEnd, source.next()?.start) || ' ';
  const head = item.head.slice(0, kindEnd) + gap + writeWord(name);
  return { ...item, name, head, fields: item.fields.map(spaced) };
}

/** A line's text from its indent to its last value. */
export function lineText({ head, fields }: Item): string {
  return fields.reduce((line, { text }) => line + text, head);
}

/** `at(1,2,3)radius 1` needs no space as it stands, but does once an edit changes what comes before `radius`. */
function spaced(field: Field): Field {
  return /^\w/.test(field.text) ? { ...field, text: ` ${field.text}` } : field;
}
