// A scene as text, and its results: what can be said of it without the shapes and queries that it becomes.

import type { ClosestPoint, Distance, Hit, Location, MoveOutcome, Vec3 } from '../core/index.js';
import type { Fault, Keys, ReadKey, Value, Values } from '../shapes/keys.js';
import type { Expression } from './expressions/syntax.js';

/** One kind of line. */
export interface KindSpec {
  /** Bodies go into the `World`, queries ask it, marks are drawn, and values are named. Others wait for a lab. */
  readonly role: 'body' | 'query' | 'mark' | 'value' | 'other';
  /** What a 2D line is among the other 2D lines. Its `role` is `other`, since it stays out of the `World`. */
  readonly planar?: 'body' | 'query';
  readonly help: string;
  readonly keys: Keys;
  /** Finds what is wrong between keys that are each fine alone. */
  readonly check?: (read: ReadKey) => Fault | undefined;
}

/** One key and its value, with the text that they were read from. */
export interface Field {
  /** The table's spelling of the key, whichever alias or case was written. */
  readonly key: string;
  /** With an `expression`, this means nothing until the live scene has evaluated the line. */
  readonly value: Value;
  readonly expression?: Expression;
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
  /** Whether it has marks, values, expressions or restraints, whose code a figure loads on demand. */
  readonly isAuthored: boolean;
  get(name: string): Item | undefined;
  /** Changes only the tokens concerned. Setting `quat` takes out `rotate`, `to` takes out `direction`, and so on. */
  set(name: string, values: Values): Scene;
  /** Appends a line. The camera, whose name is `''`, goes at the top. */
  add(kind: string, name: string, values?: Values): Scene;
  /** A group takes its bodies along. */
  remove(name: string): Scene;
  /** Copies a line to just below it. */
  duplicate(name: string, copyName: string): Scene;
  /** Also renames it in the lists and expressions that mention it. */
  rename(name: string, newName: string): Scene;
  /** `wish` if that is free, or else `wish2`, `wish3`... */
  freeName(wish: string): string;
  /** Where a thing is written, or one of its keys, or the character at `offset` in that key's field. */
  locate(name: string, key?: string, offset?: number): Place;
}

/** One of the core's results, with the body's name in place of its id. */
export type Named<T> = Omit<T, 'body'> & { body: string };

/** A hit. That of a `closest` has only `body`, `point`, `distance` and perhaps `triangle`. A `distance` adds `points`. */
export type SceneHit = Named<ClosestPoint> & Partial<Named<Hit> & Distance>;

/** Where a `move` takes its body. */
export interface SceneSlide {
  position: Vec3;
  /** The places that it passes through, from its start to `position`. */
  path: Vec3[];
  outcome: MoveOutcome;
  message: string;
}

/** The nearest hit or `null`, and all that the query asked for. */
export interface QueryResult {
  hit: SceneHit | null;
  hits: SceneHit[];
  /** Only a 2D `point` has this. */
  location?: Location;
  /** Only a `move` has this. */
  slide?: SceneSlide;
}

/** Plain data, by the name of the query or the 2D line. */
export type Results = Record<string, QueryResult>;
