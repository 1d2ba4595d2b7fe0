// The 2D half of a live scene: its shapes, and what its lines find.

import { type Hit2, locate2d, Polygon, type Shape2, sweep2d, type Vec2 } from '../../core/index.js';
import { distance, subtract, toVec2, toVec3 } from '../../math/vector.js';
import { quote } from '../errors.js';
import { KINDS, readKey } from '../kinds.js';
import { sameLine } from '../model/compare.js';
import type { Item, LiveScene, PlanarScene, PlanarShape, QueryResult, Results, SceneHit } from '../types.js';
import { readShape } from './shapes.js';

export { initExtras } from '../../core/index.js';

/** A warning names this many of the lines that are left out, and counts the rest. */
const MAX_NAMED = 8;

type Found = Omit<SceneHit, 'body'>;

/** Adding zero turns −0 into 0. */
const reversed = (normal: Vec2) => toVec2(normal.map((value) => -value + 0));

function lifted({ point, normal, distance, inside, depth }: Hit2): Found {
  return { distance: distance + 0, point: toVec3(point), normal: toVec3(normal), inside, depth };
}

/** How to move `mover` clear of `other`. */
function contact(mover: Shape2, other: Shape2): Pick<Hit2, 'point' | 'normal' | 'depth'> | null {
  if (mover instanceof Polygon && other instanceof Polygon) return mover.contact(other);
  const start = sweep2d(mover, [1, 0], other, { maxDistance: 0 });
  return start?.inside ? start : null;
}

export class FollowedPlane implements PlanarScene {
  private readonly known = new Map<string, PlanarShape>();
  /** Each pair is tested once, and again when either changes. */
  private readonly contacts = new WeakMap<Shape2, WeakMap<Shape2, ReturnType<typeof contact>>>();

  constructor(private readonly live: Pick<LiveScene, 'scene' | 'lines'>) {}

  get bodies(): PlanarShape[] {
    return this.shapesWithRole('body');
  }

  get queries(): PlanarShape[] {
    return this.shapesWithRole('query');
  }

  answer(line: Item, bodies: readonly Item[]): QueryResult {
    const excluded = [line.name, ...(readKey<string[] | undefined>(line, 'exclude') ?? [])];
    const own = this.shapeOf(line);
    const place = bodies.findIndex(({ name }) => name === line.name);
    const hits = bodies.flatMap((body, index): SceneHit[] => {
      const found = !excluded.includes(body.name) && this.test(own, this.shapeOf(body).tested, place > index);
      return found ? [{ ...found, body: body.name }] : [];
    });
    hits.sort((one, other) => one.distance - other.distance || (other.depth ?? 0) - (one.depth ?? 0));
    const hit = hits[0] ?? null;
    if (line.kind === 'point') return { hit, hits, location: hit ? (hit.inside ? 'inside' : 'boundary') : 'outside' };
    return { hit, hits: line.kind === 'ray2d' ? hits.slice(0, 1) : hits };
  }

  results(): Results {
    const { scene, lines } = this.live;
    for (const name of this.known.keys()) if (!KINDS[lines.get(name)?.kind ?? 'camera'].planar) this.forget(name);
    const bodies = this.bodies.map(({ item }) => item);
    const resultOf = ({ name }: Item): QueryResult => {
      const line = lines.get(name);
      return line ? this.answer(line, bodies) : { hit: null, hits: [] };
    };
    const items = scene.items.filter(({ kind }) => KINDS[kind].planar);
    return Object.fromEntries(items.map((item) => [item.name, resultOf(item)]));
  }

  leftOut(flat: boolean): { names: string[]; sentence: string } {
    const isLeftOut = ({ kind }: Item) => (flat ? ['body', 'query'].includes(KINDS[kind].role) : KINDS[kind].planar);
    const names = this.live.scene.items.filter(isLeftOut).map(({ name }) => name);
    const rest = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '';
    const list = names.slice(0, MAX_NAMED).map(quote).join(', ') + rest;
    const lines = `${flat ? '3D' : '2D'} ${names.length === 1 ? 'line' : 'lines'}`;
    const sentence = `This picture is ${flat ? '2D' : '3D'}, so it leaves out the ${lines} ${list}.`;
    return { names, sentence: names.length > 0 ? sentence : '' };
  }

  dispose(): void {
    for (const name of this.known.keys()) this.forget(name);
  }

  private shapesWithRole(role: 'body' | 'query'): PlanarShape[] {
    return this.live.lines.items.filter(({ kind }) => KINDS[kind].planar === role).map((item) => this.shapeOf(item));
  }

  private shapeOf(item: Item): PlanarShape {
    const former = this.known.get(item.name);
    if (former && sameLine(former.item, item)) return former;
    this.forget(item.name);
    const shape = readShape(item);
    this.known.set(item.name, shape);
    return shape;
  }

  private forget(name: string): void {
    const tested = this.known.get(name)?.tested;
    if (tested instanceof Polygon) tested.dispose();
    this.known.delete(name);
  }

  /** What one line finds of one body. `isLater` says that the line is a body too, and is written after that one. */
  private test({ item, center, tested: own }: PlanarShape, body: Shape2 | null, isLater: boolean): Found | null {
    if (!own || !body) return null;
    if (item.kind === 'point') {
      const location = locate2d(body, center);
      return location === 'outside' ? null : { distance: 0, point: toVec3(center), inside: location === 'inside' };
    }
    if (item.kind === 'ray2d') {
      const to = readKey<Vec2>(item, 'to');
      const hit = sweep2d(own, toVec2(subtract(to, center)), body, { maxDistance: distance(center, to) });
      return hit && lifted(hit);
    }
    // Both bodies of a pair report one contact, each from its own side.
    const found = isLater ? this.contactOf(own, body) : this.contactOf(body, own);
    if (!found) return null;
    const normal = isLater ? found.normal : reversed(found.normal);
    return { distance: 0, point: toVec3(found.point), normal: toVec3(normal), depth: found.depth };
  }

  private contactOf(mover: Shape2, other: Shape2): ReturnType<typeof contact> {
    const ofMover = this.contacts.get(mover) ?? new WeakMap();
    this.contacts.set(mover, ofMover);
    if (!ofMover.has(other)) ofMover.set(other, contact(mover, other));
    return ofMover.get(other) ?? null;
  }
}
