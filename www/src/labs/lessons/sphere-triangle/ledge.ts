import { textbook, type Vec3 } from '../../../core/index.js';
import type { LabFrame } from '../../../lab-kit/lab.js';
import { type Answers, compared, differenceOf, type Fault, type Part } from '../../../lab-kit/lesson/fault.js';
import { Shading } from '../../../lab-kit/lesson/shading.js';
import { bodyOf, only, stretched } from '../../../lab-kit/lesson/subject.js';
import { rotate } from '../../../math/rotation.js';
import { addScaled } from '../../../math/vector.js';
import { formatNumber } from '../../../render/numbers.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import type { ClosestQuery } from '../../../scene/index.js';

const RADIUS = 0.8;

function start(frame: LabFrame): Part {
  const { live } = frame;
  const shading = new Shading(frame);

  /** The ball is a `closest` query: it touches whatever is within its range. */
  function find() {
    const ball = live.queries.find((query): query is ClosestQuery => query.kind === 'closest');
    const body = bodyOf(live, 'quad');
    if (!ball || !body) return undefined;
    const range = ball.options.maxDistance;
    const radius = range !== undefined && Number.isFinite(range) ? range : RADIUS;
    const [halfX, , halfZ] = stretched([body.shape.halfExtents[0], 0, body.shape.halfExtents[1]], body);
    const plane = { position: body.position, rotation: body.rotation, halfExtents: [halfX, halfZ] as const };
    const options = { ...only(live, body), maxDistance: radius };
    const nearest = (center: Vec3) => live.world.closestPoint(center, options);
    const answer = (center: Vec3): Answers => {
      const touch = textbook.sphereBoundedPlane(center, radius, plane);
      return { textbook: touch && radius - touch.depth, robust: nearest(center)?.distance ?? null };
    };
    return { center: ball.point, radius, body, nearest, answer };
  }

  function draw(sketch: Sketch): void {
    const now = find();
    if (!now) return;
    const { center, radius, body, nearest, answer } = now;
    shading.draw(sketch, center, [body, radius], (point) => differenceOf(answer(point), Infinity));
    sketch.sweptSphere(center, center, radius, { color: 'query', fill: 0.14, width: 2, ...THROUGH });

    const normal = rotate(body.rotation, [0, 1, 0]);
    const [above, below] = [radius, -radius].map((reach) => addScaled(center, normal, reach));
    sketch.line([above, below], { color: 'ink', width: 1, dashed: true, ...THROUGH });
    sketch.label('looks', above, 'the textbook looks only along this line', 'muted', { toward: normal });
    const touch = nearest(center);
    if (!touch) return;
    sketch.line([center, touch.point], { color: 'hit', width: 2.5, ...THROUGH });
    sketch.dot(touch.point, { color: 'hit', radius: 4.5, ...THROUGH });
  }

  function readouts() {
    const now = find();
    if (!now) return [];
    const answers = now.answer(now.center);
    const word = (gap: number | null) => (gap === null ? 'no touch' : `${formatNumber(now.radius - gap)} deep`);
    const words = { textbook: word(answers.textbook), robust: word(answers.robust) };
    return compared(answers, words, differenceOf(answers, Infinity));
  }

  return { draw, readouts, drawsQueries: true };
}

export const ledge: Fault = {
  id: 'ledge',
  button: 'A plane with no edges',
  scene: () => `camera at (0, 3.2, 8) target (0, 1.6, 0)
quad ledge at (0, 1.6, 0) halfExtents (1.9, 1.2)
closest ball at (2.3, 1.95, 0) range ${RADIUS}
`,
  story:
    'Many marble games test a ball against a platform like this: is the centre over it, and less than one radius away? That covers the face, and nothing else. Once the centre is past the rim, the platform stops existing, though nearly half the ball is still over it. The ball drops through the edge. Drag the ball by its centre.',
  cure: 'Find the nearest point of the platform, wherever that is: face, edge or corner. They touch if it is within one radius.',
  legend: { lost: 'With the centre here, the touch is lost' },
  source: ['sphere_plane.rs', 'sphere_bounded_plane'],
  start,
};
