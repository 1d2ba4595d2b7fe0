import type { Vec3 } from '../../core/index.js';
import { mix } from '../../math/vector.js';
import { ORIGIN, vectorKey } from '../../shapes/keys.js';
import type { LineTools } from '../../shapes/kind.js';
import type { QueryCall, QueryKind, QueryLine } from './kind.js';

/** A `closest` line, ready for the core. Its point is the key `at`. */
export interface ClosestQuery extends QueryLine {
  readonly kind: 'closest';
  readonly point: Vec3;
}

export const closest: QueryKind<ClosestQuery, QueryCall & { type: 'closestPoint' }> = {
  help: 'The nearest point of any body',
  keys: { at: { ...vectorKey('The point to measure from', ORIGIN), aliases: ['point', 'from', 'to'] } },
  create: (line, read) => ({ ...line, kind: 'closest', point: read<Vec3>('at') }),
  call: ({ point, options }) => ({ type: 'closestPoint', point, options }),
  run: (world, { point, options }) => [world.closestPoint(point, options) ?? []].flat(),
  describe: ({ hit }, format) => (hit ? `is ${format(hit.distance)} from ${hit.body}` : 'finds nothing'),
  anchor: ({ point }) => point,
  movedTo: (_, place) => ({ at: place }),
  extent: ({ point }) => [point],
  handles: ({ point }) => [{ type: 'point', key: 'at', label: 'point', at: point }],
  draw({ point }, [hit], pen) {
    const { color } = pen;
    if (hit && hit.distance > 0) {
      pen.sweptSphere(point, point, hit.distance, { color, fill: 0.04, width: 1, opacity: 0.4, hidden: 'hide' });
      pen.line([point, hit.point], { color, width: 2.25 });
    }
    pen.dot(point, { color });
  },
  labelPoint: ({ point }, hit) => mix(point, hit.point, 0.5),
};

export const closestTools: LineTools = {
  icon: 'M3 15.5a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M7.5 12.5l1-1M10.5 9.5l1-1M8.5 3c1 4.5 4 7.5 8.5 8.5',
  firstValues: ({ point }) => ({ at: point(0) }),
};
