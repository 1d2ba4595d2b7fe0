import { textbook, type Vec3 } from '../../../core/index.js';
import type { LabFrame } from '../../../lab-kit/lab.js';
import { type Answers, compared, differenceOf, type Fault, type Part } from '../../../lab-kit/lesson/fault.js';
import { PAIR_COLORS, tintBodies } from '../../../lab-kit/lesson/pair.js';
import { Shading } from '../../../lab-kit/lesson/shading.js';
import { type BodyOf, only, stretched } from '../../../lab-kit/lesson/subject.js';
import { mix } from '../../../math/vector.js';
import { formatNumber } from '../../../render/numbers.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import { axisTestOf, type Boxes, projectionsOf } from './axes.js';
import { drawFeature } from './marks.js';

function wallOf(box: BodyOf<'box'>, position = box.position): textbook.Wall {
  return { position, rotation: box.rotation, halfExtents: stretched(box.shape.halfExtents, box) };
}

function start(frame: LabFrame): Part {
  const { live } = frame;
  const shading = new Shading(frame);

  /** Both versions' answers, with the second box at a place. An overlap is a hit at 0. */
  function answer([first, second]: Boxes, position: Readonly<Vec3>): Answers {
    const { shape, rotation, scale } = second;
    const overlapped = live.world.overlaps(
      { shape, position, rotation, scale },
      { ...only(live, first), sensors: true },
    );
    return {
      textbook: textbook.boxBox(wallOf(first), wallOf(second, position)) ? 0 : null,
      robust: overlapped.length > 0 ? 0 : null,
    };
  }

  function draw(sketch: Sketch): void {
    const test = axisTestOf(live);
    if (!test) return;
    const { boxes, best } = test;
    const [first, second] = boxes;
    tintBodies(sketch, boxes);
    const causes = [first, JSON.stringify(wallOf(second, [0, 0, 0]))];
    shading.draw(sketch, second.position, causes, (at) => differenceOf(answer(boxes, at)));
    sketch.dot(second.position, { color: 'ink', radius: 3.5, ...THROUGH });
    sketch.label('middle', second.position, `middle of ${second.name}`, 'ink', { toward: [0, 1, 0] });
    if (best.gap <= 0) return;

    const { projections, ahead } = projectionsOf(boxes, best.normal);
    projections.forEach(({ low, high }, index) => {
      drawFeature(sketch, boxes[index], best.normal, index === ahead ? low : high, PAIR_COLORS[index]);
    });
    const { distance, points } = live.world.distance(first.id, second.id);
    sketch.line(points, { color: 'miss', width: 3, ...THROUGH });
    for (const point of points) sketch.dot(point, { color: 'miss', radius: 3, ...THROUGH });
    sketch.label('gap', mix(...points, 0.5), `gap ${formatNumber(distance)}`, 'miss');
  }

  function readouts() {
    const boxes = axisTestOf(live)?.boxes;
    if (!boxes) return [];
    const answers = answer(boxes, boxes[1].position);
    const word = (found: number | null) => (found === null ? 'apart' : 'they overlap');
    return compared(answers, { textbook: word(answers.textbook), robust: word(answers.robust) });
  }

  return { draw, readouts, drawsQueries: true };
}

export const edges: Fault = {
  id: 'edges',
  button: 'Faces only',
  scene: () => `camera at (8.4, 4.2, 11) target (0, 2.1, 0) fov 20
box beam at (0, 1.3, 0) halfExtents (2, 0.35, 0.35) rotate (45, 0, 0)
box bar at (0.2, 2.7, 0) halfExtents (0.35, 0.35, 1.6) rotate (0, 0, 45)
`,
  story:
    'In 2D, the normals of the sides are all the axes there are, so it is tempting to try only the six face normals in 3D. But these beams cross edge to edge. Their shadows overlap on all six, though there is clear air between them. In a game, crates then bump into nothing, and rest on thin air. Drag the upper beam.',
  cure: 'Also try the cross product of each edge of one box with each edge of the other. That is nine more axes. Skip any pair that is parallel, since its cross product is zero.',
  legend: { invented: 'With the second box’s middle here, the textbook invents an overlap' },
  source: ['box_box.rs', 'box_box'],
  start,
};
