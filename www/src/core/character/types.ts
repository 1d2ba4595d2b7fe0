import type { BodyId, Contact, FilterOptions, SlideOptions, SlideResult, Vec3, Vec3Like } from '../types.js';

/** What `new Character` and `character.update` take. The filter says what it walks on and into. */
export interface CharacterOptions extends FilterOptions {
  /** The steepest slope that it stands on and walks up, in radians. Default: 45°, which is π/4. */
  maxSlope?: number;
  /** The highest step that it walks up. Default: a fifth of the body's height. */
  stepHeight?: number;
  /** The farthest that it is brought down to stay on the ground. Default: a fifth of the body's height. */
  snapDistance?: number;
  /** Of any length but zero. Default: +y. */
  up?: Vec3Like;
}

/** What a character stands on. */
export interface Ground {
  body: BodyId;
  /** Where it is touched. */
  point: Vec3;
  /** The normal of the surface. On the edge of a step, it is the tread's. */
  normal: Vec3;
}

/** Where a character's move ended, and what it met. */
export interface CharacterMove extends SlideResult {
  grounded: boolean;
  ground: Ground | null;
}

/** The part of a move that a step belongs to. A `moveAndSlide` has only `free` and `slide`. */
export type MovePhase = 'carry' | 'free' | 'slide' | 'rise' | 'walk' | 'step' | 'fall';

/** What was decided in a move. Of those that apply, the first here is its `outcome`. Later releases may add more. */
export type MoveOutcome =
  | 'squeezed'
  | 'step-too-high'
  | 'no-headroom'
  | 'too-steep'
  | 'wall'
  | 'ceiling'
  | 'stopped'
  | 'stepped'
  | 'freed'
  | 'pushed'
  | 'carried'
  | 'snapped'
  | 'grounded'
  | 'airborne'
  | 'arrived';

/** A cast, a plane that is added or released, or a decision. Places are those of the body's position. */
export interface MoveStep {
  kind: 'cast' | 'plane' | 'release' | MoveOutcome;
  phase: MovePhase;
  /** Where the body was before the step. */
  from: Vec3;
  /** Where it was headed. */
  goal: Vec3;
  /** Where it was after the step. */
  to: Vec3;
  /** The obstacle concerned. A plane goes through its `point`, with its `normal`. */
  contact?: Contact;
  /** What was measured: a length, or a slope in radians. */
  value: number;
  /** The setting that `value` was compared with, or 0. */
  limit: number;
  /** The step in words. The wording may change in any release. */
  message: string;
}

/** How a move comes about. */
export interface MoveReport {
  /** The decision that says most about how it ended. */
  outcome: MoveOutcome;
  /** That decision, as a sentence to act on. The wording may change in any release. */
  message: string;
  /** Each cast, plane and decision, in order. */
  steps: MoveStep[];
  /** Whether there were more than 10,000. */
  truncated: boolean;
}

/** What `character.explain` returns. */
export interface CharacterExplanation extends CharacterMove, MoveReport {}

/** A `moveAndSlide` for `world.explain`. */
export interface SlideQuery {
  type: 'moveAndSlide';
  body: BodyId;
  delta: Vec3Like;
  options?: SlideOptions;
}

/** What `world.explain` returns for a `moveAndSlide`. */
export interface SlideExplanation extends MoveReport {
  /** What the move itself would return. */
  result: SlideResult;
}
