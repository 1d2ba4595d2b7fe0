import { Polygon } from '../../core/index.js';
import type { Lab, LabController, LabFrame, Readout } from '../../lab-kit/lab.js';
import type { Color } from '../../render/display-list.js';
import { KINDS, type LiveScene, type PlanarShape } from '../../scene/index.js';
import { PlanarDragging } from './dragging.js';
import { firstFaultOf, fitUnlessWithin, USUAL_VIEW } from './flat.js';
import { describePoint, PlanePicture, withUsualNames } from './picture.js';

function queryReadout({ results }: LiveScene, { name, item }: PlanarShape): Readout {
  const result = results[name];
  const value = item.kind === 'point' ? describePoint(result) : (result.hit?.distance ?? 'no hit');
  return { id: name, label: name, value, color: result.hit ? 'hit' : 'miss' };
}

function bodyReadouts({ planar, results }: LiveScene): Readout[] {
  const bodies = planar?.bodies ?? [];
  const depths = bodies.flatMap(({ name }) => results[name].hit?.depth ?? []);
  return [
    { id: 'overlap', label: 'overlap', value: depths.length > 0 ? Math.max(...depths) : 'none', color: 'miss' },
    ...bodies.flatMap(({ name, tested }) =>
      tested instanceof Polygon ? { id: `${name}-area`, label: `area of ${name}`, value: tested.area } : [],
    ),
  ];
}

function start(frame: LabFrame): LabController {
  const { live } = frame;
  const colorOf = (shape: PlanarShape) =>
    live.shown<Color | undefined>(shape, 'color') ?? (KINDS[shape.item.kind].planar === 'body' ? 'muted' : 'query');
  const dragging = new PlanarDragging(frame, colorOf);
  const triangles = frame.controls.toggle({ id: 'triangles', label: 'Triangles', value: !live.scene.isAuthored });
  const bounds = frame.controls.toggle({ id: 'bounds', label: 'Bounds', value: false });

  // A scene with marks is its author's figure, and this lesson's extras would only crowd it.
  function sceneChanged(): void {
    for (const control of [triangles, bounds]) control.hidden = live.scene.isAuthored && !control.value;
  }
  sceneChanged();

  return {
    sceneChanged,
    handles: () => dragging.handles(),
    pointer: (pointer) => dragging.pointer(pointer),
    draw(sketch) {
      const overlays = withUsualNames({ ...frame.overlays, bounds: frame.overlays.bounds || bounds.value }, live);
      const emphasised = [...frame.highlight, frame.selection ?? ''];
      new PlanePicture(sketch, live, { overlays, emphasised, triangles: triangles.value }).draw();
      dragging.draw(sketch);
    },
    readouts() {
      const faultText = firstFaultOf(live);
      const queries = live.planar?.queries.filter((query) => !live.shown(query, 'hidden')) ?? [];
      return [
        ...(faultText ? [{ id: 'fault', label: 'Refused', value: faultText, color: 'miss' }] : []),
        ...queries.map((query) => queryReadout(live, query)),
        ...(live.scene.isAuthored ? [] : bodyReadouts(live)),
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
  flat: { ...USUAL_VIEW, fit: fitUnlessWithin(USUAL_VIEW) },
  hint: 'Drag a shape, or any of the dots.',
  prose: [
    'A {ink:polygon} may be concave and have holes. Every point is *inside* it, *outside* it or exactly *on its boundary*, and the test never rounds: a point on an edge is on the edge.',
    'When two polygons overlap, the {miss:arrow} is the short way to part them, and the dashed outline shows where that push would leave one. A thing that lies wholly in a hole overlaps nothing.',
    'A {query@ray:ray} stops at the first edge that faces it. A {query@ball:moving circle} stops one radius short of an edge or a corner, and its {normal:normal} points back at its centre.',
  ],
  tryThis:
    'Drag a corner across the far side of its own polygon. Edges that cross leave no clear inside, so the core refuses the shape and says where.',
  start,
} satisfies Lab;
