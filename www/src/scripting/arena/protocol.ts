// What the page and the arena's worker say to each other.

import type { CarState, Vec2 } from '../../core/index.js';

/** What the reader is doing during some steps. */
export interface DriverInput {
  throttle: number;
  steering: number;
  brake: number;
  /** Sounds in the first of the steps. */
  horn: boolean;
  /** Whether the level's driver, if it has one, has the controls. */
  scriptDrives: boolean;
}

export const HANDS_OFF: DriverInput = { throttle: 0, steering: 0, brake: 0, horn: false, scriptDrives: true };

/** Work for the script. */
export type Task = { type: 'load'; source: string } | { type: 'step'; count: number; input: DriverInput };

/** A script that is still busy after `allowedMs` is interrupted. */
export type Request = { type: 'start' } | (Task & { allowedMs: number });

export const LOOK_KINDS = [
  'car',
  'road',
  'wall',
  'box',
  'cone',
  'zone',
  'goal',
  'bay',
  'text',
  'shape',
  'drawn',
] as const;

/** What a script can change about an entity's look. */
export interface Style {
  id: number;
  color: string;
  text: string;
  solid: boolean;
}

/** How an entity is drawn. The rings are round its own origin; a road's one ring is its centre line. */
export interface Look extends Style {
  kind: (typeof LOOK_KINDS)[number];
  rings: Vec2[][];
  width: number;
}

export const STROKE_KINDS = ['line', 'polygon', 'circle', 'text'] as const;

/** One call of the pen. */
export interface Stroke {
  kind: (typeof STROKE_KINDS)[number];
  points: Vec2[];
  /** A line's width, or a circle's radius. */
  size: number;
  color: string;
  text: string;
  /** The entity round which the points lie, or `null` for the world. */
  owner: number | null;
}

/** A sensor's ray. It is drawn from the car, so that it keeps up with it between steps. */
export interface Beam {
  angle: number;
  /** From the car's centre to its outline. */
  start: number;
  distance: number;
  range: number;
  seesRoad: boolean;
}

export interface Crash {
  point: Vec2;
  speed: number;
}

export interface Outcome {
  won: boolean;
  message: string;
  time: number;
}

export interface Failure {
  message: string;
  /** Of the level's own text. */
  line: number | null;
}

/** What has changed since the last frame, and what to draw now. */
export interface ArenaFrame {
  /** Steps since the level began. */
  step: number;
  car: CarState;
  added: Look[];
  restyled: Style[];
  removed: number[];
  /** `id, x, y, angle` of each entity that is new or has moved. */
  poses: number[];
  beams: Beam[];
  crashes: Crash[];
  /** Strokes that stay on the ground. */
  paint: Stroke[];
  strokes: Stroke[];
  message: string;
  outcome: Outcome | null;
  hasDriver: boolean;
  viewHeight: number;
  /** What the script printed. */
  output: string;
  /** Once there is one, the level takes no more steps. */
  failure: Failure | null;
}
