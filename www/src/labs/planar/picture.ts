// Draws a scene's 2D lines and their answers, in the colours that those have in 3D.

import { Polygon, type Vec2 } from '../../core/index.js';
import { add, addScaled, distance, normalize, type Point, subtract } from '../../math/vector.js';
import type { Color, DisplayList, Size, View } from '../../render/display-list.js';
import { fitAspect, flatView } from '../../render/framing.js';
import { formatNumber } from '../../render/numbers.js';
import { DEFAULT_OVERLAYS, type Overlays } from '../../render/overlays.js';
import { blend } from '../../render/palette.js';
import { ScenePicture } from '../../render/picture/scene-picture.js';
import type { ShapeStyle, Sketch } from '../../render/sketch.js';
import { Viewport } from '../../render/viewport.js';
import { type LiveScene, type PlanarShape, type QueryResult, readKey, type SceneHit } from '../../scene/index.js';
import { RAY_WIDTH } from '../../scene/queries/cast.js';
import { cornersOf, fitUnlessWithin, USUAL_VIEW } from './flat.js';

const NORMAL_PIXELS = 40;

export interface PlaneOptions {
  overlays: Overlays;
  /** The names of the things to outline. */
  emphasised?: readonly string[];
  triangles?: boolean;
  /** A lesson's colour for each body, in place of the usual one. */
  colorOf?(body: PlanarShape): Color;
}

/** Where a point lies, in words. */
export function describePoint({ hit }: QueryResult): string {
  return hit ? `${hit.inside ? 'inside' : 'on the boundary of'} ${hit.body}` : 'outside';
}

function outline(sketch: Sketch, shape: PlanarShape, style: ShapeStyle, offset: Point = [0, 0]): void {
  const rings = shape.rings.map((ring) => ring.map((corner) => add(corner, offset)));
  if (rings.length > 0) sketch.polygon(rings, style);
  else sketch.circle(add(shape.center, offset), shape.radius, style);
}

export class PlanePicture {
  constructor(
    private readonly sketch: Sketch,
    private readonly live: LiveScene,
    private readonly options: PlaneOptions,
  ) {}

  /** It all goes under an author's marks. */
  draw({ answers = true } = {}): void {
    const { sketch, live } = this;
    const shown = (shapes: readonly PlanarShape[] = []) => shapes.filter((shape) => !live.shown(shape, 'hidden'));
    const bodies = shown(live.planar?.bodies);
    const queries = answers ? shown(live.planar?.queries) : [];
    const hitNames = new Set(queries.flatMap(({ name }) => live.results[name].hits.map(({ body }) => body)));
    sketch.under(() => {
      for (const body of bodies) this.styled(body, () => this.body(body, hitNames.has(body.name)));
      if (answers && this.options.overlays.contacts) this.overlaps(bodies);
      for (const query of queries) {
        this.styled(query, () => (query.item.kind === 'point' ? this.point(query) : this.cast(query)));
      }
    });
  }

  /** Draws one line's marks with its `opacity` and `wire`, over its glow and under its fault. */
  private styled(shape: PlanarShape, draw: () => void): void {
    const { sketch, live } = this;
    if (this.options.emphasised?.includes(shape.name)) this.glow(shape);
    const first = sketch.list.marks.length;
    draw();
    const opacity = live.shown<number>(shape, 'opacity');
    const fillShare = live.shown(shape, 'wire') ? 0 : 1;
    for (const mark of sketch.list.marks.slice(first)) {
      mark.opacity = (mark.opacity ?? 1) * opacity * (mark.kind === 'face' ? fillShare : 1);
    }
    if (!shape.fault) return;
    const at = shape.fault.at ?? shape.center;
    sketch.dot(at, { color: 'miss', marker: 'ring', radius: 11 });
    sketch.dot(at, { color: 'miss', marker: 'cross', radius: 5 });
    sketch.label(`${shape.name}.fault`, at, shape.rings.length > 0 ? 'not a polygon' : 'too large', 'miss');
  }

  private glow(shape: PlanarShape): void {
    const { item, center } = shape;
    const style = { color: 'selection', opacity: 0.3, width: 9 };
    if (item.kind === 'point') this.sketch.dot(center, { ...style, radius: 14 });
    else if (item.kind === 'ray2d') this.sketch.line([center, readKey<Vec2>(item, 'to')], style);
    else outline(this.sketch, shape, style);
  }

