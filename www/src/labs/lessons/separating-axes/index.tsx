import { signal } from '@preact/signals';
import type { Handle } from '../../../input/handle.js';
import type { LabFrame, Readout } from '../../../lab-kit/lab.js';
import type { Part } from '../../../lab-kit/lesson/fault.js';
import { lesson } from '../../../lab-kit/lesson/index.js';
import { tintBodies } from '../../../lab-kit/lesson/pair.js';
import { StepCard } from '../../../lab-kit/stepper/step-card.js';
import { STEP_CSS } from '../../../lab-kit/stepper/styles.js';
import { roundTo } from '../../../math/numbers.js';
import { add, distance, dot, type Point, toVec3 } from '../../../math/vector.js';
import type { Sketch } from '../../../render/sketch.js';
import { Viewport } from '../../../render/viewport.js';
import type { CastQuery } from '../../../scene/index.js';
import { type AxisTest, axisTestOf, projectionsOf } from './axes.js';
import { AXIS_CHART_CSS, AxisChart } from './axis-chart.js';
import { edges } from './edges.js';
import { drawProjections, type Ends, layAxis } from './marks.js';
import { describeGap, storyOf } from './words.js';

const SCENE = `camera at (1.2, 6, 19) target (0, 2, 0) fov 17
box blue at (-1.15, 3.05, 0) halfExtents (1.15, 0.45, 0.6) rotate (12, 20, 42)
box green at (1.15, 2.2, 0) halfExtents (0.7, 0.75, 0.6) rotate (-10, -28, 32)
# The ray is only the axis. It hits nothing, and the lesson draws it.
ray axis from (-3, 0.45, 0) to (2.9, 1.05, 0) mask () hidden
`;

const endsOf = ({ origin, direction, to }: CastQuery): Ends => [origin, to ?? add(origin, direction)];

