import type { BodyId, Bounds, Contact, Shape2, Vec2, Vec3, World } from '../core/index.js';
import type { Pose } from '../math/pose.js';
import type { Point } from '../math/vector.js';
import type { SceneShape } from '../shapes/index.js';
import type { KeySpec, Value, Values } from '../shapes/keys.js';
import type { SceneMesh } from '../shapes/kind.js';
import type { LabelStyle } from './expressions/syntax.js';
import type { CastQuery } from './queries/cast.js';
import type { ClosestQuery } from './queries/closest.js';
import type { SceneQuery } from './queries/index.js';
import type { PlacedShape } from './queries/kind.js';
import type { Item, Named, QueryResult, Results, Scene } from './text-types.js';

export type * from './text-types.js';
export type { CastQuery, ClosestQuery, KeySpec, PlacedShape, SceneMesh, SceneQuery, SceneShape, Value, Values };

/** A body as it is drawn, with every default filled in. The same object until its line changes. */
export interface SceneBody extends PlacedShape {
  readonly name: string;
  readonly item: Item;
  /** Stays the same while the body keeps its name. */
  readonly id: BodyId;
  /** What is tested, where that is not what is drawn. */
  readonly collider: PlacedShape | null;
  readonly locked: boolean;
  /** A colour word or `#rrggbb`. */
  readonly color: string | undefined;
  /** The line of the group that it is in. Its own pose, above, is in the world. */
  readonly group?: Item;
}

/** A `group` line, and those of its bodies that are here. */
export interface SceneGroup extends Pose {
  readonly name: string;
  readonly item: Item;
  readonly locked: boolean;
  readonly members: readonly SceneBody[];
  /** Around the members, in the group's own space. */
  readonly bounds: Bounds;
}

/** The `camera` line, in the core's units. */
export interface SceneCamera {
  readonly position: Vec3;
  readonly target: Vec3;
  readonly up: Vec3;
  /** In radians. */
  readonly fovY: number;
  readonly orthographic: { readonly height: number } | null;
}

/** Two bodies that overlap. Moving `mover` by `normal * depth` clears its deepest contact with `body`. */
export interface Overlap extends Named<Contact> {
  mover: string;
}

/** As much of a scene as it takes to build its world. */
export type Lines = Pick<Scene, 'items' | 'get' | 'locate'>;

/** What the reader changes without changing the text. */
export interface Playback {
  /** From 0. One beyond the last means the last. */
  stage: number;
  /** The time of each clock that has moved, and the value of each slider that a lab's own control stands for. */
  readonly times: Map<string, number>;
}

/** A piece of a label's text, or one of its live values. */
export type LabelPart = LabelStyle & { readonly value: string | number | boolean | Point };

/** A mark that is to be drawn. */
export interface SceneMark {
  readonly name: string;
  readonly kind: string;
  readonly item: Item;
  /** A key's present value. That of a label is a list of `LabelPart`. */
  read<T>(key: string): T;
}

/** A slider or a clock, with the present value of each key. */
export interface SceneRange {
  readonly name: string;
  readonly kind: 'slider' | 'clock';
  readonly item: Item;
  readonly min: number;
  readonly max: number;
  readonly value: number;
  readonly label?: readonly LabelPart[];
  readonly step?: number;
  readonly speed?: number;
  readonly loop?: boolean;
  readonly paused?: boolean;
}

export interface SceneStage {
  readonly name: string;
  readonly caption: readonly LabelPart[];
}

/** What a point can be kept `on`. */
export type Rail =
  | { readonly type: 'body'; readonly id: BodyId }
  | { readonly type: 'segment'; readonly from: Point; readonly to: Point }
  | { readonly type: 'rings'; readonly rings: readonly (readonly Point[])[] }
  | { readonly type: 'circle'; readonly center: Point; readonly radius: number; readonly normal: Point };

