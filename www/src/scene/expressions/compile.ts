// Checks an expression's names and types, and turns it into a tree of closures. No text is ever run as JavaScript.

import { didYouMean, quote, suggest } from '../errors.js';
import { CONSTANTS, FUNCTIONS, LAZY_FUNCTIONS, OPERATORS, type Pattern, type Signature } from './functions.js';
import { EXPRESSION_LIMITS } from './limits.js';
import type { Fail, Node } from './syntax.js';
import { commonType, HIT_MEMBERS, isCondition, isVector, nameOfType, sizeOf, type Type, vectorOf } from './values.js';

export interface Compiled<Context> {
  readonly type: Type;
  /** How many operations deep it is, through every name that it reads. */
  readonly height: number;
  /** Whether it reads no name, and so can be worked out once. */
  readonly isConstant?: boolean;
  /** Its value, or `undefined` when that does not exist just now. A miss is the hit `null`. */
  run(context: Context): unknown;
}

/** Where a name is read, and how many operations lie above it. */
export interface Reading {
  readonly depth: number;
  fail(reason: string): never;
}

/** What the names in an expression mean. */
export interface Names<Context> {
  /** The value of a name alone, or of one of its members. `undefined` if there is no such thing. */
  find(name: string, member: string | undefined, reading: Reading): Compiled<Context> | undefined;
  /** Why that was not found. */
  explain(name: string, member: string | undefined): string;
}

type Call = Node & { type: 'call' };

const AXIS_NAMES = ['x', 'y', 'z', 'w'];
const SHOWN_TYPES: Type[] = ['number', 'flag', 'text', 'vector2', 'vector3', 'vector4', 'hit'];

export const TOO_DEEP = `this rests on too long a chain of values: ${EXPRESSION_LIMITS.depth} operations at most`;

const heightOver = (parts: readonly { height: number }[]) => 1 + Math.max(0, ...parts.map(({ height }) => height));

export class Compiler<Context> {
  constructor(
    private readonly names: Names<Context>,
    private readonly fail: Fail,
  ) {}

  compile(node: Node, depth: number): Compiled<Context> {
    if (depth > EXPRESSION_LIMITS.depth) this.fail(TOO_DEEP, node.start);
    if (node.type === 'constant') return constant(node.value);
    if (node.type === 'name') return this.name(node, undefined, depth);
    if (node.type === 'member') return this.member(node, depth);

    const parts = node.parts.map((part) => this.compile(part, depth + 1));
    if (node.type === 'list') return this.list(node, parts);
    if (node.type === 'label') return this.label(node, parts);
    return this.lazyCall(node, parts) ?? this.call(node, parts);
  }

  private reading(node: Node, depth: number): Reading {
    return { depth, fail: (reason) => this.fail(reason, node.start) };
  }

  private name(node: Node & { type: 'name' }, member: string | undefined, depth: number): Compiled<Context> {
    const found = this.names.find(node.name, undefined, this.reading(node, depth));
    if (found) return found;
    const value = CONSTANTS.get(node.name);
    return value === undefined ? this.fail(this.names.explain(node.name, member), node.start) : constant(value);
  }

  private member({ of, member, start }: Node & { type: 'member' }, depth: number): Compiled<Context> {
    const own = of.type === 'name' && this.names.find(of.name, member, this.reading(of, depth));
    if (own) return own;
    const whole = of.type === 'name' ? this.name(of, member, depth + 1) : this.compile(of, depth + 1);
    const members = membersOf(whole.type);
    const isIndex = /^\d+$/.test(member);
    const type = members.get(member) ?? (isIndex ? entryType(whole.type, Number(member)) : undefined);
    if (!type) {
      const hint = members.size > 0 ? suggest(member, [...members.keys()]) : '';
      return this.fail(`${nameOfType(whole.type)} has no ${quote(member)}${hint}`, start);
    }
    const key = isVector(whole.type) && !isIndex ? AXIS_NAMES.indexOf(member) : member;
    const read = (value: Record<string, unknown> | null) => value?.[key] ?? (type === 'hit' ? null : undefined);
    return strict(type, [whole], read);
  }

  private list(node: Node, parts: Compiled<Context>[]): Compiled<Context> {
    const whole = (...values: unknown[]) => values;
    if (parts.every(({ type }) => fits(type, 'vector'))) return strict('points', parts, whole);
    if (parts.length <= 4 && parts.every(({ type }) => type === 'number')) {
      return strict(vectorOf(parts.length), parts, whole);
    }
    return this.fail(`a list holds 2 to 4 numbers, or else points, but this has ${listOf(parts)}`, node.start);
  }

  private label(node: Node & { type: 'label' }, parts: Compiled<Context>[]): Compiled<Context> {
    parts.forEach(({ type }, index) => {
      if (!SHOWN_TYPES.includes(type)) this.fail(`a label cannot show ${nameOfType(type)}`, node.parts[index].start);
    });
    const styled = (value: unknown, index: number) => ({
      ...node.styles[index],
      value: parts[index].type === 'hit' ? value !== null : value,
    });
    return strict('label', parts, (...values: unknown[]) => values.map(styled));
  }