  /** A body with a colour of its own keeps it when it is hit. */
  private body(body: PlanarShape, isHit: boolean): void {
    const { sketch, live } = this;
    const { overlays, triangles, colorOf } = this.options;
    const { name, center, radius, rings, tested, fault } = body;
    const own = live.shown<Color | undefined>(body, 'color') ?? colorOf?.(body);
    const color = own ?? (isHit ? blend('hit', 0.75, 'muted') : 'muted');
    const fill = { color: own ?? (isHit ? 'hit' : 'body'), fill: own || isHit ? 0.2 : 0.35, width: 0 };
    if (!fault) outline(sketch, body, fill);
    if (triangles && tested instanceof Polygon) {
      for (const triangle of tested.triangles) sketch.line(triangle, { color, closed: true, width: 1, opacity: 0.25 });
    }
    outline(sketch, body, { color, width: 1.75, dashed: Boolean(fault) });
    if (overlays.bounds && tested) {
      const square = { min: subtract(center, [radius, radius]), max: add(center, [radius, radius]) };
      const corners = cornersOf(tested instanceof Polygon ? tested.bounds : square);
      sketch.line(corners, { color: own ?? 'bounds', closed: true, dashed: true, width: 1 });
    }
    if (!overlays.names || fault) return;
    const top = rings[0]?.reduce((best, point) => (point[1] > best[1] ? point : best)) ?? add(center, [0, radius]);
    sketch.label(name, top, name, own ?? 'muted');
  }

  /** The later body of each pair is the one that is pushed clear. */
  private overlaps(bodies: readonly PlanarShape[]): void {
    const { sketch, live } = this;
    const earlier = new Set<string>();
    for (const mover of bodies) {
      for (const { body, point, normal = [0, 0, 0], depth = 0 } of live.results[mover.name].hits) {
        if (!earlier.has(body)) continue;
        const push = normal.map((value) => value * depth);
        outline(sketch, mover, { color: 'miss', dashed: true, width: 1.25 }, push);
        sketch.arrow(point, add(point, push), { color: 'miss', width: 2.5 });
        sketch.dot(point, { color: 'miss', marker: 'diamond', radius: 3.5 });
        this.label(`${mover.name} ${body}`, point, depth > 0 ? `depth ${formatNumber(depth)}` : 'touching', 'miss');
      }
      earlier.add(mover.name);
    }
  }

  private point(point: PlanarShape): void {
    const result = this.live.results[point.name];
    const color = result.hit ? 'hit' : (this.live.shown<Color | undefined>(point, 'color') ?? 'query');
    this.sketch.dot(point.center, { color, marker: 'ring', radius: 9 });
    this.sketch.dot(point.center, { color, radius: 3 });
    this.label(point.name, point.center, describePoint(result), color);
  }

  private cast(cast: PlanarShape): void {
    const { sketch, live } = this;
    const { name, item, center: from, radius, rings, fault } = cast;
    const color = live.shown<Color | undefined>(cast, 'color') ?? 'query';
    const to = readKey<Vec2>(item, 'to');
    const { hit } = live.results[name];
    const stop = addScaled(from, normalize(subtract(to, from)), hit?.distance ?? distance(from, to));
    const hasShape = radius > 0 || rings.length > 0;
    if (hasShape) {
      const shift = subtract(stop, from);
      const trail = { color, width: 1, opacity: 0.35 };
      if (rings.length === 0) sketch.sweptSphere(from, stop, radius, { ...trail, fill: 0.08 });
      for (const corner of rings.flat()) sketch.line([corner, add(corner, shift)], trail);
      outline(sketch, cast, { color, fill: 0.1, width: 1.25, dashed: Boolean(fault) });
      if (!fault) outline(sketch, cast, { color, fill: 0.2, width: 1.75 }, shift);
      sketch.dot(stop, { color, radius: 2.5 });
    }
    sketch.arrow(from, to, { color, width: 1.25, opacity: 0.7 });
    sketch.line([from, stop], { color, width: hasShape ? 2 : RAY_WIDTH });
    sketch.dot(from, { color });
    if (hit) this.hit(name, hit);
  }

  private hit(name: string, { point, normal, inside, distance: along }: SceneHit): void {
    const { sketch } = this;
    if (normal && this.options.overlays.normals) {
      sketch.arrow(point, addScaled(point, normal, sketch.pixels(NORMAL_PIXELS, point)), { color: 'normal' });
    }
    sketch.dot(point, { color: 'hit', radius: 4.5 });
    this.label(name, point, inside ? 'starts inside' : `distance ${formatNumber(along)}`, 'hit');
  }

  private label(key: string, at: Point, text: string, color: Color): void {
    if (this.options.overlays.labels) this.sketch.label(key, at, text, color);
  }
}

/** An author's marks say what matters, and without them each body is named. */
export function withUsualNames(overlays: Overlays, { scene }: LiveScene): Overlays {
  return { ...overlays, names: overlays.names || (overlays.labels && !scene.isAuthored) };
}

/** A 2D scene as a figure first shows it, for print. */
export function pictureOfPlane(live: LiveScene, size: Size, chosen: Partial<Overlays>, view?: View): DisplayList {
  const { center, height } = fitUnlessWithin(USUAL_VIEW)(live.scene, live) ?? USUAL_VIEW;
  const viewport = new Viewport(fitAspect(view ?? flatView(center, height), size), size);
  const overlays = { ...DEFAULT_OVERLAYS, ...chosen };
  const sketch = new ScenePicture(live).draw(viewport, { overlays, flat: true, queries: false });
  new PlanePicture(sketch, live, { overlays: withUsualNames(overlays, live) }).draw();
  return sketch.list;
}
