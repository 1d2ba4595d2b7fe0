// Only Jolt's multithread builds have SIMD, so that is the one raced, with no worker threads.

import type JoltModule from 'jolt-physics';
import type { Solid } from '../inputs/crowds.js';
import type { Triangles } from '../inputs/meshes.js';
import type { Rays } from '../inputs/rays.js';
import { type Contender, oneByOne } from '../race.js';

export type Jolt = typeof JoltModule;

/** Its WebAssembly has a memory that cannot grow, and runs out of it while building a million triangles. */
export const MAX_JOLT_TRIANGLES = 250_000;

let loaded: Promise<Jolt> | undefined;

export function loadJolt(): Promise<Jolt> {
  loaded ??= import('jolt-physics/wasm-compat-multithread').then((module) => module.default());
  return loaded;
}

function emptySystem(jolt: Jolt): JoltModule.JoltInterface {
  const pairs = new jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  const layers = new jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new jolt.BroadPhaseLayer(0));
  const settings = new jolt.JoltSettings();
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  return new jolt.JoltInterface(settings);
}

function meshShape(jolt: Jolt, { positions, indices }: Triangles): JoltModule.Shape {
  const settings = new jolt.MeshShapeSettings();
  const vertices = settings.mTriangleVertices;
  vertices.resize(positions.length / 3);
  jolt.HEAPF32.set(positions, jolt.getPointer(vertices.at(0)) / 4);
  const triangles = settings.mIndexedTriangles;
  triangles.reserve(indices.length / 3);
  const triangle = new jolt.IndexedTriangle();
  const cornersAt = jolt.getPointer(triangle) / 4;
  for (let at = 0; at < indices.length; at += 3) {
    jolt.HEAPU32.set(indices.subarray(at, at + 3), cornersAt);
    triangles.push_back(triangle);
  }
  settings.Sanitize();
  const result = settings.Create();
  if (result.HasError()) throw new Error(`Jolt refused a mesh: ${result.GetError().c_str()}`);
  const shape = result.Get();
  shape.AddRef();
  result.Clear();
  jolt.destroy(settings);
  return shape;
}

export interface JoltScene {
  jolt: Jolt;
  system: JoltModule.JoltInterface;
  body: JoltModule.Body;
  free(): void;
}

/** A system whose one body is a mesh that never moves. */
export async function joltMesh(triangles: Triangles): Promise<JoltScene> {
  const jolt = await loadJolt();
  const system = emptySystem(jolt);
  const shape = meshShape(jolt, triangles);
  const origin = new jolt.RVec3(0, 0, 0);
  const settings = new jolt.BodyCreationSettings(shape, origin, new jolt.Quat(0, 0, 0, 1), jolt.EMotionType_Static, 0);
  const bodies = system.GetPhysicsSystem().GetBodyInterface();
  const body = bodies.CreateBody(settings);
  bodies.AddBody(body.GetID(), jolt.EActivation_DontActivate);
  system.GetPhysicsSystem().OptimizeBroadPhase();
  jolt.destroy(settings);
  shape.Release();
  return { jolt, system, body, free: () => jolt.destroy(system) };
}

export function joltShape(jolt: Jolt, shape: Solid): JoltModule.Shape {
  if (shape.type === 'sphere') return new jolt.SphereShape(shape.radius);
  // By default Jolt rounds a box's edges, which would make it another shape.
  if (shape.type === 'box') return new jolt.BoxShape(new jolt.Vec3(...shape.halfExtents), 0);
  return new jolt.CapsuleShape(shape.halfHeight, shape.radius);
}

/** `CastShape` straight on the body, for both sides of each triangle. Its casts are made before the clock starts. */
export function joltCasts({ jolt, body }: JoltScene, solid: Solid, rays: Rays, maxDistance: number): Contender {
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
  settings.mUseShrunkenShapeAndConvexRadius = true;
  const target = body.GetTransformedShape();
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