  private call({ name, start }: Call, parts: Compiled<Context>[]): Compiled<Context> {
    const table = [OPERATORS, FUNCTIONS].find((each) => Object.hasOwn(each, name));
    if (!table) {
      const hint = didYouMean(name, [...Object.keys(FUNCTIONS), ...LAZY_FUNCTIONS]);
      return this.fail(`there is no function named ${quote(name)}${hint}`, start);
    }
    const types = parts.map(({ type }) => type);
    const signature = table[name].find((each) => accepts(each, types));
    if (!signature) {
      const hint = name === '*' && types.every(isVector) ? '; use dot(a, b) or cross(a, b)' : '';
      const wanted = table === FUNCTIONS ? `; it takes ${table[name].map(describeArguments).join(', or ')}` : hint;
      return this.fail(`${quote(name)} cannot take ${listOf(parts)}${wanted}`, start);
    }
    const { gives, run } = signature;
    if (gives !== 'vector') return strict(gives, parts, run);
    if (types.includes('vector3')) return strict('vector3', parts, run);
    return strict('vector2', parts, (...args: never[]) => (run(...args) as number[]).slice(0, 2));
  }

  /** What these leave unevaluated need not exist, so `look.hit and look.hit.distance < 3` is false for a miss. */
  private lazyCall({ name, start }: Call, parts: Compiled<Context>[]): Compiled<Context> | undefined {
    const [first, second, third] = parts;
    const height = heightOver(parts);
    if (name === 'exists') {
      if (parts.length !== 1) this.fail('"exists" takes one value', start);
      return { type: 'flag', height, run: (context) => (first.run(context) ?? null) !== null };
    }
    if (name === 'and' || name === 'or') {
      if (parts.length !== 2 || !parts.every(({ type }) => isCondition(type))) {
        this.fail(`${quote(name)} takes two flags, not ${listOf(parts)}`, start);
      }
      const decisive = name === 'or';
      const run = (context: Context) => {
        const left = flagOf(first.run(context));
        const right = left === decisive ? left : flagOf(second.run(context));
        return right === decisive || left !== undefined ? right : undefined;
      };
      return { type: 'flag', height, run };
    }
    if (name !== 'if') return undefined;
    const type = parts.length === 3 && isCondition(first.type) && commonType(second.type, third.type);
    if (!type) return this.fail(`"if" takes a flag and two values of one type, not ${listOf(parts)}`, start);
    const run = (context: Context) => {
      const condition = flagOf(first.run(context));
      return condition === undefined ? undefined : conform((condition ? second : third).run(context), type);
    };
    return { type, height, run };
  }
}

const flagOf = (value: unknown) => (value === undefined ? undefined : Boolean(value));

function constant(value: number | string | boolean): Compiled<unknown> {
  const type = typeof value === 'number' ? 'number' : typeof value === 'string' ? 'text' : 'flag';
  return { type, height: 1, isConstant: true, run: () => value };
}

/** A value in just the form that its type promises, or `undefined` if there is a NaN in it. */
export function conform(value: unknown, type: Type): unknown {
  if (value === undefined || Number.isNaN(value)) return undefined;
  if (type === 'flag') return Boolean(value);
  if (!Array.isArray(value)) return value;
  if (value.includes(Number.NaN)) return undefined;
  return type === 'vector3' && value.length < 3 ? [...value, 0] : value;
}

/** An operation whose result exists only when all its arguments do. One on constants is done at once. */
export function strict<Context>(
  type: Type,
  parts: readonly Compiled<Context>[],
  run: Signature['run'],
): Compiled<Context> {
  const height = heightOver(parts);
  const evaluate = (context: Context) => {
    const args = [];
    for (const part of parts) {
      const value = part.run(context);
      if (value === undefined) return undefined;
      args.push(value);
    }
    return conform(run(...(args as never[])), type);
  };
  if (!parts.every(({ isConstant }) => isConstant)) return { type, height, run: evaluate };
  const value = evaluate(undefined as never);
  return { type, height, isConstant: true, run: () => value };
}

export function membersOf(type: Type): ReadonlyMap<string, Type> {
  if (type === 'hit') return HIT_MEMBERS;
  if (isVector(type)) return new Map(AXIS_NAMES.slice(0, sizeOf(type)).map((axis) => [axis, 'number']));
  return new Map(type === 'hits' || type === 'points' ? [['length', 'number']] : []);
}

function entryType(list: Type, index: number): Type | undefined {
  if (isVector(list)) return index < sizeOf(list) ? 'number' : undefined;
  if (list === 'points') return 'vector3';
  return list === 'hits' ? 'hit' : undefined;
}

export function fits(type: Type, pattern: Pattern): boolean {
  if (pattern === 'vector') return type === 'vector2' || type === 'vector3';
  return pattern === 'flag' ? isCondition(type) : type === pattern;
}

function accepts({ takes, repeats }: Signature, types: readonly Type[]): boolean {
  const hasCount = repeats ? types.length >= takes.length : types.length === takes.length;
  return hasCount && types.every((type, index) => fits(type, takes[Math.min(index, takes.length - 1)]));
}

export const nameOfPattern = (pattern: Pattern): string => nameOfType(pattern === 'vector' ? 'vector3' : pattern);

const joined = (words: string[]) => words.join(', ').replace(/, ([^,]*)$/, ' and $1');
const listOf = (parts: readonly { type: Type }[]) => joined(parts.slice(0, 6).map(({ type }) => nameOfType(type)));
const describeArguments = ({ takes }: Signature) => joined(takes.map(nameOfPattern));
