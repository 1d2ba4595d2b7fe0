import { NotLoaded } from '../core/errors.js';
import { type Row, SHAPES } from '../shapes/index.js';
import { checkNotZero, type Fault, type ReadKey, type Value } from '../shapes/keys.js';
import type { ShapeKind } from '../shapes/kind.js';
import { COLLIDER_KEYS, GROUP, MATERIAL_KEYS, PICKED, POSE_KEYS, QUERY_KEYS } from './common-keys.js';
import { OTHER_KINDS } from './other-kinds.js';
import { QUERIES } from './queries/index.js';
import type { QueryKind } from './queries/kind.js';
import type { Item, KindSpec } from './types.js';

const kinds: Record<string, KindSpec> = { camera: OTHER_KINDS.camera };

/** Every loaded kind of line, with its keys. Parsing, suggestions, the manual and the Selection panel read this. */
export const KINDS: Readonly<Record<string, KindSpec>> = kinds;

/** The kinds that are not in `KINDS` yet, each with the function that puts it there. */
export const UNLOADED_KINDS = new Map<string, () => Promise<void>>();

export function addKind(word: string, spec: KindSpec): void {
  kinds[word] = spec;
  UNLOADED_KINDS.delete(word);
}

/** Adds the rows of a table of shapes or queries. One that is a function waits until a scene needs it. */
export function addRows<Kind extends object>(
  table: Record<string, Row<Kind>>,
  specOf: (kind: Kind, word: string) => KindSpec,
): void {
  for (const [word, row] of Object.entries(table)) {
    if (typeof row !== 'function') {
      addKind(word, specOf(row, word));
      continue;
    }
    UNLOADED_KINDS.set(word, async () => {
      const kind = await row();
      table[word] = kind;
      addKind(word, specOf(kind, word));
    });
  }
}

export function bodySpec(shape: ShapeKind<unknown>, word: string): KindSpec {
  return {
    role: 'body',
    help: shape.help,
    keys: {
      ...POSE_KEYS,
      group: GROUP,
      ...shape.keys,
      ...MATERIAL_KEYS,
      ...(!shape.endless && COLLIDER_KEYS),
      picked: PICKED,
    },
    check: (read) =>
      checkCollider(read) ?? checkNotZero(read, 'quat') ?? checkScale(read, shape, word) ?? shape.check?.(read),
  };
}

function querySpec({ help, keys: own, lacks = [], check }: QueryKind<unknown>): KindSpec {
  const keys = { ...own, ...QUERY_KEYS };
  for (const key of lacks) delete keys[key];
  return { role: 'query', help, keys, check };
}

addRows<ShapeKind<unknown>>(SHAPES, bodySpec);
addRows<QueryKind<unknown>>(QUERIES, querySpec);
Object.assign(kinds, OTHER_KINDS);

/** Whether a word is a kind of line. Throws a `NotLoaded` for a kind that must be loaded first. */
export function isKind(word: string): boolean {
  const load = UNLOADED_KINDS.get(word);
  if (load) throw new NotLoaded(`a ${word} line`, load);
  return Object.hasOwn(KINDS, word);
}

/** A key's value if the line has it. */
export function writtenKey(item: Item, key: string): Value | undefined {
  return item.fields.find((field) => field.key === key)?.value;
}

/** A key's value, or else its default. The caller names the type, which the table has guaranteed. */
export function readKey<T extends Value | undefined = Value | undefined>(item: Item, key: string): T {
  return (writtenKey(item, key) ?? KINDS[item.kind].keys[key]?.default) as T;
}

/** The name of the group that a body's line is in. */
export function groupNameOf(item: Item): string | undefined {
  return (writtenKey(item, 'group') as string[] | undefined)?.[0];
}

export function readerOf(item: Item): ReadKey {
  return (key) => readKey(item, key);
}

/** Whether a key is given by an expression, as one of its alternatives may be. Such a key is never dragged. */
export function isComputed({ kind, fields }: Item, key: string): boolean {
  return fields.some((field) => field.expression && areAlternatives(kind, key, field.key));
}

/** Whether two keys say the same thing, so that a line cannot have both. */
export function areAlternatives(kind: string, first: string, second: string): boolean {
  const { keys } = KINDS[kind];
  return (keys[first]?.group ?? first) === (keys[second].group ?? second);
}

/** Whether a line needs the code in authoring/: a mark, a value, or a line with an expression or a restraint. */
export function isAuthored({ kind, fields }: Item): boolean {
  const { role, keys } = KINDS[kind];
  if (role === 'mark' || role === 'value') return true;
  return fields.some(({ key, expression }) => expression || keys[key].group === 'restraint');
}

const COLLIDER_WORDS = Object.keys(COLLIDER_KEYS);

function checkCollider(read: ReadKey): Fault | undefined {
  const size = !read('collider') && COLLIDER_WORDS.find((key) => read(key) !== undefined);
  return size ? [size, `${size} needs a collider, like "collider sphere"`] : undefined;
}

/** `EVEN_SCALE` in the crate. A scale that was taken from a matrix has this much noise. */
const EVEN_SCALE = 1e-6;

function checkScale(read: ReadKey, { evenAxes }: ShapeKind<unknown>, word: string): Fault | undefined {
  if (!evenAxes) return undefined;
  const sizes = evenAxes.map((axis) => Math.abs(read<number[]>('scale')[axis]));
  const where = evenAxes.length === 3 ? 'every axis' : evenAxes.map((axis) => 'xyz'[axis]).join(' and ');
  return Math.max(...sizes) - Math.min(...sizes) > EVEN_SCALE * sizes[0]
    ? ['scale', `a ${word} needs the same scale along ${where}`]
    : undefined;
}
