import type { Vec3 } from '../../core/index.js';
import type { Point } from '../../math/vector.js';
import { addScaled, distance, mix, normalize, subtract } from '../../math/vector.js';
import type { CastQuery, ClosestQuery, LiveScene, Overlap, SceneHit, SceneQuery } from '../../scene/index.js';
import { formatNumber } from '../numbers.js';
import type { Overlays } from '../overlays.js';
import { blend } from '../palette.js';
import { triangleOf } from '../shapes.js';
import type { Sketch } from '../sketch.js';
import type { Viewport } from '../viewport.js';
import type { Gap } from './gaps.js';

/** Stands out on a body that is itself coloured as hit. */
const DEEP_HIT = blend('hit', 0.8, 'black');
const RAY_WIDTH = 3;
const DISC_PIXELS = 11;
const NORMAL_PIXELS = 46;
/** Only this many hits of one query get a disc, a normal and a label. The rest get a dot. */
const DETAILED_HITS = 8;
/** A triangle smaller than this on the screen has no room for a weight at each corner. */
const ROOMY_TRIANGLE_PIXELS = 70;
/** In a narrower picture, a label with a triangle's weights would hide the mesh. */
const ROOMY_PICTURE_PIXELS = 480;

/** How far along a query is drawn: an endless one goes well past the edge of the picture. */
export function drawnLength({ origin, range }: CastQuery, viewport: Viewport): number {
  const span = (viewport.size.width + viewport.size.height) * viewport.unitsPerPixel(viewport.view.target);
  return Math.min(range, distance(origin, viewport.view.target) + 4 * span);
}

/** Draws queries and what they found. */
export class QueryMarks {
  constructor(
    private readonly sketch: Sketch,
    private readonly live: LiveScene,
    private readonly overlays: Overlays,
  ) {}

  query(query: SceneQuery, hits: readonly SceneHit[]): void {
    const detailed = hits.slice(0, DETAILED_HITS);
    for (const hit of detailed) this.litTriangle(hit, `${query.name}.weight`, hit === hits[0]);
    if (query.kind === 'closest') this.closest(query, hits[0]);
    else this.cast(query, hits);
    detailed.forEach((hit, index) => {
      this.hit(
        hit,
        `${query.name}.hit${index}`,
        query.kind === 'closest' ? mix(query.point, hit.point, 0.5) : hit.point,
      );
    });
    for (const hit of hits.slice(DETAILED_HITS)) this.sketch.dot(hit.point, { color: 'hit', radius: 2.5 });
  }

  gap(name: string, { body, from, to, short }: Gap): void {
    const { sketch } = this;
    sketch.line([from, to], { color: 'miss', width: 2, dashed: short, hidden: 'show' });
    for (const end of [from, to]) sketch.dot(end, { color: 'miss', radius: 2.5, hidden: 'show' });
    this.label(
      `${name}.gap`,
      mix(from, to, 0.5),
      `${short ? 'short of' : 'misses'} ${body} by ${formatNumber(distance(from, to))}`,
      'miss',
      normalize(subtract(from, to)),
    );
  }

  overlap({ mover, body, point, normal, depth }: Overlap): void {
    const { sketch } = this;
    const deepest = addScaled(point, normal, -depth);
    sketch.circle(point, sketch.pixels(DISC_PIXELS, point), { color: 'miss', fill: 0.35, hidden: 'show' }, normal);
    sketch.line([deepest, point], { color: 'miss', width: RAY_WIDTH, hidden: 'show' });
    sketch.arrow(point, addScaled(point, normal, sketch.pixels(NORMAL_PIXELS, point)), {
      color: 'normal',
      hidden: 'show',
    });
    sketch.dot(point, { color: 'miss', marker: 'diamond', radius: 3.5, hidden: 'show' });
    this.label(`${mover}.overlap.${body}`, point, `depth ${formatNumber(depth)}`, 'miss');
  }

