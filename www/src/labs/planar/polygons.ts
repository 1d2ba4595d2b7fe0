import { initExtras, type Vec2 } from '../../core/index.js';
import type { Handle } from '../../input/handle.js';
import type { Lab, LabController, LabFrame, Readout } from '../../lab-kit/lab.js';
import { addScaled, distance, subtract, toVec2 } from '../../math/vector.js';
import type { DisplayList, Size } from '../../render/display-list.js';
import { fitAspect, flatView } from '../../render/framing.js';
import { formatNumber } from '../../render/numbers.js';
import { DEFAULT_OVERLAYS } from '../../render/overlays.js';
import { ScenePicture } from '../../render/picture/scene-picture.js';
import type { Sketch } from '../../render/sketch.js';
import { Viewport } from '../../render/viewport.js';
import { type Item, type LiveScene, readKey } from '../../scene/index.js';
import { itemsOfKind, snapped } from './flat.js';
import { fitUnlessWithin, Shapes, type ShapesFrame, type ValidShape } from './shapes.js';

const VIEW = { centre: [0, 0.3], height: 9 } as const;
const LOCATION_COLORS = { inside: 'hit', boundary: 'selection', outside: 'muted' } as const;

function locate(point: Item, shapes: ValidShape[]) {
  const at = readKey<Vec2>(point, 'at');
  const answers = shapes.map(({ name, polygon }) => ({ name, location: polygon.locate(at) }));
  const { name, location } = answers.find((answer) => answer.location !== 'outside') ?? {
    name: '',
    location: 'outside',
  };
  const words = { inside: `inside ${name}`, boundary: `on the boundary of ${name}`, outside: 'outside' }[location];
  return { at, words, color: LOCATION_COLORS[location] };
}

function cast(ray: Item, shapes: ValidShape[]) {
  const from = readKey<Vec2>(ray, 'from');
  const to = readKey<Vec2>(ray, 'to');
  const radius = readKey<number>(ray, 'radius');
  const direction = toVec2(subtract(to, from));
  const maxDistance = distance(from, to);
  const hits = shapes.flatMap(
    ({ polygon }) => polygon.circleCast({ origin: from, direction }, radius, { maxDistance }) ?? [],
  );
  const hit = hits.sort((one, other) => one.distance - other.distance).at(0);
  return { from, to, radius, hit, stop: hit ? addScaled(from, direction, hit.distance / maxDistance) : to };
}

function contactsAmong(shapes: ValidShape[]) {
  return shapes.flatMap((mover, index) =>
    shapes.slice(0, index).flatMap((other) => {
      const contact = mover.polygon.contact(other.polygon);
      return contact ? [{ mover, other, ...contact }] : [];
    }),
  );
}

function drawCast(sketch: Sketch, name: string, { from, to, radius, hit, stop }: ReturnType<typeof cast>): void {
  if (radius > 0) {
    sketch.sweptSphere(from, stop, radius, { color: 'normal', fill: 0.08, width: 0 });
    sketch.circle(stop, radius, { color: hit ? 'hit' : 'normal', fill: 0.15 });
  }
  sketch.arrow(from, to, { color: 'normal', width: 1 });
  sketch.line([from, stop], { color: 'normal', width: 2.5 });
  if (!hit) return;
  sketch.arrow(hit.point, addScaled(hit.point, hit.normal, sketch.pixels(30, hit.point)), { color: 'hit' });
  sketch.dot(hit.point, { color: 'hit' });
  sketch.label(name, hit.point, hit.inside ? 'starts inside' : formatNumber(hit.distance), 'hit');
}

function drawContact(
  sketch: Sketch,
  { mover, other, point, normal, depth }: ReturnType<typeof contactsAmong>[0],
): void {
  const clear = mover.rings.map((ring) => ring.map((corner) => addScaled(corner, normal, depth)));
  sketch.polygon(clear, { color: 'hit', dashed: true, width: 1.25 });
  sketch.arrow(point, addScaled(point, normal, depth), { color: 'hit', width: 2.5 });
  for (const crossing of mover.polygon.crossings(other.polygon)) sketch.dot(crossing, { color: 'hit', radius: 2.5 });
  sketch.label(`${mover.name} ${other.name}`, point, depth > 0 ? `depth ${formatNumber(depth)}` : 'touching', 'hit');
}

function drawAnswers(sketch: Sketch, frame: ShapesFrame, valid: ValidShape[]): void {
  for (const contact of contactsAmong(valid)) drawContact(sketch, contact);
  for (const ray of itemsOfKind(frame, 'ray2d')) drawCast(sketch, ray.name, cast(ray, valid));
  for (const point of itemsOfKind(frame, 'point')) {
    const { at, words, color } = locate(point, valid);
    sketch.dot(at, { color, marker: 'ring', radius: 9 });
    sketch.label(point.name, at, words, color);
  }
}

