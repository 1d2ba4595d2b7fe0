import RAPIER from '@dimforge/rapier3d-simd-compat';
import type { Crowd, Solid } from '../inputs/crowds.js';
import { oncePerMesh, type Triangles } from '../inputs/meshes.js';
import { FAR, type RayAnswer, type Rays, readVector } from '../inputs/rays.js';
import { type Contender, oneByOne, sink } from '../race.js';

export { RAPIER };

export interface RapierScene {
  world: RAPIER.World;
  colliders: RAPIER.Collider[];
}

/** The colliders have no rigid bodies, so a step has nothing to simulate and only updates the tree. */
function sceneOf(descriptions: RAPIER.ColliderDesc[]): RapierScene {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const colliders = descriptions.map((description) => world.createCollider(description));
  world.step();
  return { world, colliders };
}

export function rapierMesh({ positions, indices }: Triangles): RapierScene {
  return sceneOf([RAPIER.ColliderDesc.trimesh(positions, indices)]);
}

export const sharedRapierMesh = oncePerMesh(rapierMesh);

function describe(shape: Solid): RAPIER.ColliderDesc {
  if (shape.type === 'sphere') return RAPIER.ColliderDesc.ball(shape.radius);
  if (shape.type === 'box') return RAPIER.ColliderDesc.cuboid(...shape.halfExtents);
  return RAPIER.ColliderDesc.capsule(shape.halfHeight, shape.radius);
}

export function rapierCrowd({ bodies }: Crowd): RapierScene {
  return sceneOf(
    bodies.map(({ shape, position, rotation: [x, y, z, w] }) =>
      describe(shape)
        .setTranslation(...position)
        .setRotation({ x, y, z, w }),
    ),
  );
}

/** One call for each ray. `cast` gives the distance. */
function rapierCalls(rays: Rays, cast: (ray: RAPIER.Ray) => number): Contender {
  const ray = new RAPIER.Ray({ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 0 });
  return oneByOne('Rapier', rays.length / 6, (index) => {
    readVector(rays, index * 6, ray.origin);
    readVector(rays, index * 6 + 3, ray.dir);
    return cast(ray);
  });
}

export function rapierCasts({ world }: RapierScene, solid: Solid, rays: Rays, maxDistance: number): Contender {
  const { shape } = describe(solid);
  const upright = { x: 0, y: 0, z: 0, w: 1 };
  return rapierCalls(rays, ({ origin, dir }) => {
    const hit = world.castShape(origin, upright, dir, shape, 0, maxDistance, true);
    return hit ? hit.time_of_impact : Number.POSITIVE_INFINITY;
  });
}

/** Rays at a whole world, or at one collider. */
export function rapierRays(target: RAPIER.World | RAPIER.Collider, rays: Rays, answer: RayAnswer): Contender {
  if (answer === 'distance' && target instanceof RAPIER.Collider) {
    return rapierCalls(rays, (ray) => {
      const distance = target.castRay(ray, FAR, true);
      return distance < 0 ? Number.POSITIVE_INFINITY : distance;
    });
  }
  return rapierCalls(rays, (ray) => {
    const hit = target.castRayAndGetNormal(ray, FAR, true);
    sink.result = hit;
    return hit ? hit.timeOfImpact : Number.POSITIVE_INFINITY;
  });
}
