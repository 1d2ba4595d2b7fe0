import { readRays } from '../batch.js';
import { readNumbers, readObject, refuse } from '../runtime/arguments.js';
import { extras } from '../runtime/instances.js';
import type { RayLike, Vec3Like } from '../types.js';
import { pack, readF32, readF32s } from './arguments.js';

function packRay(ray: RayLike, center: Vec3Like): Float64Array {
  const { origin, direction } = readObject(ray, 'ray');
  return pack({ origin, direction, center });
}

/** The distance to a sphere by `b² − c`. It is wrong far away, and when the direction is not 1 long. */
export function raySphere(ray: RayLike, center: Vec3Like, radius: number): number | null {
  return extras().textbookRaySphere(packRay(ray, center), readF32(radius, 'radius')) ?? null;
}

/** The distance to a sphere, with 0 both for a miss and for a start inside. */
export function raySphereOrZero(ray: RayLike, center: Vec3Like, radius: number): number {
  return extras().textbookRaySphereOrZero(packRay(ray, center), readF32(radius, 'radius'));
}

/** The distance to a sphere cut to a whole number, with 0 for a miss. Hits nearer than 1 vanish. */
export function raySphereInteger(ray: RayLike, center: Vec3Like, radius: number): number {
  return extras().textbookRaySphereInteger(packRay(ray, center), readF32(radius, 'radius'));
}

/** The distance to a cube that is tested as the sphere of `sphereForCube`. */
export function rayCube(ray: RayLike, center: Vec3Like, halfSize: number, fit: number): number | null {
  const numbers = packRay(ray, center);
  return extras().textbookRayCube(numbers, readF32(halfSize, 'halfSize'), readF32(fit, 'fit')) ?? null;
}

/** The radius that stands in for a cube. At a `fit` of 0 the sphere touches the faces, and at 1 the corners. */
export function sphereForCube(halfSize: number, fit: number): number {
  return extras().textbookSphereForCube(readF32(halfSize, 'halfSize'), readF32(fit, 'fit'));
}

/**
 * Möller–Trumbore, which leaks at shared edges and loses tiny triangles. It takes six numbers a ray and nine a
 * triangle, and gives each ray's nearest distance, or `Infinity`.
 */
export function rayTriangles(rays: ArrayLike<number>, corners: ArrayLike<number>): Float64Array {
  if (readNumbers(corners, 'corners').length % 9 !== 0) refuse('corners', 'nine numbers a triangle', corners);
  return extras().textbookRayTriangles(readF32s(readRays(rays), 'rays'), readF32s(corners, 'corners'));
}
