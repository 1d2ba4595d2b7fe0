// The values of one scene at one moment. Bodies and queries are evaluated at once, because the world needs them, and
// everything else when it is first read.

import { clamp } from '../../math/numbers.js';
import type { Point } from '../../math/vector.js';
import type { Value, Values } from '../../shapes/keys.js';
import { KINDS, readerOf, readKey } from '../kinds.js';
import { runQuery } from '../results.js';
import type {
  Evaluation,
  Item,
  LabelPart,
  Lines,
  QueryResult,
  Rail,
  Scene,
  SceneBody,
  SceneFollower,
  SceneMark,
  SceneRange,
  SceneStage,
} from '../types.js';
import { isDisplayKey, placesBodies, placingFields } from './key-types.js';
import type { Context, Member } from './members.js';
import { extentOf } from './points.js';
import { type Program, programOf } from './program.js';
import { nearestOnRail, planarRail } from './rails.js';

/** These are not always as written: a dot may be `on` something, and an arrow may have a `direction`. */
const DERIVED_PLACES: Record<string, string | undefined> = { dot: 'at', arrow: 'to' };

const isInWorld = ({ kind }: Item) => KINDS[kind].role !== 'mark' && KINDS[kind].role !== 'value';

function remembered<Key, Result>(cache: Map<Key, Result>, key: Key, work: () => Result): Result {
  if (!cache.has(key)) cache.set(key, work());
  return cache.get(key) as Result;
}

export class SceneEvaluation implements Evaluation, Context {
  readonly stage: number;
  readonly display: ReadonlyMap<string, Values>;

  private readonly program: Program;
  private readonly items: readonly Item[];
  private readonly stageItems: readonly Item[];
  private readonly offStage: ReadonlySet<string>;
  private readonly known = new Map<Member, unknown>();
  private readonly results = new Map<string, QueryResult | undefined>();
  /** The lines with their expressions replaced by values. `undefined` for one that does not exist just now. */
  private readonly plainLines = new Map<string, Item | undefined>();
  /** Whether a body has been evaluated since the world was last brought up to date. */
  private worldIsBehind = true;
  private knownMarks: SceneMark[] | undefined;

  constructor(
    readonly scene: Scene,
    private readonly follower: SceneFollower,
  ) {
    this.program = programOf(scene);
    this.items = this.program.authored.map((name) => scene.get(name) as Item);
    this.stageItems = this.items.filter(({ kind }) => kind === 'stage');
    this.stage = clamp(follower.playback.stage, 0, Math.max(this.stageItems.length - 1, 0));
    this.offStage = this.findOffStage();

    // Bodies go first, so that in most scenes the world is complete before the first query is run.
    const placed = this.items.filter(isInWorld);
    for (const item of placed) if (placesBodies(item)) this.plainLine(item);
    for (const item of placed) this.plainLine(item);
    this.followLines();
    this.display = this.findDisplay(placed);
  }

  get marks(): readonly SceneMark[] {
    const isOnStage = ({ kind, name }: Item) => KINDS[kind].role === 'mark' && !this.offStage.has(name);
    this.knownMarks ??= this.items.filter(isOnStage).flatMap((item) => this.markOf(item) ?? []);
    return this.knownMarks;
  }

  get ranges(): SceneRange[] {
    const items = this.items.filter(({ kind, name }) => 'min' in KINDS[kind].keys && !this.offStage.has(name));
    return items.flatMap((item) => {
      if (item.kind === 'slider' && this.timeOf(item.name) !== undefined) return [];
      const values = this.valuesOf(item, 'value');
      if (!values) return [];
      const keys = Object.keys(KINDS[item.kind].keys).map((key) => [key, values.get(key) ?? readKey(item, key)]);
      const range: SceneRange = { ...Object.fromEntries(keys), name: item.name, kind: item.kind, item };
      return range.min < range.max ? [range] : [];
    });
  }

  get stages(): SceneStage[] {
    return this.stageItems.map(({ name }) => ({ name, caption: this.read<LabelPart[]>(name, 'caption') ?? [] }));
  }

  get values(): Record<string, unknown> {
    const named = this.items.filter(({ kind }) => KINDS[kind].role === 'value' && kind !== 'stage');
    return Object.fromEntries(named.map(({ name }) => [name, structuredClone(this.read(name, 'value') ?? null)]));
  }

  read<T>(name: string, member: string): T | undefined {
    return this.program.member(name, member).run(this) as T | undefined;
  }

  compute(text: string): unknown {
    return this.program.compileText(text).run(this);
  }

  railOf(name: string): Rail | undefined {
    const item = this.scene.get(name) as Item;
    if (KINDS[item.kind].planar) {
      const line = this.plainLine(item);
      return line && planarRail(line);
    }
    if (isInWorld(item)) {
      const body = this.bodyOf(name);
      return body && { type: 'body', id: body.id };
    }
    const point = (key: string) => this.read<Point>(name, key);
    if (item.kind === 'segment') {
      const from = point('from');
      const to = point('to');
      return from && to && { type: 'segment', from, to };
    }
    const center = point('at');
    const normal = point('normal');
    const radius = this.read<number>(name, 'radius');
    return center && normal && radius !== undefined ? { type: 'circle', center, normal, radius } : undefined;
  }

  extent(names?: readonly string[]): Point[] {
    const items = this.items.filter(({ kind, name }) => KINDS[kind].role === 'mark' && (names?.includes(name) ?? true));
    return items.flatMap((item) => {
      const mark = this.markOf(item);
      return mark ? extentOf(mark) : [];
    });
  }

