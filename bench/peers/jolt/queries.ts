// Each call into Jolt has a cost, so rays and results go through its memory, in objects that are made once.

import type JoltModule from 'jolt-physics';
import type { Solid } from '../../inputs/crowds.js';
import { FAR, type RayAnswer, type Rays } from '../../inputs/rays.js';
import { type Contender, oneByOne, sink } from '../../race.js';
import type { Jolt } from './load.js';
import { type JoltScene, openFilters } from './scenes.js';
import { type JoltMesh, joltShape } from './shapes.js';

/** `cast` gives the fraction of the ray at which it hit, which is over 1 for a miss. */
function rayCalls(
  jolt: Jolt,
  rays: Rays,
  cast: (ray: JoltModule.RRayCast) => number,
  normalAt?: (point: JoltModule.RVec3) => JoltModule.Vec3,
): Contender {
  const floats = jolt.HEAPF32;
  const ray = new jolt.RRayCast();
  const point = new jolt.RVec3(0, 0, 0);
  const [originAt, directionAt, pointAt] = [ray.mOrigin, ray.mDirection, point].map(
    (vector) => jolt.getPointer(vector) / 4,
  );
  const normal = [0.5, 0.5, 0.5];
  return oneByOne('Jolt', rays.length / 6, (index) => {
    for (let axis = 0; axis < 3; axis++) {
      floats[originAt + axis] = rays[index * 6 + axis];
      floats[directionAt + axis] = rays[index * 6 + 3 + axis] * FAR;
    }
    const distance = cast(ray) * FAR;
    if (distance > FAR) return Number.POSITIVE_INFINITY;
    if (!normalAt) return distance;
    for (let axis = 0; axis < 3; axis++)
      floats[pointAt + axis] = rays[index * 6 + axis] + distance * rays[index * 6 + 3 + axis];
    const normalAtFloat = jolt.getPointer(normalAt(point)) / 4;
    for (let axis = 0; axis < 3; axis++) normal[axis] = floats[normalAtFloat + axis];
    sink.result = normal;
    return distance;
  });
}

const MISS = 2;

/** The `CastRay` that needs no collector. It hits both sides of a triangle. */
export function joltMeshRays({ jolt, target }: JoltMesh, rays: Rays, answer: RayAnswer): Contender {
  const floats = jolt.HEAPF32;
  const hit = new jolt.RayCastResult();
  const { mSubShapeID2: triangle } = hit;
  // The fraction follows the body's id.
  const fractionAt = jolt.getPointer(hit) / 4 + 1;
  const cast = (ray: JoltModule.RRayCast) => {
    floats[fractionAt] = MISS;
    target.CastRay(ray, hit);
    return floats[fractionAt];
  };
  const normalAt = (point: JoltModule.RVec3) => target.GetWorldSpaceSurfaceNormal(triangle, point);
  return rayCalls(jolt, rays, cast, answer === 'distance' ? undefined : normalAt);
}

/** The distance and the normal, among all the bodies of a scene, with no locks taken. */
export function joltSceneRays(scene: JoltScene, rays: Rays): Contender {
  const { jolt, system } = scene;
  const query = system.GetPhysicsSystem().GetNarrowPhaseQueryNoLock();
  const bodies = system.GetPhysicsSystem().GetBodyLockInterfaceNoLock();
  const settings = new jolt.RayCastSettings();
  const collector = new jolt.CastRayClosestHitCollisionCollector();
  const { mHit: hit } = collector;
  const { mBodyID: body, mSubShapeID2: part } = hit;
  const [broadPhaseLayers, objectLayers, everyBody, everyShape] = openFilters(scene);
  const cast = (ray: JoltModule.RRayCast) => {
    collector.Reset();
    query.CastRay(ray, settings, collector, broadPhaseLayers, objectLayers, everyBody, everyShape);
    return collector.HadHit() ? hit.mFraction : MISS;
  };
  return rayCalls(jolt, rays, cast, (point) => bodies.TryGetBody(body).GetWorldSpaceSurfaceNormal(part, point));
}

/** `CastShape` for both sides of each triangle. Its casts are made before the clock starts. */
export function joltCasts({ jolt, target }: JoltMesh, solid: Solid, rays: Rays, maxDistance: number): Contender {
  const shape = joltShape(jolt, solid);
  const unitScale = new jolt.Vec3(1, 1, 1);
  const start = new jolt.RVec3(0, 0, 0);
  const path = new jolt.Vec3(0, 0, 0);
  const casts = Array.from({ length: rays.length / 6 }, (_, index) => {
    const [x, y, z, dx, dy, dz] = rays.subarray(index * 6, index * 6 + 6);
    start.Set(x, y, z);
    path.Set(dx * maxDistance, dy * maxDistance, dz * maxDistance);
    return new jolt.RShapeCast(shape, unitScale, jolt.RMat44.prototype.sTranslation(start), path);
  });
  const settings = new jolt.ShapeCastSettings();
  settings.mBackFaceModeTriangles = jolt.EBackFaceMode_CollideWithBackFaces;
  settings.mActiveEdgeMode = jolt.EActiveEdgeMode_CollideWithAll;
  settings.mUseShrunkenShapeAndConvexRadius = true;
  const offset = new jolt.RVec3(0, 0, 0);
  const collector = new jolt.CastShapeClosestHitCollisionCollector();
  const { mHit: hit } = collector;
  const everyShape = new jolt.ShapeFilter();
  return oneByOne('Jolt', casts.length, (index) => {
    collector.Reset();
    target.CastShape(casts[index], settings, offset, collector, everyShape);
    return collector.HadHit() ? hit.mFraction * maxDistance : Number.POSITIVE_INFINITY;
  });
}