  private cast(query: CastQuery, hits: readonly SceneHit[]): void {
    const { sketch } = this;
    const { origin, direction, radius, options } = query;
    const at = (along: number) => addScaled(origin, direction, along);
    const length = Math.max(drawnLength(query, sketch.viewport), hits.at(-1)?.distance ?? 0);
    const begin = Math.min(options.minDistance ?? 0, length);
    const stop = query.all ? length : (hits[0]?.distance ?? length);

    if (radius > 0) {
      sketch.sweptSphere(at(begin), at(stop), radius, { color: 'query', fill: 0.08, width: 1, opacity: 0.5 });
      sketch.sweptSphere(origin, origin, radius, { color: 'query', fill: 0.1, width: 1.25 });
      for (const hit of hits.slice(0, DETAILED_HITS)) {
        const center = at(hit.distance);
        sketch.sweptSphere(center, center, radius, { color: 'query', fill: 0.2, width: 1.75 });
        sketch.dot(center, { color: 'query', radius: 2.5, hidden: 'show' });
      }
    }
    const thin = { color: 'query', width: 1.25, opacity: 0.7 };
    if (begin > 0) sketch.line([origin, at(begin)], { ...thin, dashed: true });
    if (stop < length) sketch.line([at(stop), at(length)], thin);
    if (query.to && distance(origin, query.to) > length * 1.000001)
      sketch.line([at(length), query.to], { ...thin, dashed: true });
    sketch.line([at(begin), at(stop)], { color: 'query', width: radius > 0 ? 2 : RAY_WIDTH });
    this.chevron(origin, direction, stop);
    sketch.dot(origin, { color: 'query' });
    if (query.range <= length) sketch.dot(at(query.range), { color: 'query', radius: 2.5 });
  }

  /** A small arrowhead early on the ray says which way it goes. */
  private chevron(origin: Vec3, direction: Vec3, room: number): void {
    const along = this.sketch.pixels(46, origin);
    if (room < along * 1.4) return;
    const tail = addScaled(origin, direction, along * 0.6);
    this.sketch.arrow(tail, addScaled(origin, direction, along), { color: 'query', width: 2.25, hidden: 'hide' });
  }

  private closest({ point }: ClosestQuery, hit: SceneHit | undefined): void {
    const { sketch } = this;
    if (hit && hit.distance > 0) {
      sketch.sweptSphere(point, point, hit.distance, {
        color: 'query',
        fill: 0.04,
        width: 1,
        opacity: 0.4,
        hidden: 'hide',
      });
      sketch.line([point, hit.point], { color: 'query', width: 2.25 });
    }
    sketch.dot(point, { color: 'query' });
  }

  private hit({ point, normal, distance: along, inside }: SceneHit, key: string, labelAt: Point): void {
    const { sketch } = this;
    if (normal && !inside) {
      const radius = sketch.pixels(DISC_PIXELS, point);
      sketch.circle(point, radius, { color: 'white', fill: 0.75, width: 0 }, normal);
      sketch.circle(point, radius, { color: DEEP_HIT, width: 1.5 }, normal);
    }
    if (normal && this.overlays.normals) {
      sketch.arrow(point, addScaled(point, normal, sketch.pixels(NORMAL_PIXELS, point)), { color: 'normal' });
    }
    sketch.dot(point, { color: DEEP_HIT, radius: 2.9 });
    this.label(key, labelAt, inside ? 'starts inside' : `distance ${formatNumber(along)}`, 'hit', normal);
  }

  private litTriangle(
    { body: name, triangle, barycentric, point, normal }: SceneHit,
    key: string,
    weighed: boolean,
  ): void {
    const { sketch } = this;
    const body = this.live.body(name);
    const corners = body && !body.collider && triangle !== undefined && triangleOf(body.shape, body, triangle);
    if (!corners) return;
    // A lone triangle is lit already, by being hit.
    sketch.polygon([corners], { color: 'hit', fill: body.shape.type === 'mesh' ? 0.75 : 0, width: 1.5 });
    const longest = Math.max(...corners.map((corner, index) => distance(corner, corners[(index + 1) % 3])));
    if (!barycentric || !weighed) return;
    const weights = barycentric.map((weight) => formatNumber(weight, 2));
    if (longest < sketch.pixels(ROOMY_TRIANGLE_PIXELS, point)) {
      const detail = sketch.viewport.size.width < ROOMY_PICTURE_PIXELS ? '' : ` · ${weights.join(' ')}`;
      this.label(key, point, `triangle ${triangle}${detail}`, 'muted', normal);
      return;
    }
    corners.forEach((corner, index) => {
      sketch.line([point, corner], { color: DEEP_HIT, width: 1, opacity: 0.45, hidden: 'hide' });
      this.label(
        `${key}${index}`,
        corner,
        `${'abc'[index]} ${weights[index]}`,
        'muted',
        normalize(subtract(corner, point)),
      );
    });
    if (body.shape.type === 'mesh') this.label(key, point, `triangle ${triangle}`, 'muted');
  }

  private label(key: string, at: Point, text: string, color: string, toward?: Point): void {
    if (!this.overlays.labels) return;
    const { labels } = this.sketch.list;
    // Earlier labels choose their place first, and the answer matters more than the detail.
    labels[color === 'muted' ? 'push' : 'unshift']({ key, at, text, color, toward });
  }
}
