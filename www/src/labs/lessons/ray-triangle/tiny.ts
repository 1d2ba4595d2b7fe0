import type { LabFrame } from '../../../lab-kit/lab.js';
import { compared, type Fault, type Part } from '../../../lab-kit/lesson/fault.js';
import { fillRegions } from '../../../lab-kit/lesson/shading.js';
import { Subject } from '../../../lab-kit/lesson/subject.js';
import type { Point } from '../../../math/vector.js';
import { cross, dot, mix, normalize, subtract } from '../../../math/vector.js';
import { triangleOf } from '../../../render/shapes.js';
import type { Sketch } from '../../../render/sketch.js';
import { readKey } from '../../../scene/index.js';
import { textbookDistance } from './moller-trumbore.js';

/** The `detail` of an icosphere, and how many triangles it has. */
const DETAILS = { 2: '80', 3: '320', 4: '1,280', 5: '5,120' };
/** The reader can put any mesh here, and only this many of its triangles are tried. */
const MAX_TRIANGLES = 6000;
/** A shaded triangle is drawn this size, so that its neighbours can be told from it. */
const TILE_SHARE = 0.86;

const middleOf = ([a, b, c]: readonly Point[]) => mix(a, mix(b, c, 0.5), 2 / 3);
const faces = ([a, b, c]: readonly Point[], sight: Point) => dot(cross(subtract(b, a), subtract(c, a)), sight) < 0;

/** Aims a ray from the start at the middle of each triangle in sight of it. */
function survey(subject: Subject<'mesh'>) {
  const { body, query } = subject;
  const count = Math.min(body.shape.indices.length / 3, MAX_TRIANGLES);
  const triangles = Array.from({ length: count }, (_, index) => triangleOf(body.shape, body, index) ?? []);
  const tried = triangles.flatMap((corners) => {
    const ray = { origin: query.origin, direction: normalize(subtract(middleOf(corners), query.origin)) };
    const isInSight = faces(corners, ray.direction) && subject.cast(ray) !== null;
    return isInSight ? [{ corners, isLost: textbookDistance(ray, corners) === null }] : [];
  });
  const lost = tried.filter(({ isLost }) => isLost).map(({ corners }) => corners);
  return { body, origin: String(query.origin), triangles, inSight: tried.length, lost };
}

function start(frame: LabFrame): Part {
  const find = () => Subject.find(frame.live, 'mesh');
  const detail = frame.controls.choice<string>({
    id: 'detail',
    label: 'Triangles',
    options: DETAILS,
    value: '4',
    shared: false,
    onChange(chosen) {
      const name = find()?.body.name;
      if (name) frame.edit(frame.live.scene.set(name, { builtin: 'icosphere', detail: Number(chosen) }));
    },
  });

  let kept: ReturnType<typeof survey> | undefined;
  function surveyed(subject: Subject<'mesh'>) {
    if (kept?.body !== subject.body || kept.origin !== String(subject.query.origin)) kept = survey(subject);
    return kept;
  }

  return {
    controls: [detail],
    sceneChanged() {
      const item = find()?.body.item;
      if (item) detail.value = String(readKey(item, 'detail'));
    },
    draw(sketch: Sketch) {
      const subject = find();
      if (!subject) return;
      const showing = surveyed(subject).lost.filter((corners) => faces(corners, sketch.viewport.sightLine(corners[0])));
      const tiles = showing.map((corners) => corners.map((corner) => mix(middleOf(corners), corner, TILE_SHARE)));
      fillRegions(sketch, new Map([['lost', tiles]]));
    },
    readouts() {
      const subject = find();
      if (!subject) return [];
      const { triangles, inSight, lost } = surveyed(subject);
      const found = textbookDistance(subject.query, triangles.flat());
      const answers = {
        textbook: found !== null && found <= subject.query.range ? found : null,
        robust: subject.cast(subject.query, subject.query.range),
      };
      return [...compared(answers), { id: 'lost', label: 'Triangles lost', value: `${lost.length} of ${inSight}` }];
    },
  };
}

export const tiny: Fault = {
  id: 'tiny',
  button: 'Tiny triangles vanish',
  scene: () => `camera at (0, 0.018, 0.05) target (-0.003, 0.01, 0)
mesh marble builtin icosphere detail 4 at (0, 0.01, 0) scale 0.009
ray look from (-0.012, 0.012, 0.022) to (0.015, 0.02, -0.0125)
`,
  story:
    'This is a marble, 18 mm across, in a game that counts in metres. To avoid dividing by zero, Möller–Trumbore gives up when a certain number is below 0.000001. That number is twice the triangle’s area as the ray sees it, so small triangles are thrown out, the slanted ones first. Give the marble more triangles: the better it looks, the less of it can be hit.',
  cure: 'Never compare with a fixed small number. hitlab looks at signs, and any tolerance grows and shrinks with the scene.',
  legend: { lost: 'Triangles that the textbook cannot hit from this start' },
  source: ['ray_triangle.rs', 'ray_triangle'],
  start,
};
