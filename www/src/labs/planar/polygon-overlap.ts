import { Polygon, type Vec2 } from '../../core/index.js';
import type { Lab, LabController, LabFrame } from '../../lab-kit/lab.js';
import type { Sketch } from '../../render/sketch.js';
import type { PlanarShape } from '../../scene/index.js';
import { chooseAmong } from './cases.js';
import { PlanarDragging } from './dragging.js';
import { cornersOf, firstFaultOf, fitUnlessWithin } from './flat.js';
import { PlanePicture } from './picture.js';

/** A shape that is a valid polygon. */
type ValidShape = PlanarShape & { polygon: Polygon };

const COLORS = ['query', 'bounds', 'normal', 'brown'];
const VIEW = { center: [0, 0.2], height: 7.6 } as const;

const ELL = 'points ((-1, -1), (3, -1), (3, 0.6), (0.6, 0.6), (0.6, 3), (-1, 3))';
const KITE = 'points ((-1.4, 0), (0.3, -1), (1.5, 0), (0.3, 1))';
const BAR = 'points ((-3.2, -0.6), (3.2, -0.6), (3.2, 0.6), (-3.2, 0.6))';
const FRAME =
  'points ((-4, -2.8), (4, -2.8), (4, 2.8), (-4, 2.8)) holes (((-2.2, -1.7), (2.2, -1.7), (2.2, 1.7), (-2.2, 1.7)))';

const CASES = {
  corner: ['Corner in', `polygon A ${ELL} at (-1.6, -1)\npolygon B ${KITE} at (0.6, 0.35) rotate 70\n`],
  boxes: ['Near miss', `polygon A ${ELL} at (-1.6, -1)\npolygon B ${KITE} at (1, 1.3) rotate -25\n`],
  bars: ['Crossed bars', `polygon A ${BAR} at (-0.9, 0) rotate 10\npolygon B ${BAR} at (0.6, 0.9) rotate 115\n`],
  hole: ['In a hole', `polygon A ${FRAME} at (0, 0)\npolygon B ${KITE} at (0.2, 0.4) rotate 15\n`],
  swallowed: [
    'Swallowed',
    `polygon A points ((-3, -2), (4, -2.5), (3, 2.5), (-3.5, 2)) at (-0.5, 0)\npolygon B ${KITE} at (1.2, 0.4) rotate 15\n`,
  ],
} as const;

const BOXES = 0;
const TRIANGLES = 1;
const FIRST_CORNERS = 2;
const SECOND_CORNERS = 3;
const EDGES = 4;

/** Each corner of one polygon, and the triangle of the other that holds it. */
function testCorners(shape: ValidShape, other: ValidShape): { at: Vec2; triangle: Vec2[] | null }[] {
  return shape.rings.flat().map((at) => {
    const index = other.polygon.triangleAt(at);
    return { at, triangle: index === null ? null : other.polygon.triangles[index] };
  });
}

function examine([first, second]: ValidShape[]) {
  const corners = [testCorners(first, second), testCorners(second, first)];
  return {
    first,
    second,
    boxesOverlap: first.polygon.boundsOverlap(second.polygon),
    corners,
    cornersInside: corners.map((tested) => tested.filter(({ triangle }) => triangle).length),
    crossings: first.polygon.crossings(second.polygon),
    intersects: first.polygon.intersects(second.polygon),
  };
}

type Findings = ReturnType<typeof examine>;

function describeStep(
  step: number,
  { first, second, boxesOverlap, cornersInside, crossings, intersects }: Findings,
): string {
  const cornersOfOne = (shape: ValidShape, other: ValidShape, count: number) =>
    `Test each corner of ${shape.name} against each triangle of ${other.name}: ${count || 'none'} inside.`;
  const cornersMissIt = intersects && cornersInside.every((count) => count === 0);
  const verdict = cornersMissIt ? 'The corners alone missed this hit.' : intersects ? 'A hit.' : 'They are apart.';
  return [
    boxesOverlap
      ? 'The boxes overlap, so the polygons might. Look closer.'
      : 'The boxes are apart, so the polygons are. Done.',
    `Split them into triangles: ${first.polygon.triangles.length} and ${second.polygon.triangles.length}.`,
    cornersOfOne(first, second, cornersInside[0]),
    cornersOfOne(second, first, cornersInside[1]),
    `Test edge against edge: they meet at ${crossings.length} ${crossings.length === 1 ? 'point' : 'points'}. ${verdict}`,
  ][step];
}

