import type { ExplainQuery, Verdict } from '../../core/index.js';
import type { Point } from '../../math/vector.js';
import { addScaled } from '../../math/vector.js';
import { callOf, isCast, type LiveScene, type SceneQuery } from '../../scene/index.js';
import { overshoot } from '../../scene/queries/cast.js';
import type { Viewport } from '../viewport.js';

/** Among more bodies, measuring every miss would take most of a frame. */
export const MAX_MEASURED_BODIES = 1000;
/** A wider gap than this on the screen is plain to see. */
const MAX_GAP_PIXELS = 150;

/** How near a query came to a body: beside it, or short of it. */
export interface Gap {
  /** The body's name. */
  body: string;
  from: Point;
  to: Point;
  short: boolean;
}

/** The one miss worth drawing: the narrowest, or, for a query that hits something, one that only looks like a hit. */
export function nearestGap(live: LiveScene, query: SceneQuery, viewport: Viewport): Gap | null {
  const cast = isCast(query) ? query : undefined;
  const result = live.results[query.name].hit;
  const canMiss = cast ? !(overshoot(cast) > 0) : query.probe && !result;
  if (live.bodies.length > MAX_MEASURED_BODIES || !canMiss) return null;
  const { verdicts } = live.world.explain(callOf(query) as ExplainQuery);

  const looksLikeHit = ({ body, gap }: Verdict) => {
    if (!gap || (!cast?.all && result && gap.distance > result.distance)) return false;
    const sight = viewport.sightLine(gap.from);
    const eye = addScaled(gap.from, sight, -viewport.reach);
    return live.world.raycastAll({ origin: eye, direction: sight }).some((hit) => hit.body === body);
  };

  for (const verdict of verdicts.sort((a, b) => a.margin - b.margin)) {
    const { outcome, margin, gap, hit, body } = verdict;
    const name = live.nameOf(body) ?? '';
    const isNear = (point: Point) => margin < MAX_GAP_PIXELS * viewport.unitsPerPixel(point);
    const missed = live.body(name);
    if (missed && live.shown(missed, 'hidden')) continue;
    // A ray that ends above the floor was hardly aimed at it.
    if (live.bodies.length > 1 && live.world.body(body).type === 'plane') continue;
    if (outcome === 'missed' && gap && isNear(gap.to) && (!result || looksLikeHit(verdict))) {
      return { body: name, from: gap.from, to: gap.to, short: false };
    }
    if (outcome === 'beyond-range' && cast && hit && !result && hit.distance > cast.range && isNear(hit.point)) {
      return { body: name, from: addScaled(hit.point, cast.direction, -margin), to: hit.point, short: true };
    }
  }
  return null;
}
