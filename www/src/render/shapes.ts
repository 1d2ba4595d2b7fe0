// Shapes as they stand in the world, for drawing. Each goes by its look, so nothing here names a shape.

import type { Bounds, Vec3 } from '../core/index.js';
import { boxCorners } from '../math/bounds.js';
import type { Pose } from '../math/pose.js';
import { NO_SHEAR, toLocal, toWorld } from '../math/pose.js';
import { rotate } from '../math/rotation.js';
import type { Point } from '../math/vector.js';
import { AXES, add, addScaled, dot, scale, subtract } from '../math/vector.js';
import { isEndless, lookOf, shapeBounds } from '../shapes/index.js';
import { ORIGIN } from '../shapes/keys.js';
import type { FacetedLook, Look } from '../shapes/kind.js';
import type { DrawnShape, Solid } from './display-list.js';
import type { Viewport } from './viewport.js';

/** The box round a shape in its own space. A plane has none. */
export function localBounds(shape: DrawnShape): Bounds | null {
  return isEndless(shape) ? null : shapeBounds(shape);
}

/** The corners, in the world, of the box round a shape. */
export function cornersAround(shape: DrawnShape, pose: Pose): Vec3[] {
  const bounds = localBounds(shape);
  return bounds ? boxCorners(bounds).map((corner) => toWorld(pose, corner)) : [];
}

/** Everything within `radius` of a segment. A sphere is one whose ends are the same. */
export interface Round {
  from: Vec3;
  to: Vec3;
  radius: number;
}

export function roundOf(shape: DrawnShape, pose: Pose): Round | null {
  const look = lookOf(shape);
  if (look.type !== 'round') return null;
  const { halfHeight } = look;
  const radius = look.radius * Math.abs(pose.scale[0]);
  return { from: toWorld(pose, [0, -halfHeight, 0]), to: toWorld(pose, [0, halfHeight, 0]), radius };
}

/** The look of a shape that is drawn by its triangles alone, as a mesh is, and not by a few flat faces. */
export function meshLookOf(shape: DrawnShape): FacetedLook | null {
  const look = lookOf(shape);
  return look.type === 'faceted' && !look.faces && !look.contour ? look : null;
}

/** One vertex of a look's triangles, in the world. */
export function vertexOf({ triangles, frame }: FacetedLook, pose: Pose, index: number): Vec3 {
  const [x, y, z] = triangles.positions.subarray(index * 3, index * 3 + 3);
  if (!frame) return toWorld(pose, [x, y, z]);
  return toWorld(pose, add(frame[3], addScaled(addScaled(scale(frame[0], x), frame[1], y), frame[2], z)));
}

/** The corners, in the world, of the triangle that a hit names. */
export function triangleOf(shape: DrawnShape, pose: Pose, triangle: number): Vec3[] | null {
  const look = lookOf(shape);
  if (look.type !== 'faceted') return null;
  if (look.faces) return look.unit === 'triangle' ? look.faces()[0].map((corner) => toWorld(pose, corner)) : null;
  const { indices } = look.triangles;
  if (!(triangle * 3 < indices.length)) return null;
  return [0, 1, 2].map((corner) => vertexOf(look, pose, indices[triangle * 3 + corner]));
}

/** The flat faces of a shape such as a box, in the world, counter-clockwise from the front. */
export function facesOf(shape: DrawnShape, pose: Pose): Vec3[][] {
  const look = lookOf(shape);
  return placeFaces((look.type === 'faceted' && look.faces?.()) || [], pose);
}

export function placeFaces(own: Point[][], pose: Pose): Vec3[][] {
  const faces = own.map((face) => face.map((corner) => toWorld(pose, corner)));
  return isMirrored(pose) ? faces.map((face) => face.reverse()) : faces;
}

/** The lines, in the world, that outline a convex shape: its contour, or else its faces. */
export function contourOf(shape: DrawnShape, pose: Pose, viewport: Viewport): Vec3[][] {
  const look = lookOf(shape);
  if (look.type !== 'faceted' || !look.contour) return facesOf(shape, pose);
  const eye = addScaled(viewport.view.position, viewport.forward, viewport.orthographic ? -1e6 * viewport.reach : 0);
  return placeFaces(look.contour(toLocal(pose, eye)), pose);
}

export const isGround = ({ shape }: Pick<Solid, 'shape'>): boolean => lookOf(shape).type === 'ground';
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

const UNCHANGED = [...AXES, ORIGIN];

/**
 * Writes the 3 by 4 matrix, row by row, that takes a look's triangles to the world as seen from `eye`. For a round
 * look, those are the unit box's. It runs for every solid of every picture, so it allocates nothing.
 */
export function writeMatrix(pose: Pose, look: Look, eye: Point, out: Float32Array | Float64Array, start: number): void {
  const { position, rotation, scale: stretch, shear = NO_SHEAR } = pose;
  let sx = stretch[0];
  let sy = stretch[1];
  let sz = stretch[2];
  if (look.type === 'round') {
    sy = Math.abs(sx) * (look.radius + look.halfHeight);
    sx = Math.abs(sx) * look.radius;
    sz = sx;
  }
  const frame = (look.type === 'faceted' && look.frame) || UNCHANGED;
  const x = rotation[0];
  const y = rotation[1];
  const z = rotation[2];
  const w = rotation[3];
  for (let column = 0; column < 4; column++) {
    const t = frame[column][2] * sz;
    const v = frame[column][1] * sy + shear[2] * t;
    const u = frame[column][0] * sx + shear[0] * frame[column][1] * sy + shear[1] * t;
    // Only the last column is a point, and so is moved. The sum is in f64, which keeps a far-off scene steady.
    const moved = column === 3 ? 1 : 0;
    const alongX = (1 - 2 * (y * y + z * z)) * u + 2 * (x * y - z * w) * v + 2 * (x * z + y * w) * t;
    const alongY = 2 * (x * y + z * w) * u + (1 - 2 * (x * x + z * z)) * v + 2 * (y * z - x * w) * t;
    const alongZ = 2 * (x * z - y * w) * u + 2 * (y * z + x * w) * v + (1 - 2 * (x * x + y * y)) * t;
    out[start + column] = alongX + moved * (position[0] - eye[0]);
    out[start + column + 4] = alongY + moved * (position[1] - eye[1]);
    out[start + column + 8] = alongZ + moved * (position[2] - eye[2]);
  }
}
