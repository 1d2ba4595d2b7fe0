import type JoltModule from 'jolt-physics';
import type { Quat, Vec3 } from '../../../www/src/core/index.js';
import type { Crowd } from '../../inputs/crowds.js';
import { benchMesh, type Triangles } from '../../inputs/meshes.js';
import { type Jolt, loadJolt } from './load.js';
import { freeKeptMeshes, joltMeshShape, joltShape, LEAF_SIZE } from './shapes.js';

export interface JoltScene {
  jolt: Jolt;
  system: JoltModule.JoltInterface;
  ids: JoltModule.BodyID[];
  free(): void;
}

/** Puts static bodies in the one system, until they are freed. */
async function sceneOf(bodiesOf: (jolt: Jolt) => [JoltModule.Shape, Vec3, Quat][]): Promise<JoltScene> {
  const { jolt, system } = await loadJolt();
  freeKeptMeshes();
  const bodies = system.GetPhysicsSystem().GetBodyInterface();
  const ids = bodiesOf(jolt).map(([shape, position, rotation]) => {
    const place = new jolt.RVec3(...position);
    const turn = new jolt.Quat(...rotation);
    const settings = new jolt.BodyCreationSettings(shape, place, turn, jolt.EMotionType_Static, 0);
    const id = bodies.CreateBody(settings).GetID();
    bodies.AddBody(id, jolt.EActivation_DontActivate);
    for (const made of [place, turn, settings]) jolt.destroy(made);
    shape.Release();
    return id;
  });
  system.GetPhysicsSystem().OptimizeBroadPhase();
  const free = () => {
    for (const id of ids) {
      bodies.RemoveBody(id);
      bodies.DestroyBody(id);
    }
    system.GetPhysicsSystem().OptimizeBroadPhase();
  };
  return { jolt, system, ids, free };
}

export function joltLevel(triangles: Triangles): Promise<JoltScene> {
  return sceneOf((jolt) => [
    [joltMeshShape(jolt, benchMesh('level', triangles), LEAF_SIZE.contacts), [0, 0, 0], [0, 0, 0, 1]],
  ]);
}

export function joltCrowd({ bodies }: Crowd): Promise<JoltScene> {
  return sceneOf((jolt) =>
    bodies.map(({ shape, position, rotation }) => {
      const made = joltShape(jolt, shape);
      made.AddRef();
      return [made, position, rotation];
    }),
  );
}

/** The filters that let a query of the whole system see everything. */
export function openFilters({ jolt }: JoltScene) {
  return [
    new jolt.BroadPhaseLayerFilter(),
    new jolt.ObjectLayerFilter(),
    new jolt.BodyFilter(),
    new jolt.ShapeFilter(),
  ] as const;
}
