import { findCommonMistake } from '../../formats/file-signatures.js';
import { authoring } from '../authoring-slot.js';
import { quote, suggest } from '../errors.js';
import { areAlternatives, isKind, KINDS, UNLOADED_KINDS } from '../kinds.js';
import { SCENE_LIMITS, SCENE_VERSION } from '../limits.js';
import type { Field, Item, KeySpec, KindSpec } from '../types.js';
import { parseNumber } from './numbers.js';
import { type Token, Tokenizer } from './tokens.js';
import { COMPUTABLE_TYPES, readValue } from './values.js';

/** A scene's text in pieces, which join to give it back exactly. */
export interface SceneParts {
  /** Everything up to the end of the version line, if there is one. */
  readonly preamble: string;
  readonly items: readonly Item[];
  /** The comments and blank lines after the last thing. */
  readonly ending: string;
  /** Each name's place in `items`. */
  readonly indices: ReadonlyMap<string, number>;
}

const TRUE = /^(true|on|yes)$/i;
const FALSE = /^(false|off|no)$/i;

const MESH_START = /^((v|o|mtllib|solid|ply)\s|glTF)/;
/** Enough of a text to tell what other kind of file it is. */
const START_CHARACTERS = 4096;

const spellingsByKind = new Map<KindSpec, Map<string, string>>();

/** From each way of writing a key, in lower case, to the key. */
export function spellingsOf(kind: KindSpec): Map<string, string> {
  let spellings = spellingsByKind.get(kind);
  if (!spellings) {
    spellings = new Map();
    for (const [key, { aliases = [], opposite = key }] of Object.entries(kind.keys)) {
      for (const word of [key, opposite, ...aliases]) spellings.set(word.toLowerCase(), key);
    }
    spellingsByKind.set(kind, spellings);
  }
  return spellings;
}

/** Reads each line by itself. What must hold between keys and between lines is checked by the scene. */
export function parseParts(text: string): SceneParts {
  const source = new Tokenizer(text);
  if (text.length > SCENE_LIMITS.characters) {
    source.fail(`a scene may have ${SCENE_LIMITS.characters} characters at most`, 0);
  }
  const items: Item[] = [];
  const indices = new Map<string, number>();
  let preamble = '';
  let consumed = 0;

  while (source.offset < text.length) {
    const lineStart = source.offset;
    const first = source.next();
    if (!first) {
      source.endLine();
      continue;
    }
    if (first.text.toLowerCase() === 'hitlab') {
      if (consumed > 0) source.fail('the version line must come first, and only once', first.start);
      readVersion(source, first);
      preamble = text.slice(0, source.offset);
    } else {
      if (items.length === SCENE_LIMITS.things) {
        source.fail(`a scene may hold ${SCENE_LIMITS.things} things at most`, first.start);
      }
      const item = readItem(source, first, text.slice(consumed, lineStart), lineStart, indices);
      indices.set(item.name, items.push(item) - 1);
    }
    consumed = source.offset;
  }
  return { preamble, items, ending: text.slice(consumed), indices };
}

function readVersion(source: Tokenizer, word: Token): void {
  const token = source.next() ?? word;
  const version = parseNumber(token.text);
  if (version > SCENE_VERSION) {
    const reason = `this scene is version ${token.text}, but this hitlab reads only version ${SCENE_VERSION}`;
    source.fail(`${reason}; open it in a newer hitlab`, token.start);
  }
  if (version !== SCENE_VERSION || source.next()) source.fail('the version line should be "hitlab 1"', token.start);
  source.endLine();
}

