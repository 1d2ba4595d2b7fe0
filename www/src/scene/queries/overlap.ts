import type { BodyId, ClosestPoint, Hit, Probe, Vec3, World } from '../../core/index.js';
import { toVec3 } from '../../math/vector.js';
import { flagKey, ORIGIN, type ReadKey, vectorKey } from '../../shapes/keys.js';
import type { LineTools } from '../../shapes/kind.js';
import type { PlacedShape, QueryCall, QueryKind, QueryLine } from './kind.js';
import { checkProbe, cornersOfProbe, createProbe, PROBE_KEYS, probeHandles, unplaced } from './probe.js';

/** An `overlap` line. It asks about a probe of its own, or else about one of the scene's bodies. */
export interface OverlapQuery extends QueryLine {
  readonly kind: 'overlap';
  readonly probe?: PlacedShape;
  /** The name of that body. */
  readonly subject?: string;
  readonly contained: boolean;
}

/** The keys that describe a probe, and so say nothing of a body. */
export const OWN_PROBE_KEYS = ['at', ...Object.keys(PROBE_KEYS)];

/** The shape that is asked about, where it is now. `undefined` for a body whose mesh has not arrived. */
export function regionOf({ probe, subject = '', bodyNamed }: OverlapQuery): PlacedShape | undefined {
  const body = bodyNamed(subject);
  return probe ?? body?.collider ?? body;
}

function checkSubject(read: ReadKey): ReturnType<typeof checkProbe> {
  const names = read<string[] | undefined>('body');
  if (!names) return checkProbe(read);
  if (names.length !== 1) return ['body', 'body takes one name'];
  const written = OWN_PROBE_KEYS.find((key) => read(key) !== overlap.keys[key].default);
  return written ? [written, `give body or ${written}, not both`] : undefined;
}

/** A depth is found for each triangle that the probe touches, which for more than this would stall a drag. */
const MAX_MEASURED_TRIANGLES = 128;

function isQuickToMeasure(world: World, probe: Probe, id: BodyId): boolean {
  const { type } = world.body(id);
  return (type !== 'mesh' && type !== 'heightfield') || world.trianglesIn(id, probe).length <= MAX_MEASURED_TRIANGLES;
}

export const overlap: QueryKind<OverlapQuery, QueryCall & { type: 'overlaps' }> = {
  help: 'The bodies that a shape touches',
  keys: {
    at: { ...vectorKey('Where the shape is', ORIGIN), aliases: ['position'] },
    ...PROBE_KEYS,
    body: { type: 'names', help: 'A body to ask about, such as a sensor', group: 'probe' },
    contained: flagKey('Only the bodies that are wholly inside count'),
  },
  lacks: ['range'],
  check: checkSubject,
  create(line, read) {
    const [subject] = read<string[] | undefined>('body') ?? [];
    const query = { ...line, kind: 'overlap', contained: read<boolean>('contained') } as const;
    if (subject !== undefined) return { ...query, subject, locked: true };
    return { ...query, probe: createProbe(line, read, read<Vec3>('at')) };
  },
  call({ probe, subject = '', bodyNamed, contained, options }) {
    const asked = probe ? { ...unplaced(probe), position: probe.position } : bodyNamed(subject)?.id;
    return { type: 'overlaps', probe: asked, options: contained ? { ...options, contained } : options };
  },
  run(world, { probe, options }) {
    if (probe === undefined) return [];
    const ids = world.overlaps(probe, options);
    const { contained, ...filter } = options;
    const measured = new Set(contained ? [] : ids.filter((id) => isQuickToMeasure(world, probe, id)));
    // The deepest contact with each body comes last, so it is the one that the map keeps.
    const contacts =
      measured.size > 0 ? world.contacts(probe, { ...filter, filter: (id) => measured.has(id) }).reverse() : [];
    const deepest = new Map(contacts.map((contact) => [contact.body, contact]));
    return ids.map((body): ClosestPoint & Partial<Hit> => {
      const contact = deepest.get(body);
      if (!contact) return { body, distance: 0, point: world.distance(probe, body).points[1] };
      const { point, normal, depth } = contact;
      return { body, distance: 0, point, normal, depth };
    });
  },
  describe({ hit, hits }) {
    if (!hit) return 'overlaps nothing';
    return hits.length > 1 ? `overlaps ${hit.body}, and ${hits.length - 1} more` : `overlaps ${hit.body}`;
  },
  anchor: (query) => toVec3(regionOf(query)?.position ?? ORIGIN),
  movedTo: (_, place) => ({ at: place }),
  extent: ({ probe }) => (probe ? cornersOfProbe(probe) : []),
  handles: ({ probe }, read, isSelected) =>
    probe
      ? [{ type: 'point', key: 'at', label: 'position', at: probe.position }, ...probeHandles(probe, read, isSelected)]
      : [],
  draw(query, hits, pen) {
    const region = regionOf(query);
    const { color } = pen;
    if (region) pen.outline(region.shape, region, { color, fill: hits.length > 0 ? 0.18 : 0.08, width: 1.75 });
    if (query.probe) pen.dot(query.probe.position, { color, hidden: 'show' });
  },
  labelText({ contained }, { body, depth }, format) {
    if (contained) return `holds ${body}`;
    return depth ? `${format(depth)} into ${body}` : `touches ${body}`;
  },
};

export const overlapTools: LineTools = {
  icon: 'M3 3h9v9H3zM7 12a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
  firstValues: ({ point, length }) => ({ shape: 'sphere', radius: length(0.9), at: point(0) }),
};
