import type { BodyId, FilterOptions, Hit, Vec2Like, Vec3 } from '../types.js';

/** The options of `selectTarget`. */
export interface TargetOptions extends Pick<FilterOptions, 'filter' | 'sensors'> {
  /** Of the sphere that is swept along the view. */
  radius: number;
  /** How far the sphere's centre goes. */
  range: number;
  /** The mask of what can be chosen. Default: all. */
  targets?: number;
  /** The mask of what hides things. Default: all. */
  blockers?: number;
  /** Bodies to ignore, both as targets and as blockers, such as the player's own. */
  exclude?: Iterable<BodyId>;
  /** How distance from the middle of the screen is measured. Default `'manhattan'`. */
  metric?: 'manhattan' | 'euclidean';
  /**
   * Asked once about each body that the sweep touches. It may use the world, and may throw. Default: every body is
   * interactable.
   */
  interactable?(id: BodyId): boolean;
  /** The last winner. */
  previous?: BodyId | null;
  /** By how much another must beat the score of `previous` to take over. Default 0. */
  stickiness?: number;
}

/** One line from the eye toward a body. */
export interface SightLine {
  /** The body's centre, or its own point that is nearest to a corner of its bounds. */
  to: Vec3;
  blocker: BodyId | null;
  /** Where the line stops: on the blocker, or else at `to`. */
  end: Vec3;
}

/** A body that the sweep touched, and what became of it. */
export interface Candidate {
  body: BodyId;
  /** How far the sphere had gone when it touched, and where it touched. */
  distance: number;
  point: Vec3;
  /** The middle of its bounds. */
  center: Vec3;
  /** The lines that stage 3 tried, up to the first clear one. */
  lines: SightLine[];
  /** The last stage that it got to. */
  stage: 2 | 3 | 4;
  /** Why that stage dropped it, or `null` if it has a score. */
  dropped: 'not-interactable' | 'hidden' | 'behind' | null;
  /** From the middle of the screen to `center`, in halves of the view's height both ways. */
  offset: [x: number, y: number] | null;
  /** The length of `offset` by the metric. The lowest wins. */
  score: number | null;
}

/** What `selectTarget` chose, and why. */
export interface Targeting {
  body: BodyId | null;
  /** In the order that the sweep touched them. */
  candidates: Candidate[];
}

/** A sphere around a body, or the body itself: its triangles, or its exact shape if it has none. */
export type PickLevel = 'sphere' | 'triangles';

/** The options of `pick` and the selectors. */
export interface PickOptions extends Pick<FilterOptions, 'filter' | 'sensors'> {
  /** The level that a body must reach to be picked. Default `'triangles'`. */
  level?: PickLevel;
  /** The mask of what can be picked. A plane can never be picked. Default: all. */
  selectable?: number;
  /** The mask of what hides things. A selectable body never hides another. Default: all. */
  blockers?: number;
  /** Bodies to ignore, both as targets and as blockers. */
  exclude?: Iterable<BodyId>;
  maxDistance?: number;
}

/** A selectable body whose bounding sphere is on the ray. */
export interface PickCandidate {
  body: BodyId;
  /** The most exact level that was hit, and how far away. */
  reached: PickLevel;
  distance: number;
  /** Whether that hit is behind the blocker. */
  blocked: boolean;
  sphere: { center: Vec3; radius: number };
  /** The hit on the body itself, if that was asked for and there is one. */
  hit: Hit | null;
}

/** What `pick` found, and what it cost. */
export interface Picking {
  /** The first of `bodies`. */
  body: BodyId | null;
  /** Those that reached the level asked for and are not blocked, nearest first. */
  bodies: BodyId[];
  /** The level of `body`. With none, the most exact level that any unblocked body reached. */
  reached: PickLevel | null;
  /** Every selectable body whose sphere was hit, nearest first. */
  candidates: PickCandidate[];
  /** The nearest hit on a body that blocks. */
  blocker: Hit | null;
  /** How many of each were tested for the selectable bodies. The boxes are those of their meshes' trees. */
  tests: { spheres: number; boxes: number; triangles: number };
}

/** A press and a release, as places on the screen. */
export interface Gesture {
  /** Where the button went down. Leave it out for a click. */
  from?: Vec2Like;
  /** Where the cursor is now. */
  to: Vec2Like;
}

/** A body after a step of `fall`. */
export interface FallResult {
  position: Vec3;
  /** Pass this to the next step. */
  velocity: Vec3;
}
