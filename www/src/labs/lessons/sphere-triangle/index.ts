import type { Step } from '../../../core/index.js';
import type { LabFrame } from '../../../lab-kit/lab.js';
import type { Part } from '../../../lab-kit/lesson/fault.js';
import { lesson } from '../../../lab-kit/lesson/index.js';
import { Subject } from '../../../lab-kit/lesson/subject.js';
import type { Point } from '../../../math/vector.js';
import { addScaled, cross, dot, normalize, subtract } from '../../../math/vector.js';
import { formatNumber } from '../../../render/numbers.js';
import { triangleOf } from '../../../render/shapes.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import { ledge } from './ledge.js';

const SCENE = `camera at (1, 5.9, 8.2) target (-0.3, 1.5, 0)
triangle tile a (-2.2, 0.8, 1.1) b (2.4, 0.8, 1.3) c (0.3, 1.1, -2)
spherecast ball from (-2.9, 2.6, 1) to (2.2, 0.2, 1.7) radius 0.5
`;

const FEATURES = ['face', 'edge', 'corner'] as const;
type Feature = (typeof FEATURES)[number];
const COLORS: Readonly<Record<Feature, string>> = { face: 'normal', edge: 'bounds', corner: 'miss' };

/** The earliest touch that the test found on each kind of part, and the kind that won. */
function touchesOf(subject: Subject<'triangle'>) {
  const earliest = (feature: Feature): Step | undefined =>
    subject
      .steps(`sweep.${feature}`)
      .filter((step) => step.outcome !== 'reject')
      .sort((a, b) => a.numbers.distance - b.numbers.distance)[0];
  const touches = { face: earliest('face'), edge: earliest('edge'), corner: earliest('corner') };
  const distanceTo = (feature: Feature) => touches[feature]?.numbers.distance ?? Infinity;
  const first = FEATURES.reduce((best, feature) => (distanceTo(feature) < distanceTo(best) ? feature : best));
  return { ...touches, winner: subject.hit && !subject.hit.inside ? first : undefined };
}

/** The triangle, grown by the radius: all the places where the ball's centre cannot be. */
function drawGrown(sketch: Sketch, corners: readonly Point[], radius: number): void {
  const [a, b, c] = corners;
  const normal = normalize(cross(subtract(b, a), subtract(c, a)));
  const lift = dot(normal, sketch.viewport.sightLine(a)) < 0 ? radius : -radius;
  const style = (feature: Feature) => ({ color: COLORS[feature], width: 1, opacity: 0.6, fill: 0.08, ...THROUGH });
  corners.forEach((corner, index) => {
    sketch.sweptSphere(corner, corners[(index + 1) % 3], radius, style('edge'));
  });
  for (const corner of corners) sketch.sweptSphere(corner, corner, radius, style('corner'));
  sketch.polygon([corners.map((corner) => addScaled(corner, normal, lift))], { ...style('face'), fill: 0.14 });
}

function picture(frame: LabFrame): Part {
  const find = () => Subject.find(frame.live, 'triangle', 'spherecast');
  const grown = frame.controls.toggle({ id: 'grown', label: 'Grow the triangle', value: true });

  function draw(sketch: Sketch): void {
    const subject = find();
    const corners = subject && triangleOf(subject.body.shape, subject.body, 0);
    if (!subject || !corners) return;
    const { hit, query } = subject;
    if (grown.value) sketch.under(() => drawGrown(sketch, corners, query.radius));

    const { winner, edge, corner } = touchesOf(subject);
    if (!hit || !winner) return;
    const color = COLORS[winner];
    if (winner === 'face') sketch.under(() => sketch.polygon([corners], { color, fill: 0.25, width: 2, ...THROUGH }));
    if (winner === 'edge' && edge) sketch.line([edge.points.a, edge.points.b], { color, width: 4, ...THROUGH });
    if (winner === 'corner' && corner) sketch.dot(corner.points.corner, { color, radius: 9, ...THROUGH });
    sketch.line([hit.point, subject.at(hit.distance)], { color: 'ink', width: 1.5, ...THROUGH });
    sketch.dot(hit.point, { color: 'hit', radius: 4, ...THROUGH });
    sketch.label('touch', hit.point, `${winner}, after ${formatNumber(hit.distance)}`, color, { toward: [0, -1, 0] });
  }

  function values() {
    const subject = find();
    if (!subject) return {};
    const { face, edge, corner, winner } = touchesOf(subject);
    const plane = subject.step('sweep.plane');
    const level = subject.step('sweep.parallel');
    const onFace = subject.step('sweep.face');
    // The test ends early on a touch of the face, and where the ball cannot reach the plane.
    const endsEarly = face || [plane, level].some((step) => step?.outcome === 'reject');
    const isSweep = subject.explanation.steps.some(({ label }) => label.startsWith('sweep.'));
    const otherwise = endsEarly ? 'no need to ask' : isSweep ? 'none' : null;
    return {
      radius: subject.query.radius,
      plane: plane?.numbers.distance,
      isLevel: Boolean(level),
      onFace: onFace && Boolean(face),
      edge: edge?.numbers.distance ?? otherwise,
      corner: corner?.numbers.distance ?? otherwise,
      first: winner ? `the ${winner}, at ${formatNumber(subject.hit?.distance ?? 0)}` : subject.verdict,
    };
  }

  function readouts() {
    const subject = find();
    const winner = subject && touchesOf(subject).winner;
    return [
      {
        id: 'touch',
        label: 'First touch',
        value: values().first ?? 'nothing to test',
        color: winner ? COLORS[winner] : 'miss',
      },
    ];
  }

  return { draw, values, readouts, controls: [grown] };
}

export default lesson({
  scene: SCENE,
  hint: 'Drag the ends of the ball’s path.',
  overlays: { labels: false, normals: false },
  prose: [
    'A moving {query@ball:ball} can first touch a {ink@tile:triangle} in three ways: flat on its {normal:face}, against an {bounds:edge}, or on a {miss:corner}.',
    'That sounds hard, but there is a trick. Shrink the ball to a dot, and grow the triangle by the ball’s radius[[, {query=radius},]] to make up for it. They touch at the very same moment, and a moving dot is only a ray.',
    'The grown triangle is made of simple parts. The {normal:face} is lifted by one radius. Each {bounds:edge} swells into a tube, and each {miss:corner} into a sphere. You know how to cast a ray at a plane and at a sphere, and a tube is much like a sphere.',
    'Try the face first. If the ball lands on it, nothing else can come sooner. If not, ask the three tubes and the three spheres, and keep the earliest.',
    '$ reaches the {normal:face}’s plane at {normal=plane}\n{?isLevel}moves level with the {normal:face}’s plane\ninside the triangle? {normal=onFace}\nearliest {bounds:edge}: {bounds=edge}\nearliest {miss:corner}: {miss=corner}\nfirst touch: {hit=first}',
    'The ball is pushed back along the line from the touch to its centre. On an edge or a corner that line leans, which is why a ball rolls smoothly off a ledge.',
  ],
  tryThis:
    'Drag the end of the path to get each kind of touch in turn: {normal:face}, {bounds:edge} and {miss:corner}. Then make the ball bigger by the point on its outline.',
  picture,
  hasSteps: true,
  faults: [ledge],
});
