import { World } from '../../../core/index.js';
import type { LabFrame } from '../../../lab-kit/lab.js';
import type { Part } from '../../../lab-kit/lesson/fault.js';
import { lesson } from '../../../lab-kit/lesson/index.js';
import { Subject } from '../../../lab-kit/lesson/subject.js';
import { cornersOfBox } from '../../../lab-kit/stepper/index.js';
import { formatCount } from '../../../lab-kit/words.js';
import { boxCorners } from '../../../math/bounds.js';
import { toWorld } from '../../../math/pose.js';
import { mix, scale, subtract } from '../../../math/vector.js';
import { cornersAround } from '../../../render/shapes.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import { cube } from './cube.js';

const SCENE = `camera at (2.6, 3.7, 9) target (0, 1.9, 0)
mesh knot builtin knot detail 3 at (0, 2.1, 0) scale 2.2
ray look from (-3.75, 1.125, 1.275) to (3.55, 3.175, -0.775)
`;

/** A level with more boxes than this shows only those that the ray was tested against. */
const MAX_BOXES = 700;
/** The box round a flat mesh must still be a solid. */
const THINNEST = 1e-9;

/** The boxes that the ray was tested against, at a level from 1. */
function lanesAt({ explanation, body }: Subject<'mesh'>, level: number) {
  return explanation.steps.flatMap((step) => (step.body === body.id && step.depth === level - 1 && step.lanes) || []);
}

/** From nearby, the real query goes straight to the four boxes inside this one, so it is asked about apart. */
function meetsOuterBox({ body, query }: Subject<'mesh'>): boolean {
  const { min, max } = body.shape.mesh.bounds;
  const halfExtents = scale(subtract(max, min), 0.5).map((half) => Math.max(half, THINNEST));
  const world = new World();
  try {
    const position = toWorld(body, mix(min, max, 0.5));
    world.add({ shape: { type: 'box', halfExtents }, position, rotation: body.rotation, scale: body.scale });
    return world.raycastAny(query, { maxDistance: query.range });
  } finally {
    world.dispose();
  }
}

/** More than any tree has. The slider is cut down to the mesh's own. */
const MAX_LEVELS = 64;

function picture(frame: LabFrame): Part {
  const find = () => Subject.find(frame.live, 'mesh');
  const level = frame.controls.slider({
    id: 'level',
    label: 'Level',
    value: 2,
    min: 0,
    max: MAX_LEVELS,
    step: 1,
    color: 'bounds',
  });

  function sceneChanged(): void {
    level.max = (find()?.body.shape.mesh.treeDepth ?? 0) + 1;
    level.value = Math.min(level.value, level.max);
  }

  function drawBoxes(sketch: Sketch): void {
    const subject = find();
    if (!subject) return;
    const { body } = subject;
    const asked = (passed: boolean) =>
      passed
        ? { color: 'normal', width: 2, fill: 0.14, ...THROUGH }
        : { color: 'miss', width: 1.25, dashed: true, ...THROUGH };
    if (level.value === 0) {
      sketch.boxEdges(cornersAround(body.shape, body), asked(meetsOuterBox(subject)));
      return;
    }

    const boxes = 4 ** level.value < 8 * MAX_BOXES ? body.shape.mesh.treeBoxes(level.value - 1) : [];
    const opacity = boxes.length > 100 ? 0.3 : 0.55;
    for (const bounds of boxes.length > MAX_BOXES ? [] : boxes) {
      const corners = boxCorners(bounds).map((corner) => toWorld(body, corner));
      sketch.boxEdges(corners, { color: 'bounds', width: 0.75, opacity, ...THROUGH });
    }
    const lanes = lanesAt(subject, level.value).sort((a, b) => Number(a.passed) - Number(b.passed));
    for (const lane of lanes) sketch.boxEdges(cornersOfBox(lane), asked(lane.passed));
  }

  function values() {
    const subject = find();
    if (!subject) return {};
    const { triangles } = subject.explanation.cost;
    const boxes = subject.explanation.cost.boxes + subject.steps('mesh.bounds').length;
    const total = subject.body.shape.mesh.triangleCount;
    const lanes = lanesAt(subject, level.value);
    const met = level.value === 0 ? Number(meetsOuterBox(subject)) : lanes.filter((lane) => lane.passed).length;
    const missed = Math.max(lanes.length, level.value === 0 ? 1 : 0) - met;
    const tests = boxes + triangles;
    // With no tests there is nothing to divide by, and a tiny mesh gains nothing from its tree.
    const ratio = tests > 0 && total > tests ? total / tests : null;
    const saving = ratio && formatCount(Number(ratio.toFixed(ratio < 10 ? 1 : 0)));
    const amounts = Object.entries({ total, boxes, triangles, tests, met, missed });
    return { ...Object.fromEntries(amounts.map(([name, amount]) => [name, formatCount(amount)])), saving };
  }

  function readouts() {
    const { met, missed, triangles, total } = values() as Record<string, string | undefined>;
    if (!total) return [];
    return [
      { id: 'met', label: 'Boxes met at this level', value: met, color: 'normal' },
      { id: 'missed', label: 'Ruled out', value: missed, color: 'miss' },
      { id: 'tested', label: 'Triangles tested', value: `${triangles} of ${total}`, color: 'hit' },
    ];
  }

  return { draw: (sketch) => sketch.under(() => drawBoxes(sketch)), values, readouts, sceneChanged, controls: [level] };
}

export default lesson({
  scene: SCENE,
  hint: 'Drag the ray, and change the level.',
  overlays: { labels: false },
  prose: [
    '[[This {ink@knot:knot} has {=total} triangles. ]]Testing every triangle of a mesh would work, but it is like finding a word by reading the whole dictionary.',
    'So wrap the knot in a box, as at level 0. If the {query@look:ray} misses the box, it must miss everything inside, and one cheap test has saved you thousands. A simple shape that is used like this is a *bounding volume*. It can say “no” for certain, but only ever “maybe” for yes.',
    'If the answer is maybe, play the trick again. Inside the box are four smaller {bounds:boxes}, inside each of those four more, and so on down to a handful of triangles. This is a *tree* of boxes, or BVH. The ray opens only {normal:the boxes that it meets}. Each {miss:box that it misses} takes all its contents out of the game.',
    '$ without the tree: {=total} tests\nwith it: {bounds=boxes} boxes + {hit=triangles} triangles = {=tests} tests\n{=total} ÷ {=tests} ≈ {=saving} times fewer',
    'Each level divides the work by about four, so four times the triangles needs only one level more. That is how a ray finds one triangle among millions, and hardly looks at any.',
  ],
  tryThis:
    'Slide from level 0 to the last, and watch the boxes close in on the hit. Then hunt for the most costly ray. Hint: it skims along the knot, and hits nothing.',
  picture,
  hasSteps: true,
  faults: [cube],
});