  once(value: Member): unknown {
    if (this.known.has(value)) return this.known.get(value);
    const result = value.run(this);
    this.known.set(value, result);
    return result;
  }

  resultOf(name: string): QueryResult | undefined {
    return remembered(this.results, name, () => {
      const { follower } = this;
      const line = this.plainLine(this.scene.get(name) as Item);
      if (!line) return undefined;
      // The program may have come from an earlier scene, whose lines had other numbers.
      const seen = this.program.bodiesSeenBy(line).map((body) => this.scene.get(body.name) as Item);
      if (KINDS[line.kind].planar) {
        const bodies = seen.flatMap((body) => this.plainLine(body) ?? []);
        return follower.planar?.answer(line, bodies);
      }
      this.placeBodies(seen);
      return follower.blaming(line, () => runQuery(follower.world, follower.queryOf(line), follower.nameOf));
    });
  }

  nearestOn(name: string, point: Point): Point | undefined {
    const rail = this.railOf(name);
    return rail && nearestOnRail(rail, point, this.follower);
  }

  bodyOf(name: string): SceneBody | undefined {
    this.placeBodies(this.program.linesPlacing(name));
    return this.follower.body(name);
  }

  timeOf(clock: string): number | undefined {
    return this.follower.playback.times.get(clock);
  }

  hasReached(stage: string): boolean {
    return this.stageItems.findIndex(({ name }) => name === stage) <= this.stage;
  }

  /**
   * The names that are hidden at this stage. Before the first stage that names a line, it is the opposite of what that
   * says.
   */
  private findOffStage(): Set<string> {
    const shown = new Map<string, boolean>();
    this.stageItems.forEach((item, index) => {
      for (const key of ['hide', 'show']) {
        for (const name of readKey<string[] | undefined>(item, key) ?? []) {
          if (index <= this.stage) shown.set(name, key === 'show');
          else if (!shown.has(name)) shown.set(name, key === 'hide');
        }
      }
    });
    return new Set([...shown.keys()].filter((name) => !shown.get(name)));
  }

  private plainLine(item: Item): Item | undefined {
    const placing = placingFields(item);
    if (placing.length === 0) return item;
    return remembered(this.plainLines, item.name, () => {
      const fields = item.fields.map((field) => {
        if (!placing.includes(field)) return field;
        const value = this.read(item.name, field.key) as Value;
        // Lines are compared by their text, so it must change when the value does.
        return { ...field, value, text: `${field.text} = ${value}` };
      });
      if (placesBodies(item)) this.worldIsBehind = true;
      const line = { ...item, fields };
      const exists = fields.every(({ value }) => value !== undefined) && !KINDS[item.kind].check?.(readerOf(line));
      return exists ? line : undefined;
    });
  }

  private placeBodies(bodies: readonly Item[]): void {
    for (const body of bodies) this.plainLine(body);
    if (this.worldIsBehind) this.followLines();
  }

  /** A line that is not evaluated yet stays as it was for now. No query that is run meanwhile can see it. */
  private followLines(): void {
    const { scene, follower, plainLines } = this;
    const current = (item: Item) => {
      if (!isInWorld(item)) return undefined;
      if (plainLines.has(item.name)) return plainLines.get(item.name);
      if (placingFields(item).length === 0) return item;
      const former = follower.lines.get(item.name);
      return former?.kind === item.kind ? former : undefined;
    };
    const items = scene.items.map(current).filter((item) => item !== undefined);
    const byName = new Map(items.map((item) => [item.name, item]));
    const lines: Lines = { items, get: (name) => byName.get(name), locate: (name, key) => scene.locate(name, key) };
    follower.follow(lines);
    this.worldIsBehind = false;
  }

  /** The former map is kept if it says the same, so that the picture knows that it need not change. */
  private findDisplay(items: readonly Item[]): ReadonlyMap<string, Values> {
    const display = new Map<string, Values>();
    for (const item of items) {
      const keys = item.fields.filter(({ key, expression }) => expression && isDisplayKey(item, key));
      if (keys.length === 0) continue;
      const values = Object.fromEntries(keys.map(({ key }) => [key, this.read<Value>(item.name, key)]));
      display.set(item.name, Object.values(values).includes(undefined) ? { hidden: true } : values);
    }
    for (const name of this.offStage) display.set(name, { ...display.get(name), hidden: true });
    const former = this.follower.evaluation?.display;
    return former && JSON.stringify([...former]) === JSON.stringify([...display]) ? former : display;
  }

  /** The keys that a line has, and one member more. `undefined` if any of them does not exist just now. */
  private valuesOf({ name, fields }: Item, member?: string): Map<string, unknown> | undefined {
    const values = new Map<string, unknown>();
    for (const { key, value, expression } of fields) values.set(key, expression ? this.read(name, key) : value);
    if (member) values.set(member, this.read(name, member));
    for (const value of values.values()) if (value === undefined) return undefined;
    return values;
  }

  private markOf(item: Item): SceneMark | undefined {
    const { name, kind } = item;
    const { keys } = KINDS[kind];
    const values = this.valuesOf(item, DERIVED_PLACES[kind]);
    if (!values || values.get('when') === false || Number(values.get('copies')) < 1) return undefined;
    return { name, kind, item, read: <T>(key: string) => (values.get(key) ?? keys[key]?.default) as T };
  }
}
