import { TRUE_RAY } from '../../inspect/handover.js';
import { addScaled, distance } from '../../math/vector.js';
import type { Sketch } from '../../render/sketch.js';
import { isCast, type LiveScene } from '../../scene/index.js';

/** From the game's camera a picking ray is a point, and one that hits nothing would not show. This rings and names it. */
export function drawAims(sketch: Sketch, live: LiveScene, asked: string | undefined): void {
  const { view } = sketch.viewport;
  for (const query of live.queries) {
    if (!isCast(query) || (query.name !== asked && query.name !== TRUE_RAY)) continue;
    const reach = live.results[query.name].hit?.distance ?? Math.min(query.range, distance(query.origin, view.target));
    const at = addScaled(query.origin, query.direction, reach);
    const text = query.name === TRUE_RAY ? 'the true ray' : "the game's ray";
    const color = query.name === TRUE_RAY ? 'normal' : 'query';
    sketch.dot(at, { color, marker: 'ring', radius: 9, hidden: 'show' });
    sketch.label(`${query.name}.aim`, at, text, color);
  }
}
