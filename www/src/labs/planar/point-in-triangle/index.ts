import { initExtras, pointInTriangle, type TriangleWorking, type Vec2 } from '../../../core/index.js';
import { prefersReducedMotion } from '../../../input/camera-rig.js';
import type { Handle } from '../../../input/handle.js';
import type { Control, Lab, LabController, LabFrame } from '../../../lab-kit/lab.js';
import { clamp, toDigits } from '../../../math/numbers.js';
import type { Point } from '../../../math/vector.js';
import { add, subtract, toVec2 } from '../../../math/vector.js';
import { flatView } from '../../../render/framing.js';
import { readKey } from '../../../scene/index.js';
import { placedRings } from '../../../scene/planar/rings.js';
import { chooseAmong } from '../cases.js';
import { itemsOfKind, snapped } from '../flat.js';
import { showCosts } from './costs.js';
import {
  CORNER_COLORS,
  CORNER_NAMES,
  drawSigns,
  drawTrig,
  drawWeights,
  LAST_STEP,
  type Panel,
  trigMove,
} from './panels.js';
import { valuesOf } from './values.js';

const sceneOf = (corners: string, point: string) => `polygon triangle points (${corners})\npoint p at ${point}\n`;

const CASES = {
  clockwise: ['Clockwise', sceneOf('(-2.2, -3), (-2, 2), (3, 0.2)', '(-0.3, -0.5)')],
  counter: ['Counter-clockwise', sceneOf('(-2.8, 1), (0.6, -2.8), (2.8, 2.5)', '(0.3, 0)')],
  obtuse: ['Obtuse', sceneOf('(-1, -2), (-2.8, 2), (2.8, -1)', '(-0.8, -0.3)')],
  flat: ['Flat', sceneOf('(-3, -1.5), (-1, -0.5), (3, 1.5)', '(1, 0.5)')],
} as const;

/** What each of the ways does at each step, or one sentence for them all. */
const STEPS = [
  ['Is the point in the triangle? Three ways to find out.'],
  ['Which side of v1→v2 is it on?', 'How much of v1 is in it?', 'Move v1 to the origin.'],
  ['Which side of v2→v3?', 'How much of v2?', 'Turn v3 onto the x axis.'],
  ['Which side of v3→v1?', 'How much of v3?', 'Measure the base angles.'],
  ['The same side every time?', 'No weight below 0?', 'Between the two slopes?'],
];
/** A figure narrower than this shows one way at a time, or their labels would collide. */
const ALL_THREE_PIXELS = 520;
const STEPS_A_SECOND = 1.4;
/** Points stay within this share of a picture, which leaves room for their names. */
const USED_SHARE = 0.9;

const WAYS = [
  {
    id: 'signs',
    title: 'Edge signs',
    draw: drawSigns,
    says: ({ signs }: TriangleWorking) => signs.location.replace('boundary', 'on the edge'),
  },
  {
    id: 'weights',
    title: 'Weights',
    draw: drawWeights,
    says: ({ weights }: TriangleWorking) => (weights ? inOrOut(weights) : 'divides by 0'),
  },
  { id: 'trig', title: 'Trigonometry', draw: drawTrig, says: ({ trig }: TriangleWorking) => inOrOut(trig) },
];

const inOrOut = ({ inside }: { inside: boolean }) => (inside ? 'inside' : 'outside');