/** A scene of polygons as this lab first shows it, for print. The core must have been initialised. */
export function pictureOfPolygons(live: LiveScene, size: Size): DisplayList {
  const { centre, height } = fitUnlessWithin(VIEW)(live.scene) ?? VIEW;
  const view = fitAspect(flatView(centre, height), size);
  const sketch = new ScenePicture(live).draw(new Viewport(view, size), { overlays: DEFAULT_OVERLAYS, flat: true });
  const life = new AbortController();
  const frame: ShapesFrame = { live, view, signal: life.signal, cursor: null, edit: () => undefined };
  try {
    const shapes = new Shapes(frame);
    shapes.draw(sketch, { knobs: false });
    drawAnswers(sketch, frame, shapes.valid);
    return sketch.list;
  } finally {
    life.abort();
  }
}

async function start(frame: LabFrame): Promise<LabController> {
  await initExtras();
  const shapes = new Shapes(frame);
  const triangles = frame.controls.toggle({ id: 'triangles', label: 'Triangles', value: true });
  const bounds = frame.controls.toggle({ id: 'bounds', label: 'Bounds', value: false });

  const handlesOf = (kind: string, keys: string[], color: string) =>
    itemsOfKind(frame, kind)
      .filter((item) => !readKey<boolean>(item, 'locked'))
      .flatMap((item) =>
        keys.map((key): Handle => {
          const move: Handle['move'] = (to) => {
            const isOtherEnd = (other: string) =>
              other !== key && distance(readKey<Vec2>(item, other), snapped(to, frame)) === 0;
            if (!keys.some(isOtherEnd)) frame.edit(frame.live.scene.set(item.name, { [key]: snapped(to, frame) }));
          };
          const at = readKey<Vec2>(item, key);
          return { id: `${item.name}.${key}`, label: `${item.name}, ${key}`, at: [...at, 0], color, move };
        }),
      );

  return {
    handles: () => [
      ...handlesOf('point', ['at'], 'ink'),
      ...handlesOf('ray2d', ['from', 'to'], 'normal'),
      ...shapes.handles(),
    ],
    pointer: (pointer) => shapes.pointer(pointer),
    draw(sketch) {
      shapes.draw(sketch, { triangles: triangles.value, bounds: bounds.value });
      drawAnswers(sketch, frame, shapes.valid);
    },
    readouts() {
      const { valid, complaint } = shapes;
      const named = (item: Item, value: Readout['value']): Readout => ({ id: item.name, label: item.name, value });
      const depths = contactsAmong(valid).map(({ depth }) => depth);
      return [
        ...(complaint ? [{ id: 'fault', label: 'Refused', value: complaint, color: 'miss' }] : []),
        ...itemsOfKind(frame, 'point').map((point) => named(point, locate(point, valid).words)),
        ...itemsOfKind(frame, 'ray2d').map((ray) => named(ray, cast(ray, valid).hit?.distance ?? 'no hit')),
        { id: 'overlap', label: 'overlap', value: depths.length > 0 ? Math.max(...depths) : 'none', color: 'hit' },
        ...valid.map(({ name, polygon, color }) => ({
          id: `${name}-area`,
          label: `area of ${name}`,
          value: polygon.area,
          color,
        })),
      ];
    },
  };
}

export default {
  scene: `polygon frame at (-2.5, 0.5) points (
  (-3, -3), (3, -3), (3, -0.5), (1.5, 0.5), (3, 3), (-3, 3)
) holes (((-2.2, -2.2), (-0.4, -2.2), (-0.4, 0.4), (-2.2, 0.4)))
polygon arrow at (1.4, -1.4) rotate 20 points (
  (-1.6, 0), (0.8, 1.3), (0.4, 0.4), (2, 0.4), (2, -0.4), (0.4, -0.4), (0.8, -1.3)
)
point p at (-3, 2)
ray2d ray from (5.5, 1) to (-2, 1.6)
ray2d ball from (5.5, 3.6) to (-1.5, 2.2) radius 0.5
`,
  flat: { ...VIEW, fit: fitUnlessWithin(VIEW) },
  hint: 'Drag a polygon, a corner, the point or a ray.',
  prose: [
    'A {query:polygon} may be concave and have holes. Every point is *inside* it, *outside* it or exactly *on its boundary*, and the test never rounds: a point on an edge is on the edge.',
    'When two polygons overlap, the {hit:arrow} is the short way to part them, and the dashed outline shows where that push would leave one. A thing that lies wholly in a hole overlaps nothing.',
    'A {normal:ray} stops at the first edge that faces it. A {normal:moving circle} stops one radius short of an edge or a corner, and its {hit:normal} points back at its centre.',
  ],
  tryThis:
    'Drag a corner across the far side of its own polygon. Edges that cross leave no clear inside, so the core refuses the shape and says where.',
  start,
} satisfies Lab;
