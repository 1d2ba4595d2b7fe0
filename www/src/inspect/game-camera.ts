// A camera of hitlab's or of three's, behind one interface. Three is not imported, since a program may not have it.

import type { Matrix4, Camera as ThreeCamera } from 'three';
import { Camera, HitlabError, type Ray, type Vec2, type Vec3 } from '../core/index.js';
import { toDegrees } from '../math/angles.js';
import { toDigits } from '../math/numbers.js';
import { addScaled, distance, dot, normalize, type Point, subtract } from '../math/vector.js';
import { shallowCopy } from '../three/shallow-copy.js';
import { updatedMatrixOf } from '../three/updated-matrix.js';
import { list, pointOf } from './bodies.js';

/** The ray through a place on the screen, in normalised device coordinates. */
export type RayMaker = (place: Vec2) => Ray;

/** A way in which a camera's matrices are out of date, with the rays that it then gives. */
export interface Staleness {
  message: string;
  rayAt: RayMaker;
}

export interface GameCamera {
  /** With its matrices up to date. */
  rayAt: RayMaker;
  stale: Staleness[];
}

const MOVED =
  'The camera has moved since its matrixWorld was computed. Call camera.updateWorldMatrix(true, false) before setFromCamera.';
const RESHAPED =
  "The camera's fov, aspect, zoom or size has changed since its projection was computed. Call camera.updateProjectionMatrix().";

/** Reads the camera now. It is not changed. */
export function readCamera(camera: Camera | ThreeCamera): GameCamera {
  if (camera instanceof Camera) return { rayAt: (place) => camera.ray(place), stale: [] };
  if (!camera?.isCamera) throw new HitlabError('invalid-argument', "camera must be a Camera, hitlab's or three's");
  const { matrixWorld, projectionMatrixInverse } = camera;
  const freshWorld = updatedMatrixOf(camera);
  const freshInverse = freshProjectionInverse(camera);
  const stale: Staleness[] = [];
  if (!freshWorld.equals(matrixWorld)) {
    stale.push({ message: MOVED, rayAt: rayMaker(camera, matrixWorld, freshInverse) });
  }
  if (!freshInverse.equals(projectionMatrixInverse)) {
    stale.push({ message: RESHAPED, rayAt: rayMaker(camera, freshWorld, projectionMatrixInverse) });
  }
  if (stale.length === 2) {
    stale.push({ message: `${MOVED} ${RESHAPED}`, rayAt: rayMaker(camera, matrixWorld, projectionMatrixInverse) });
  }
  return { rayAt: rayMaker(camera, freshWorld, freshInverse), stale };
}

function freshProjectionInverse(camera: ThreeCamera & { updateProjectionMatrix?(): void }): Matrix4 {
  const copy = shallowCopy(camera, {
    projectionMatrix: camera.projectionMatrix.clone(),
    projectionMatrixInverse: camera.projectionMatrixInverse.clone(),
  });
  copy.updateProjectionMatrix?.();
  return copy.projectionMatrixInverse;
}

/** As `Raycaster.setFromCamera` does it. */
function rayMaker(camera: ThreeCamera, toWorld: Matrix4, unprojection: Matrix4): RayMaker {
  return ([x, y]) => {
    const seen = camera.position.clone().set(x, y, 0.5).applyMatrix4(unprojection);
    const start = 'isOrthographicCamera' in camera ? seen.clone().setZ(0) : seen.clone().set(0, 0, 0);
    const ahead = 'isOrthographicCamera' in camera ? seen.setZ(-1) : seen;
    const origin = pointOf(start.applyMatrix4(toWorld));
    return { origin, direction: normalize(subtract(pointOf(ahead.applyMatrix4(toWorld)), origin)) };
  };
}

/** A view needs no more digits than this, and the text is easier to read. */
const brief = (point: Point) => list(point.map((value) => toDigits(value, 10)));

/** The keys of a `camera` line. The view will turn about a point as far away as `focus`. */
export function cameraKeys({ rayAt }: GameCamera, focus: Point): string {
  const { origin, direction } = rayAt([0, 0]);
  const top = rayAt([0, 1]);
  const reach = Math.max(dot(subtract(focus, origin), direction), distance(focus, origin) / 2) || 1;
  const halfHeight = distance(top.origin, origin);
  const rise =
    halfHeight > 0 ? subtract(top.origin, origin) : addScaled(top.direction, direction, -dot(top.direction, direction));
  const fov = 2 * toDegrees(Math.atan2(Math.hypot(...rise), dot(top.direction, direction)));
  const projection = halfHeight > 0 ? `orthographic height ${2 * halfHeight}` : `fov ${toDigits(fov, 9)}`;
  const up = isLevel(direction, normalize(rise)) ? '' : ` up ${brief(normalize(rise))}`;
  return `at ${brief(origin)} target ${brief(addScaled(origin, direction, reach))}${up} ${projection}`;
}

/** Whether the horizon is level. The playground then orbits about +y, as the user expects. */
function isLevel([x, , z]: Vec3, up: Vec3): boolean {
  return up[1] > 1e-3 && Math.abs(x * up[2] - z * up[0]) < 1e-6;
}