function picture(frame: LabFrame): Part {
  const { live, controls } = frame;
  const code = controls.toggle({ id: 'code', label: 'Step through the code', value: false, onChange: follow });
  const slider = controls.steps({ id: 'steps', label: 'Step', count: 0 });
  // An author who names a later step wants to show it.
  slider.count = axisTestOf(live)?.steps.length ?? 0;
  code.value ||= slider.value > 0;
  const shown = signal<{ test?: AxisTest; ray?: CastQuery }>({});
  frame.addStyle(STEP_CSS + AXIS_CHART_CSS);

  const findRay = () => live.queries.find((query): query is CastQuery => query.kind === 'ray');

  function follow(): void {
    shown.value = { test: axisTestOf(live), ray: findRay() };
    slider.count = shown.value.test?.steps.length ?? 0;
    slider.hidden = !code.value;
    // The only shadows here are those on the axis.
    for (const { name } of shown.value.test?.boxes ?? []) frame.look(name, { shadow: false });
  }

  function setAxis(ends: Ends): void {
    const span = distance(...ends);
    if (span === 0) return;
    const step = 10 ** Math.floor(Math.log10(span) - 3);
    const [from, to] = ends.map((end) => end.map((value) => roundTo(value, step)));
    const { scene } = live;
    const ray = findRay();
    if (ray) frame.edit(scene.set(ray.name, { from, to, direction: undefined, range: undefined }));
    else frame.edit(scene.add('ray', scene.freeName('axis'), { from, to, mask: [], hidden: true }));
  }

  function turnTo(axis: Point): void {
    const test = axisTestOf(live);
    if (test) setAxis(layAxis(new Viewport(frame.view, frame.size), test.boxes, axis));
  }

  /** A hidden ray has no handles of its own unless it is selected, so these can go while the code chooses the axis. */
  function handles(): Handle[] {
    const ray = findRay();
    if (!ray || code.value || !live.shown(ray, 'hidden') || frame.selection === ray.name) return [];
    const [from, to] = endsOf(ray);
    return [
      { id: 'axis.start', label: 'axis: start', at: toVec3(from), color: 'ink', move: (at) => setAxis([at, to]) },
      { id: 'axis.end', label: 'axis: end', at: toVec3(to), color: 'ink', move: (at) => setAxis([from, at]) },
    ];
  }

  /** The axis of the step that shows, or else the reader's. */
  function axisOf(test: AxisTest): Point | undefined {
    return code.value ? (test.candidates.at(slider.value)?.axis ?? test.best.normal) : findRay()?.direction;
  }

  function draw(sketch: Sketch): void {
    const test = axisTestOf(live);
    const axis = test && axisOf(test);
    if (!test || !axis) return;
    tintBodies(sketch, test.boxes);
    const ray = findRay();
    drawProjections(sketch, test.boxes, ray && !code.value ? endsOf(ray) : layAxis(sketch.viewport, test.boxes, axis));
  }

  function values() {
    const test = axisTestOf(live);
    const axis = test && axisOf(test);
    if (!test || !axis) return {};
    const { projections, ahead, gap } = projectionsOf(test.boxes, axis);
    // The code measures from the world's origin. The reader's axis has a start of its own.
    const zero = code.value ? 0 : dot(findRay()?.origin ?? [0, 0, 0], axis);
    const [first, second] = projections.map(({ low, high }) => ({ low: low - zero, high: high - zero }));
    return {
      firstLow: first.low,
      firstHigh: first.high,
      secondLow: second.low,
      secondHigh: second.high,
      start: projections[ahead].low - zero,
      end: projections[1 - ahead].high - zero,
      gap,
      parts: gap > 0,
      overlaps: gap <= 0,
      tried: String(test.candidates.length),
      parting: String(test.candidates.filter((candidate) => candidate.gap > 0).length || 'none'),
    };
  }

  function readouts(): Readout[] {
    const test = axisTestOf(live);
    if (!test) return [{ id: 'verdict', label: 'The boxes:', value: 'nothing to test', color: 'miss' }];
    const { gap } = values();
    const isApart = test.best.gap > 0;
    const verdict: Readout = {
      id: 'verdict',
      label: 'The boxes',
      value: isApart ? 'are apart' : 'touch',
      color: isApart ? 'miss' : 'hit',
    };
    if (gap === undefined) return [verdict];
    return [
      { id: 'shadows', label: 'On this axis', value: describeGap(gap), color: gap > 0 ? 'miss' : 'hit' },
      verdict,
    ];
  }

  function Panel() {
    const { test, ray } = shown.value;
    if (code.value) {
      // The prose has the ends of the shadows, and here they would crowd out the picture.
      const step = test?.steps[slider.value];
      const brief = step && { ...step, numbers: { gap: step.numbers.gap } };
      return <StepCard step={brief} story={storyOf(test, slider.value)} source />;
    }
    return test ? <AxisChart test={test} axis={ray?.direction} turnTo={turnTo} /> : null;
  }

  return {
    draw,
    handles,
    values,
    readouts,
    sceneChanged: follow,
    controls: [code, slider],
    panel: <Panel />,
    drawsQueries: true,
  };
}

export default lesson({
  scene: SCENE,
  hint: 'Drag an end of the axis until the shadows part.',
  overlays: { normals: false, contacts: false },
  prose: [
    'Do {query@blue:this box} and {normal@green:that one} touch? Hold up a stick, and let each box cast its shadow squarely onto it. If there is {miss:a gap} between the shadows, you could slide a sheet of paper between the boxes. The stick is then a *separating axis*.',
    'A shadow is easy to find. The dot product of a corner with the {ink:axis} says how far along it that corner falls. Keep the lowest and the highest.',
    '$ {query:one shadow}: from {query=firstLow} to {query=firstHigh}\n{normal:the other}: from {normal=secondLow} to {normal=secondHigh}\n{miss:gap} = one’s start − the other’s end\n= {=start} − {=end} = {miss=gap}\n{?parts}Above zero, so the boxes are apart.\n{?overlaps}Not above zero, so try another axis.',
    'Shadows that {hit:overlap} prove nothing, since you may only be holding the stick badly. But two convex shapes that are apart always have *some* axis that parts them, and you need not try them all.',
    'Push the boxes together until they just touch. Either a face of one is touched, or two edges cross. So the sheet of paper lies flat on a face, or along an edge of each. That makes 3 + 3 axes from faces, and 3 × 3 from pairs of edges: the bars under the picture.[[ Just now, the boxes are parted by {miss=parting} of the {=tried}.]]',
    'If none does, the boxes touch. The axis with the least overlap is then the shortest way to push them apart, and that is the normal of their contact.',
  ],
  tryThis:
    'Press a bar to turn the axis that way. Then drag one box into the other, and watch the last {miss:gap} sink below the line just as they meet.',
  picture,
  faults: [edges],
});
