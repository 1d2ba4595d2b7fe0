import type { Bounds } from '../core/index.js';
import { type Box, box } from './box.js';
import { type Capsule, capsule } from './capsule.js';
import type { Cone } from './cone.js';
import type { Cylinder } from './cylinder.js';
import type { HeightFieldShape } from './heightfield.js';
import type { HullShape } from './hull.js';
import type { Look, ShapeKind } from './kind.js';
import { type MeshShape, mesh } from './mesh.js';
import { type Plane, plane } from './plane.js';
import { type Quad, quad } from './quad.js';
import { type Sphere, sphere } from './sphere.js';
import { type Triangle, triangle } from './triangle.js';

/** Every shape that a scene can hold. Each is also a `Shape` that `World.add` takes. */
export type SceneShape =
  Sphere | Box | Capsule | Plane | Quad | Triangle | MeshShape | Cylinder | Cone | HullShape | HeightFieldShape;

export type ShapeType = SceneShape['type'];
export type ShapeOf<Type extends ShapeType> = Extract<SceneShape, { type: Type }>;

/** A row of a table of kinds: the kind itself, which every figure downloads, or a function that loads it. */
export type Row<Kind> = Kind | (() => Promise<Kind>);

const moreShapes = () => import('./on-demand.js');

/** A row that is a function is replaced by its kind when a scene first has such a line. */
export const SHAPES: { [Type in ShapeType]: Row<ShapeKind<ShapeOf<Type>>> } = {
  sphere,
  box,
  capsule,
  plane,
  quad,
  triangle,
  mesh,
  cylinder: async () => (await moreShapes()).cylinder,
  cone: async () => (await moreShapes()).cone,
  hull: async () => (await moreShapes()).hull,
  heightfield: async () => (await moreShapes()).heightfield,
};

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
