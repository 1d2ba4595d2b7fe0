import { SHAPES_BEYOND_FIGURE } from '../core/generated/shape-table.js';
import type { Bounds } from '../core/index.js';
import { KINDS_IN_FIGURE } from './in-figure.js';
import type { Look, ShapeKind } from './kind.js';
import type { SceneShape, ShapeOf, ShapeType } from './table.js';

export type { SceneShape, ShapeOf, ShapeType };

/** A row of a table of kinds: the kind itself, which every figure downloads, or a function that loads it. */
export type Row<Kind> = Kind | (() => Promise<Kind>);

type LaterShape = (typeof SHAPES_BEYOND_FIGURE)[number];

const LATER_ROWS = Object.fromEntries(
  SHAPES_BEYOND_FIGURE.map((type) => [type, async () => (await import('./table.js')).SHAPE_KINDS[type]]),
) as Record<LaterShape, () => Promise<ShapeKind<SceneShape>>>;

/** A row that is a function is replaced by its kind when a scene first has such a line. */
export const SHAPES: Record<ShapeType, Row<ShapeKind<SceneShape>>> = { ...KINDS_IN_FIGURE, ...LATER_ROWS };

export function shapeKind(type: ShapeType): ShapeKind<SceneShape> {
  const row = SHAPES[type];
  if (typeof row === 'function') throw new Error(`The shape ${type} is used before it is loaded.`);
  return row;
}

/** The box round a shape, before it is placed. A plane's is its origin. */
export function shapeBounds(shape: SceneShape): Bounds {
  return shapeKind(shape.type).bounds(shape);
}

export const isEndless = (shape: SceneShape): boolean => shapeKind(shape.type).endless === true;

/** Every solid of every picture is asked for its look, so each is made once. */
const looks = new WeakMap<SceneShape, Look>();

export function lookOf(shape: SceneShape): Look {
  let look = looks.get(shape);
  if (!look) {
    look = shapeKind(shape.type).look(shape);
    looks.set(shape, look);
  }
  return look;
}

/** Whether the core would see no difference. Meshes and their like are the same only if they are one object. */
export function sameShape(first: SceneShape, second: SceneShape): boolean {
  if (first.type !== second.type) return false;
  const { resource } = shapeKind(first.type);
  return resource ? resource(first) === resource(second) : JSON.stringify(first) === JSON.stringify(second);
}
