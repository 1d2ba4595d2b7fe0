// Every shape. A figure loads this file only when its scene needs a shape that it does not come with.

import type { Shape } from '../core/index.js';
import { box, boxTools } from './box.js';
import { capsule, capsuleTools } from './capsule.js';
import { cone, coneTools } from './cone.js';
import { cylinder, cylinderTools } from './cylinder.js';
import { heightfield, heightfieldTools } from './heightfield.js';
import { hull, hullTools } from './hull.js';
import type { ShapeKind, ShapeTools } from './kind.js';
import { mesh, meshTools } from './mesh.js';
import { plane, planeTools } from './plane.js';
import { quad, quadTools } from './quad.js';
import { sphere, sphereTools } from './sphere.js';
import { triangle, triangleTools } from './triangle.js';

/** These come from the crate's table, so the compiler asks for a row here for each of its rows. */
export type ShapeType = Shape['type'];

export const SHAPE_KINDS = {
  sphere,
  box,
  capsule,
  plane,
  quad,
  triangle,
  mesh,
  cylinder,
  cone,
  hull,
  heightfield,
} satisfies Record<ShapeType, unknown>;

export type ShapeOf<Type extends ShapeType> = Type extends unknown
  ? (typeof SHAPE_KINDS)[Type] extends ShapeKind<infer Own>
    ? Own
    : never
  : never;

/** Every shape that a scene can hold. Each is also a `Shape` that `World.add` takes. */
export type SceneShape = ShapeOf<ShapeType>;

/** Only the playground reads this, which keeps what is in it out of figures. */
export const SHAPE_TOOLS: { readonly [Type in ShapeType]: ShapeTools<ShapeOf<Type>> } = {
  sphere: sphereTools,
  box: boxTools,
  capsule: capsuleTools,
  plane: planeTools,
  quad: quadTools,
  triangle: triangleTools,
  mesh: meshTools,
  cylinder: cylinderTools,
  cone: coneTools,
  hull: hullTools,
  heightfield: heightfieldTools,
};

export function shapeTools(shape: SceneShape): ShapeTools<SceneShape> {
  return SHAPE_TOOLS[shape.type];
}
