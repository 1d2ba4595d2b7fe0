// A scene's expressions, checked against its lines and compiled. Lines may come in any order, so each value is compiled
// when it is first read, and one that is read again before it is finished is part of a cycle.

import type { KeySpec } from '../../shapes/keys.js';
import { didYouMean, placeOf, quote, SceneError, suggest } from '../errors.js';
import { Compiler, fits, type Names, nameOfPattern, type Reading, TOO_DEEP } from '../expressions/compile.js';
import { CONSTANTS } from '../expressions/functions.js';
import { EXPRESSION_LIMITS } from '../expressions/limits.js';
import { parseExpression } from '../expressions/parse.js';
import { type Expression, type Fail, type Node, namesIn } from '../expressions/syntax.js';
import { nameOfType } from '../expressions/values.js';
import { groupNameOf, isAuthored, KINDS, readKey } from '../kinds.js';
import { spellingsOf } from '../text/parse.js';
import type { Field, Item, Scene } from '../types.js';
import { placeIn } from './fields.js';
import { fitToKey, patternsOfKey, placesBodies, placingFields, typeOfKey } from './key-types.js';
import { BARE_MEMBERS, type Context, derivedMembers, type Member, membersOfLine, type Parts } from './members.js';

/** Reading another line takes about as much of the stack as this many operations do. */
const READING_DEPTH = 4;

const programs = new WeakMap<Scene, Program>();

/** Throws a `SceneError` if the scene's expressions are wrong. An edit that changed only numbers keeps its program. */
export function programOf(scene: Scene, former?: Scene): Program {
  const inherited = former && differOnlyInNumbers(scene, former) ? programs.get(former) : undefined;
  const program = programs.get(scene) ?? inherited ?? new Program(scene);
  programs.set(scene, program);
  return program;
}

function differOnlyInNumbers({ items }: Scene, former: Scene): boolean {
  const isAlike = (item: Item, other: Item) => {
    const isSameField = (field: Field, { key, value, expression }: Field) => {
      const { type } = KINDS[item.kind].keys[key];
      const isNumeric =
        type === 'number' || (type === 'vector' && [value].flat().length === [field.value].flat().length);
      return field.key === key && field.expression === expression && (isNumeric || field.value === value);
    };
    const { fields } = other;
    const isSameLine = item.head === other.head && item.fields.length === fields.length;
    return isSameLine && item.fields.every((field, index) => isSameField(field, fields[index]));
  };
  const others = former.items;
  return items.length === others.length && items.every((item, at) => item === others[at] || isAlike(item, others[at]));
}

/** It knows a scene's names and expressions. Plain numbers it reads from the scene that it is run on. */
export class Program implements Names<Context> {
  /** The marks, the values, and the other lines that have expressions, by name. */
  readonly authored: readonly string[];
  /** The bodies whose place or size is worked out. */
  private readonly computedBodies: readonly Item[];
  /** By `name.key`. A derived member has a `*` before its name. */
  private readonly compiled = new Map<string, Member>();
  /** What `member` has found, by name and then by key. It is asked on every frame, so it joins no strings. */
  private readonly members = new Map<string, Map<string, Member>>();
  /** The values that are being compiled, each of which reads the next. */
  private readonly unfinished = new Map<string, string>();

  constructor(private readonly scene: Scene) {
    const items = scene.items.filter(isAuthored);
    if (items.length > EXPRESSION_LIMITS.lines) {
      const reason = `a scene may have ${EXPRESSION_LIMITS.lines} marks and lines with expressions at most`;
      throw new SceneError(reason, scene.locate(items[EXPRESSION_LIMITS.lines].name));
    }
    this.authored = items.map(({ name }) => name);
    this.computedBodies = items.filter((item) => placesBodies(item) && placingFields(item).length > 0);
    for (const item of items) {
      for (const { key, expression } of item.fields) if (expression) this.key(item, key, this.readingOf(item, key));
      const bare = BARE_MEMBERS.get(item.kind);
      if (bare) this.member(item.name, bare);
    }
  }

  /** A key or another member that the caller knows the line to have. */
  member(name: string, member: string): Member {
    const ofLine = this.members.get(name) ?? new Map<string, Member>();
    const known = ofLine.get(member);
    if (known) return known;
    const item = this.scene.get(name) as Item;
    const found = this.find(name, member, this.readingOf(item, member)) as Member;
    this.members.set(name, ofLine.set(member, found));
    return found;
  }

