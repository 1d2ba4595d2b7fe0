import type { RegionOptions } from '../region-types.js';
import type { BodyId, CastShape, Hit, Probe, QueryOptions, RayLike, Vec3, Vec3Like } from '../types.js';

/** A query to explain: the name of a `World` method, beside its arguments. */
export type ExplainQuery = CastQuery | OverlapsQuery;

export interface OverlapsQuery {
  type: 'overlaps';
  probe: Probe;
  options?: RegionOptions;
}

type CastQuery = { options?: QueryOptions } & (
  | ({ type: 'raycast' | 'raycastAll' | 'raycastAny' } & RayLike)
  | ({ type: 'sphereCast' | 'sphereCastAll'; radius: number } & RayLike)
  | ({ type: 'shapeCast' | 'shapeCastAll' } & RayLike & CastShape)
  | { type: 'linecast'; from: Vec3Like; to: Vec3Like }
);

/** What the method named `Type` returns. */
export type ResultOf<Type extends ExplainQuery['type']> = Type extends 'raycastAny'
  ? boolean
  : Type extends 'overlaps'
    ? BodyId[]
    : Type extends 'raycastAll' | 'sphereCastAll' | 'shapeCastAll'
      ? Hit[]
      : Hit | null;

/** What to ask about in particular. */
export interface ExplainFocus {
  /** A body that gets a verdict, however big the world. */
  body?: BodyId;
  /** One of that body's triangles. `body` may be left out when only one has triangles. */
  triangle?: number;
}

/** What became of a body. The first of these that applies is the one given. Later releases may add more. */
export type Outcome =
  'excluded' | 'masked' | 'sensor' | 'missed' | 'behind' | 'back-face' | 'beyond-range' | 'occluded' | 'hit';

/** The narrowest place between a query and a body that it misses. */
export interface Gap {
  /** On the ray, or on the surface of the swept shape. */
  from: Vec3;
  /** On the body. */
  to: Vec3;
  /** How far the query has gone there. */
  distance: number;
  /** The part of the body that `to` is on. */
  feature: 'surface' | 'edge' | 'corner';
  /** On a triangle, which edge or corner: `'b–c'` or `'a'`. */
  name?: string;
  triangle?: number;
}

/** What became of one body in a query. */
export interface Verdict {
  body: BodyId;
  outcome: Outcome;
  /**
   * `missed`: the smallest gap, over the query's range. `behind`: how far back it is. `beyond-range`: the range that
   * was lacking. `occluded`: how much sooner the other hit is. Otherwise 0.
   */
  margin: number;
  /** A phrase that follows the body's name or stands alone. Its wording may change between releases. */
  message: string;
  /** The hit that the query makes, or would with the obstacle out of the way. */
  hit?: Hit;
  /** For `missed`. */
  gap?: Gap;
  /** For `occluded`: the body that was taken. */
  occluder?: BodyId;
}

/** A box that may be turned: its centre, and the vectors from there to the middles of three faces. */
export interface OrientedBox {
  center: Vec3;
  halfAxes: [Vec3, Vec3, Vec3];
}

/** What became of the one triangle that was asked about. */
export interface TriangleVerdict extends Verdict {
  triangle: number;
  corners: [Vec3, Vec3, Vec3];
  /** The last place where the query could still have hit it: before the body's tree, at a box, or in its own test. */
  stage: 'body' | 'box' | 'triangle';
  /** For the stage `box`: the box that was not opened. Depth 0 is the root's children. */
  box?: OrientedBox & { depth: number };
}

/** One of the four things that a SIMD step tests at once. */
export interface Lane extends OrientedBox {
  /** Whether the query goes on into it. */
  passed: boolean;
  /** In a leaf: the triangle that the box is around. */
  triangle?: number;
}

/** One test that the query made, in world space. What steps there are may change between releases. */
export interface Step {
  /** The test and its stage, such as `sphere.closest`. */
  label: string;
  /** The line of Rust that reports the step, just under the code that takes it. */
  source: { file: string; line: number };
  outcome: 'pass' | 'reject' | 'hit';
  /** The body under test, or `null` in the tree of bodies. */
  body: BodyId | null;
  triangle?: number;
  numbers: Record<string, number>;
  /** A point that would be infinitely far away is left out. */
  points: Record<string, Vec3>;
  directions: Record<string, Vec3>;
  /** For a node or a leaf of a tree. */
  lanes?: Lane[];
  /** For a node: the depth of its lanes, where 0 is the root's children. */
  depth?: number;
}

/** A query's answer, with how it was reached and what became of everything else. */
export interface Explanation<Result = Hit | Hit[] | BodyId[] | boolean | null> {
  /** Bit for bit what the plain call returns. */
  result: Result;
  /** The first 10,000 steps of that very query. */
  steps: Step[];
  /** Whether there were more steps than that. */
  truncated: boolean;
  /** All that the query did, whether or not the steps were kept. */
  cost: { steps: number; bodies: number; boxes: number; triangles: number };
  /** By id. Past 256 bodies: those that were hit, the nearest of the others, and the one asked about. */
  verdicts: Verdict[];
  /** The triangle that was asked about. */
  triangle?: TriangleVerdict;
}

/** A result, with the steps that led to it. */
export interface Working<Result> {
  result: Result;
  steps: Step[];
}

/** For each ray of a batch, how many boxes and triangles it tested. */
export interface BatchCost {
  boxes: Uint32Array;
  triangles: Uint32Array;
}
