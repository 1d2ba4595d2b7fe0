import { addScaled } from '../math/vector.js';
import type { Occluders } from '../render/picture/occluders.js';
import type { Sketch } from '../render/sketch.js';
import type { Handle } from './handle.js';

const DOT_PIXELS = 6;
/** With more handles than this, only the one in use has a drop line. */
const MAX_DROP_LINES = 14;

/** Each handle, over a line down to its shadow, which shows how far away it is. `active` is pointed at or held. */
export function drawHandles(
  sketch: Sketch,
  handles: readonly Handle[],
  active: string | null,
  occluders: Occluders,
): void {
  const shown = handles.filter(({ id, quiet, shy }) => !(quiet || shy) || id === active);
  for (const handle of shown) {
    const dropped = handle.id === active || shown.length <= MAX_DROP_LINES;
    if (dropped && !handle.along && !sketch.list.flat) drawDropLine(sketch, handle, occluders);
  }
  for (const { id, at, color, along } of shown) {
    const radius = along || color === 'muted' ? DOT_PIXELS - 1.5 : DOT_PIXELS;
    if (id === active) {
      sketch.dot(at, { color, radius: radius + 7, opacity: 0.22, hidden: 'show' });
      const reach = sketch.pixels(26, at);
      if (along)
        sketch.line([addScaled(at, along, -reach), addScaled(at, along, reach)], {
          color,
          width: 1.25,
          hidden: 'show',
        });
    }
    const style = { marker: along ? 'diamond' : 'disc', hidden: 'show' } as const;
    sketch.dot(at, { ...style, color, radius });
    // A body's handles are hollow, so that they do not outweigh the query's.
    if (color === 'muted') sketch.dot(at, { ...style, color: 'paper', radius: radius - 1.6 });
  }
}

function drawDropLine(sketch: Sketch, { at, color }: Handle, occluders: Occluders): void {
  const floor = occluders.floorUnder(at) ?? (sketch.list.grid ? 0 : null);
  if (floor === null || Math.abs(at[1] - floor) < sketch.pixels(4, at)) return;
  const foot = [at[0], floor, at[2]];
  const style = { color, hidden: 'hide' } as const;
  // Drawn first, so that rays and hits lie over it.
  sketch.under(() => {
    sketch.line([at, foot], { ...style, width: 1, opacity: 0.35 });
    sketch.circle(foot, sketch.pixels(5.5, foot), { ...style, width: 0, fill: 0.3 }, [0, 1, 0]);
  });
}
