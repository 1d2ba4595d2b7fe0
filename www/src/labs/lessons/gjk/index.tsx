import { signal } from '@preact/signals';
import type { LabFrame, Readout } from '../../../lab-kit/lab.js';
import type { Part } from '../../../lab-kit/lesson/fault.js';
import { lesson } from '../../../lab-kit/lesson/index.js';
import { PAIR_COLORS, tintBodies } from '../../../lab-kit/lesson/pair.js';
import { StepCard } from '../../../lab-kit/stepper/step-card.js';
import { STEP_CSS } from '../../../lab-kit/stepper/styles.js';
import { formatNumber } from '../../../render/numbers.js';
import type { Sketch } from '../../../render/sketch.js';
import { endless } from './endless.js';
import { drawDifference, drawStage } from './marks.js';
import { type Search, searchOf } from './search.js';
import { storyOf } from './words.js';

const SCENE = `camera at (1.5, 5.2, 18) target (-0.6, 1.3, 0) fov 19
hull A at (-2.3, 2.5, 0) points ((-1, -0.2, 0.1), (0.1, -0.75, 0.5), (0.8, -0.3, -0.5), (0.25, 0.8, 0.2), (-0.4, 0.3, -0.7))
box B at (-3.8, 0.4, 0) halfExtents (0.7, 0.45, 0.5) rotate (0, 15, -28)
`;

function picture(frame: LabFrame): Part {
  const { live, controls } = frame;
  const slider = controls.steps({ id: 'steps', label: 'Step', count: 0, value: Infinity });
  const code = controls.toggle({ id: 'code', label: 'Show the code', value: false });
  const shown = signal<Search | undefined>(undefined);
  frame.addStyle(`${STEP_CSS} .gjk-steps .step-columns:not(:has(.step-source)) .step-story { min-height: 112px; }`);

  function sceneChanged(): void {
    // A reader who is at the end stays there, however many rounds the search now takes.
    if (slider.count > 1 && slider.value === slider.count - 1) slider.value = Infinity;
    shown.value = searchOf(live);
    slider.count = shown.value?.stages.length ?? 0;
    for (const { name } of shown.value?.bodies ?? []) frame.look(name, { shadow: false });
  }

  function draw(sketch: Sketch): void {
    const search = searchOf(live);
    const stage = search?.stages[slider.value];
    if (!search || !stage) return;
    const { bodies, difference } = search;
    tintBodies(sketch, bodies);
    bodies.forEach((body, index) => {
      const color = PAIR_COLORS[index];
      sketch.outline(body.shape, body, { color, width: 1, opacity: 0.8, hidden: 'hide' });
      sketch.label(`${body.name}.name`, body.position, body.name, color, { centered: true });
    });
    drawDifference(sketch, difference, `${bodies[0].name} − ${bodies[1].name}`);
    drawStage(sketch, search, stage);
  }

  function values() {
    const search = searchOf(live);
    if (!search) return {};
    const { stages, result } = search;
    const rounds = stages[stages.length - 1].round;
    const asked = stages.slice(0, slider.value + 1).findLast(({ step }) => step.label === 'gjk.support')?.step;
    return {
      onFirst: asked?.points.onFirst,
      onSecond: asked?.points.onSecond,
      support: asked?.directions.support,
      apart: result.distance > 0 ? result.distance : null,
      touching: result.distance === 0,
      rounds: rounds === 1 ? 'one round' : `${rounds} rounds`,
    };
  }

  function readouts(): Readout[] {
    const distance = searchOf(live)?.result.distance;
    if (distance === undefined)
      return [{ id: 'verdict', label: 'The shapes:', value: 'nothing to test', color: 'miss' }];
    const value = distance > 0 ? `are ${formatNumber(distance)} apart` : 'touch';
    return [{ id: 'verdict', label: 'The shapes', value, color: distance > 0 ? 'miss' : 'hit' }];
  }

  const Panel = () => (
    <div class="gjk-steps">
      <StepCard
        step={shown.value?.stages[slider.value]?.step}
        story={storyOf(shown.value, slider.value)}
        source={code.value}
      />
    </div>
  );
  return { draw, values, readouts, sceneChanged, controls: [slider, code], panel: <Panel /> };
}

export default lesson({
  scene: SCENE,
  hint: 'Drag a shape, and watch the difference.',
  overlays: { grid: false, axes: false, contacts: false },
  prose: [
    'Take every point of {query@A:A}, and subtract from it every point of {normal@B:B}. The answers fill a new solid, the {bounds:Minkowski difference}. If the two shapes share a point, one of those answers is zero. So they touch exactly when the difference holds the {ink:origin}, and otherwise it is as far from the origin as they are from each other.[[ Just now, both gaps are {=apart}.]][[{?touching} Just now, it holds the origin.]]',
    'The picture shows the whole difference, but GJK, named for Gilbert, Johnson and Keerthi, never builds it. It only asks for its farthest point in some direction, the {miss:support point}. That is A’s farthest point that way, less B’s farthest point the opposite way.',
    '$ {miss:support} = {query:a} − {normal:b}\n= {query=onFirst}\n  − {normal=onSecond}\n= {miss=support}',
    'GJK keeps up to four such points, as the corners of a {hit:simplex}: a point, a segment, a triangle or a tetrahedron. In each round it finds where the simplex is nearest to the origin, looks from there toward the origin, and adds the support point. Corners that no longer help are dropped.',
    'It ends when the simplex holds the origin, or when the new point gets no nearer.[[ Here that takes {=rounds}.]] It knows nothing else about the shapes, so one loop serves every convex pair.',
  ],
  tryThis:
    'Take the steps from the first, and watch the {hit:simplex} close on the origin. Then drag {query@A:A} into {normal@B:B}: the difference swallows the origin, and the simplex grows into a tetrahedron around it.',
  picture,
  faults: [endless],
});
