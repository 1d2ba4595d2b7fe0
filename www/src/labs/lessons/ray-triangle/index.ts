import type { Vec3 } from '../../../core/index.js';
import type { Inset, LabFrame } from '../../../lab-kit/lab.js';
import type { Part } from '../../../lab-kit/lesson/fault.js';
import { LessonFigure } from '../../../lab-kit/lesson/figure.js';
import { lesson } from '../../../lab-kit/lesson/index.js';
import { verdictReadout } from '../../../lab-kit/lesson/marks.js';
import { Subject } from '../../../lab-kit/lesson/subject.js';
import { addScaled, distance, mix, scale } from '../../../math/vector.js';
import { leak } from './leak.js';
import { SCENE } from './scene.js';
import { tiny } from './tiny.js';

const CORNER_NAMES = ['a', 'b', 'c'];
/** A triangle whose area is less than this share of its pieces' is seen edge-on, and its weights are only rounding. */
const EDGE_ON = 1e-9;

/** The test's numbers. It finds the three sides even for a miss, so a miss has weights too. */
function workingOf(subject: Subject<'triangle'> | undefined) {
  const view = subject?.step('triangle.view');
  const edges = subject?.step('triangle.edges');
  if (!view || !edges) return undefined;
  const corners = CORNER_NAMES.map((name) => view.points[name]);
  const { bc, ca, ab } = edges.numbers;
  const whole = bc + ca + ab;
  if (Math.abs(whole) <= EDGE_ON * (Math.abs(bc) + Math.abs(ca) + Math.abs(ab))) return undefined;
  // Within rounding of an edge, a weight may be a hair below zero and the test still says inside.
  const isOutside = [edges, subject?.step('triangle.rim')].some((step) => step?.outcome === 'reject');
  const weights = [bc, ca, ab].map((side) => side / whole);
  const point = corners.reduce<Vec3>((sum, corner, index) => addScaled(sum, corner, weights[index]), [0, 0, 0]);
  return { corners, weights, point, isOutside };
}

async function picture(frame: LabFrame): Promise<Part> {
  const figure = await LessonFigure.start(frame, SCENE, ['sail', 'look']);
  const find = () => Subject.find(frame.live, 'triangle');

  function inset(): Inset | null {
    const subject = find();
    const working = workingOf(subject);
    if (!subject || !working) return null;
    const { corners, point } = working;
    const middle = mix(corners[0], mix(corners[1], corners[2], 0.5), 2 / 3);
    const reach = Math.max(...corners.map((corner) => distance(corner, middle)));
    const position = addScaled(point, scale(subject.query.direction, -1), reach);
    const view = { position, target: point, orthographic: { height: 2.7 * reach } };
    return { label: 'Down the ray', view, draw: figure.drawSmall };
  }

  function values() {
    const subject = find();
    const working = workingOf(subject);
    if (!working) return { isEdgeOn: Boolean(subject?.step('triangle.edges')) };
    const { corners, weights, point, isOutside } = working;
    const [a, b, c] = corners;
    const [wa, wb, wc] = weights;
    const below = CORNER_NAMES.filter((_, index) => weights[index] < 0).join(' and ');
    const signs = isOutside && below ? `below zero for ${below}: a miss` : 'none below zero: inside';
    return { a, b, c, wa, wb, wc, point, signs };
  }

  const readouts = () => [verdictReadout('The triangle:', find())];
  return { draw: figure.draw, inset, values, readouts, glassy: ['sail'] };
}

export default lesson({
  scene: SCENE,
  hint: 'Drag the ends of the ray, or a corner.',
  overlays: { labels: false, normals: false },
  prose: [
    'Nearly everything in a game is made of triangles, so this test runs more than any other. The trick is to look straight down the {query@look:ray}, as the small picture does. The ray shrinks to a dot, and the question becomes flat: is the dot inside the {ink@sail:triangle}?',
    'Join the dot to the three corners, which cuts the triangle into three pieces. Each piece’s share of the whole area is the *weight* of the corner across from it. Move toward {x:a}, and {x:a’s piece} grows.',
    '$ weight = area of the piece ÷ area of the whole\n{x=wa} + {y=wb} + {z=wc} = 1\n{=signs}\n{?isEdgeOn}Seen down this ray the triangle has no area, so there are no weights: a miss.',
    'When the dot crosses an edge, that piece turns inside out, and its area counts as below zero. So the test is just: **are all three weights zero or more?**',
    'The weights are also a recipe. Mix the corners in those amounts, and you get the {hit:point} of the hit. Mix the corners’ colours or texture coordinates in the same way, and you get those too. Books call them *barycentric coordinates*.',
    '$ {hit:point} = {x=wa} × {x=a}\n  + {y=wb} × {y=b}\n  + {z=wc} × {z=c}\n= {hit=point}',
  ],
  tryThis:
    'Make the three weights equal. Then leave the triangle across one edge, and find a place where two weights are below zero.',
  picture,
  hasSteps: true,
  faults: [leak, tiny],
});
