import { signal } from '@preact/signals';
import { textbook } from '../../../core/index.js';
import type { LabFrame, Readout } from '../../../lab-kit/lab.js';
import type { Fault, Part } from '../../../lab-kit/lesson/fault.js';
import { tintBodies } from '../../../lab-kit/lesson/pair.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import type { LiveScene, SceneBody } from '../../../scene/index.js';
import { isConvex, paddedOf } from './difference.js';
import { describeRounds, ERROR_CHART_CSS, ErrorChart, type Trial } from './error-chart.js';

const MAX_ROUNDS = 1000;
const COLORS = ['normal', 'miss'] as const;
/** Later support points lie on top of these. */
const MAX_DRAWN_ROUNDS = 40;
/** The textbook looks at every point in every round. */
const MAX_POINTS = 1000;

/** The textbook takes points and a radius, which cannot make a cylinder or a cone. */
function suits(body: SceneBody): boolean {
  return (
    isConvex(body) && !['cylinder', 'cone'].includes(body.shape.type) && paddedOf(body).points.length <= MAX_POINTS
  );
}

/** Both versions measure from the first body to each of the next two. */
function trialsOf(live: LiveScene): Trial[] {
  const [first, ...others] = live.bodies.filter(suits);
  return others.slice(0, COLORS.length).map((body, index) => {
    const { result, steps } = live.world.explainDistance(first.id, body.id);
    return {
      body,
      color: COLORS[index],
      run: textbook.gjkDistance(paddedOf(first), paddedOf(body), MAX_ROUNDS),
      result,
      ownRounds: steps.filter(({ label }) => label === 'gjk.support').length,
    };
  });
}

function drawTrial(sketch: Sketch, { body, color, run, result }: Trial): void {
  tintBodies(sketch, [body], [color]);
  const found = run.rounds.slice(0, MAX_DRAWN_ROUNDS).map(({ points }) => points[1]);
  sketch.line(result.points, { color: 'ink', width: 1.5, ...THROUGH });
  sketch.line(found, { color, width: 1, opacity: 0.8, ...THROUGH });
  for (const point of found) sketch.dot(point, { color, radius: 2.75, ...THROUGH });
  const { points, radius } = paddedOf(body);
  const top = Math.max(...points.map((point) => point[1])) + radius;
  const above = [body.position[0], top, body.position[2]];
  sketch.label(`${body.name}.rounds`, above, `textbook ${describeRounds(run)}`, color, { toward: [0, 1, 0] });
}

function start(frame: LabFrame): Part {
  const trials = signal<Trial[]>([]);
  frame.addStyle(ERROR_CHART_CSS);
  const Panel = () => <ErrorChart trials={trials.value} maxRounds={MAX_ROUNDS} />;
  return {
    sceneChanged() {
      trials.value = trialsOf(frame.live);
    },
    draw(sketch) {
      for (const trial of trials.value) drawTrial(sketch, trial);
    },
    readouts: () =>
      trials.value.map(({ body, color, run, ownRounds }, index): Readout => {
        const value = `the textbook ${describeRounds(run)}, and hitlab ends in round ${ownRounds}`;
        return { id: `rounds${index + 1}`, label: body.name, value, color };
      }),
    panel: <Panel />,
  };
}

export const endless: Fault = {
  id: 'endless',
  button: 'A loop that never ends',
  scene: () => `camera at (-1.5, 2.6, 12) target (0.15, 0.2, 0) fov 23
box crate halfExtents 0.7 rotate (15, 25, 10)
box block at (-2.4, 0.1, 0) halfExtents 0.6 rotate (30, -20, 35)
sphere ball at (2.6, 0.2, -0.5) radius 1
`,
  story:
    'The textbook stops when the support point is one that it already has. A block has only eight corners, so that nearly always happens soon. A ball has a new point for every direction: each dot is one of them. The distance gets as good as the numbers can hold, but the loop goes on, and the game freezes. Drag the ball: only a lucky rounding ends it.',
  cure: 'Stop when the new point gets no nearer than a tolerance, and limit the rounds in case rounding hides that. Better still, treat a ball as its centre, and take the radius off at the end.',
  legend: {},
  source: ['gjk_distance.rs', 'gjk_distance'],
  start,
};
