import { onDemand } from '../../core/on-demand.js';
import { boundsOf, boxCorners } from '../../math/bounds.js';
import { toWorld } from '../../math/pose.js';
import { addScaled } from '../../math/vector.js';
import type { Evaluation, LiveScene, Overlap, SceneBody, SceneQuery } from '../../scene/index.js';
import { isCast, queryKind, readKey } from '../../scene/index.js';
import { isEndless, lookOf } from '../../shapes/index.js';
import type { Color, DisplayList, Size, Solid, View } from '../display-list.js';
import { fitAspect, homeView } from '../framing.js';
import { DEFAULT_OVERLAYS, type Overlays } from '../overlays.js';
import { blend } from '../palette.js';
import { cornersAround, meshLookOf, planeNormal, roundOf } from '../shapes.js';
import { Sketch } from '../sketch.js';
import { Viewport } from '../viewport.js';
import { nearestGap } from './gaps.js';
import { drawnLength, QueryMarks } from './query-marks.js';

/** How a lab changes a body's look. */
export interface BodyLook extends Partial<Pick<Solid, 'color' | 'opacity' | 'checker' | 'shadow'>> {
  /** Out of the picture, though still in the world. */
  hidden?: boolean;
}

type BodySolid = Solid & { hidden?: boolean; wire: boolean };

/** What draws an author's marks. It must be loaded before a scene that has any is drawn. */
export const markDrawing = onDemand(() => import('./author-marks.js'));

export interface PictureOptions {
  overlays: Overlays;
  flat?: boolean;
  /** Whether to draw the queries and colour what they hit. Default true. */
  queries?: boolean;
  /** Whether to draw an author's marks. Default true. */
  marks?: boolean;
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
/** With more outlined bodies than this, hulls, cylinders and cones go without the lines on their edges. */
const MAX_EDGED = 16;
const MAX_OVERLAPS = 6;
/** A finer mesh than this that asks for `wire` is drawn as glass. */
const MAX_WIRE_TRIANGLES = 5000;
const COURSE_COLORS = new Map(Object.entries({ marble: 'query', checkpoint: 'normal', goal: 'hit' }));

/** Shading alone would leave two faces that are lit alike looking like one. A box's edges are shaded with it. */
const hasEdges = ({ shape }: SceneBody) => 'contour' in lookOf(shape);

/** Turns a scene and its results into display lists, and keeps what has not changed from one to the next. */
export class ScenePicture {
  private readonly looks = new Map<string, BodyLook>();
  private solidOfBody = new WeakMap<SceneBody, BodySolid>();
  private drawn: { bodies: readonly SceneBody[]; solids: Solid[]; outlined: SceneBody[] } | null = null;
  private display: Evaluation['display'] | undefined;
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
    const { solids, outlined } = flat ? { solids: [], outlined: [] } : this.followBodies();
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

    for (const body of outlined) {
      const { name, collider } = body;
      const { wire, opacity = 1 } = this.solidOf(body);
      if (wire) this.drawWire(sketch, body);
      else if (hasEdges(body) && outlined.length <= MAX_EDGED) {
        sketch.outline(body.shape, body, { color: 'black', width: 1, opacity: 0.22 * opacity, hidden: 'hide' });
      }
      if (!collider) continue;
      sketch.outline(collider.shape, collider, { color: 'bounds', fill: 0.09, width: 1.5 });
      if (overlays.labels)
        sketch.label(`${name}.collider`, topOf(collider), `tested as a ${collider.shape.type}`, 'bounds');
    }
    if (!flat && (overlays.bounds || overlays.names)) this.drawBodyNotes(sketch, overlays);
    for (const name of emphasised) this.emphasise(sketch, name);
    if (queries) this.drawCourse(sketch);
    if (queries) this.drawQueries(sketch, overlays, emphasised);
    if (mover && overlays.contacts) this.drawOverlaps(sketch, overlays, mover);
    if (mover && sliding) drawSlidingBox(sketch, this.live.body(mover));
    const marks = this.live.evaluation?.marks;
    if (marks?.length && options.marks !== false) markDrawing.get().drawMarks(sketch, marks, emphasised);
    return sketch;
  }

  private followBodies(): NonNullable<ScenePicture['drawn']> {
    const { live } = this;
    const { bodies } = live;
    const display = live.evaluation?.display;
    if (this.drawn?.bodies === bodies && display === this.display) return this.drawn;
    if (display !== this.display) this.solidOfBody = new WeakMap();
    this.display = display;
    const solids: Solid[] = [];
    const outlined: SceneBody[] = [];
    for (const body of bodies) {
      const solid = this.solidOf(body);
      if (solid.hidden) continue;
      solids.push(solid);
      if ((body.collider || solid.wire || hasEdges(body)) && outlined.length < MAX_OUTLINES) outlined.push(body);
    }
    this.drawn = { bodies, solids, outlined };
    return this.drawn;
  }

