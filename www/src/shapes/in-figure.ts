import { box } from './box.js';
import { capsule } from './capsule.js';
import { mesh } from './mesh.js';
import { plane } from './plane.js';
import { quad } from './quad.js';
import { sphere } from './sphere.js';
import { triangle } from './triangle.js';

/** The shapes that every figure downloads. */
export const KINDS_IN_FIGURE = { sphere, box, capsule, plane, quad, triangle, mesh };
