// What the file of a kind of query provides. All points are in the world.

import type { BodyId, ClosestPoint, QueryOptions, RegionOptions, SlideOptions, Vec3, World } from '../../core/index.js';
import type { Pose } from '../../math/pose.js';
import type { Point } from '../../math/vector.js';
import type { SceneShape } from '../../shapes/index.js';
import type { Fault, Keys, ReadKey, Values } from '../../shapes/keys.js';
import type { HandleSpec, ShapeLine } from '../../shapes/kind.js';
import type { Item, QueryResult, SceneHit, SceneSlide } from '../text-types.js';

/** A shape, and where it stands. */
export interface PlacedShape extends Pose {
  readonly shape: SceneShape;
}

/** As much of a body as a query needs. */
export interface NamedBody extends PlacedShape {
  readonly id: BodyId;
  readonly collider: PlacedShape | null;
}

/** What every query has. */
export interface QueryLine extends Pick<ShapeLine, 'shared'> {
  readonly name: string;
  readonly item: Item;
  readonly locked: boolean;
  /** Its `mask`, `exclude` and `range`, and whatever its kind adds. */
  readonly options: QueryOptions;
  /** A shape that is written in the line itself. */
  readonly probe?: PlacedShape;
  /** A body of the scene, as it is at the time of asking. */
  readonly bodyNamed: (name: string) => NamedBody | undefined;
}

interface Cast {
  origin: Vec3;
  direction: Vec3;
  options: QueryOptions;
}

type FreeProbe = Omit<PlacedShape, 'shear'>;

/** One call of the core, as data: the name of a `World` method, beside its arguments. */
export type QueryCall =
  | CastCall
  | MoveCall
  | ({ type: 'shapeCast' | 'shapeCastAll' } & Cast & Omit<FreeProbe, 'position'>)
  | { type: 'closestPoint'; point: Vec3; options: QueryOptions }
  /** Without a probe, or with fewer than two, there is nothing to ask: a body's mesh has not arrived. */
  | { type: 'overlaps'; probe?: BodyId | FreeProbe; options: RegionOptions }
  | { type: 'distance'; probes: BodyId[]; options: QueryOptions };

/** That of a ray or a swept sphere. */
export type CastCall = Cast &
  ({ type: 'raycast' | 'raycastAll' } | { type: 'sphereCast' | 'sphereCastAll'; radius: number });

/** Without a `body` there is nothing to move. */
export interface MoveCall {
  type: 'moveAndSlide';
  body?: BodyId;
  delta: Vec3;
  options: SlideOptions;
}

export interface Stroke {
  color: string;
  /** In CSS pixels, as is a dot's `radius`. */
  width?: number;
  radius?: number;
  opacity?: number;
  dashed?: boolean;
  /** The opacity of a wash inside an outline. */
  fill?: number;
  /** What becomes of the part behind a solid. Default `'faint'`. */
  hidden?: 'faint' | 'hide' | 'show';
}

/** What a query draws itself with. Its hits are drawn for it, with their normals and labels. */
export interface QueryPen {
  /** The query's own colour. */
  readonly color: string;
  /** The length in the world that looks `count` pixels long at a point. */
  pixels(count: number, at: Point): number;
  /** How far to draw a path that may have no end. */
  drawnLength(path: { origin: Point; range: number }): number;
  line(points: readonly Point[], style: Stroke): void;
  arrow(from: Point, to: Point, style: Stroke): void;
  dot(at: Point, style: Stroke): void;
  sweptSphere(from: Point, to: Point, radius: number, style: Stroke): void;
  sweptShape(shape: SceneShape, pose: Pose, to: Point, style: Stroke): void;
  circle(center: Point, radius: number, style: Stroke, normal: Point): void;
  outline(shape: SceneShape, pose: Partial<Pose>, style: Stroke): void;
}

/** The handles of a path that is written with a `direction`: that vector's tip, and the end of its `range`. */
export interface AimSpec {
  readonly type: 'aim';
  readonly origin: Vec3;
  readonly direction: Vec3;
  readonly range: number;
}

export interface QueryKind<Query, Call = QueryCall> {
  /** A phrase for the manual and the editor. */
  readonly help: string;
  /** Its own keys. Those of every query are added to them. */
  readonly keys: Keys;
  /** Those of the keys of every query that mean nothing to it. */
  readonly lacks?: readonly string[];
  /** Finds what is wrong between keys that are each fine alone. */
  check?(read: ReadKey): Fault | undefined;
  create(line: QueryLine, read: ReadKey): Query;
  /** The one call that gives the query's results, its explanation and its exported test. */
  call(query: Query): Call;
  /** Makes that call, and gives what it found, nearest first. */
  run(world: World, call: Call): ClosestPoint[];
  /** For a query that moves a body: where that goes. */
  slide?(world: World, call: Call): SceneSlide | undefined;
  /** What it found, as words that follow its name. */
  describe(result: QueryResult, format: (value: number) => string): string;
  /** The point that stands for its place. */
  anchor(query: Query): Vec3;
  /** The keys that move all of it, so that its anchor is at `place`. */
  movedTo(query: Query, place: Vec3): Values;
  /** The points that a view of it must hold. */
  extent(query: Query): Point[];
  handles(query: Query, read: ReadKey, isSelected: boolean): (HandleSpec | AimSpec)[];
  draw(query: Query, hits: readonly SceneHit[], pen: QueryPen, slide?: SceneSlide): void;
  /** Where a hit's distance is written. Default: at the hit. */
  labelPoint?(query: Query, hit: SceneHit): Point;
  /** What is written there. Default: its distance. */
  labelText?(query: Query, hit: SceneHit, format: (value: number) => string): string;
}