  private solidOf(body: SceneBody): BodySolid {
    let solid = this.solidOfBody.get(body);
    if (!solid) {
      const { name, shape, position, rotation, scale, shear } = body;
      solid = { name, shape, position, rotation, scale, shear, ...this.writtenLook(body) };
      const look = Object.entries(this.looks.get(name) ?? {}).filter(([, value]) => value !== undefined);
      Object.assign(solid, Object.fromEntries(look));
      this.solidOfBody.set(body, solid);
    }
    return solid;
  }

  /** A wire body is still a solid, which cannot be seen, so that the pointer can take hold of it. */
  private writtenLook(body: SceneBody): BodyLook & Pick<BodySolid, 'color' | 'wire'> {
    const { live } = this;
    const sensor = live.shown<boolean>(body, 'sensor');
    const wire = sensor || live.shown<boolean>(body, 'wire');
    const isTooFine = wire && (meshLookOf(body.shape)?.triangles.indices.length ?? 0) > MAX_WIRE_TRIANGLES * 3;
    const opacity = live.shown<number>(body, 'opacity') * (isTooFine ? 0.25 : sensor ? 0.1 : wire ? 0 : 1);
    const color = live.shown<Color | undefined>(body, 'color') ?? (sensor ? 'normal' : 'body');
    return { color, wire, hidden: live.shown<boolean>(body, 'hidden'), opacity: opacity < 1 ? opacity : undefined };
  }

  private drawWire(sketch: Sketch, body: SceneBody): void {
    const { color } = this.solidOf(body);
    const style = {
      color: color === 'body' ? 'muted' : color,
      opacity: this.live.shown<number>(body, 'opacity'),
      dashed: this.live.shown<boolean>(body, 'sensor'),
    };
    sketch.outline(body.shape, body, style, MAX_WIRE_TRIANGLES);
    // An outline alone would look flat.
    const round = roundOf(body.shape, body);
    if (!round) return;
    const faint = { ...style, width: 1, opacity: 0.45 * style.opacity };
    for (const end of [round.from, round.to]) sketch.circle(end, round.radius, faint, planeNormal(body));
  }

  /** A body with a colour of its own keeps it. The first tint wins, so a hit shows on a body that overlaps another. */
  private tint({ list }: Sketch, name: string, color: Color, share: number): void {
    const body = this.live.body(name);
    const solid = body && this.solidOf(body);
    if (solid?.color !== 'body' || solid.hidden || list.tints.has(solid)) return;
    if (body && this.live.shown(body, 'color')) return;
    list.tints.set(solid, blend(color, share, 'lit'));
  }

  private drawBodyNotes(sketch: Sketch, overlays: Overlays): void {
    for (const body of this.live.bodies.slice(0, MAX_OUTLINES)) {
      if (this.solidOf(body).hidden) continue;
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
      // Among the parts of a level, a box alone would not say which is meant.
      if (body.group) this.tint(sketch, name, 'selection', 0.45);
      if (isMesh) sketch.boxEdges(cornersAround(body.shape, body), style);
      else sketch.outline(body.shape, body, style);
    }
    const group = this.live.group(name);
    if (group) {
      const corners = boxCorners(group.bounds).map((corner) => toWorld(group, corner));
      sketch.boxEdges(corners, { color: 'selection', width: 1.25, dashed: true, hidden: 'hide' });
    }
    const query = this.live.queries.find((each) => each.name === name);
    if (!query) return;
    const glow = { color: 'selection', opacity: 0.25, hidden: 'show' } as const;
    const path = isCast(query)
      ? [query.origin, addScaled(query.origin, query.direction, drawnLength(query, sketch.viewport))]
      : this.live.results[name].hit?.points;
    if (path) sketch.line(path, { ...glow, width: 10 });
    else sketch.dot(queryKind(query.kind).anchor(query), { ...glow, radius: 14 });
  }

  /** The marble game's places, for whoever is building a level. */
  private drawCourse(sketch: Sketch): void {
    for (const item of this.live.lines.items) {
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
      if (live.shown(query, 'hidden')) continue;
      const first = sketch.list.marks.length;
      const shown = isDetailed(query) ? overlays : brief;
      const marks = new QueryMarks(sketch, live, shown);
      const { hits } = live.results[query.name];
      marks.query(query, hits);
      for (const hit of hits) if (!hit.points) this.tint(sketch, hit.body, 'hit', 0.5);
      const gap = shown.gaps && nearestGap(live, query, sketch.viewport);
      if (gap) marks.gap(query.name, gap);
      const opacity = live.shown<number>(query, 'opacity');
      const fillShare = live.shown(query, 'wire') ? 0 : 1;
      for (const mark of sketch.list.marks.slice(first)) {
        mark.opacity = (mark.opacity ?? 1) * opacity * (mark.kind === 'face' ? fillShare : 1);
      }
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
