import { type Ray, textbook } from '../../../core/index.js';
import type { Point } from '../../../math/vector.js';

/** The textbook's distance to the nearest triangle. Every three corners are one. */
export function textbookDistance({ origin, direction }: Ray, corners: readonly Point[]): number | null {
  const [found] = textbook.rayTriangles([...origin, ...direction], corners.flat());
  return found === Infinity ? null : found;
}
