import type {
  Explanation as RawExplanation,
  Gap as RawGap,
  Verdict as RawVerdict,
  TriangleReport,
} from '../generated/figure-table.js';
import { toStep } from './steps.js';
import type { Explanation, Gap, TriangleVerdict, Verdict } from './types.js';

/** By the corner that is meant, or that the edge is across from. */
const FEATURE_NAMES = { surface: [], edge: ['b–c', 'c–a', 'a–b'], corner: ['a', 'b', 'c'] };

/** An explanation, with its messages still to be written. */
export function toExplanation(found: RawExplanation, result: Explanation['result']): Explanation {
  const steps = found.steps.map(toStep);
  const cost = {
    steps: found.stepCount,
    bodies: found.bodiesTested,
    boxes: found.boxesTested,
    triangles: found.trianglesTested,
  };
  return { result, steps, truncated: cost.steps > steps.length, cost, verdicts: found.verdicts.map(toVerdict) };
}

/** A verdict, with its message still to be written. */
export function toVerdict({ gap, ...verdict }: RawVerdict): Verdict {
  return { ...verdict, message: '', ...(gap && { gap: toGap(gap) }) };
}

function toGap({ corner, ...gap }: RawGap): Gap {
  return corner === undefined ? gap : { ...gap, name: FEATURE_NAMES[gap.feature][corner] };
}

export function toTriangleVerdict({ verdict, skipped, ...report }: TriangleReport): TriangleVerdict {
  return { ...report, ...toVerdict(verdict), ...(skipped && { box: { depth: skipped.depth, ...skipped.bounds } }) };
}
