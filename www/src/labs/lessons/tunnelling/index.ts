import type { LabFrame } from '../../../lab-kit/lab.js';
import type { Fault, Part } from '../../../lab-kit/lesson/fault.js';
import { lesson } from '../../../lab-kit/lesson/index.js';
import { Shading } from '../../../lab-kit/lesson/shading.js';
import { add, length, subtract } from '../../../math/vector.js';
import { Flight } from './flight.js';

const sceneWith = (stride: string) => `camera at (0, 1.6, 9) target (0, 1.6, 0)
box wall at (1.6, 1.6, 0) halfExtents (0.06, 1.6, 0.9) rotate (0, 4, 0)
spherecast ball from (-3.6, 1.4, 0) direction ${stride} radius 0.3
`;

function picture({ live }: LabFrame): Part {
  return {
    draw(sketch) {
      const flight = Flight.find(live);
      if (!flight) return;
      flight.draw(sketch);
      sketch.label('stride', add(flight.subject.query.origin, flight.stride), 'one step', 'query', {
        toward: [0, 1, 0],
      });
    },
    readouts: () => Flight.find(live)?.readouts() ?? [],
    values() {
      const flight = Flight.find(live);
      if (!flight) return {};
      const step = length(flight.stride);
      const width = 2 * flight.subject.query.radius;
      const { thickness } = flight;
      const zone = thickness + width;
      const distance = flight.fly().robust;
      const safety = step > zone ? 'longer, so it can jump the wall' : 'no longer, so a head-on ball is caught';
      const time = distance === null ? null : distance / step;
      return { step, width, zone, thickness, safety, distance, time, misses: distance === null };
    },
  };
}

const tunnel: Fault = {
  id: 'tunnel',
  button: 'A fast ball steps over the wall',
  scene: () => sceneWith('(2.05, 0.15, 0)'),
  story:
    'In one frame the ball is before the wall, and in the next it is past it. No frame overlaps, so nothing is noticed. Drag the tip of the step through the bands: a faster ball may be caught where a slower one got through. That is why this bug seems to strike at random.',
  cure: 'Sweep the ball from where it was to where it is going, and stop it at the first touch. Thicker walls and shorter steps only raise the speed at which it breaks.',
  legend: { lost: 'End the first step here, and the ball goes through' },
  source: ['step_ball.rs', 'step_ball'],
  start(frame) {
    const plain = picture(frame);
    const shading = new Shading(frame, { coarse: 4, fine: 1 });
    return {
      ...plain,
      draw(sketch) {
        const flight = Flight.find(frame.live);
        if (!flight) return;
        const { origin, radius } = flight.subject.query;
        const causes = [flight.subject.body, String(origin), radius];
        shading.draw(sketch, add(origin, flight.stride), causes, (tip) => flight.differenceAt(subtract(tip, origin)));
        plain.draw?.(sketch);
      },
    };
  },
};

export default lesson({
  scene: sceneWith('(0.7, 0.05, 0)'),
  hint: 'Drag the tip of the first step.',
  overlays: { labels: false, normals: false, gaps: false },
  prose: [
    'Nothing in a game really moves. Each frame, the {query@ball:ball} vanishes and appears one {query:step} further on, as in a flip book. The simple way to find a collision is to ask in every frame: does it overlap the {ink@wall:wall} *now*?',
    'That works only if some frame lands in the zone where the two overlap. If the step is longer than that zone, the ball can hop right over it. This is called *tunnelling*.',
    '$ {hit:zone} = wall’s thickness + ball’s width\n= {=thickness} + {=width} = {hit=zone}\n{query:step} = {query=step}: {=safety}',
    'A *sweep* asks a better question: moving along this line, where does the ball first touch anything? It covers the whole blue tube, so there is no gap to hop over, at any speed. It also says exactly when, so the ball stops at the wall and not in it.',
    '$ time of the touch = {hit:distance} ÷ {query:step}\n= {hit=distance} ÷ {query=step} = {=time} frames\n{?misses}This ball does not touch the wall in its flight.',
    'In hitlab that is `sphereCast`, or `moveAndSlide` to sweep a body and let it slide along what it meets.',
  ],
  tryThis:
    'Lengthen the step slowly, and find the slowest ball that gets through. Then make the ball smaller by the point on its outline, and try again.',
  picture,
  faults: [tunnel],
});
