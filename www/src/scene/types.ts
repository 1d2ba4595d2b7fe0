import type { BodyId, ClosestPoint, Contact, Hit, Quat, Vec3, World } from '../core/index.js';
import type { SceneShape } from '../shapes/index.js';
import type { Fault, Keys, ReadKey, Value, Values } from '../shapes/keys.js';
import type { SceneMesh } from '../shapes/kind.js';
import type { CastQuery } from './queries/cast.js';
import type { ClosestQuery } from './queries/closest.js';
import type { SceneQuery } from './queries/index.js';

export type { CastQuery, ClosestQuery, SceneMesh, SceneQuery, SceneShape, Value, Values };

/** One kind of line. */
export interface KindSpec {
  /** Bodies go into the `World` and queries ask it. Any other line is there for whoever looks for it. */
  readonly role: 'body' | 'query' | 'other';
  readonly help: string;
  readonly keys: Keys;
  /** Finds what is wrong between keys that are each fine alone. */
  readonly check?: (read: ReadKey) => Fault | undefined;
}

/** One key and its value, with the text that they were read from. */
export interface Field {
  /** The table's spelling of the key, whichever alias or case was written. */
  readonly key: string;
  readonly value: Value;
  /** From the end of the token before, to the end of the value. */
  readonly text: string;
}

/** One thing in the scene: one line of its text. Never changed, so identity tells what an edit left alone. */
export interface Item {
  /** A row of `KINDS`. */
  readonly kind: string;
  /** The camera's is `''`. */
  readonly name: string;
  /** The keys that were written, in order. `readKey(item, key)` also knows the defaults. */
  readonly fields: readonly Field[];
  /** The blank lines and comments above it. */
  readonly before: string;
  /** Its indent, kind and name. */
  readonly head: string;
  /** What follows its last value: a comment, and the line's end. */
  readonly tail: string;
}

/** Counted from 1. */
export interface Place {
  line: number;
  column: number;
}

/** A scene's text and its things, from `parseScene(text)`. Edits return a new scene, or throw a `SceneError`. */
export interface Scene {
  /** Joined when first asked for, so a drag need not pay for it. */
  readonly text: string;
  readonly items: readonly Item[];
  get(name: string): Item | undefined;
  /** Changes only the tokens concerned. Setting `quat` takes out `rotate`, `to` takes out `direction`, and so on. */
  set(name: string, values: Values): Scene;
  /** Appends a line. The camera, whose name is `''`, goes at the top. */
  add(kind: string, name: string, values?: Values): Scene;
  remove(name: string): Scene;
  /** Copies a line to just below it. */
  duplicate(name: string, copyName: string): Scene;
  /** Also renames it in the lists that mention it. */
  rename(name: string, newName: string): Scene;
  /** `wish` if that is free, or else `wish2`, `wish3`... */
  freeName(wish: string): string;
  /** Where a thing, or one of its keys, is written. */
  locate(name: string, key?: string): Place;
}

/** A shape is scaled, then rotated, then moved. */
export interface PlacedShape {
  readonly shape: SceneShape;
  readonly position: Readonly<Vec3>;
  readonly rotation: Readonly<Quat>;
  readonly scale: Readonly<Vec3>;
}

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

/** One of the core's results, with the body's name in place of its id. */
export type Named<T> = Omit<T, 'body'> & { body: string };

/** A hit. That of a `closest` has only `body`, `point`, `distance` and perhaps `triangle`. */
export type SceneHit = Named<ClosestPoint> & Partial<Named<Hit>>;

/** The nearest hit or `null`, and all that the query asked for. */
export interface QueryResult {
  hit: SceneHit | null;
  hits: SceneHit[];
}

/** Plain data, by the query's name. */
export type Results = Record<string, QueryResult>;

/** Two bodies that overlap. Moving `mover` by `normal * depth` clears its deepest contact with `body`. */
export interface Overlap extends Named<Contact> {
  mover: string;
}

/** Gives the mesh for a `src`, or `undefined` while it has not arrived. The meshes stay the caller's to dispose. */
export type MeshSource = (src: string) => SceneMesh | undefined;

/** A scene and the `World` that follows it, from `createLiveScene(meshSource)` once the core is initialised. */
export interface LiveScene {
  readonly world: World;
  /** The last good scene. Empty at first. */
  readonly scene: Scene;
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
  nameOf(id: BodyId): string | undefined;
  /** The deepest contact with each body that this one sinks into. A body that only rests on another is left out. */
  overlaps(name: string): Overlap[];
  dispose(): void;
}
