// What an expression can read of a line besides its keys, and the keys that mean more than is written.

import { toDegrees } from '../../math/angles.js';
import { clamp } from '../../math/numbers.js';
import { toWorld } from '../../math/pose.js';
import { degreesFromQuat, rotate } from '../../math/rotation.js';
import { add, addScaled, angleBetween, distance, normalize, type Point, subtract } from '../../math/vector.js';
import { type Compiled, strict } from '../expressions/compile.js';
import type { Type } from '../expressions/values.js';
import { KINDS, readKey, writtenKey } from '../kinds.js';
import type { Item, QueryResult, Scene, SceneBody } from '../types.js';
import { typeOfKey } from './key-types.js';

/** What a compiled expression reads its values from. */
export interface Context {
  readonly scene: Scene;
  /** Runs a value once, however many others read it. */
  once(value: Compiled<Context>): unknown;
  resultOf(query: string): QueryResult | undefined;
  /** The nearest point of a body, a segment or a circle. */
  nearestOn(name: string, point: Point): Point | undefined;
  /** Where a body is, once it has been placed. */
  bodyOf(name: string): SceneBody | undefined;
  timeOf(clock: string): number | undefined;
  hasReached(stage: string): boolean;
}

export type Member = Compiled<Context>;

/** The values that a member is made from. */
export interface Parts {
  /** One of the line's keys, as it is written. */
  key(key: string): Member;
  /** A value that needs the line's query to have been run. */
  fromResult(type: Type, read: (result: QueryResult) => unknown): Member;
  /** A value that needs another line to be in its place. */
  after(name: string, value: Member): Member;
}

type Members = Record<string, (parts: Parts) => Member>;

/** The member that a line's name stands for when it is written alone. */
export const BARE_MEMBERS: ReadonlyMap<string, string> = new Map(
  Object.entries({ let: 'value', slider: 'value', clock: 'value', stage: 'value', dot: 'at', point: 'at' }),
);

const fromContext = (type: Type, run: Member['run']): Member => ({ type, height: 1, run });

const towardEnd = (from: Point, to: Point) => normalize(subtract(to, from));

/** The keys of a line that is written one way still answer when they are asked for the other way. */
function castMembers(item: Item): Members {
  if (writtenKey(item, 'to')) {
    return {
      direction: ({ key }) => strict('vector3', [key('from'), key('to')], towardEnd),
      stride: ({ key }) => strict('vector3', [key('to'), key('from')], subtract),
    };
  }
  const end = (from: Point, direction: Point, range: number) => addScaled(from, normalize(direction), range);
  return {
    to: ({ key }) => strict('vector3', [key('from'), key('direction'), key('range')], end),
    stride: ({ key }) => key('direction'),
  };
}

/** A value that follows from where a body is, however its pose was written. */
function placedMember({ name }: Item, type: Type, read: (body: SceneBody) => unknown): Members[string] {
  const run = (context: Context) => {
    const body = context.bodyOf(name);
    return body && read(body);
  };
  return ({ after }) => after(name, fromContext(type, run));
}

const upOf = ({ rotation, scale }: SceneBody) => rotate(rotation, [0, Math.sign(scale[1]), 0]);

function cornersOf(body: SceneBody): Point[] {
  return ['a', 'b', 'c'].map((key) => toWorld(body, readKey<Point>(body.item, key)));
}

/** A body that is posed by a `matrix` or a `quat` still answers when it is asked for the keys that those replace. */
function poseMembers(item: Item): Members {
  const has = (key: string) => item.fields.some((field) => field.key === key);
  const degrees = placedMember(item, 'vector3', ({ rotation }) => degreesFromQuat(rotation));
  if (!has('matrix')) return has('quat') ? { rotate: degrees } : {};
  return {
    at: placedMember(item, 'vector3', ({ position }) => position),
    rotate: degrees,
    scale: placedMember(item, 'vector3', (body) => body.scale),
  };
}

