import classifyPoint from 'robust-point-in-polygon';
import { Polygon } from '../../www/src/core/index.js';
import { coast, pointsWithin } from '../inputs/polygons.js';
import { oneByOne } from '../race.js';
import type { Row } from '../row.js';

const AS_THE_PEER_SAYS = { inside: -1, boundary: 0, outside: 1 };

/** The peer takes one ring, so holes are asked in turn, and only about a point that is in the outer ring. */
function classifyWithHoles(rings: number[][][], point: number[]): number {
  const inOuter = classifyPoint(rings[0], point);
  for (let hole = 1; inOuter < 0 && hole < rings.length; hole++) {
    const inHole = classifyPoint(rings[hole], point);
    if (inHole <= 0) return -inHole;
  }
  return inOuter;
}

export const row: Row = {
  id: 'locate',
  order: 90,
  work: '`Polygon.locate`',
  target: 10,
  *races(inputs) {
    const bySize = Object.entries(inputs.settings.polygons).sort(([, a], [, b]) => b.flat().length - a.flat().length);
    const [subject, rings] = bySize[0] ?? ['coast', coast(2700)];
    if (!inputs.wants(subject)) return;
    const polygon = new Polygon(rings);
    const count = inputs.queries(16_000);
    const points = pointsWithin(polygon.bounds, count);
    yield {
      subject,
      operations: count,
      hitlab: oneByOne('hitlab', count, (index) => AS_THE_PEER_SAYS[polygon.locate(points[index])]),
      peers: [oneByOne('robust-point-in-polygon', count, (index) => classifyWithHoles(rings, points[index]))],
      tolerance: 0,
    };
    polygon.dispose();
  },
};
