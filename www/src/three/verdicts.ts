import type { Object3D, Raycaster } from 'three';
import type { Outcome } from '../core/index.js';
import { toDigits } from '../math/numbers.js';

/** `masked` is for layers, `back-face` for `material.side`, and `excluded` for a `raycast` method of the user's. */
export type SceneOutcome = Exclude<Outcome, 'sensor'> | 'too-near' | 'stale-matrix' | 'stale-bounds' | 'not-in-scene';

/** What became of one object in three's raycast. */
export interface SceneVerdict {
  outcome: SceneOutcome;
  /**
   * `missed`: the smallest gap. `behind`: how far back it is. `too-near` and `beyond-range`: how far the hit is outside
   * the range. `occluded`: how much sooner the other hit is. Otherwise 0.
   */
  margin: number;
  /** The cause, and what to change. Its wording may change between releases. */
  message: string;
  /** For `occluded`: what is in front. */
  occluder?: Object3D;
}

/** A verdict whose message still lacks the object's name. */
export interface Finding extends SceneVerdict {
  object: Object3D;
}

/** Whether the ray does not cross the object at all. */
export function isPassedBy({ outcome, margin }: Finding): boolean {
  return outcome === 'behind' || (outcome === 'missed' && margin > 0);
}

export function isInRange({ distance }: { distance: number }, { near, far }: Raycaster): boolean {
  return distance >= near && distance <= far;
}

/** For hits, nearest first, of which none is in range. */
export function judgeRange(object: Object3D, hits: { distance: number }[], { near, far }: Raycaster): Finding {
  const early = hits.filter(({ distance }) => distance < near).at(-1);
  const { distance } = early ?? hits[0];
  const crossed = `is crossed at a distance of ${rounded(distance)}`;
  if (early) {
    return finding(
      object,
      'too-near',
      `${crossed}, before raycaster.near (${rounded(near)}). Lower it.`,
      near - distance,
    );
  }
  return finding(object, 'beyond-range', `${crossed}, past raycaster.far (${rounded(far)}). Raise it.`, distance - far);
}

export function finding(object: Object3D, outcome: SceneOutcome, message: string, margin = 0): Finding {
  return { object, outcome, margin, message };
}

export function nameOf({ name, type }: Object3D): string {
  return name ? `"${name}"` : `an unnamed ${type}`;
}

export function rounded(length: number): number {
  return toDigits(length, 3);
}
