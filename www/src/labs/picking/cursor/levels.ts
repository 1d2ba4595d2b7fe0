/** Draws and tells how far each body under the cursor got. */

import type { PickCandidate, Picking } from '../../../core/index.js';
import type { LabFrame } from '../../../lab-kit/lab.js';
import { bodyOf, nameOf } from '../../../lab-kit/room/bodies.js';
import type { LedgerRow } from '../../../lab-kit/room/hud.js';
import { addScaled } from '../../../math/vector.js';
import type { Sketch } from '../../../render/sketch.js';
import { highlight } from './highlights.js';

export function drawLevels(frame: LabFrame, sketch: Sketch, picking: Picking): void {
  for (const { body, sphere, hit } of picking.candidates) {
    const isPicked = picking.bodies.includes(body);
    const color = isPicked ? 'bounds' : 'miss';
    sketch.sweptSphere(sphere.center, sphere.center, sphere.radius, {
      color,
      fill: 0.06,
      dashed: !isPicked,
      hidden: 'show',
    });
    if (hit && body === picking.body) {
      const tip = addScaled(hit.point, hit.normal, sketch.pixels(34, hit.point));
      sketch.arrow(hit.point, tip, { color: 'normal', hidden: 'show' });
    }
  }
  const nearest = picking.body && bodyOf(frame, picking.body);
  if (nearest) highlight(sketch, nearest);
}

export function levelRows(frame: LabFrame, picking: Picking): LedgerRow[] {
  const wall = nameOf(frame, picking.blocker?.body);
  const rowOf = ({ body, blocked, reached, hit }: PickCandidate): LedgerRow => {
    const name = nameOf(frame, body) ?? '';
    if (blocked) return { name, note: `behind the ${wall}`, role: 'miss' };
    if (!picking.bodies.includes(body)) return { name, note: 'sphere hit, mesh missed', role: 'miss' };
    const surface = hit?.triangle === undefined ? 'surface hit' : `triangle ${hit.triangle} hit`;
    return {
      name,
      note: reached === 'sphere' ? 'sphere hit' : surface,
      role: body === picking.body ? 'hit' : 'bounds',
    };
  };
  const rows = picking.candidates.map(rowOf);
  return wall ? [...rows, { name: wall, note: 'blocks, not selectable', role: 'muted' }] : rows;
}