  /** An expression from outside the scene. An error's place is within `text`. */
  compileText(text: string): Member {
    const fail: Fail = (reason, offset) => {
      throw new SceneError(reason, placeOf(text, offset));
    };
    return new Compiler(this, fail).compile(parseExpression(text, fail).root, 0);
  }

  /** A body's line, and that of its group. */
  linesPlacing(name: string): Item[] {
    const item = this.scene.get(name) as Item;
    const group = groupNameOf(item);
    return group === undefined ? [item] : [item, this.scene.get(group) as Item];
  }

  /** The bodies that must be in their places before a query is run. In 3D, only those with expressions are listed. */
  bodiesSeenBy(query: Item): Item[] {
    if (KINDS[query.kind].planar) {
      const ignored = readKey<string[] | undefined>(query, 'exclude');
      return this.scene.items.filter(({ kind, name }) => KINDS[kind].planar === 'body' && !ignored?.includes(name));
    }
    const between = readKey<string[] | undefined>(query, 'between') ?? [];
    if (query.kind === 'distance') return between.flatMap((name) => this.linesPlacing(name));
    const [subject] = readKey<string[] | undefined>(query, 'body') ?? [];
    const excluded = readKey<string[] | undefined>(query, 'exclude');
    const mask = readKey<number[] | undefined>(query, 'mask');
    const isOnMask = (body: Item) => !mask || readKey<number[]>(body, 'layers').some((layer) => mask.includes(layer));
    return this.computedBodies.filter(
      (body) => body.kind === 'group' || body.name === subject || (!excluded?.includes(body.name) && isOnMask(body)),
    );
  }

  find(name: string, written: string | undefined, reading: Reading): Member | undefined {
    const item = this.itemNamed(name);
    const member = item && (written ?? BARE_MEMBERS.get(item.kind));
    if (!item || !member) return undefined;
    const key = spellingsOf(KINDS[item.kind]).get(member.toLowerCase());
    const spec = key === undefined ? undefined : KINDS[item.kind].keys[key];
    const members = derivedMembers(item);
    const derived = [member, key].find((each) => each && Object.hasOwn(members, each));
    if (derived) {
      const shown = derived === BARE_MEMBERS.get(item.kind) ? name : `${name}.${derived}`;
      const make = (inner: Reading) => members[derived](this.partsOf(item, inner));
      return this.once(`${item.name}.*${derived}`, shown, reading, make);
    }
    const isReadable = spec && spec.opposite !== member.toLowerCase() && (spec.type === 'any' || typeOfKey(spec));
    return key && isReadable ? this.key(item, key, reading) : undefined;
  }

  explain(name: string, member: string | undefined): string {
    const item = this.itemNamed(name);
    if (!item) {
      const names = this.scene.items.map((each) => each.name);
      const longer = names.find((each) => each.startsWith(`${name}-`) || each.startsWith(`${name} `));
      const hint = longer && `; to read ${quote(longer)}, put it in quotes and name a key after it`;
      // Any two single letters are one edit apart, which suggests nothing.
      const near = [...names, ...CONSTANTS.keys()].filter(
        (each) => each.length > 1 || each.toLowerCase() === name.toLowerCase(),
      );
      return `there is nothing named ${quote(name)}${hint ?? didYouMean(name, near)}`;
    }
    const members = membersOfLine(item);
    if (member === undefined)
      return `${quote(name)} is a ${item.kind}; name one of its keys, like ${name}.${members[0]}`;
    return `a ${item.kind} has no ${quote(member)} to read${suggest(member, members)}`;
  }

  private itemNamed(name: string): Item | undefined {
    return this.scene.get(name) ?? (name === 'camera' ? this.scene.get('') : undefined);
  }

  private readingOf({ name }: Item, key: string): Reading {
    const fail = (reason: string) => {
      throw new SceneError(reason, this.scene.locate(name, key));
    };
    return { depth: 0, fail };
  }

  private once(id: string, shown: string, reading: Reading, make: (reading: Reading) => Member): Member {
    const depth = reading.depth + READING_DEPTH;
    let member = this.compiled.get(id);
    if (depth + (member?.height ?? 0) > EXPRESSION_LIMITS.depth) reading.fail(TOO_DEEP);
    if (member) return member;
    if (this.unfinished.has(id)) reading.fail(this.describeCycle(id));

    this.unfinished.set(id, shown);
    try {
      const made = make({ ...reading, depth });
      member = { type: made.type, height: made.height + READING_DEPTH, run: (context) => context.once(made) };
    } finally {
      this.unfinished.delete(id);
    }
    this.compiled.set(id, member);
    return member;
  }

