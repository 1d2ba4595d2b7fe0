import { boundsOf } from '../../math/bounds.js';
import { addScaled } from '../../math/vector.js';
import type { LiveScene, Overlap, SceneBody, SceneQuery } from '../../scene/index.js';
import { isCast, queryKind, readKey } from '../../scene/index.js';
import { isEndless } from '../../shapes/index.js';
import type { Color, DisplayList, Size, Solid, View } from '../display-list.js';
import { fitAspect, homeView } from '../framing.js';
import { DEFAULT_OVERLAYS, type Overlays } from '../overlays.js';
import { blend } from '../palette.js';
import { cornersAround, meshLookOf } from '../shapes.js';
import { Sketch } from '../sketch.js';
import { Viewport } from '../viewport.js';
import { nearestGap } from './gaps.js';
import { drawnLength, QueryMarks } from './query-marks.js';

/** How a lab changes a body's look. */
export interface BodyLook extends Partial<Pick<Solid, 'color' | 'opacity' | 'checker' | 'shadow'>> {
  /** Out of the picture, though still in the world. */
  hidden?: boolean;
}

export interface PictureOptions {
  overlays: Overlays;
  flat?: boolean;
  /** Whether to draw the queries and colour what they hit. Default true. */
  queries?: boolean;
  /** The names of the things to outline. */
  emphasised?: readonly string[];
  /** The body whose overlaps are shown. */
  mover?: string | null;
  /** Whether that body slides along the others when it is dragged. */
  sliding?: boolean;
}

/** Colliders, names and bounds are drawn for this many bodies at most: more would be slow, and unreadable. */
const MAX_OUTLINES = 200;
/** With more queries than this, only the emphasised ones get labels, normals and gaps. */
const MAX_DETAILED_QUERIES = 6;
const MAX_OVERLAPS = 6;
const COURSE_COLORS = new Map(Object.entries({ marble: 'query', checkpoint: 'normal', goal: 'hit' }));

/** Turns a scene and its results into display lists, and keeps what has not changed from one to the next. */
export class ScenePicture {
  private readonly looks = new Map<string, BodyLook>();
  private solidOfBody = new WeakMap<SceneBody, Solid>();
  private drawn: { bodies: readonly SceneBody[]; solids: Solid[]; colliding: SceneBody[] } | null = null;
  private overlaps: { bodies: readonly SceneBody[]; mover: string; found: Overlap[] } | null = null;

  constructor(private readonly live: LiveScene) {}

  /** Looks add up; `null` takes them away. False if nothing changed. */
  setLook(name: string, look: BodyLook | null): boolean {
    const before = this.looks.get(name) ?? {};
    const after = look ? { ...before, ...look } : {};
    if (JSON.stringify(before) === JSON.stringify(after)) return false;
    this.looks.set(name, after);
    const body = this.live.body(name);
    if (body) this.solidOfBody.delete(body);
    this.drawn = null;
    return true;
  }

  clearLooks(): void {
    this.looks.clear();
    this.solidOfBody = new WeakMap();
    this.drawn = null;
  }

  /** The sketch of one frame, to which the caller can add. */
  draw(viewport: Viewport, options: PictureOptions): Sketch {
    const { overlays, flat = false, queries = true, emphasised = [], mover, sliding } = options;
    const { solids, colliding } = this.followBodies();
    const { grid, axes } = overlays;
    const list: DisplayList = {
      view: viewport.view,
      flat,
      grid,
      axes,
      solids,
      tints: new Map(),
      extras: [],
      marks: [],
      labels: [],
    };
    const sketch = new Sketch(list, viewport);

    for (const { name, collider } of colliding) {
      if (!collider) continue;
      sketch.outline(collider.shape, collider, { color: 'bounds', fill: 0.09, width: 1.5 });
      if (overlays.labels)
        sketch.label(`${name}.collider`, topOf(collider), `tested as a ${collider.shape.type}`, 'bounds');
    }
    if (overlays.bounds || overlays.names) this.drawBodyNotes(sketch, overlays);
    for (const name of emphasised) this.emphasise(sketch, name);
    if (queries) this.drawCourse(sketch);
    if (queries) this.drawQueries(sketch, overlays, emphasised);
    if (mover && overlays.contacts) this.drawOverlaps(sketch, overlays, mover);
    if (mover && sliding) drawSlidingBox(sketch, this.live.body(mover));
    return sketch;
  }

  private followBodies(): NonNullable<ScenePicture['drawn']> {
    const { bodies } = this.live;
    if (this.drawn?.bodies === bodies) return this.drawn;
    const shown = this.looks.size > 0 ? bodies.filter(({ name }) => !this.looks.get(name)?.hidden) : bodies;
    const colliding = shown.filter((body) => body.collider).slice(0, MAX_OUTLINES);
    this.drawn = { bodies, solids: shown.map((body) => this.solidOf(body)), colliding };
    return this.drawn;
  }

  private solidOf(body: SceneBody): Solid {
    let solid = this.solidOfBody.get(body);
    if (!solid) {
      const { name, shape, position, rotation, scale } = body;
      const { color = body.color ?? 'body', opacity, checker, shadow } = this.looks.get(name) ?? {};
      solid = { name, shape, position, rotation, scale, color, opacity, checker, shadow };
      this.solidOfBody.set(body, solid);
    }
    return solid;
  }

