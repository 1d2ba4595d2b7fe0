import { signal } from '@preact/signals';
import type { Vec3 } from '../../../core/index.js';
import type { LabFrame, Readout } from '../../../lab-kit/lab.js';
import type { Fault, Part } from '../../../lab-kit/lesson/fault.js';
import { add, addScaled, distance } from '../../../math/vector.js';
import { formatNumber } from '../../../render/numbers.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import { CHART_CSS, Chart, type Plot } from './chart.js';
import { FRAMES, runTrial, type Trial } from './trial.js';

/** Ends that are nearer than this are the same. A character keeps a thin skin, and the textbook none. */
const SAME_PLACE = 0.01;

/** How a fault is measured, from the places that one version gives. */
interface Gauge {
  id: string;
  title: string;
  plotted(place: Vec3, start: Vec3): number;
  told(places: readonly Vec3[], frame: number): string;
}

const rounded = (value: number) => formatNumber(value, 2);

/** The round shadow of a long wall would look like a stain. */
export function dropShadows(frame: LabFrame): void {
  for (const { name, shape } of frame.live.bodies) if (shape.type === 'box') frame.look(name, { shadow: false });
}

function drawTrial(sketch: Sketch, { mover, step, textbook, robust }: Trial, frame: number): void {
  const wish = addScaled(mover.position, step, FRAMES);
  sketch.line([mover.position, wish], { color: 'query', width: 1.25, dashed: true, ...THROUGH });
  sketch.label('wish', wish, `wish, in ${FRAMES} frames`, 'query', { toward: step });
  const versions = [
    { name: 'hitlab', places: robust, color: 'query', toward: [1, 1, -1] },
    { name: 'textbook', places: textbook, color: 'miss', toward: [-1, 1, 1] },
  ];
  for (const { name, places, color, toward } of versions) {
    const position = places[frame];
    const trail = places.slice(0, frame + 1);
    sketch.outline(mover.shape, { ...mover, position }, { color, fill: 0.16, width: 1.75, ...THROUGH });
    sketch.line(trail, { color, width: 1.75, ...THROUGH });
    for (const place of trail) sketch.dot(place, { color, radius: place === position ? 4 : 2, ...THROUGH });
    const rim = add(
      position,
      toward.map((part) => part * sketch.pixels(20, position)),
    );
    sketch.label(name, rim, name, color, { toward });
  }
  if (frame === 0) return;
  // Where the step left the body, before it was pushed out.
  const sunk = add(textbook[frame - 1], step);
  if (distance(sunk, textbook[frame]) < sketch.pixels(2, sunk)) return;
  sketch.outline(mover.shape, { ...mover, position: sunk }, { color: 'miss', width: 1, dashed: true, ...THROUGH });
}

function compare({ textbook, robust }: Trial, frame: number, gauge: Gauge): Readout[] {
  const apart = distance(textbook[frame], robust[frame]);
  const agree = apart < SAME_PLACE;
  const verdict = agree ? 'they agree' : `they are ${rounded(apart)} apart`;
  return [
    { id: 'textbook', label: 'Textbook', value: gauge.told(textbook, frame), color: 'miss' },
    { id: 'robust', label: 'hitlab', value: gauge.told(robust, frame), color: 'query' },
    { id: 'comparison', label: 'Here', value: verdict, color: agree ? 'normal' : 'ink' },
  ];
}

function startTrial(frame: LabFrame, gauge: Gauge): Part {
  const slider = frame.controls.slider({
    id: `${gauge.id}-frame`,
    label: 'Frame',
    value: FRAMES,
    min: 0,
    max: FRAMES,
    step: 1,
    format: String,
  });
  const trial = signal<Trial | undefined>(undefined);
  const plotOf = ({ textbook, robust }: Trial): Plot => {
    const plotted = (places: Vec3[]) => places.map((place) => gauge.plotted(place, places[0]));
    return { title: gauge.title, textbook: plotted(textbook), robust: plotted(robust), frame: shownFrame() };
  };
  const shownFrame = () => Math.round(slider.value);
  const Panel = () => (trial.value ? <Chart {...plotOf(trial.value)} /> : null);
  frame.addStyle(CHART_CSS);
  return {
    controls: [slider],
    panel: <Panel />,
    glassy: ['ball', 'crate'],
    drawsQueries: true,
    sceneChanged() {
      dropShadows(frame);
      trial.value = runTrial(frame.live);
    },
    draw(sketch) {
      if (trial.value) drawTrial(sketch, trial.value, shownFrame());
    },
    readouts: () =>
      trial.value
        ? compare(trial.value, shownFrame(), gauge)
        : [{ id: 'comparison', label: 'Here', value: 'there is no ball or box to move' }],
  };
}

