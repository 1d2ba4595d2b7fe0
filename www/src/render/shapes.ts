import type { Bounds, Vec3 } from '../core/index.js';
import type { Point, Pose } from '../math/vector.js';
import { addScaled, dot, rotate, subtract, toWorld } from '../math/vector.js';
import { shapeBounds } from '../scene/index.js';
import type { DrawnShape, Solid } from './display-list.js';
import type { Viewport } from './viewport.js';

export interface Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** Corner `n` of a box has bit 0 of `n` for x, bit 1 for y and bit 2 for z. */
export function boxCorners({ min, max }: { min: Point; max: Point }): Vec3[] {
  const pick = (corner: number, axis: number) => (corner & (1 << axis) ? max : min)[axis] ?? 0;
  return Array.from({ length: 8 }, (_, corner) => [pick(corner, 0), pick(corner, 1), pick(corner, 2)]);
}

/** Counter-clockwise from outside. */
export const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

const fan = ([a, b, c, d]: number[]) => [a, b, c, a, c, d];

export const UNIT_BOX: Triangles = {
  positions: new Float32Array(boxCorners({ min: [-1, -1, -1], max: [1, 1, 1] }).flat()),
  indices: new Uint32Array(BOX_FACES.flatMap(fan)),
};

export const UNIT_QUAD: Triangles = {
  positions: new Float32Array([-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1]),
  indices: new Uint32Array(fan([0, 1, 2, 3])),
};

export const UNIT_TRIANGLE: Triangles = {
  positions: new Float32Array([0, 0, 0, 1, 0, 0, 0, 0, 1]),
  indices: new Uint32Array([0, 1, 2]),
};

/** The box round a shape in its own space. A plane has none. */
export function localBounds(shape: DrawnShape): Bounds | null {
  return shape.type === 'plane' ? null : shapeBounds(shape);
}

/** The corners, in the world, of the box round a shape. */
export function cornersAround(shape: DrawnShape, pose: Pose): Vec3[] {
  const bounds = localBounds(shape);
  return bounds ? boxCorners(bounds).map((corner) => toWorld(pose, corner)) : [];
}

export function boundsOf(points: Iterable<Point>): Bounds {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], point[axis] ?? 0);
      max[axis] = Math.max(max[axis], point[axis] ?? 0);
    }
  }
  return { min, max };
}

/** Everything within `radius` of a segment. A sphere is one whose ends are the same. */
export interface Round {
  from: Vec3;
  to: Vec3;
  radius: number;
}

export function roundOf(shape: DrawnShape, pose: Pose): Round | null {
  if (shape.type !== 'sphere' && shape.type !== 'capsule') return null;
  const half = shape.type === 'capsule' ? shape.halfHeight : 0;
  const radius = shape.radius * Math.abs(pose.scale[0]);
  return { from: toWorld(pose, [0, -half, 0]), to: toWorld(pose, [0, half, 0]), radius };
}

/** One triangle of a mesh or a triangle, in the world. */
export function triangleOf(shape: DrawnShape, pose: Pose, triangle: number): Vec3[] | null {
  if (shape.type === 'triangle') return [shape.a, shape.b, shape.c].map((corner) => toWorld(pose, corner));
  if (shape.type !== 'mesh' || !(triangle * 3 < shape.indices.length)) return null;
  return [0, 1, 2].map((corner) => {
    const start = shape.indices[triangle * 3 + corner] * 3;
    return toWorld(pose, [...shape.positions.subarray(start, start + 3)]);
  });
}

/** The flat faces of a box, a quad or a triangle in the world, counter-clockwise from the front. */
export function facesOf(shape: DrawnShape, pose: Pose): Vec3[][] {
  let faces: Vec3[][] = [];
  if (shape.type === 'triangle') faces = [triangleOf(shape, pose, 0) ?? []];
  if (shape.type === 'box' || shape.type === 'quad') {
    const corners = cornersAround(shape, pose);
    const loops = shape.type === 'box' ? BOX_FACES : [BOX_FACES[3]];
    faces = loops.map((loop) => loop.map((corner) => corners[corner]));
  }
  return isMirrored(pose) ? faces.map((face) => face.reverse()) : faces;
}

export const isMirrored = (pose: Pose): boolean => pose.scale[0] * pose.scale[1] * pose.scale[2] < 0;
export const isOpaque = (solid: Solid): boolean => (solid.opacity ?? 1) >= 1;
export const planeNormal = (pose: Pose): Vec3 => rotate(pose.rotation, [0, Math.sign(pose.scale[1]), 0]);

/** From inside, a plane is not drawn: it would hide everything. */
export function seesPlaneFromOutside(viewport: Viewport, plane: Pose): boolean {
  return dot(viewport.sightLine(plane.position), planeNormal(plane)) < 0;
}

/** The point of a plane that is straight below another. */
export function footOnPlane(plane: Pose, point: Point): Vec3 {
  const normal = planeNormal(plane);
  return addScaled(point, normal, -dot(subtract(point, plane.position), normal));
}

/**
 * Writes the 3 by 4 matrix, row by row, that takes a solid's unit shape or mesh to the world as seen from `eye`.
 * It runs for every solid of every picture, so it allocates nothing.
 */
export function writeMatrix(solid: Solid, eye: Point, out: Float32Array | Float64Array, start: number): void {
  const { shape, position, rotation, scale: stretch } = solid;
  if (shape.type === 'triangle') {
    const [a, b, c] = triangleOf(shape, solid, 0) ?? [];
    for (let row = 0; row < 3; row++)
      out.set([b[row] - a[row], 0, c[row] - a[row], a[row] - eye[row]], start + row * 4);
    return;
  }
  let sx = stretch[0];
  let sy = stretch[1];
  let sz = stretch[2];
  if (shape.type === 'box') {
    sx *= shape.halfExtents[0];
    sy *= shape.halfExtents[1];
    sz *= shape.halfExtents[2];
  } else if (shape.type === 'quad') {
    sx *= shape.halfExtents[0];
    sz *= shape.halfExtents[1];
  } else if (shape.type === 'sphere' || shape.type === 'capsule') {
    const size = Math.abs(sx);
    sx = sz = size * shape.radius;
    sy = size * (shape.radius + (shape.type === 'capsule' ? shape.halfHeight : 0));
  }
  const x = rotation[0];
  const y = rotation[1];
  const z = rotation[2];
  const w = rotation[3];
  out[start] = (1 - 2 * (y * y + z * z)) * sx;
  out[start + 1] = 2 * (x * y - z * w) * sy;
  out[start + 2] = 2 * (x * z + y * w) * sz;
  out[start + 3] = position[0] - eye[0];
  out[start + 4] = 2 * (x * y + z * w) * sx;
  out[start + 5] = (1 - 2 * (x * x + z * z)) * sy;
  out[start + 6] = 2 * (y * z - x * w) * sz;
  out[start + 7] = position[1] - eye[1];
  out[start + 8] = 2 * (x * z - y * w) * sx;
  out[start + 9] = 2 * (y * z + x * w) * sy;
  out[start + 10] = (1 - 2 * (x * x + y * y)) * sz;
  out[start + 11] = position[2] - eye[2];
}

/** The triangles that `writeMatrix` places. Spheres and capsules have none: they are drawn exactly. */
export function unitTriangles(shape: DrawnShape): Triangles | null {
  if (shape.type === 'mesh') return shape;
  if (shape.type === 'box') return UNIT_BOX;
  if (shape.type === 'quad' || shape.type === 'plane') return UNIT_QUAD;
  return shape.type === 'triangle' ? UNIT_TRIANGLE : null;
}
