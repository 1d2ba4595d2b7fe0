import { type Box3, PerspectiveCamera, Sphere, Vector3 } from 'three';
import { Random } from './random.js';

/** `ox, oy, oz, dx, dy, dz` for each ray, with unit directions. */
export type Rays = Float64Array;

export type RayKind = 'random' | 'camera';

/** What a peer is asked about each ray. */
export type RayAnswer = 'distance' | 'distance and normal';

/** Farther than anything in a race, and small enough for 32-bit floats. */
export const FAR = 1e6;

function raysBetween(count: number, ends: (index: number) => [from: Vector3, toward: Vector3]): Rays {
  const rays = new Float64Array(count * 6);
  for (let index = 0; index < count; index++) {
    const [from, toward] = ends(index);
    from.toArray(rays, index * 6);
    const direction = toward.sub(from).normalize();
    direction.toArray(rays, index * 6 + 3);
  }
  return rays;
}

/** From all around the bounds, each through a random point inside them. */
export function randomRays(bounds: Box3, count: number): Rays {
  const random = new Random(1);
  const { center, radius } = bounds.getBoundingSphere(new Sphere());
  return raysBetween(count, () => [
    new Vector3(...random.direction()).multiplyScalar(1.5 * radius).add(center),
    new Vector3(...random.within(bounds.min.toArray(), bounds.max.toArray())),
  ]);
}

/** The pixels, line by line, of a square picture that the bounds fill. */
export function cameraRays(bounds: Box3, count: number): Rays {
  const { center, radius } = bounds.getBoundingSphere(new Sphere());
  const camera = new PerspectiveCamera(35, 1, radius / 100, radius * 100);
  camera.position.set(0.5, 0.6, 1).setLength(2.2 * radius);
  camera.position.add(center);
  camera.lookAt(center);
  camera.updateMatrixWorld();
  const side = Math.ceil(Math.sqrt(count));
  const toScreen = (pixel: number) => (2 * pixel + 1) / side - 1;
  return raysBetween(count, (index) => [
    camera.position,
    new Vector3(toScreen(index % side), toScreen(Math.floor(index / side)), 0).unproject(camera),
  ]);
}

/** Both kinds of rays, by the names that the table gives them. */
export function rayKinds(bounds: Box3, count: number): [kind: RayKind, rays: Rays][] {
  return [
    ['random', randomRays(bounds, count)],
    ['camera', cameraRays(bounds, count)],
  ];
}

/** Copies three numbers into a vector of three.js or Rapier, which is reused so that no peer pays to allocate it. */
export function readVector<V extends { x: number; y: number; z: number }>(from: Float64Array, at: number, into: V): V {
  into.x = from[at];
  into.y = from[at + 1];
  into.z = from[at + 2];
  return into;
}
