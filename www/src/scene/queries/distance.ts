import { centroid, mix, subtract } from '../../math/vector.js';
import type { LineTools } from '../../shapes/kind.js';
import type { QueryCall, QueryKind, QueryLine } from './kind.js';

/** A `distance` line. It has no place of its own, and follows its two bodies. */
export interface DistanceQuery extends QueryLine {
  readonly kind: 'distance';
  /** Fewer than two, after a body was deleted. It then finds nothing. */
  readonly between: readonly string[];
}

const bodiesOf = ({ between, bodyNamed }: DistanceQuery) => between.flatMap((name) => bodyNamed(name) ?? []);

const DISC_PIXELS = 14;

export const distance: QueryKind<DistanceQuery, QueryCall & { type: 'distance' }> = {
  help: 'The gap between two bodies, and their nearest points',
  keys: { between: { type: 'names', help: 'The two bodies' } },
  lacks: ['range', 'mask', 'exclude', 'sensors', 'locked', 'on', 'along', 'across'],
  check(read) {
    const names = read<string[] | undefined>('between') ?? [];
    const isRight = names.length < 2 || (names.length === 2 && names[0] !== names[1]);
    return isRight ? undefined : ['between', 'between takes two different bodies, like (crate, ball)'];
  },
  create: (line, read) => ({
    ...line,
    kind: 'distance',
    between: read<string[] | undefined>('between') ?? [],
    locked: true,
  }),
  call: (query) => ({ type: 'distance', probes: bodiesOf(query).map(({ id }) => id), options: {} }),
  run(world, { probes: [first, second] }) {
    if (second === undefined) return [];
    const { distance, points } = world.distance(first, second);
    return [{ body: second, distance, point: points[1], points }];
  },
  describe({ hit }, format) {
    if (!hit) return 'needs two bodies';
    return hit.distance > 0 ? `is ${format(hit.distance)}` : 'is 0: they touch';
  },
  anchor: (query) => centroid(bodiesOf(query).map(({ position }) => position)),
  movedTo: () => ({}),
  extent: () => [],
  handles: () => [],
  draw(_, [hit], pen) {
    if (!hit?.points || hit.distance === 0) return;
    const { color } = pen;
    const [from, to] = hit.points;
    // A disc at each end shows the plane that parts the two bodies there.
    for (const end of hit.points) {
      pen.circle(
        end,
        pen.pixels(DISC_PIXELS, end),
        { color, fill: 0.18, width: 1, hidden: 'show' },
        subtract(to, from),
      );
    }
    pen.line([from, to], { color, width: 2.5 });
    pen.dot(from, { color: 'hit', radius: 3, hidden: 'show' });
  },
  labelPoint: (_, { point, points }) => mix(points?.[0] ?? point, point, 0.5),
  labelText: (_, hit, format) => (hit.distance > 0 ? `distance ${format(hit.distance)}` : 'touching'),
};

export const distanceTools: LineTools = {
  icon: 'M2.5 4c3 3 3 9 0 12M17.5 4 15 10l2.5 6M7.5 10h5M9 8.5 7.5 10 9 11.5M11 8.5l1.5 1.5-1.5 1.5',
  firstValues: ({ bodies = [] }) => (bodies.length > 0 ? { between: bodies.slice(-2) } : {}),
};
