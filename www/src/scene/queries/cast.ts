// `ray` and `spherecast`. A ray is drawn, dragged and described as a swept sphere with no radius.

import type { QueryOptions, Vec3 } from '../../core/index.js';
import { toDigits } from '../../math/numbers.js';
import { unit } from '../../math/rotation.js';
import { add, addScaled, distance, scale, subtract } from '../../math/vector.js';
import type { Keys, ReadKey } from '../../shapes/keys.js';
import { checkApart, checkNotZero, flagKey, notNegativeKey, ORIGIN, vectorKey } from '../../shapes/keys.js';
import type { LineTools } from '../../shapes/kind.js';
import type { SceneHit } from '../text-types.js';
import type { CastCall, QueryKind, QueryLine, QueryPen } from './kind.js';

/** A `ray`, a `spherecast` or a `shapecast`, ready for the core. */
export interface CastQuery extends QueryLine {
  readonly kind: 'ray' | 'spherecast' | 'shapecast';
  readonly origin: Vec3;
  /** A unit vector. */
  readonly direction: Vec3;
  /** `to`, when it was written that way; otherwise the line has `direction` and perhaps `range`. */
  readonly to: Vec3 | null;
  /** How far it goes, however that was written. May be `Infinity`. */
  readonly range: number;
  /** 0, unless it sweeps a sphere or a capsule. */
  readonly radius: number;
  readonly all: boolean;
}

export const PATH_KEYS: Keys = {
  from: { ...vectorKey('Start', ORIGIN), aliases: ['origin'] },
  to: { ...vectorKey('End'), group: 'aim' },
  direction: { ...vectorKey('Direction, of any length', [0, 0, -1]), group: 'aim' },
};

const OPTION_KEYS: Keys = {
  minDistance: notNegativeKey('How far along it begins', 0),
  all: { ...flagKey('Report every hit, not just the nearest'), opposite: 'nearest' },
  backFaces: flagKey('Hit surfaces from behind too', true),
  solid: flagKey('Starting inside a solid is a hit at 0', true),
};

export const RAY_WIDTH = 3;
/** Only this many hits of one query are drawn in full. The rest get a dot. */
export const DETAILED_HITS = 8;
const CHEVRON_PIXELS = 46;

function create(line: QueryLine, read: ReadKey): CastQuery {
  const origin = read<Vec3>('from');
  const to = read<Vec3 | undefined>('to') ?? null;
  const along = to ? subtract(to, origin) : read<Vec3>('direction');
  const range = Math.min(line.options.maxDistance ?? Infinity, to ? Math.hypot(...along) : Infinity);

  const options: QueryOptions = { ...line.options };
  if (range < Infinity) options.maxDistance = range;
  for (const { key, value } of line.item.fields) {
    if (key in OPTION_KEYS && key !== 'all') Object.assign(options, { [key]: value });
  }
  const kind = line.item.kind === 'ray' ? 'ray' : 'spherecast';
  const radius = read<number | undefined>('radius') ?? 0;
  return { ...line, kind, origin, direction: unit(along), to, range, radius, all: read('all'), options };
}

/** How far beyond its own end a cast begins. Above 0, it has no length and can hit nothing. */
export function overshoot({ options, range }: CastQuery): number {
  return (options.minDistance ?? 0) - range;
}

export function castCall(query: CastQuery): CastCall {
  const { kind, origin, direction, radius, all, range } = query;
  // The core refuses a start beyond the end. In a scene that is only a ray dragged short, so it asks for no body.
  const options = overshoot(query) > 0 ? { ...query.options, minDistance: range, mask: 0 } : query.options;
  if (kind === 'ray') return { type: all ? 'raycastAll' : 'raycast', origin, direction, options };
  return { type: all ? 'sphereCastAll' : 'sphereCast', origin, direction, radius, options };
}

/** How far along it a cast begins, how far it gets, and how far it is drawn. */
export function stretchOf(query: CastQuery, hits: readonly SceneHit[], pen: QueryPen) {
  const length = Math.max(pen.drawnLength(query), hits.at(-1)?.distance ?? 0);
  const begin = Math.min(query.options.minDistance ?? 0, length);
  return { begin, stop: query.all ? length : (hits[0]?.distance ?? length), length };
}

