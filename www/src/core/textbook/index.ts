/**
 * The simple tests that tutorials print, faults and all, to compare with the real ones. They need `init()`.
 * Rays are worked in 32-bit floats, and their directions are used as they are given.
 */

export { type BoundedPlane, type PlaneTouch, sphereBoundedPlane, stepBall, type Wall } from './balls.js';
export { boxBox, type GjkRun, gjkDistance, type PaddedPoints } from './convex.js';
export { stepAndPushBall, stepAndPushBox } from './pushes.js';
export { rayCube, raySphere, raySphereInteger, raySphereOrZero, rayTriangles, sphereForCube } from './rays.js';
export { ScalarMesh } from './scalar-mesh.js';