function readItem(source: Tokenizer, first: Token, before: string, start: number, taken: SceneParts['indices']): Item {
  const kind = first.text.toLowerCase();
  if (!isKind(kind)) {
    const isMesh = MESH_START.test(source.text.slice(first.start, first.start + START_CHARACTERS));
    const other = isMesh ? 'a mesh file' : findCommonMistake(source.text.slice(0, START_CHARACTERS).trimStart())?.what;
    if (other && taken.size === 0) source.fail(`this is ${other}, not scene text`, first.start);
    const kinds = [...Object.keys(KINDS), ...UNLOADED_KINDS.keys()];
    source.fail(`unknown kind ${quote(first.text)}${suggest(kind, kinds, ['hitlab'])}`, first.start);
  }
  const name = kind === 'camera' ? '' : readName(source, first, kind);
  if (taken.has(name)) {
    const reason = name ? `the name ${quote(name)} is already taken` : 'a scene has only one camera';
    source.fail(reason, name ? first.end + 1 : first.start);
  }
  const head = source.text.slice(start, source.offset);

  const fields: Field[] = [];
  let end = source.offset;
  for (let field = readField(source, kind, fields); field; field = readField(source, kind, fields)) {
    fields.push(field);
    end = source.offset;
  }
  source.endLine();
  return { kind, name, fields, before, head, tail: source.text.slice(end, source.offset) };
}

function readName(source: Tokenizer, kindToken: Token, kind: string): string {
  const token = source.next();
  const needsName = `a ${kind} needs a name, like "${kind} ${kind}1"`;
  if (!token?.text || token.entries) return source.fail(needsName, token?.start ?? kindToken.end);

  // A name may be spelt like a key, but then no value follows it.
  if (spellingsOf(KINDS[kind]).has(token.text.toLowerCase())) {
    const after = source.next();
    if (after && looksLikeValue(after)) source.fail(`${needsName}, before ${quote(token.text)}`, token.start);
    source.offset = token.end;
  }
  return token.text;
}

function looksLikeValue(token: Token): boolean {
  return Boolean(token.entries || token.quoted) || !Number.isNaN(parseNumber(token.text));
}

/** Reads the next key and its value, if the line has another. `earlier` are the fields before it. */
export function readField(source: Tokenizer, kind: string, earlier: readonly Field[]): Field | undefined {
  const start = source.offset;
  const word = source.next();
  if (!word) return undefined;
  const key = readKeyWord(source, word, kind, earlier);
  const spec = KINDS[kind].keys[key];

  if (isComputedNext(source, spec)) {
    if (word.text.toLowerCase() === spec.opposite) source.fail(`with an expression, write ${key}`, word.start);
    const computed = authoring().readComputed(source, key, spec);
    return { key, ...computed, text: source.text.slice(start, source.offset) };
  }

  const token = source.next();
  let value: Field['value'];
  if (spec.type === 'flag') {
    const saysFalse = token && FALSE.test(token.text);
    if (!saysFalse && !(token && TRUE.test(token.text))) source.offset = word.end;
    value = (word.text.toLowerCase() === spec.opposite) === Boolean(saysFalse);
  } else if (token) {
    value = readValue(source, token, key, spec);
  } else {
    const hint = spec.type === 'color' ? '; # starts a comment, so put "#rrggbb" in quotes' : '';
    return source.fail(`${key} needs a value${hint}`, word.start);
  }
  return { key, value, text: source.text.slice(start, source.offset) };
}

/** Anywhere else a brace is an ordinary letter, as it is in a name or the path of a file. */
function isComputedNext(source: Tokenizer, spec: KeySpec): boolean {
  if (spec.type === 'label' || spec.type === 'any') return true;
  return COMPUTABLE_TYPES.includes(spec.type) && source.hasBraceNext();
}

function readKeyWord(source: Tokenizer, word: Token, kind: string, earlier: readonly Field[]): string {
  const { keys } = KINDS[kind];
  const last = earlier.at(-1)?.key;
  const afterFlag = last && keys[last].type === 'flag';
  if (looksLikeValue(word)) {
    const takes = afterFlag ? 'is a flag, and takes only true or false' : 'takes one value';
    source.fail(last ? `expected a key here: ${last} ${takes}` : 'expected a key before this value', word.start);
  }
  const spellings = spellingsOf(KINDS[kind]);
  const key = spellings.get(word.text.toLowerCase());
  if (!key) {
    const hint = suggest(word.text, Object.keys(keys), [...spellings.keys(), ...(afterFlag ? ['true', 'false'] : [])]);
    return source.fail(`a ${kind} has no key ${quote(word.text)}${hint}`, word.start);
  }
  const rival = earlier.find((field) => areAlternatives(kind, key, field.key))?.key;
  if (rival) source.fail(rival === key ? `${key} is given twice` : `give ${rival} or ${key}, not both`, word.start);
  return key;
}