export function drawPath(query: CastQuery, hits: readonly SceneHit[], pen: QueryPen): void {
  const { origin, direction, radius, probe } = query;
  const { color } = pen;
  const at = (along: number) => addScaled(origin, direction, along);
  const { begin, stop, length } = stretchOf(query, hits, pen);

  if (radius > 0 && !probe) {
    pen.sweptSphere(at(begin), at(stop), radius, { color, fill: 0.08, width: 1, opacity: 0.5 });
    pen.sweptSphere(origin, origin, radius, { color, fill: 0.1, width: 1.25 });
    for (const hit of hits.slice(0, DETAILED_HITS)) {
      const center = at(hit.distance);
      pen.sweptSphere(center, center, radius, { color, fill: 0.2, width: 1.75 });
      pen.dot(center, { color, radius: 2.5, hidden: 'show' });
    }
  }
  const thin = { color, width: 1.25, opacity: 0.7 };
  if (begin > 0) pen.line([origin, at(begin)], { ...thin, dashed: true });
  if (stop < length) pen.line([at(stop), at(length)], thin);
  if (query.to && distance(origin, query.to) > length * 1.000001) {
    pen.line([at(length), query.to], { ...thin, dashed: true });
  }
  pen.line([at(begin), at(stop)], { color, width: radius > 0 || probe ? 2 : RAY_WIDTH });

  // A small arrowhead early on the ray says which way it goes.
  const chevron = pen.pixels(CHEVRON_PIXELS, origin);
  if (stop >= chevron * 1.4) pen.arrow(at(chevron * 0.6), at(chevron), { color, width: 2.25, hidden: 'hide' });
  pen.dot(origin, { color });
  if (query.range <= length) pen.dot(at(query.range), { color, radius: 2.5 });
}

export const ray: QueryKind<CastQuery, CastCall> = {
  help: 'A ray',
  keys: { ...PATH_KEYS, ...OPTION_KEYS },
  check: (read) => checkApart(read, 'from', 'to') ?? checkNotZero(read, 'direction'),
  create,
  call: castCall,
  run(world, call) {
    const found =
      'radius' in call ? world[call.type](call, call.radius, call.options) : world[call.type](call, call.options);
    return [found ?? []].flat();
  },
  describe({ hit, hits }, format) {
    if (!hit) return 'hits nothing';
    const first = hit.inside ? `starts inside ${hit.body}` : `hits ${hit.body} at ${format(hit.distance)}`;
    return hits.length > 1 ? `${first}, and ${hits.length - 1} more` : first;
  },
  anchor: ({ origin }) => origin,
  movedTo({ origin, to }, place) {
    if (!to) return { from: place };
    return { from: place, to: add(to, subtract(place, origin)).map((value) => toDigits(value, 12)) };
  },
  extent({ origin, direction, to, range, radius }) {
    const end = to ?? addScaled(origin, direction, range < Infinity ? range : 0);
    const padding = [radius, radius, radius];
    return [origin, end].flatMap((point) => [add(point, padding), subtract(point, padding)]);
  },
  handles: ({ origin, direction, to, range }) => [
    { type: 'point', key: 'from', label: 'start', at: origin },
    to ? { type: 'point', key: 'to', label: 'end', at: to } : { type: 'aim', origin, direction, range },
  ],
  draw: drawPath,
};

export const spherecast: QueryKind<CastQuery, CastCall> = {
  ...ray,
  help: 'A sphere swept along a ray',
  keys: { ...PATH_KEYS, radius: notNegativeKey('Radius', 0.5), ...OPTION_KEYS },
  handles(query, ...rest) {
    const { radius, origin, direction } = query;
    const along = scale(direction, -1);
    return [
      ...ray.handles(query, ...rest),
      { type: 'radius', key: 'radius', label: 'radius', value: radius, from: origin, along },
    ];
  },
};

export const rayTools: LineTools = {
  icon: 'M3 15.5a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M5.6 14.4 16.5 3.5M11.5 3.5h5v5',
  firstValues: ({ point }) => ({ from: point(-3.8, 0.3), to: point(3.8, 0.3) }),
};

export const spherecastTools: LineTools = {
  icon: 'M9 7a4 4 0 1 0 8 0a4 4 0 1 0-8 0M10.2 4.2l-6 6a4 4 0 0 0 5.6 5.6l6-6',
  firstValues: ({ point, length }) => ({ from: point(-3.8, 0.3), to: point(3.8, 0.3), radius: length(0.4) }),
};
