/** The core's GJK on the scene's first two convex bodies, as the stages that the lesson shows. */

import type { Distance, Step, Vec3 } from '../../../core/index.js';
import { pairOf } from '../../../lab-kit/lesson/pair.js';
import type { LiveScene, SceneBody } from '../../../scene/index.js';
import { type Difference, differenceOf, isConvex, paddedOf } from './difference.js';

/** How things stand once a step is taken. All points are in the space of the difference. */
export interface Stage {
  step: Step;
  /** How many support points have been asked for, after the first. */
  round: number;
  simplex: Vec3[];
  /** The simplex with its new corner, before any was dropped. */
  grown: Vec3[];
  /** The simplex's nearest point to the origin at each round so far. The last is the present one. */
  trail: Vec3[];
}

export interface Search {
  bodies: readonly [SceneBody, SceneBody];
  difference: Difference;
  stages: readonly Stage[];
  result: Distance;
}

const searches = new WeakMap<readonly SceneBody[], Search>();

export function searchOf(live: LiveScene): Search | undefined {
  const bodies = pairOf(live, isConvex);
  if (!bodies || searches.has(live.bodies)) return searches.get(live.bodies);
  const { result, steps } = live.world.explainDistance(bodies[0].id, bodies[1].id);
  const difference = differenceOf(paddedOf(bodies[0]), paddedOf(bodies[1]));
  const search = { bodies, difference, stages: stagesOf(steps), result };
  searches.set(live.bodies, search);
  return search;
}

function stagesOf(steps: readonly Step[]): Stage[] {
  let state: Omit<Stage, 'step'> = { round: 0, simplex: [], grown: [], trail: [] };
  return steps.map((step) => {
    const { closest, support, a, b, c, d } = step.directions;
    if (step.label === 'gjk.start') {
      state = { ...state, simplex: [closest], grown: [closest], trail: [closest] };
    } else if (step.label === 'gjk.support') {
      state = { ...state, round: state.round + 1, grown: [...state.simplex, support] };
    } else if (step.label === 'gjk.simplex' && step.outcome !== 'reject') {
      state = { ...state, simplex: [a, b, c, d].slice(0, step.numbers.count), trail: [...state.trail, closest] };
    }
    return { step, ...state };
  });
}
