import { toDigits } from '../math/numbers.js';
import type { Job } from './job.js';

/** Rounding is worth a warning once it moves a vertex by this share of a typical edge. */
const NOTICEABLE_SHARE = 5e-4;
const SAMPLED_TRIANGLES = 1000;

/** One triangle in this many gives its first edge as a sample. */
export function sampleStep(triangleCount: number): number {
  return Math.ceil(triangleCount / SAMPLED_TRIANGLES);
}

/** Rounds vertices to 32 bits, and warns if that visibly moves them. */
export function roundPositions(exact: Float64Array, indices: Uint32Array, job: Job): Float32Array<ArrayBuffer> {
  const rounded = new Float32Array(exact);
  let largestShift = 0;
  for (let at = 0; at < exact.length; at++) {
    const shift = Math.abs(exact[at] - rounded[at]);
    if (shift > largestShift) largestShift = shift;
  }
  const edges: number[] = [];
  for (let at = 0; at < indices.length; at += 3 * sampleStep(indices.length / 3)) {
    const from = 3 * indices[at];
    const to = 3 * indices[at + 1];
    edges.push(Math.hypot(...[0, 1, 2].map((axis) => exact[to + axis] - exact[from + axis])));
  }
  warnOfLostDetail(largestShift, edges, job);
  return rounded;
}

/** Warns when rounding to 32 bits has visibly moved vertices, as it does with survey coordinates. */
export function warnOfLostDetail(largestShift: number, sampledEdges: number[], job: Job): void {
  const lengths = sampledEdges.filter((length) => length > 0).sort((a, b) => a - b);
  const edge = lengths[lengths.length >> 1] ?? Number.POSITIVE_INFINITY;
  if (largestShift <= NOTICEABLE_SHARE * edge) return;
  job.warn(
    `Precision was lost: 32-bit floats move vertices by up to ${toDigits(largestShift, 2)}, where a ` +
      `typical edge is ${toDigits(edge, 2)} long. Export the model nearer to the origin to keep its detail.`,
  );
}
