import type { TriangleWorking } from '../../../core/index.js';
import type { LiveValue } from '../../../lab-kit/lab.js';
import { formatNumber } from '../../../render/numbers.js';

/** How the test `low < high` came out, with the sign that is true of the two as they show. */
function lessThan(low: number, high: number) {
  const outcome = low < high ? 'passes' : 'fails';
  if (formatNumber(low) === formatNumber(high)) return { sign: '≈', outcome: `only just ${outcome}` };
  return { sign: low < high ? '<' : '>', outcome };
}

/** The numbers and words of the lesson's prose. */
export function valuesOf({ signs, weights, trig }: TriangleWorking): Record<string, LiveValue> {
  const [s1, s2, s3] = signs.sides;
  if (!weights) return { s1, s2, s3, isFlat: true };

  const [w1, w2, w3] = weights.weights;
  const [x, y] = trig.point;
  const top = trig.v2[1];
  const left = lessThan(trig.left, x);
  const right = lessThan(x, trig.right);
  const isClose = [0, top].some((end) => formatNumber(end) === formatNumber(y));
  return {
    ...{ s1, s2, s3, w1, w2, w3, x, y, top },
    ...{ left: trig.left, leftSign: left.sign, leftTest: left.outcome },
    ...{ right: trig.right, rightSign: right.sign, rightTest: right.outcome },
    between: trig.withinHeight ? 'is' : 'is not',
    heightTest: `${isClose ? 'only just ' : ''}${trig.withinHeight ? 'passes' : 'fails'}`,
  };
}
