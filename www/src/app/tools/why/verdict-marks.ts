/** Draws why a body was hit or not: the gap, the range that was lacking, or the hit that did not count. */

import type { TriangleVerdict, Vec3, Verdict } from '../../../core/index.js';
import { cornersOfBox } from '../../../lab-kit/stepper/index.js';
import type { Point } from '../../../math/vector.js';
import { addScaled, mix } from '../../../math/vector.js';
import type { Color } from '../../../render/display-list.js';
import { formatNumber } from '../../../render/numbers.js';
import { cornersAround, meshLookOf } from '../../../render/shapes.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import type { ExplainedQuery } from '../../../scene/explain.js';
import { type CastQuery, isCast } from '../../../scene/index.js';
import type { Answer } from './why.js';

/** `cause` is a word to write in place of the outcome's. */
export function drawAnswer(
  sketch: Sketch,
  query: ExplainedQuery,
  { body, verdict, triangle }: Answer,
  cause?: string,
): void {
  // The figure's own note of the nearest gap would say the same thing twice, or another body's.
  sketch.list.labels = sketch.list.labels.filter(({ key }) => key !== `${query.name}.gap`);
  const color: Color = verdict.outcome === 'hit' ? 'hit' : 'miss';
  const tested = body.collider ?? body;
  const outline = { color, width: 2, hidden: 'hide' } as const;
  if (!meshLookOf(tested.shape)) sketch.outline(tested.shape, tested, outline);
  else if (!triangle) sketch.boxEdges(cornersAround(tested.shape, tested), { ...outline, width: 1, opacity: 0.6 });
  if (triangle) drawTriangle(sketch, triangle);
  // A distance draws its own gap.
  if (query.kind !== 'distance') drawGap(sketch, verdict);
  if (isCast(query)) drawMargin(sketch, query, verdict, cause);
}

function say(sketch: Sketch, at: Point, text: string): void {
  sketch.list.labels.unshift({ key: 'why', at, text, color: 'miss' });
}

function drawGap(sketch: Sketch, { gap, margin }: Verdict): void {
  if (!gap) return;
  sketch.line([gap.from, gap.to], { color: 'paper', width: 6, opacity: 0.7, ...THROUGH });
  sketch.line([gap.from, gap.to], { color: 'miss', width: 3, ...THROUGH });
  for (const end of [gap.from, gap.to]) sketch.dot(end, { color: 'miss', radius: 3.5, ...THROUGH });
  say(sketch, mix(gap.from, gap.to, 0.5), `gap ${formatNumber(margin)}`);
}

function drawMargin(sketch: Sketch, query: CastQuery, { outcome, margin, gap, hit }: Verdict, cause?: string): void {
  const at = (along: number) => addScaled(query.origin, query.direction, along);
  const ghost = (position: Vec3) => {
    const { probe, radius } = query;
    const style = { color: 'miss', fill: 0.08, dashed: true };
    if (probe) sketch.outline(probe.shape, { ...probe, position }, style);
    else if (radius > 0) sketch.sweptSphere(position, position, radius, style);
  };
  if (gap) ghost(at(gap.distance));
  if (!hit || outcome === 'hit') return;

  ghost(at(hit.distance));
  sketch.dot(hit.point, { color: 'miss', marker: 'cross', radius: 5.5, ...THROUGH });
  const lacking = formatNumber(margin);
  const words: Partial<Record<Verdict['outcome'], string>> = {
    behind: `${lacking} behind`,
    'beyond-range': `${lacking} out of range`,
    occluded: `${lacking} too late`,
  };
  if (!words[outcome]) return void say(sketch, hit.point, cause ?? outcome.replaceAll('-', ' '));
  const ends = [at(hit.distance), at(hit.distance + (outcome === 'behind' ? margin : -margin))];
  sketch.line(ends, { color: 'miss', width: 3, dashed: true, ...THROUGH });
  say(sketch, mix(ends[0], ends[1], 0.5), words[outcome]);
}

function drawTriangle(sketch: Sketch, { corners, box, gap, outcome }: TriangleVerdict): void {
  if (box) {
    const around = cornersOfBox(box);
    sketch.boxEdges(around, { color: 'bounds', fill: 0.08, dashed: true, ...THROUGH });
    const top = around.reduce((highest, corner) => (corner[1] > highest[1] ? corner : highest));
    sketch.label('why.box', top, `lost at this box, depth ${box.depth}`, 'bounds');
  }
  sketch.polygon([corners], { color: outcome === 'hit' ? 'hit' : 'selection', fill: 0.7, width: 2, ...THROUGH });
  if (!gap) return;
  sketch.line([gap.from, gap.to], { color: 'selection', dashed: true, ...THROUGH });
  sketch.dot(gap.from, { color: 'selection', radius: 2.5, ...THROUGH });
}
