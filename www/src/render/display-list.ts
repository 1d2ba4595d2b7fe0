import type { Vec3 } from '../core/index.js';
import type { Pose } from '../math/pose.js';
import type { Point } from '../math/vector.js';
import type { SceneMesh, SceneShape } from '../scene/index.js';

/** Colours named by what they mean. Each is the CSS variable `--hitlab-<role>`. */
export type Role =
  | 'query'
  | 'hit'
  | 'miss'
  | 'normal'
  | 'bounds'
  | 'selection'
  | 'body'
  | 'ground'
  | 'ink'
  | 'muted'
  | 'paper'
  | 'x'
  | 'y'
  | 'z';

/** A role, a plain colour word (red, orange, yellow, green, teal, blue, purple, pink, brown, grey...), or `#rrggbb`. */
export type Color = Role | (string & {});

/** What each role looks like, as `#rrggbb`. */
export type Palette = Readonly<Record<Role, string>>;

export type DrawnMesh = SceneMesh;
export type DrawnShape = SceneShape;
/** A shaded shape. Never change one: the backends know by identity what they have already drawn. */
export interface Solid extends Pose {
  readonly shape: DrawnShape;
  readonly color: Color;
  /** Below 1 it is seen through, and hides nothing. */
  readonly opacity?: number;
  /** Eight patches that turn with the shape, so that its roll shows. */
  readonly checker?: boolean;
  /** Whether a soft shadow lies straight below it. Default: in scenes of a few bodies, yes. */
  readonly shadow?: boolean;
  /** The name of the scene's body that it shows. */
  readonly name?: string;
}

/** What becomes of the part of a mark that is behind a solid. `'show'` costs nothing, so use it for many marks. */
export type WhenHidden = 'faint' | 'hide' | 'show';

interface MarkStyle {
  color: Color;
  opacity?: number;
  /** Default `'faint'`, which for a line means dashed. */
  hidden?: WhenHidden;
}

/** A smooth line through points. Sizes are in CSS pixels. */
export interface LineMark extends MarkStyle {
  kind: 'line';
  points: readonly Point[];
  /** Default 1.5. */
  width?: number;
  closed?: boolean;
  dashed?: boolean;
  /** An arrowhead at the last point. */
  arrow?: boolean;
}

/** A flat filled polygon. Rings after the first are holes. */
export interface FaceMark extends MarkStyle {
  kind: 'face';
  rings: readonly (readonly Point[])[];
}

/** A marker of constant size on the screen. */
export interface DotMark extends MarkStyle {
  kind: 'dot';
  at: Point;
  /** In CSS pixels. Default 4. */
  radius?: number;
  /** How many pixels labels keep from it, if that is more than they do from any dot. */
  clearance?: number;
  marker?: 'disc' | 'ring' | 'square' | 'diamond' | 'cross';
}

/** Marks are painted over the solids, in order. */
export type Mark = LineMark | FaceMark | DotMark;

/** A stretch of a label that is set one way. */
export interface TextRun {
  text: string;
  italic?: boolean;
  script?: 'sub' | 'super';
}

/** Text beside a point. */
export interface Label {
  /** Stays the same from frame to frame, so that the label keeps its side. */
  key: string;
  at: Point;
  text: string;
  /** The same text in pieces, where it has italics or subscripts. */
  runs?: readonly TextRun[];
  color?: Color;
  opacity?: number;
  /** A direction in the world. The label prefers that side of its point. */
  toward?: Point;
  /** Whether it tries to lie in just that direction, and not only on that side. */
  aligned?: boolean;
  /** On the point itself, where it neither moves aside nor pushes other labels away. */
  centered?: boolean;
}

/** Where the picture is seen from. */
export interface View {
  readonly position: Readonly<Vec3>;
  readonly target: Readonly<Vec3>;
  /** Default +y. */
  readonly up?: Readonly<Vec3>;
  /** The vertical field of view, in radians. Default 35°. */
  readonly fovY?: number;
  /** Makes the view orthographic, this many units high. */
  readonly orthographic?: { readonly height: number } | null;
}

/** One picture, which WebGL2, Canvas 2D and SVG can each draw. */
export interface DisplayList {
  view: View;
  /** A 2D picture of the xy plane: squared paper in place of the ground, and nothing is ever hidden. */
  flat: boolean;
  grid: boolean;
  axes: boolean;
  /** The scene. While this is the same array and the view is still, its picture is reused. */
  solids: readonly Solid[];
  /** Colours that replace those of some `solids`, such as the ones that are hit. */
  tints: Map<Solid, Color>;
  /** Solids of this frame only. */
  extras: Solid[];
  marks: Mark[];
  labels: Label[];
}

/** A size in CSS pixels. */
export interface Size {
  width: number;
  height: number;
}