const LEGEND = { lost: 'The textbook’s body, dashed where it was before its last push' };

const jitter: Fault = {
  id: 'jitter',
  button: 'Corner jitter',
  scene: () => `camera at (-0.6, 7.2, 1.2) target (-0.6, 0.3, 0)
box left at (-0.23, 0.3, -0.865) halfExtents (1.75, 0.3, 0.2) rotate (0, -27, 0)
box right at (-0.23, 0.3, 0.865) halfExtents (1.75, 0.3, 0.2) rotate (0, 27, 0)
sphere ball at (-3, 0.55, 0.3) radius 0.55
move wish body (ball) by (4.8, 0, 0) across (0, 1, 0)
`,
  story:
    'The textbook does not sweep. It steps the ball into the walls, and then pushes it out of the one that it is deepest in. In a sharp corner that push goes into the other wall, which pushes it back in the next frame. Move the Frame slider, and watch it shake.',
  cure: 'Remember every plane that the body touches, and choose a goal that all of them allow at once. In a corner that goal is one point, so the body stays there.',
  legend: LEGEND,
  source: ['step_and_push.rs', 'step_and_push_ball'],
  start: (frame) =>
    startTrial(frame, {
      id: 'jitter',
      title: 'Its place across the corner',
      plotted: (place) => -place[2],
      told: (places, at) => `moves ${rounded(distance(places[at], places[Math.max(at - 1, 0)]))} a frame`,
    }),
};

const seam: Fault = {
  id: 'seam',
  button: 'Catching on a seam',
  scene: () => `camera at (0, 0.9, 6.6) target (0, -0.6, 0)
box far at (1.5, -0.3, 0) halfExtents (1.5, 0.3, 0.8) color "#b9c4d6"
box near at (-1.5, -0.3, 0) halfExtents (1.5, 0.3, 0.8)
box crate at (-1.5, 0.4, 0) halfExtents 0.4
move wish body (crate) by (2.4, -2.6, 0) across (0, 0, 1)
`,
  story:
    'The wish is a walk to the right, plus gravity. Each frame sinks the crate a little into the floor, and each tile pushes it out by the shortest way. When the crate has only just entered the far tile, the shortest way out of that tile is backward. The floor is perfectly flat, and the crate is stuck. Raise the wish for less gravity, and it gets across.',
  cure: 'Never let the body sink in. Sweep it, and stop it a thin skin above the floor. It then passes over the next tile’s edge without touching it.',
  legend: LEGEND,
  source: ['step_and_push.rs', 'step_and_push_box'],
  start: (frame) =>
    startTrial(frame, {
      id: 'seam',
      title: 'How far right it has got',
      plotted: (place, start) => place[0] - start[0],
      told: (places, at) => `has gone ${rounded(distance(places[at], places[0]))}`,
    }),
};

const creep: Fault = {
  id: 'creep',
  button: 'Slope creep',
  scene: () => `camera at (0, 1, 7.4) target (0, -0.1, 0)
box slope at (0, 0, 0) halfExtents (3, 0.2, 0.8) rotate (0, 0, 24)
sphere ball at (0.7, 1.0779, 0) radius 0.5
move wish body (ball) by (0, -3, 0) across (0, 0, 1)
`,
  story:
    'Nobody is pressing a key: the wish is gravity alone. It pulls the ball straight down, but the slope pushes it out along its normal, which leans downhill. What is left over is a small slide in every frame. A plain collide and slide does the same, which is right for ice and wrong for feet.',
  cure: 'Make the level part of the move first, and the fall afterwards. End the fall at the first ground that is flat enough to stand on, and do not slide there. That is what a Character does, up to its maxSlope.',
  legend: LEGEND,
  source: ['step_and_push.rs', 'step_and_push_ball'],
  start: (frame) =>
    startTrial(frame, {
      id: 'creep',
      title: 'How far it is from its start',
      plotted: distance,
      told: (places, at) => `has moved ${rounded(distance(places[at], places[0]))}`,
    }),
};

export const FAULTS: readonly Fault[] = [jitter, seam, creep];
