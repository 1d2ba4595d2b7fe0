// Every shape. A figure loads this file only when its scene needs a shape that it does not come with.

import type { Shape } from '../core/index.js';
import { boxTools } from './box.js';
import { capsuleTools } from './capsule.js';
import { cone, coneTools } from './cone.js';
import { cylinder, cylinderTools } from './cylinder.js';
import { heightfield, heightfieldTools } from './heightfield.js';
import { hull, hullTools } from './hull.js';
import { KINDS_IN_FIGURE } from './in-figure.js';
import type { ShapeKind, ShapeTools } from './kind.js';
import { meshTools } from './mesh.js';
import { planeTools } from './plane.js';
import { quadTools } from './quad.js';
import { sphereTools } from './sphere.js';
import { triangleTools } from './triangle.js';

/** These come from the crate's table, so the compiler asks for a row here for each of its rows. */
export type ShapeType = Shape['type'];

export const SHAPE_KINDS = {
  ...KINDS_IN_FIGURE,
  cylinder,
  cone,
  hull,
  heightfield,
} satisfies { [Type in ShapeType]: Pick<ShapeKind<{ type: Type }>, 'create'> };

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
