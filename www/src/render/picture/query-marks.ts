import type { Point } from '../../math/vector.js';
import { addScaled, distance, mix, normalize, subtract } from '../../math/vector.js';
import { type LiveScene, type Overlap, queryKind, type SceneHit, type SceneQuery } from '../../scene/index.js';
import { DETAILED_HITS, RAY_WIDTH } from '../../scene/queries/cast.js';
import type { QueryPen } from '../../scene/queries/kind.js';
import { formatNumber } from '../numbers.js';
import type { Overlays } from '../overlays.js';
import { blend } from '../palette.js';
import { meshLookOf, triangleOf } from '../shapes.js';
import { Sketch } from '../sketch.js';
import type { Viewport } from '../viewport.js';
import type { Gap } from './gaps.js';

/** Stands out on a body that is itself coloured as hit. */
const DEEP_HIT = blend('hit', 0.8, 'black');
const DISC_PIXELS = 11;
const NORMAL_PIXELS = 46;
/** A triangle smaller than this on the screen has no room for a weight at each corner. */
const ROOMY_TRIANGLE_PIXELS = 70;
/** In a narrower picture, a label with a triangle's weights would hide the mesh. */
const ROOMY_PICTURE_PIXELS = 480;

/** How far along a query is drawn: an endless one goes well past the edge of the picture. */
export function drawnLength({ origin, range }: { origin: Point; range: number }, viewport: Viewport): number {
  const span = (viewport.size.width + viewport.size.height) * viewport.unitsPerPixel(viewport.view.target);
  return Math.min(range, distance(origin, viewport.view.target) + 4 * span);
}

class Pen extends Sketch implements QueryPen {
  color = 'query';

  drawnLength(path: { origin: Point; range: number }): number {
    return drawnLength(path, this.viewport);
  }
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
    const kind = queryKind(query.kind);
    const pen = new Pen(this.sketch.list, this.sketch.viewport);
    pen.color = this.live.shown<string | undefined>(query, 'color') ?? pen.color;
    kind.draw(query, hits, pen, this.live.results[query.name]?.slide);
    detailed.forEach((hit, index) => {
      const usual = hit.inside ? 'starts inside' : `distance ${formatNumber(hit.distance)}`;
      const text = kind.labelText?.(query, hit, formatNumber) ?? usual;
      this.hit(hit);
      this.label(`${query.name}.hit${index}`, kind.labelPoint?.(query, hit) ?? hit.point, text, 'hit', hit.normal);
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

  private hit({ point, normal, inside }: SceneHit): void {
    const { sketch } = this;
    if (normal && !inside) {
      const radius = sketch.pixels(DISC_PIXELS, point);
      sketch.circle(point, radius, { color: 'white', fill: 0.75, width: 0 }, normal);
      sketch.circle(point, radius, { color: DEEP_HIT, width: 1.5 }, normal);
    }
    if (normal && this.overlays.normals) {
      sketch.arrow(point, addScaled(point, normal, sketch.pixels(NORMAL_PIXELS, point)), { color: 'normal' });
    }
    sketch.dot(point, { color: DEEP_HIT, radius: 2.9, clearance: DISC_PIXELS });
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
    sketch.polygon([corners], { color: 'hit', fill: meshLookOf(body.shape) ? 0.75 : 0, width: 1.5 });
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
    if (meshLookOf(body.shape)) this.label(key, point, `triangle ${triangle}`, 'muted');
  }

  private label(key: string, at: Point, text: string, color: string, toward?: Point): void {
    if (!this.overlays.labels) return;
    const { labels } = this.sketch.list;
    // Earlier labels choose their place first, and the answer matters more than the detail.
    labels[color === 'muted' ? 'push' : 'unshift']({ key, at, text, color, toward });
  }
}
