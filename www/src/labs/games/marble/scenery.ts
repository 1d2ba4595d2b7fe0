import type { Vec3 } from '../../../core/index.js';
import { IDENTITY_POSE } from '../../../math/pose.js';
import { compose, rotationAbout } from '../../../math/rotation.js';
import { add, addScaled, distance } from '../../../math/vector.js';
import type { Color, Solid } from '../../../render/display-list.js';
import { blend } from '../../../render/palette.js';
import type { Sketch } from '../../../render/sketch.js';
import type { LiveScene } from '../../../scene/index.js';
import type { Course, Gate } from './course.js';
import type { Moment, Run } from './run.js';

const UP = [0, 1, 0];
const BEADS = 14;
const TRAIL_TICKS = 36;
const RIPPLE_TICKS = 45;
/** A bump at more radii a second than this makes a ripple. */
const HARD_BUMP = 6;

/** A pillar from the ground to each broad, level, still deck. They show its height, and nothing collides with them. */
export function pillarsUnder(live: LiveScene, { movers, radius, floor }: Course): Solid[] {
  return live.bodies.flatMap(({ name, shape, position: [x, y, z], rotation }) => {
    if (shape.type !== 'box' || rotation[3] !== 1 || floor <= 0 || movers.some((mover) => mover.name === name))
      return [];
    const [width, thickness, depth] = shape.halfExtents;
    if (Math.min(width, depth) < 3.9 * radius) return [];
    const height = (y - thickness) / 2;
    const pillar = { type: 'box', halfExtents: [0.3 * width, height, 0.3 * depth] } as const;
    return [{ ...IDENTITY_POSE, shape: pillar, position: [x, height, z] as Vec3, color: blend('body', 0.45, 'paper') }];
  });
}

export function drawGates(sketch: Sketch, run: Run, seconds: number): void {
  const { checkpoints, goals, radius } = run.course;
  for (const gate of checkpoints) drawGate(sketch, gate, run.reached.has(gate) ? 'normal' : 'teal', radius);
  for (const goal of goals) {
    drawGate(sketch, goal, 'gold', radius);
    // A standing ring of beads, which can be seen from the start.
    const bead = { type: 'sphere', radius: 0.11 * goal.radius } as const;
    const facing = 0.8 * seconds;
    const center = addScaled(goal.at, UP, 1.15 * goal.radius);
    for (let index = 0; index < BEADS; index++) {
      const angle = (2 * Math.PI * index) / BEADS;
      const spoke = [Math.cos(angle) * Math.cos(facing), Math.sin(angle), Math.cos(angle) * Math.sin(facing)];
      sketch.solid({ shape: bead, position: addScaled(center, spoke, goal.radius), color: 'gold' });
    }
  }
}

function drawGate(sketch: Sketch, { at, radius }: Gate, color: Color, unit: number): void {
  sketch.circle(addScaled(at, UP, 0.05 * unit), radius, { color, width: 2.5, hidden: 'hide' }, UP);
  if (color === 'gold') return;
  const foot = add(at, [-radius, 0, 0]);
  const pole = { type: 'capsule', radius: 0.08 * unit, halfHeight: 2 * unit } as const;
  const flag = { type: 'box', halfExtents: [0.8 * unit, 0.5 * unit, 0.04 * unit] } as const;
  const height = color === 'normal' ? 3.5 : 1.2;
  sketch.solid({ shape: pole, position: addScaled(foot, UP, 2 * unit), color: 'grey' });
  sketch.solid({ shape: flag, position: addScaled(foot, [-0.8, height, 0], unit), color });
}

export function drawMarble(
  sketch: Sketch,
  at: Pick<Moment, 'position' | 'rotation'>,
  radius: number,
  opacity = 1,
): void {
  // Tilted, so that the pattern changes whichever way it first rolls.
  const rotation = compose(at.rotation, rotationAbout([1, 0.4, 1], 0.9));
  const shape = { type: 'sphere', radius } as const;
  sketch.solid({ shape, position: at.position, rotation, color: 'query', checker: true, shadow: true, opacity });
}

/** A fading trail, and a ripple where it bumped. */
export function drawWake(sketch: Sketch, { moments, course: { radius } }: Run): void {
  for (let age = 4; age < Math.min(TRAIL_TICKS, moments.length - 4); age += 4) {
    const [newer, older] = [age, age + 4].map((back) => moments[moments.length - back].position);
    const fade = 1 - age / TRAIL_TICKS;
    const step = distance(newer, older) / radius;
    if (step < 0.3 || step > 4) continue;
    sketch.line([newer, older], { color: 'query', width: 6 * fade, opacity: 0.3 * fade, hidden: 'hide' });
  }
  for (const [age, { contacts }] of moments.slice(-RIPPLE_TICKS).reverse().entries()) {
    const spread = age / RIPPLE_TICKS;
    for (const { point, normal } of contacts.filter(({ speed }) => speed > HARD_BUMP * radius)) {
      const style = { color: 'hit', width: 2.5, opacity: 1 - spread, hidden: 'hide' } as const;
      sketch.circle(addScaled(point, normal, 0.05 * radius), radius * (0.6 + 2.4 * spread), style, normal);
    }
  }
}