async function start(frame: LabFrame): Promise<LabController> {
  await initExtras();
  frame.defaults.camera = false;
  showCosts(frame);

  const titles = Object.fromEntries(WAYS.map(({ id, title }) => [id, title]));
  const shown = frame.controls.choice({ id: 'way', label: 'Show', options: titles, value: 'signs' });
  const animate = () => {
    frame.playing = !prefersReducedMotion();
    frame.animating = frame.playing;
  };
  const steps = frame.controls.steps({
    id: 'step',
    label: 'Step',
    count: STEPS.length,
    value: LAST_STEP,
    describe(step) {
      const alone = shown.hidden ? undefined : STEPS[step][WAYS.findIndex(({ id }) => id === shown.value)];
      return alone ?? STEPS[step].join(' · ');
    },
    onChange: animate,
  });
  let progress = steps.value;
  const replay = () => {
    progress = 0;
    steps.value = LAST_STEP;
    shown.value = 'trig';
    animate();
  };
  frame.controls.button({ id: 'replay', label: 'Play the move', onPress: replay });
  const sceneChanged = chooseAmong(frame, CASES);
  const signed = frame.controls.toggle({ id: 'signed', label: 'Signed angles', value: true });
  frame.animating = false;

  /** The question that the scene asks, its three answers, and where their pictures go. */
  function read() {
    const triangle = itemsOfKind(frame, 'polygon').find((item) => readKey<Vec2[]>(item, 'points').length === 3);
    const [probe] = itemsOfKind(frame, 'point');
    if (!triangle || !probe) return null;
    const corners = placedRings(triangle)[0];
    const point = readKey<Vec2>(probe, 'at');
    const reach = Math.max(4, ...[...corners, point].flat().map((value) => Math.abs(value) / USED_SHARE));
    const working = pointInTriangle(corners, point, signed.value);
    return { triangle, probe, corners, point, reach, working, centers: layOut(frame, reach, shown) };
  }

  return {
    sceneChanged,
    update(seconds) {
      const stride = STEPS_A_SECOND * seconds;
      progress += clamp(steps.value - progress, -3 * stride, stride);
      frame.animating = progress !== steps.value;
    },
    draw(sketch) {
      if (!frame.animating) progress = steps.value;
      const state = read();
      if (!state)
        return sketch.label('empty', frame.view.target, 'This lesson needs a polygon of three points, and a point.');
      for (const [index, way] of WAYS.entries()) {
        const center = state.centers[index];
        if (!center) continue;
        const place = (point: Point) => toVec2(add(center, point));
        const panel: Panel = { ...state, sketch, name: way.id, place, progress: eased(progress) };
        if (way.id === 'trig' && progress === LAST_STEP) markMistakes(panel, signed.value);
        way.draw(panel);
        const answer = way.says(state.working);
        const title = progress === LAST_STEP ? `${way.title}: ${answer}` : way.title;
        const color = progress === LAST_STEP && answer === 'inside' ? 'hit' : 'ink';
        sketch.label(way.id, place([0, 1.08 * state.reach]), title, color, { centered: true });
      }
    },
    handles() {
      const state = read();
      if (!state) return [];
      const { triangle, probe, corners, point, reach, centers } = state;
      return [0, 1].flatMap((panel) => {
        const center = centers[panel];
        if (!center) return [];
        const handle = (name: string, at: Vec2, color: string, move: (to: Vec2) => void): Handle => ({
          id: `${WAYS[panel].id}.${name}`,
          label: `${name}, in ${WAYS[panel].title}`,
          at: add(center, at),
          color,
          move: (to) => move(keptWithin(snapped(subtract(to, center), frame), reach)),
        });
        const moveCorner = (index: number) => (to: Vec2) =>
          frame.edit(
            frame.live.scene.set(triangle.name, { points: corners.with(index, to), at: undefined, rotate: undefined }),
          );
        return [
          handle(probe.name, point, 'hit', (to) => frame.edit(frame.live.scene.set(probe.name, { at: to }))),
          ...corners.map((corner, index) =>
            handle(CORNER_NAMES[index], corner, CORNER_COLORS[index], moveCorner(index)),
          ),
        ];
      });
    },
    readouts() {
      const state = read();
      return state ? WAYS.map(({ id, title, says }) => ({ id, label: title, value: says(state.working) })) : [];
    },
    values() {
      const state = read();
      return state ? valuesOf(state.working) : {};
    },
  };
}

/** A point that went further would widen the pictures, and move them under the pointer. */
function keptWithin([x, y]: Vec2, reach: number): Vec2 {
  const limit = toDigits(USED_SHARE * reach, 12);
  return [clamp(x, -limit, limit), clamp(y, -limit, limit)];
}

/** Slows each step in and out. */
function eased(progress: number): number {
  const part = progress % 1;
  return Math.floor(progress) + part * part * (3 - 2 * part);
}

