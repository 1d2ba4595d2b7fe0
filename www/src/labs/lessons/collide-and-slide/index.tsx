import { signal } from '@preact/signals';
import type { MoveStep } from '../../../core/index.js';
import type { LabFrame } from '../../../lab-kit/lab.js';
import type { Part } from '../../../lab-kit/lesson/fault.js';
import { lesson } from '../../../lab-kit/lesson/index.js';
import { mount } from '../../../lab-kit/mount.js';
import { drawMoveStep } from '../../../lab-kit/moves/move-marks.js';
import { MoveStepView } from '../../../lab-kit/moves/move-view.js';
import { STEP_CSS } from '../../../lab-kit/stepper/styles.js';
import { add, distance, length, mix, subtract } from '../../../math/vector.js';
import { formatNumber } from '../../../render/numbers.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import { dropShadows, FAULTS } from './faults.js';
import { type Bend, findSlide, firstBendOf } from './slide.js';

const SCENE = `camera at (0, 10.4, 3.2) target (0, 0, -0.5)
box wall at (-0.6, 0.3, -1.2) halfExtents (3.4, 0.3, 0.12) rotate (0, -6, 0)
box corner at (3.2, 0.3, 0) halfExtents (1.1, 0.3, 0.12) rotate (0, -62, 0)
sphere ball at (-3.4, 0.45, 1.3) radius 0.45 color query
move wish body (ball) by (5.2, 0, -4) across (0, 1, 0)
`;

/** A shorter side of the triangle has no room for its label. */
const LABELLED_PIXELS = 30;

function drawBend(sketch: Sketch, { at, rest, into, along }: Bend): void {
  const wish = add(at, rest);
  const foot = add(at, along);
  const isRoomy = (size: number) => size > sketch.pixels(LABELLED_PIXELS, at);
  sketch.under(() => sketch.face([[at, wish, foot]], { color: 'query', opacity: 0.06, ...THROUGH }));
  sketch.arrow(wish, foot, { color: 'miss', width: 2.5, ...THROUGH });
  const label = (name: string, from: readonly number[], to: readonly number[], opposite: readonly number[]) => {
    const middle = mix(from, to, 0.5);
    const size = name === 'into' ? into : distance(from, to);
    const color = name === 'into' ? 'miss' : 'query';
    const toward = subtract(middle, opposite);
    if (isRoomy(size)) sketch.label(name, middle, `${name} ${formatNumber(size)}`, color, { toward });
  };
  label('rest', at, wish, foot);
  label('into', wish, foot, at);
  label('slide', at, foot, wish);
}

function picture(frame: LabFrame): Part {
  const { live } = frame;
  return {
    sceneChanged: () => dropShadows(frame),
    draw(sketch) {
      const slide = findSlide(live);
      if (!slide) return;
      const bend = firstBendOf(slide);
      if (bend) drawBend(sketch, bend);
      sketch.label('wish', add(slide.mover.position, slide.query.delta), 'wish', 'query', { toward: [0, 1, -1] });
    },
    readouts() {
      const slide = findSlide(live);
      if (!slide) return [{ id: 'verdict', label: 'Move', value: 'nothing to move', color: 'miss' }];
      const count = (kind: MoveStep['kind']) => String(slide.steps.filter((step) => step.kind === kind).length);
      const short = distance(slide.result.position, add(slide.mover.position, slide.query.delta));
      const verdict = slide.outcome === 'stopped' ? `${formatNumber(short)} short of its wish` : 'at its wish';
      return [
        { id: 'casts', label: 'Casts', value: count('cast'), color: 'query' },
        { id: 'planes', label: 'Planes', value: count('plane'), color: 'normal' },
        { id: 'verdict', label: 'It ends', value: verdict, color: slide.outcome === 'stopped' ? 'miss' : 'hit' },
      ];
    },
    values() {
      const slide = findSlide(live);
      const bend = slide && firstBendOf(slide);
      if (!bend) return { isClear: Boolean(slide) };
      const { rest, normal, into, along } = bend;
      return { rest, normal, into, slide: along, left: length(rest) };
    },
  };
}

function addMoveStepper(frame: LabFrame) {
  const { live } = frame;
  const count = () => findSlide(live)?.steps.length ?? 0;
  const slider = frame.controls.steps({ id: 'steps', label: 'Step', count: count() });
  const steps = signal<readonly MoveStep[]>([]);
  const View = () => !slider.hidden && <MoveStepView step={steps.value[slider.value]} live={live} />;
  frame.addStyle(STEP_CSS);
  mount(frame, 'panel', <View />);
  return {
    slider,
    draw(sketch: Sketch) {
      const slide = findSlide(live);
      steps.value = slide?.steps ?? [];
      slider.count = steps.value.length;
      if (slide) drawMoveStep(sketch, slide.mover, slide.steps, slider.value);
    },
  };
}

export default lesson({
  scene: SCENE,
  hint: 'Drag the wish.',
  overlays: { labels: false, gaps: false },
  prose: [
    'A player who walks into a {ink@wall:wall} at a slant expects to glide along it. So a game does not just stop the {query@ball:ball} at the first touch. It takes the move as a {query@wish:wish}, and grants as much of it as the walls allow.',
    'First, *collide*: sweep the ball toward its wish, and stop where it {hit:touches}. The wall gives a {normal:plane} there, with a {normal:normal}. [[That leaves {query=left} of the move still to go, which is the {query:rest}. ]]Part of the rest points {miss:into} the plane, and a dot product measures how much.',
    '$ {miss:into} = −{query:rest} · {normal:normal}\n= −{query=rest} · {normal=normal} = {miss=into}\n{?isClear}Nothing is in the way, so the wish is granted whole.',
    'Then, *slide*: take that part away. What remains runs along the plane, and ends at the allowed place that is nearest to the wish.',
    '$ {query:slide} = {query:rest} + {miss:into} × {normal:normal}\n= {query=rest} + {miss=into} × {normal=normal}\n= {query=slide}',
    'The slide may meet something too, so it is swept in its turn. Each touch adds a plane, and the ball heads for the nearest place that *all* of them allow. One plane turns it, two leave it only their crease, and three can stop it. A plane is forgotten once its wall has been passed.',
    'In hitlab that is `moveAndSlide`. A `Character` adds what legs need: it stands still on slopes, and climbs steps.',
  ],
  tryThis:
    'Drag the wish to the right, until the ball meets the second wall. Then aim past the left end of the long wall, and watch the path let go of it.',
  picture,
  ownSteps: { label: 'Step through the move', add: addMoveStepper },
  faults: FAULTS,
});
