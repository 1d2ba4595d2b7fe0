// The core finds the few triangles that a ray comes near, and three tests just those. So each result is three's own,
// in every field and in every release, down to the two hits that it reports where a ray meets a shared edge.

import {
  BatchedMesh,
  Box3,
  BufferGeometry,
  type GeometryGroup,
  type InstancedMesh,
  type Intersection,
  type Material,
  type Matrix4,
  Mesh,
  type Ray,
  type Raycaster,
  SkinnedMesh,
  Sphere,
  Vector3,
} from 'three';
import { instancesOfBatch, isDeformed, testsBatchSphere } from './kinds.js';
import type { Tree } from './trees.js';
import { trianglesNear } from './triangles-near.js';

const EMPTY = new Mesh(new BufferGeometry());
export const INFINITE_SPHERE = new Sphere(new Vector3(), Number.POSITIVE_INFINITY);

/** Shows three a mesh's geometry with one group for each triangle that needs testing. */
const proxy = new Mesh(new BufferGeometry());
/** Shows three a mesh's whole geometry. */
const wholeProxy = new Mesh(EMPTY.geometry);
for (const each of [proxy, wholeProxy]) Reflect.set(each, 'getVertexAttribute', getUnmorphedAttribute);
/** Like `proxy`, but asks a deformed mesh where its vertices are. Releases of three differ in which method they use. */
const deformedProxy = new Mesh(proxy.geometry);
let deformed: Mesh = EMPTY;
for (const method of ['getVertexPosition', 'getVertexAttribute']) {
  Reflect.set(deformedProxy, method, (...all: unknown[]) => Reflect.get(deformed, method).apply(deformed, all));
}

const sphere = new Sphere();
const batchBox = new Box3();
const batchSphere = new Sphere();
const onlyMaterial: Material[] = [];

/** Adds the intersections of a mesh, or of one of its instances, to `found`. */
export function raycastCopy(
  mesh: Mesh,
  instanceId: number | undefined,
  toWorld: Matrix4,
  tree: Tree,
  raycaster: Raycaster,
  found: Intersection[],
): void {
  const triangles = trianglesNear(tree, toWorld.elements, 0, raycaster.ray);
  if (triangles.length > 0) raycastTrianglesOf(mesh, instanceId, toWorld, tree, triangles, raycaster, found);
}

/** The second half of `raycastCopy`, for the triangles that `trianglesNear` gave. */
export function raycastTrianglesOf(
  mesh: Mesh,
  instanceId: number | undefined,
  toWorld: Matrix4,
  tree: Tree,
  triangles: readonly number[],
  raycaster: Raycaster,
  found: Intersection[],
): void {
  const before = found.length;
  const tested = isDeformed(mesh) ? deformedProxy : proxy;
  borrowGeometry(tested, mesh);
  borrowBounds(mesh, instanceId, tree);
  tested.matrixWorld.copy(toWorld);
  tested.geometry.groups = groupsOf(mesh, triangles, tree.start);
  Mesh.prototype.raycast.call(tested, raycaster, found);
  borrowGeometry(tested, EMPTY);
  for (let at = before; at < found.length; at++) {
    const hit = found[at];
    hit.object = mesh;
    if (instanceId === undefined) continue;
    if (mesh instanceof BatchedMesh) hit.batchId = instanceId;
    else hit.instanceId = instanceId;
  }
}

/** Has three test every triangle of a mesh that is not deformed. */
export function raycastWhole(mesh: Mesh, raycaster: Raycaster, found: Intersection[]): void {
  const before = found.length;
  wholeProxy.geometry = mesh.geometry;
  wholeProxy.material = mesh.material;
  wholeProxy.matrixWorld = mesh.matrixWorld;
  Mesh.prototype.raycast.call(wholeProxy, raycaster, found);
  wholeProxy.geometry = EMPTY.geometry;
  wholeProxy.material = EMPTY.material;
  for (let at = before; at < found.length; at++) found[at].object = mesh;
}

/** Three's own method looks for morph targets under each name, which is a large share of the cost of a hit. */
function getUnmorphedAttribute(this: Mesh, name: string, index: number, target: Vector3): Vector3 {
  const { attributes } = this.geometry;
  if (name === 'position') return target.fromBufferAttribute(attributes.position, index);
  if (name === 'normal') return target.fromBufferAttribute(attributes.normal, index);
  return target.fromBufferAttribute(name === 'uv' ? attributes.uv : attributes[name], index);
}

/** Whether a ray meets the sphere that a skinned, instanced or batched mesh keeps round the whole of itself. */
export function meetsOwnSphere(mesh: Mesh, toWorld: Matrix4, ray: Ray): boolean {
  const { boundingSphere } = mesh as InstancedMesh;
  if (!boundingSphere || (mesh instanceof BatchedMesh && !testsBatchSphere())) return true;
  return ray.intersectsSphere(sphere.copy(boundingSphere).applyMatrix4(toWorld));
}

/** The first of the nearest, which is the one that three's sort puts first. */
export function nearestOf(hits: Intersection[]): Intersection {
  return hits.reduce((nearest, hit) => (hit.distance < nearest.distance ? hit : nearest));
}

function borrowGeometry(tested: Mesh, mesh: Mesh): void {
  const { geometry, material } = mesh;
  deformed = mesh;
  if (!Array.isArray(material)) onlyMaterial[0] = material;
  tested.material = Array.isArray(material) ? material : onlyMaterial;
  tested.geometry.attributes = geometry.attributes;
  tested.geometry.index = geometry.index;
}

/** Gives the proxies the range and the bounds that three would use for a mesh or its instance. */
function borrowBounds(mesh: Mesh, instanceId: number | undefined, tree: Tree): void {
  const { geometry } = proxy;
  if (mesh instanceof BatchedMesh) {
    const geometryId = instancesOfBatch(mesh)?.[instanceId ?? 0]?.geometryIndex ?? 0;
    geometry.drawRange = EMPTY.geometry.drawRange;
    geometry.boundingBox = mesh.getBoundingBoxAt(geometryId, batchBox);
    geometry.boundingSphere = mesh.getBoundingSphereAt(geometryId, batchSphere) ?? INFINITE_SPHERE;
    return;
  }
  const own = mesh.geometry;
  const isSkin = mesh instanceof SkinnedMesh;
  geometry.drawRange = own.drawRange;
  geometry.boundingBox = isSkin ? mesh.boundingBox : own.boundingBox;
  geometry.boundingSphere = isSkin ? INFINITE_SPHERE : (own.boundingSphere ?? tree.computedSphereOf(own));
}

/** In three's order, so that hits at one distance come out the same way round. One material ignores groups. */
function groupsOf({ geometry, material }: Mesh, triangles: readonly number[], firstCorner: number): GeometryGroup[] {
  const all = triangles.map((triangle) => ({ start: firstCorner + 3 * triangle, count: 3, materialIndex: 0 }));
  if (!Array.isArray(material)) return all;
  return geometry.groups.flatMap(({ start, count, materialIndex }) =>
    all.filter((one) => one.start >= start && one.start < start + count).map((one) => ({ ...one, materialIndex })),
  );
}