  /** The first tint wins, so a hit shows even on a body that overlaps another. */
  private tint({ list }: Sketch, name: string, color: Color, share: number): void {
    const body = this.live.body(name);
    const solid = body && this.solidOf(body);
    if (!solid || list.tints.has(solid)) return;
    list.tints.set(solid, blend(color, share, solid.color === 'body' ? 'lit' : solid.color));
  }

  private drawBodyNotes(sketch: Sketch, overlays: Overlays): void {
    for (const body of this.live.bodies.slice(0, MAX_OUTLINES)) {
      const bounds = overlays.bounds && !isEndless(body.shape) && this.live.world.bounds(body.id);
      if (bounds) sketch.bounds(bounds, { color: 'bounds', width: 1, opacity: 0.7 });
      if (overlays.names) sketch.label(`${body.name}.name`, topOf(body), body.name);
    }
  }

  private emphasise(sketch: Sketch, name: string): void {
    const body = this.live.body(name);
    if (body) {
      const isMesh = meshLookOf(body.shape) !== null;
      const style = { color: 'selection', width: isMesh ? 1.25 : 2.25, hidden: 'hide' } as const;
      if (isMesh) sketch.boxEdges(cornersAround(body.shape, body), style);
      else sketch.outline(body.shape, body, style);
    }
    const query = this.live.queries.find((each) => each.name === name);
    if (!query) return;
    const glow = { color: 'selection', opacity: 0.25, hidden: 'show' } as const;
    if (!isCast(query)) sketch.dot(queryKind(query.kind).anchor(query), { ...glow, radius: 14 });
    else {
      const length = drawnLength(query, sketch.viewport);
      sketch.line([query.origin, addScaled(query.origin, query.direction, length)], { ...glow, width: 10 });
    }
  }

  /** The marble game's places, for whoever is building a level. */
  private drawCourse(sketch: Sketch): void {
    for (const item of this.live.scene.items) {
      const color = COURSE_COLORS.get(item.kind);
      if (!color) continue;
      const at = readKey<number[]>(item, 'at');
      sketch.circle(at, readKey<number>(item, 'radius'), { color, width: 2, hidden: 'show' }, [0, 1, 0]);
      sketch.label(`${item.name}.place`, at, item.name, color);
    }
  }

  private drawQueries(sketch: Sketch, overlays: Overlays, emphasised: readonly string[]): void {
    const { live } = this;
    const brief = { ...overlays, labels: false, normals: false, gaps: false };
    const isDetailed = ({ name }: SceneQuery) =>
      live.queries.length <= MAX_DETAILED_QUERIES || emphasised.includes(name);
    for (const query of live.queries) {
      const shown = isDetailed(query) ? overlays : brief;
      const marks = new QueryMarks(sketch, live, shown);
      const { hits } = live.results[query.name];
      marks.query(query, hits);
      for (const hit of hits) this.tint(sketch, hit.body, 'hit', 0.5);
      const gap = shown.gaps && isCast(query) && nearestGap(live, query, sketch.viewport);
      if (gap) marks.gap(query.name, gap);
    }
  }

  private drawOverlaps(sketch: Sketch, overlays: Overlays, mover: string): void {
    const { bodies } = this.live;
    if (this.overlaps?.bodies !== bodies || this.overlaps.mover !== mover) {
      this.overlaps = { bodies, mover, found: this.live.overlaps(mover).slice(0, MAX_OVERLAPS) };
    }
    const marks = new QueryMarks(sketch, this.live, overlays);
    for (const overlap of this.overlaps.found) {
      marks.overlap(overlap);
      for (const name of [mover, overlap.body]) this.tint(sketch, name, 'miss', 0.3);
    }
  }
}

/** A mesh slides as its fitted box, and would otherwise seem to stop short of things for no reason. */
export function drawSlidingBox(sketch: Sketch, body: SceneBody | undefined): void {
  if (body?.shape.type !== 'mesh' || body.collider) return;
  sketch.boxEdges(cornersAround(body.shape, body), { color: 'bounds', fill: 0.09 });
  sketch.label(`${body.name}.slides`, topOf(body), 'slides as this box', 'bounds');
}

function topOf(placed: NonNullable<SceneBody['collider']>): readonly number[] {
  const corners = cornersAround(placed.shape, placed);
  if (corners.length === 0) return placed.position;
  const { min, max } = boundsOf(corners);
  return [(min[0] + max[0]) / 2, max[1], (min[2] + max[2]) / 2];
}

/** The picture of a scene as a figure would first show it. With `renderSvg`, this draws scenes where there is no DOM. */
export function pictureOfScene(
  live: LiveScene,
  size: Size,
  options: { view?: View; overlays?: Partial<Overlays> } = {},
): DisplayList {
  const viewport = new Viewport(fitAspect(options.view ?? homeView(live, size), size), size);
  return new ScenePicture(live).draw(viewport, { overlays: { ...DEFAULT_OVERLAYS, ...options.overlays } }).list;
}
