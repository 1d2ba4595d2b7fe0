// What a shape's file provides. All points and lengths are in the shape's own space, before it is scaled and placed.

import type { Bounds, Mesh, Vec3 } from '../core/index.js';
import type { Pose } from '../math/pose.js';
import type { Point } from '../math/vector.js';
import type { Fault, Keys, ReadKey, Value, Values } from './keys.js';

/** Flat arrays of vertices and of triangles. */
export interface Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** A mesh's triangles for drawing, beside the core's mesh of the same triangles. */
export interface SceneMesh extends Triangles {
  readonly mesh: Mesh;
}

/** Something in the core's memory. */
export interface Resource {
  readonly disposed: boolean;
  dispose(): void;
}

/** The line that a shape is made from. */
export interface ShapeLine {
  read: ReadKey;
  /** The mesh that the keys in `MESH_KEYS` describe, or `undefined` until its file has arrived. */
  mesh(): SceneMesh | undefined;
  /**
   * Calls `make` once for all the lines whose `keys` say the same, and disposes of the resource after the last.
   * `variant` tells apart what the keys do not.
   */
  shared<T>(keys: readonly string[], make: () => T, resourceOf: (made: T) => Resource, variant?: string): T;
}

/** All that is within `radius` of a segment along y. It is drawn exactly, and not with triangles. */
export interface RoundLook {
  readonly type: 'round';
  readonly radius: number;
  readonly halfHeight: number;
}

/** Everything at or below y = 0. It is painted with the ground. */
export interface GroundLook {
  readonly type: 'ground';
}

export interface FacetedLook {
  readonly type: 'faceted';
  /** Solids with the same `positions` array are drawn in one call, so shapes of one form should share it. */
  readonly triangles: Triangles;
  /** Stretches and moves `triangles`: where their x, y and z axes and their origin go. Default: as they are. */
  readonly frame?: readonly [x: Point, y: Point, z: Point, origin: Point];
  /** Whether it has an inside, so that its back faces never show. */
  readonly closed: boolean;
  /** Which of the unit shapes `triangles` is, so that its edges can be shaded. */
  readonly unit?: 'box' | 'quad' | 'triangle';
  /** Its flat faces, counter-clockwise from the front, for outlines and SVG. Default: its triangles. */
  readonly faces?: () => Point[][];
  /** For a convex shape without `faces`: the lines that outline it, as seen from a point of its own space. */
  readonly contour?: (eye: Point) => Point[][];
  /** For a curved shape: faces with so many sides round it, where all its triangles would be too many. */
  readonly curvedFaces?: (sides: number) => Point[][];
}

/** How a shape is drawn. WebGL, the canvas and SVG know these, and no shape by name. */
export type Look = RoundLook | GroundLook | FacetedLook;

interface PointSpec {
  readonly type: 'point';
  readonly at: Point;
  /** Tells apart the handles of one key. */
  readonly part?: string;
  /** The only direction in which it moves. */
  readonly along?: Point;
  /** It shows only while it is pointed at. */
  readonly shy?: boolean;
  /** The key's value once it is moved. Default: the point itself. */
  valueAt?(to: Vec3): Value;
}

/** A point that the reader drags to change the key `key`. */
export type HandleSpec = {
  readonly key: string;
  readonly label: string;
  /** The space that its points are in. Default: a shape's own, and for a query the world. */
  readonly pose?: Pose;
} & (
  | PointSpec
  /** On the outline of a ball, or of a tube that runs `along` a direction. */
  | { readonly type: 'radius'; readonly value: number; readonly from: Point; readonly along?: Point }
  | { readonly type: 'length'; readonly value: number; readonly from: Point; readonly along: Point }
);

/** What a figure needs of a shape. `S` is the shape itself, which `World.add` must accept. */
export interface ShapeKind<S> {
  /** A phrase for the manual and the editor. */
  readonly help: string;
  /** Its own keys. Those of every body are added to them. */
  readonly keys: Keys;
  /** The axes that must be scaled alike. */
  readonly evenAxes?: readonly number[];
  /** Whether it has no end, and so takes no collider, casts no shadow and is not dragged by its face. */
  readonly endless?: boolean;
  /** `false` for a shape that would lie in its own shadow. */
  readonly shadow?: false;
  /** Whether a handle's drop line ends on its level top. */
  readonly floor?: boolean;
  /** Finds what is wrong between keys that are each fine alone. */
  check?(read: ReadKey): Fault | undefined;
  /** `undefined` while its mesh has not arrived. */
  create(line: ShapeLine): S | undefined;
  /** What it holds in the core's memory. */
  resource?(shape: S): Resource;
  /** Those of an endless shape are just its origin. */
  bounds(shape: S): Bounds;
  /** The point that it turns about. Default: the middle of its bounds. */
  middle?(shape: S): Vec3;
  look(shape: S): Look;
  handles(shape: S, read: ReadKey, isSelected: boolean): HandleSpec[];
}

/** A free place in the view. Each length is a multiple of a size that shows well, rounded to a few digits. */
export interface Placement {
  length(factor: number): number;
  /** To the right of the place on the screen, and above it. */
  point(across: number, up?: number): number[];
  /** The names of the scene's bodies. The likeliest to be meant come last. */
  readonly bodies?: readonly string[];
}

/** What the playground needs of any kind of line. */
export interface LineTools {
  /** An SVG path of strokes on a 20 by 20 grid. */
  readonly icon: string;
  /** The keys that **Add** gives a new one. */
  firstValues(place: Placement): Values;
}

/** Writes values as Rust. */
export interface RustWriter {
  float(value: number): string;
  vector(values: Point): string;
  /** The variable that holds a shape's shared data. */
  shared(shape: Triangles): string;
}

/** Data that bodies share, as a test builds it again. */
export interface SharedData {
  readonly className: 'Mesh' | 'Hull' | 'HeightField';
  /** What its constructor takes. The typed arrays are the long lists. */
  readonly fields: Readonly<Record<string, number | readonly number[] | Float32Array | Float64Array | Uint32Array>>;
  /** The call that builds it, given the name of each long list. */
  rust(list: (field: string) => string, write: RustWriter): string;
}

/** What only the playground needs of a shape. It is a separate export, which a figure's build leaves out. */
export interface ShapeTools<S> extends LineTools {
  /** The variant of the crate's `Shape`, for **Copy as a test**. */
  rust(shape: S, write: RustWriter): string;
  /** For a shape with a `resource`. Any other is written as its fields are. */
  data?(shape: S): SharedData;
}
