// Only the playground imports this table, which keeps what is in it out of figures.

import { boxTools } from './box.js';
import { capsuleTools } from './capsule.js';
import { coneTools } from './cone.js';
import { cylinderTools } from './cylinder.js';
import { heightfieldTools } from './heightfield.js';
import { hullTools } from './hull.js';
import type { SceneShape, ShapeOf, ShapeType } from './index.js';
import type { ShapeTools } from './kind.js';
import { meshTools } from './mesh.js';
import { planeTools } from './plane.js';
import { quadTools } from './quad.js';
import { sphereTools } from './sphere.js';
import { triangleTools } from './triangle.js';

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
