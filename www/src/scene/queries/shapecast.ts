// `shapecast`. It is aimed, dragged and described as a ray is, and carries a probe along.

import { addScaled, toVec3 } from '../../math/vector.js';
import { lookOf } from '../../shapes/index.js';
import type { LineTools } from '../../shapes/kind.js';
import { type CastQuery, castCall, DETAILED_HITS, drawPath, PATH_KEYS, ray, stretchOf } from './cast.js';
import type { PlacedShape, QueryCall, QueryKind } from './kind.js';
import { checkProbe, cornersOfProbe, createProbe, PROBE_KEYS, probeHandles, unplaced } from './probe.js';

export interface ShapeCastQuery extends CastQuery {
  readonly kind: 'shapecast';
  /** The shape, where it starts. */
  readonly probe: PlacedShape;
}

type ShapeCastCall = Extract<QueryCall, { shape: unknown }>;

export const shapecast: QueryKind<ShapeCastQuery, ShapeCastCall> = {
  help: 'A convex shape swept along a ray, without turning',
  keys: { ...PATH_KEYS, ...PROBE_KEYS, ...ray.keys },
  check: (read) => ray.check?.(read) ?? checkProbe(read),
  create(line, read) {
    const path = ray.create(line, read);
    const probe = createProbe(line, read, path.origin);
    const look = lookOf(probe.shape);
    const radius = look.type === 'round' ? look.radius * Math.abs(probe.scale[0]) : 0;
    return { ...path, kind: 'shapecast', radius, probe };
  },
  call(query) {
    const { origin, direction, options } = castCall(query);
    return { type: query.all ? 'shapeCastAll' : 'shapeCast', origin, direction, ...unplaced(query.probe), options };
  },
  run(world, { type, origin, direction, options, ...moving }) {
    return [world[type]({ origin, direction }, moving, options) ?? []].flat();
  },
  describe: ray.describe,
  anchor: ray.anchor,
  movedTo: ray.movedTo,
  extent: (query) => ray.extent({ ...query, radius: 0 }).flatMap((end) => cornersOfProbe(query.probe, toVec3(end))),
  handles: (query, read, isSelected) => [
    ...ray.handles(query, read, isSelected),
    ...probeHandles(query.probe, read, isSelected),
  ],
  draw(query, hits, pen) {
    const { probe, origin, direction } = query;
    const { color } = pen;
    const poseAt = (along: number) => ({ ...probe, position: addScaled(origin, direction, along) });
    const { begin, stop } = stretchOf(query, hits, pen);

    pen.sweptShape(probe.shape, poseAt(begin), poseAt(stop).position, { color, fill: 0.08, width: 1, opacity: 0.5 });
    pen.outline(probe.shape, probe, { color, fill: 0.1, width: 1.25 });
    for (const { distance } of hits.slice(0, DETAILED_HITS)) {
      pen.outline(probe.shape, poseAt(distance), { color, fill: 0.2, width: 1.75 });
      pen.dot(poseAt(distance).position, { color, radius: 2.5, hidden: 'show' });
    }
    const reachesEnd = stop === query.range && hits.at(-1)?.distance !== stop;
    if (reachesEnd) pen.outline(probe.shape, poseAt(stop), { color, width: 1, opacity: 0.5 });
    drawPath(query, hits, pen);
  },
};

export const shapecastTools: LineTools = {
  icon: 'M10 3h7v7h-7zM10 3l-7 7v7h7l7-7',
  firstValues: ({ point, length }) => ({
    shape: 'box',
    halfExtents: [length(0.4), length(0.4), length(0.4)],
    from: point(-3.8, 0.3),
    to: point(3.8, 0.3),
  }),
};
