import type JoltModule from 'jolt-physics';
import { Box3, Vector3 } from 'three';
import type { Solid } from '../../inputs/crowds.js';
import type { BenchMesh, Triangles } from '../../inputs/meshes.js';
import { type Jolt, loadJolt } from './load.js';

/** Jolt's memory cannot grow, and building takes far more of it than the finished shape keeps. */
const MAX_LEAVES_A_SHAPE = 20_000;

/** Of 2, 4 and 8 triangles a leaf, these were the fastest for each kind of work. */
export const LEAF_SIZE = { rays: 8, sweeps: 2, contacts: 4 };

export function joltShape(jolt: Jolt, shape: Solid): JoltModule.Shape {
  if (shape.type === 'sphere') return new jolt.SphereShape(shape.radius);
  // By default Jolt rounds a box's edges, which would make it another shape.
  if (shape.type === 'box') return new jolt.BoxShape(new jolt.Vec3(...shape.halfExtents), 0);
  return new jolt.CapsuleShape(shape.halfHeight, shape.radius);
}

function meshShape(jolt: Jolt, { positions, indices }: Triangles, leafSize: number): JoltModule.Shape {
  const settings = new jolt.MeshShapeSettings();
  settings.mMaxTrianglesPerLeaf = leafSize;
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
  jolt.destroy(triangle);
  settings.Sanitize();
  return create(jolt, settings);
}

function create(jolt: Jolt, settings: JoltModule.ShapeSettings): JoltModule.Shape {
  const result = settings.Create();
  if (result.HasError()) throw new Error(`Jolt refused a mesh: ${result.GetError().c_str()}`);
  const shape = result.Get();
  shape.AddRef();
  result.Clear();
  jolt.destroy(settings);
  return shape;
}

/** Halves a list of triangles across its longest side, until no part has more than `most`. */
function halve(triangles: number[], most: number, cornerOf: (triangle: number) => Vector3): number[][] {
  if (triangles.length <= most) return [triangles];
  const bounds = new Box3();
  for (const triangle of triangles) bounds.expandByPoint(cornerOf(triangle));
  const sides = bounds.getSize(new Vector3()).toArray();
  const axis = sides.indexOf(Math.max(...sides));
  const middle = bounds.getCenter(new Vector3()).getComponent(axis);
  const isLow = (triangle: number) => cornerOf(triangle).getComponent(axis) < middle;
  const halves = [triangles.filter(isLow), triangles.filter((triangle) => !isLow(triangle))];
  return halves.flatMap((half) => halve(half, most, cornerOf));
}

/**
 * Jolt rounds a shape's vertices to 21 bits of its bounds, so a huge floor in the same shape would move the vertices of
 * the object that stands on it. Each triangle outside the focus therefore gets a shape of its own.
 */
function piecesOf({ positions, indices, focus }: BenchMesh, leafSize: number): Triangles[] {
  const corner = new Vector3();
  const cornerOf = (triangle: number) => corner.fromArray(positions, 3 * indices[3 * triangle]);
  const inside: number[] = [];
  const outside: number[] = [];
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    (focus.containsPoint(cornerOf(triangle)) ? inside : outside).push(triangle);
  }
  return [...halve(inside, MAX_LEAVES_A_SHAPE * leafSize, cornerOf), ...outside.map((triangle) => [triangle])].map(
    (piece) => ({
      positions,
      indices: new Uint32Array(3 * piece.length).map((_, at) => indices[3 * piece[Math.floor(at / 3)] + (at % 3)]),
    }),
  );
}

function compoundOf(jolt: Jolt, shapes: JoltModule.Shape[]): JoltModule.Shape {
  const settings = new jolt.StaticCompoundShapeSettings();
  for (const shape of shapes) {
    settings.AddShapeShape(jolt.Vec3.prototype.sZero(), jolt.Quat.prototype.sIdentity(), shape, 0);
    shape.Release();
  }
  return create(jolt, settings);
}

/** A mesh of any size. The caller holds one reference to it. */
export function joltMeshShape(jolt: Jolt, mesh: BenchMesh, leafSize: number): JoltModule.Shape {
  const shapes = piecesOf(mesh, leafSize).map((piece) => meshShape(jolt, piece, leafSize));
  return shapes.length === 1 ? shapes[0] : compoundOf(jolt, shapes);
}

/** A mesh that is queried directly, with no broad phase in the way. */
export interface JoltMesh {
  jolt: Jolt;
  target: JoltModule.TransformedShape;
  free(): void;
}

const kept = { leafSize: 0, shapes: new Map<BenchMesh, JoltModule.Shape>() };

export function freeKeptMeshes(): void {
  for (const shape of kept.shapes.values()) shape.Release();
  kept.shapes.clear();
}

/** The shape is kept for the next row, until one wants another size of leaf. */
export async function joltMesh(mesh: BenchMesh, leafSize: number): Promise<JoltMesh> {
  const { jolt } = await loadJolt();
  if (leafSize !== kept.leafSize) freeKeptMeshes();
  const shape = kept.shapes.get(mesh) ?? joltMeshShape(jolt, mesh, leafSize);
  kept.leafSize = leafSize;
  kept.shapes.set(mesh, shape);
  const target = new jolt.TransformedShape();
  target.mShape = shape;
  target.SetWorldTransform(jolt.RMat44.prototype.sIdentity());
  return { jolt, target, free: () => jolt.destroy(target) };
}