  private describeCycle(id: string): string {
    const entries = [...this.unfinished];
    const cycle = [...new Set(entries.slice(entries.findIndex(([each]) => each === id)).map(([, shown]) => shown))];
    const way = cycle.length > 6 ? [...cycle.slice(0, 5), '…'] : cycle;
    const isThroughQuery = cycle.some((shown) => /\.hits?$/.test(shown));
    const hint = isThroughQuery ? '; a query depends on each body that it does not exclude' : '';
    return `${cycle[0]} depends on itself, in a cycle: ${[...way, cycle[0]].join(' → ')}${hint}`;
  }

  private partsOf(item: Item, reading: Reading): Parts {
    // These are compiled to find cycles and depth. The context evaluates them when it places the line.
    const heightOfLines = (lines: readonly Item[]) =>
      lines.reduce((height, line) => {
        const heights = placingFields(line).map(({ key }) => this.key(line, key, reading).height);
        return Math.max(height, ...heights);
      }, 0);
    return {
      key: (key) => this.key(item, key, reading),
      fromResult: (type, read) => ({
        type,
        height: READING_DEPTH + heightOfLines([item, ...this.bodiesSeenBy(item)]),
        run(context) {
          const result = context.resultOf(item.name);
          return result && read(result);
        },
      }),
      after: (name, value) => {
        const line = this.scene.get(name) as Item;
        const isBody = (KINDS[line.kind].planar ?? KINDS[line.kind].role) === 'body';
        const keys = ['at', 'from', 'to', 'radius', 'normal'].filter((key) => !isBody && key in KINDS[line.kind].keys);
        const heights = isBody
          ? [heightOfLines(this.linesPlacing(name))]
          : keys.map((key) => this.key(line, key, reading).height);
        return { ...value, height: READING_DEPTH + Math.max(value.height, ...heights) };
      },
    };
  }

  private key(item: Item, key: string, reading: Reading): Member {
    const { name, kind } = item;
    const spec = KINDS[kind].keys[key];
    const field = item.fields.find((each) => each.key === key);
    if (field?.expression) {
      const shown = kind === 'let' ? name : `${name || kind}.${key}`;
      return this.once(`${name}.${key}`, shown, reading, ({ depth }) => this.compileField(item, field, depth));
    }
    const type = typeOfKey(spec, readKey(item, key)) ?? 'text';
    return { type, height: 1, run: ({ scene }) => readKey(scene.get(name) as Item, key) };
  }

  private compileField(item: Item, field: Field, depth: number): Member {
    const { key } = field;
    const { root } = field.expression as Expression;
    const spec = KINDS[item.kind].keys[key];
    const fail: Fail = (reason, offset) => {
      throw new SceneError(reason, placeIn(this.scene, item, field, offset));
    };
    const value = new Compiler(this, fail).compile(root, depth);
    const patterns = patternsOfKey(spec);
    if (patterns.length > 0 && !patterns.some((pattern) => fits(value.type, pattern))) {
      fail(`${key} needs ${nameOfPattern(patterns[0])}, but this is ${nameOfType(value.type)}`, 0);
    }
    if (spec.type === 'color') checkColors(root, spec, fail);

    const run = (context: Context) => fitToKey(value.run(context), spec);
    // A constant with no valid value is a mistake. An expression that reads a line may get one later, so it only hides
    // its own.
    const isConstant = namesIn(root).every(({ name }) => !this.itemNamed(name));
    if (isConstant && run(undefined as never) === undefined) {
      fail(spec.rule ? `${key} must be ${spec.rule[0]}` : 'this has no finite value', 0);
    }
    const type = spec.planar || spec.type === 'any' ? value.type : (typeOfKey(spec) ?? value.type);
    return { type, height: value.height, run };
  }
}

function checkColors(node: Node, spec: KeySpec, fail: Fail): void {
  if (node.type === 'call') for (const branch of node.parts.slice(1)) checkColors(branch, spec, fail);
  if (node.type !== 'constant') return;
  const color = String(node.value).toLowerCase().replace('gray', 'grey');
  const choices = spec.choices ?? [];
  if (!choices.includes(color) && !/^#([\da-f]{3}){1,2}$/.test(color)) {
    fail(`unknown color ${quote(color)}${suggest(color, choices)}`, node.start);
  }
}
