import type { Bounds } from '../../../core/index.js';
import { toDigits } from '../../../math/numbers.js';
import type { Role } from '../../../render/display-list.js';

export const RUNNERS = {
  brute: { name: 'Brute force', color: 'miss' },
  tree: { name: 'Tree', color: 'bounds' },
  simd: { name: 'Tree + SIMD', color: 'normal' },
} as const satisfies Record<string, { name: string; color: Role }>;

export type Runner = keyof typeof RUNNERS;

/** The race on one piece of the mesh. */
export interface Lap {
  triangles: number;
  /** For each ray. */
  nanoseconds: Record<Runner, number>;
  /** How many of the rays hit. */
  hits: number;
  bruteForceRays: number;
  /** The rays for which the runners did not all find the same distance. */
  disagreements: number;
  /** The piece's box and its first few rays, in the mesh's own space. */
  shown: { bounds: Bounds; rays: number[]; distances: number[] };
}

export type FromRacer = { type: 'lap'; lap: Lap } | { type: 'done' } | { type: 'failed'; message: string };

/** Two digits, which is all that a timing is good for. */
export const roughly = (value: number) => toDigits(value, 2).toLocaleString('en');

export function formatTime(nanoseconds: number): string {
  if (nanoseconds < 995) return `${roughly(nanoseconds)} ns`;
  return nanoseconds < 995_000 ? `${roughly(nanoseconds / 1e3)} µs` : `${roughly(nanoseconds / 1e6)} ms`;
}