function arrowMembers(item: Item): Members {
  if (writtenKey(item, 'direction')) {
    return {
      to: ({ key }) => strict('vector3', [key('from'), key('direction')], add),
      length: ({ key }) => strict('number', [key('direction')], (by: Point) => Math.hypot(...by)),
    };
  }
  return { ...LINE_MEMBERS, direction: ({ key }) => strict('vector3', [key('to'), key('from')], subtract) };
}

/** A dot that is `on` something stays on it when that moves. */
function dotMembers({ fields }: Item): Members {
  const on = fields.find(({ key }) => key === 'on')?.value as string[] | undefined;
  if (!on) return {};
  const at = ({ key, after }: Parts): Member => {
    const written = after(on[0], key('at'));
    const run = (context: Context) => {
      const point = written.run(context) as Point | undefined;
      return point && context.nearestOn(on[0], point)?.slice(0, point.length);
    };
    return { type: written.type, height: written.height, run };
  };
  return { at };
}

function rangeValue({ name }: Item, { key }: Parts): Member {
  const first = key('value');
  const now: Member = {
    type: 'number',
    height: first.height,
    run: (context) => context.timeOf(name) ?? first.run(context),
  };
  return strict('number', [now, key('min'), key('max')], clamp);
}

const LINE_MEMBERS: Members = { length: ({ key }) => strict('number', [key('from'), key('to')], distance) };

const RESULT_MEMBERS: Members = {
  hit: ({ fromResult }) => fromResult('hit', ({ hit }) => hit),
  hits: ({ fromResult }) => fromResult('hits', ({ hits }) => hits),
};

const cornerDegrees = (at: Point, from: Point, to: Point) =>
  toDegrees(angleBetween(subtract(from, at), subtract(to, at)));

const MEMBERS_OF_KIND: Record<string, ((item: Item) => Members) | undefined> = {
  let: () => ({ value: ({ key }) => key('is') }),
  slider: (item) => ({ value: (parts) => rangeValue(item, parts) }),
  clock: (item) => ({ value: (parts) => rangeValue(item, parts) }),
  stage: ({ name }) => ({ value: () => fromContext('flag', (context) => context.hasReached(name)) }),
  plane: (item) => ({ normal: placedMember(item, 'vector3', upOf) }),
  triangle: (item) => ({ corners: placedMember(item, 'points', cornersOf) }),
  polygon: () => RESULT_MEMBERS,
  disc: () => RESULT_MEMBERS,
  point: () => ({ ...RESULT_MEMBERS, location: ({ fromResult }) => fromResult('text', ({ location }) => location) }),
  ray2d: () => ({
    ...RESULT_MEMBERS,
    direction: ({ key }) => strict('vector2', [key('from'), key('to')], (from, to) => towardEnd(from, to).slice(0, 2)),
  }),
  dot: dotMembers,
  segment: () => LINE_MEMBERS,
  dimension: () => LINE_MEMBERS,
  arrow: arrowMembers,
  angle: () => ({ degrees: ({ key }) => strict('number', [key('at'), key('from'), key('to')], cornerDegrees) }),
};

/** These come before a line's keys of the same name. */
export function derivedMembers(item: Item): Members {
  const { role, keys } = KINDS[item.kind];
  if (role !== 'query') return { ...(role === 'body' && poseMembers(item)), ...MEMBERS_OF_KIND[item.kind]?.(item) };
  return { ...RESULT_MEMBERS, ...('direction' in keys && castMembers(item)) };
}

/** All that may follow a line's name and a dot. */
export function membersOfLine(item: Item): string[] {
  const keys = Object.entries(KINDS[item.kind].keys).filter(([, spec]) => typeOfKey(spec) && spec.type !== 'label');
  return [...new Set([...Object.keys(derivedMembers(item)), ...keys.map(([key]) => key)])];
}