/** The values of an authored scene at one moment. Each `update` makes another. */
export interface Evaluation {
  /** Those that exist and are on show, in the text's order. */
  readonly marks: readonly SceneMark[];
  readonly ranges: readonly SceneRange[];
  readonly stages: readonly SceneStage[];
  /** The stage that is on show, from 0. */
  readonly stage: number;
  /** Each slider, clock and `let` by its name. One that does not exist just now is `null`. */
  readonly values: Record<string, unknown>;
  /** How expressions and stages say that bodies and queries are shown. The same map until that changes. */
  readonly display: ReadonlyMap<string, Values>;
  /** The present value of a key that the line has. */
  read<T>(name: string, key: string): T | undefined;
  compute(expression: string): unknown;
  railOf(name: string): Rail | undefined;
  /** The points that a view of the named marks, or of all, must hold. Those of other stages count too. */
  extent(names?: readonly string[]): Point[];
}

/** The shape of a 2D line, where it is now. That of a `ray2d` is what it sweeps. */
export interface PlanarShape {
  readonly name: string;
  readonly item: Item;
  readonly center: Vec2;
  /** Of a disc, which has no rings. */
  readonly radius: number;
  readonly rings: Vec2[][];
  /** `null` while the core refuses it. It then has a `fault`, and is still drawn and dragged. */
  readonly tested: Shape2 | null;
  readonly fault: { message: string; at?: Vec2 } | null;
}

/** The 2D lines of a live scene. */
export interface PlanarScene {
  readonly bodies: readonly PlanarShape[];
  readonly queries: readonly PlanarShape[];
  /** What a line finds among some bodies. A body finds those that it overlaps. */
  answer(line: Item, bodies: readonly Item[]): QueryResult;
  results(): Results;
  /** The lines of a mixed scene that a 2D or a 3D picture cannot show. The sentence is empty if there are none. */
  leftOut(flat: boolean): { names: string[]; sentence: string };
  dispose(): void;
}

/** The side of a live scene that an evaluation drives. */
export interface SceneFollower
  extends Pick<LiveScene, 'world' | 'lines' | 'evaluation' | 'planar' | 'playback' | 'bodies' | 'body' | 'nameOf'> {
  /** Brings the world into step with lines that have no expression left to evaluate. */
  follow(lines: Lines): void;
  /** A query's line, ready for the core. */
  queryOf(item: Item): SceneQuery;
  /** Gives a refusal by the core the place of the line that caused it. */
  blaming<T>(item: Item, work: () => T): T;
}

/** Gives the mesh for a `src`, or `undefined` while it has not arrived. The meshes stay the caller's to dispose. */
export type MeshSource = (src: string) => SceneMesh | undefined;

/** A scene and the `World` that follows it, from `createLiveScene(meshSource)` once the core is initialised. */
export interface LiveScene {
  readonly world: World;
  /** The last good scene. Empty at first. */
  readonly scene: Scene;
  /** Its lines, with values in place of expressions. Marks, and lines that do not exist just now, are left out. */
  readonly lines: Lines;
  /** Its marks and values; `null` unless the scene is authored. */
  readonly evaluation: Evaluation | null;
  /** `null` unless the scene has 2D lines. */
  readonly planar: PlanarScene | null;
  /** A change to this shows at the next `update`. */
  readonly playback: Playback;
  /** The same object until the camera's line changes; `null` when there is none. */
  readonly camera: SceneCamera | null;
  /** In the text's order. The same array until a body changes. */
  readonly bodies: readonly SceneBody[];
  readonly queries: readonly SceneQuery[];
  /** Worked out when first read after a change. */
  readonly results: Results;
  /** The `src` values that the mesh source could not give. Their bodies are left out until an `update` finds them. */
  readonly missing: readonly string[];
  /** Follows the scene, touching only what differs. After a `SceneError`, everything is as it was. */
  update(scene: Scene): void;
  /** Moves a body without touching its line, until that line changes. `null` puts it back. */
  move(name: string, pose: Partial<Pick<PlacedShape, 'position' | 'rotation'>> | null): void;
  body(name: string): SceneBody | undefined;
  group(name: string): SceneGroup | undefined;
  /** The present value of a key that says how a body or a query is shown, such as `opacity`. */
  shown<T extends Value | undefined>(thing: { item: Item }, key: string): T;
  /** The value of an expression, or `undefined` while it has none. Throws a `SceneError` if it is wrong. */
  compute(expression: string): unknown;
  nameOf(id: BodyId): string | undefined;
  /** The deepest contact with each body that this one sinks into. A body that only rests on another is left out. */
  overlaps(name: string): Overlap[];
  dispose(): void;
}