/** The middle of each way's picture: three in a row, two above one, or only the chosen one where those would be tiny. */
function layOut(frame: LabFrame, reach: number, chosen: Control<string>): (Vec2 | null)[] {
  const across = 2.25 * reach;
  const down = 2.4 * reach;
  const heightFor = (columns: number, rows: number) =>
    Math.max(rows * down, (columns * across * frame.size.height) / frame.size.width);
  const inRow = heightFor(3, 1);
  const inStack = heightFor(2, 2);
  chosen.hidden = frame.size.width >= ALL_THREE_PIXELS;

  const height = chosen.hidden ? Math.min(inRow, inStack) : heightFor(1, 1);
  if (frame.view.orthographic?.height !== height) frame.view = flatView([0, 0.05 * reach], height);
  return WAYS.map(({ id }, index) => {
    if (!chosen.hidden) return id === chosen.value ? [0, 0] : null;
    if (inRow <= inStack) return [(index - 1) * across, 0];
    return index < 2 ? [(index - 0.5) * across, down / 2] : [0, -down / 2];
  });
}

/** Tries a grid of points, and crosses out those where the trigonometric way differs from the exact answer. */
function markMistakes(panel: Panel, signedAngles: boolean): void {
  const { sketch, corners, reach } = panel;
  const move = trigMove(panel);
  const lines = Array.from({ length: 17 }, (_, line) => reach * (line / 8 - 1 + 0.003));
  for (const point of lines.flatMap((x) => lines.map((y): Vec2 => [x, y]))) {
    const { signs, trig } = pointInTriangle(corners, point, signedAngles);
    const isInPanel = Math.abs(move(point)[0] - panel.place([0, 0])[0]) < reach;
    if (isInPanel && signs.location !== 'boundary' && trig.inside !== (signs.location === 'inside')) {
      sketch.dot(move(point), { color: 'miss', marker: 'cross', radius: 2.5 });
    }
  }
}

export default {
  scene: CASES.clockwise[1],
  flat: { center: [0, 0], height: 12 },
  overlays: { grid: false },
  hint: 'Drag the point, or a corner.',
  prose: [
    '**Edge signs.** Walk round the triangle. If {hit:the point} is inside, it stays on the same hand the whole way. The cross product `(b − a) × (p − a)` tells you which: above 0 is left, below 0 is right.',
    '$ v1→v2: {query=s1}   v2→v3: {normal=s2}   v3→v1: {bounds=s3}',
    '**Weights.** Any point is a blend of the three corners. A corner’s weight is the share of the area that lies opposite it. Outside the triangle, some weight must go below 0. Weights also blend colours and textures, so you often want them anyway.',
    '$ p = {query=w1}·v1 + {normal=w2}·v2 + {bounds=w3}·v3\n{?isFlat}A flat triangle has no area to share out, and so no weights.',
    '**Trigonometry.** Move {query:v1} to the origin, turn {bounds:v3} onto the x axis, and take the point the same way. Now each side is a slope: at height y it has leaned in by `y·tan(90° − α)`.',
    '$ y·tan(90° − α₁) < x < v3.x − y·tan(90° − α₂)\nand y is between 0 and v2.y\n{query=left} {=leftSign} {hit=x}: the left test {=leftTest}\n{hit=x} {=rightSign} {bounds=right}: the right test {=rightTest}\n{hit=y} {=between} between 0 and {normal=top}: the height test {=heightTest}\n{?isFlat}A flat triangle has no height, and so no slopes.',
    'That looks expensive, but every angle and tangent belongs to the triangle alone. For one that stays still, work them out once, and each point then costs no more than the other ways. The table counts it up.',
    'An **obtuse** corner is fine: the tangent goes negative, and that side leans out. The **winding** decides whether v2 lands above the axis or below it, and below it the angles must be negative too. On a **flat** triangle, weights divide by 0 and no y is between 0 and 0. Only edge signs still find the points on it.',
  ],
  tryThis:
    'Choose *Counter-clockwise* and turn off *Signed angles*, as `acos` would. Each {miss:cross} is a point that the trigonometric way now gets wrong.',
  start,
} satisfies Lab;