function drawStep(sketch: Sketch, step: number, { first, second, boxesOverlap, corners, crossings }: Findings): void {
  if (step === BOXES && boxesOverlap) {
    const one = first.polygon.bounds;
    const other = second.polygon.bounds;
    const min = one.min.map((value, axis) => Math.max(value, other.min[axis]));
    const max = one.max.map((value, axis) => Math.min(value, other.max[axis]));
    sketch.polygon([cornersOf({ min, max })], { color: 'hit', fill: 0.2, width: 1 });
  }
  const shown = { [FIRST_CORNERS]: corners[0], [SECOND_CORNERS]: corners[1], [EDGES]: corners.flat() }[step] ?? [];
  for (const [index, { at, triangle }] of shown.entries()) {
    if (triangle && step !== EDGES) sketch.polygon([triangle], { color: 'hit', fill: 0.22, width: 1 });
    if (triangle || step !== EDGES) sketch.dot(at, { color: triangle ? 'hit' : 'muted', marker: 'ring', radius: 10 });
    if (triangle && step !== EDGES) sketch.label(`corner ${index}`, at, 'inside', 'hit');
  }
  if (step === EDGES) for (const at of crossings) sketch.dot(at, { color: 'miss', marker: 'diamond', radius: 5 });
}

function start(frame: LabFrame): LabController {
  const { live } = frame;
  const bodies = () => live.planar?.bodies ?? [];
  const colorOf = (shape: PlanarShape) =>
    live.shown<string | undefined>(shape, 'color') ?? COLORS[Math.max(bodies().indexOf(shape), 0) % COLORS.length];
  const dragging = new PlanarDragging(frame, colorOf);
  function findings(): Findings | null {
    const valid = bodies().flatMap((body) => (body.tested instanceof Polygon ? { ...body, polygon: body.tested } : []));
    return valid.length >= 2 ? examine(valid) : null;
  }
  const steps = frame.controls.steps({
    id: 'step',
    label: 'Step',
    count: EDGES + 1,
    value: EDGES,
    describe(step) {
      const found = findings();
      return found ? describeStep(step, found) : (firstFaultOf(live) ?? 'This lesson needs two polygons.');
    },
  });
  const sceneChanged = chooseAmong(frame, CASES);

  return {
    sceneChanged,
    handles: () => dragging.handles(),
    pointer: (pointer) => dragging.pointer(pointer),
    draw(sketch) {
      const overlays = { ...frame.overlays, names: true, bounds: steps.value === BOXES };
      const triangles = steps.value >= TRIANGLES && steps.value < EDGES;
      new PlanePicture(sketch, live, { overlays, triangles, colorOf }).draw({ answers: false });
      dragging.draw(sketch);
      const found = findings();
      if (found) drawStep(sketch, steps.value, found);
    },
    readouts() {
      const found = findings();
      if (!found) return [];
      const { boxesOverlap, cornersInside, crossings, intersects } = found;
      return [
        { id: 'boxes', label: 'boxes', value: boxesOverlap ? 'overlap' : 'apart' },
        { id: 'corners', label: 'corners inside', value: String(cornersInside[0] + cornersInside[1]), color: 'hit' },
        { id: 'crossings', label: 'edge crossings', value: String(crossings.length), color: 'miss' },
        { id: 'answer', label: 'polygons', value: intersects ? 'collide' : 'apart' },
      ];
    },
  };
}

export default {
  scene: CASES.corner[1],
  flat: { ...VIEW, fit: fitUnlessWithin(VIEW) },
  hint: 'Drag either polygon, then go through the steps.',
  prose: [
    'Start with the cheapest question: do the **bounding boxes** overlap? That takes four comparisons. If they do not, you are done. If they do, you only know *maybe*, because a box is mostly empty.',
    'So look closer. Any polygon can be **split into triangles**, and we know how to test a point against a triangle. If {hit:a corner} of one polygon is in a triangle of the other, they collide. Test both ways round: {query:A} can swallow {bounds:B} without any corner of its own being inside.',
    'That sounds complete, and it is not. Lay two bars across each other: they plainly collide, and *no corner is inside anything*. What gives them away is that their {miss:edges cross}. Two edges cross when each has the ends of the other on opposite sides.',
    '$ collide = edges meet, or a corner is in\ncrossings: {miss=crossings}, corners inside: {hit=corners}\npolygons: {=answer}',
    'Once you test the edges, one corner of each polygon is enough, and no triangles are needed. With no edges meeting, a polygon is either wholly inside the other or wholly outside.',
  ],
  tryThis: 'Choose *Crossed bars* and go through the steps. Then choose *Swallowed*: which test finds that one?',
  start,
} satisfies Lab;
