/** Draws what each step of a query looks at. */

import type { OrientedBox, Step, Vec3 } from '../../core/index.js';
import { boxCorners } from '../../math/bounds.js';
import type { Point } from '../../math/vector.js';
import { addScaled } from '../../math/vector.js';
import type { Color } from '../../render/display-list.js';
import { formatNumber } from '../../render/numbers.js';
import { DEFAULT_OVERLAYS } from '../../render/overlays.js';
import { blend } from '../../render/palette.js';
import { QueryMarks } from '../../render/picture/query-marks.js';
import { cornersAround, isGround, meshLookOf, triangleOf } from '../../render/shapes.js';
import type { Sketch } from '../../render/sketch.js';
import { isCast } from '../../scene/index.js';
import { STILL_MARKS } from './convex-marks.js';
import type { StepContext } from './step-context.js';
import { TEST_MARKS } from './test-marks.js';
import { bestSoFar, OUTCOME_COLORS, type Trace, verdictOf } from './trace.js';

/** Only this many of the boxes that the query has opened stay in the picture. */
const TRAIL_BOXES = 40;
const UNIT_CORNERS = boxCorners({ min: [-1, -1, -1], max: [1, 1, 1] });

export function cornersOfBox({ center, halfAxes }: OrientedBox): Vec3[] {
  return UNIT_CORNERS.map((signs) => halfAxes.reduce((sum, axis, index) => addScaled(sum, axis, signs[index]), center));
}

/** Draws the query as it stands at a step. It takes the place of the scene's own marks for that query. */
export function drawStep(sketch: Sketch, trace: Trace, index: number): void {
  const { live, query, steps } = trace;
  const step: Step | undefined = steps[index];
  const isLast = index >= steps.length - 1;
  const overlays = { ...DEFAULT_OVERLAYS, labels: false };
  new QueryMarks(sketch, live, overlays).query(query, isLast ? live.results[query.name].hits : []);
  if (!step) return;

  const best = bestSoFar(trace, index);
  if (isCast(query) && best && best !== step) {
    const at = addScaled(query.origin, query.direction, best.numbers.distance);
    sketch.dot(at, { color: 'hit', marker: 'ring', radius: 5, hidden: 'show' });
    sketch.label('step.best', at, `${isLast ? 'hit' : 'best so far'} ${formatNumber(best.numbers.distance)}`, 'hit');
  }

  const { numbers, points, outcome } = step;
  const color = OUTCOME_COLORS[outcome];
  const context = { sketch, step, numbers, points, color, verdict: verdictOf(trace, step), ...subjectOf(trace, step) };
  const solid = context.body && sketch.list.solids.find(({ name }) => name === context.body?.name);
  if (solid && !meshLookOf(solid.shape) && !isGround(solid)) {
    sketch.list.tints.set(solid, blend(step.outcome === 'hit' ? 'hit' : 'selection', 0.3, 'lit'));
  }
  if (context.corners) sketch.polygon([context.corners], { color: 'selection', fill: 0.2, hidden: 'show' });
  if (step.lanes) drawLanes(context, steps.slice(0, index));
  else if (isCast(query)) (TEST_MARKS[step.label] ?? drawPoints)({ ...context, query });
  else (STILL_MARKS[step.label] ?? drawPoints)(context);
}

/** Points round what a step looks at. There are none for a plane. */
export function extentOfStep(trace: Trace, step: Step): Vec3[] {
  const { body, corners } = subjectOf(trace, step);
  return step.lanes?.flatMap(cornersOfBox) ?? corners ?? (body ? cornersAround(body.shape, body) : []);
}

function subjectOf({ live }: Trace, step: Step): Pick<StepContext, 'body' | 'corners'> {
  const body = step.body === null ? undefined : live.body(live.nameOf(step.body) ?? '');
  const tested = body?.collider ?? body;
  const corners = tested && step.triangle !== undefined ? triangleOf(tested.shape, tested, step.triangle) : null;
  return { body, corners };
}

function drawLanes({ sketch, step, body }: StepContext, before: readonly Step[]): void {
  const opened = before.flatMap(({ body: owner, lanes = [], depth }) =>
    owner === step.body && depth !== undefined ? lanes.filter((lane) => lane.passed) : [],
  );
  for (const box of opened.slice(-TRAIL_BOXES)) {
    sketch.boxEdges(cornersOfBox(box), { color: 'bounds', width: 1, opacity: 0.22, hidden: 'show' });
  }
  for (const lane of [...(step.lanes ?? [])].sort((a, b) => Number(a.passed) - Number(b.passed))) {
    const color: Color = lane.passed ? 'normal' : 'miss';
    const style = { color, width: lane.passed ? 2 : 1.25, dashed: !lane.passed, hidden: 'show' } as const;
    const triangle = body && lane.triangle !== undefined && triangleOf(body.shape, body, lane.triangle);
    if (triangle) sketch.polygon([triangle], { ...style, fill: lane.passed ? 0.5 : 0.2 });
    else sketch.boxEdges(cornersOfBox(lane), { ...style, fill: lane.passed ? 0.1 : 0 });
  }
}

/** For a step that has no picture of its own. */
function drawPoints({ sketch, points, color }: StepContext): void {
  for (const [name, point] of Object.entries<Point>(points)) {
    sketch.dot(point, { color, hidden: 'show' });
    sketch.label(`step.${name}`, point, name, color);
  }
}
