import { BatchedMesh, Box3, BufferGeometry, type Sphere, type Mesh as ThreeMesh } from 'three';
import { HitlabError, Mesh } from '../core/index.js';
import { AttributeWatch, floatsOf } from './attributes.js';
import { extentOf } from './extent.js';
import { instancesOfBatch, isDeformed } from './kinds.js';
import { type MatrixSource, Pose } from './pose.js';

/** A run of a geometry's corners, as in its `drawRange`. */
export interface CornerRange {
  start: number;
  count: number;
}

export const ALL_CORNERS: CornerRange = { start: 0, count: Number.POSITIVE_INFINITY };

/** The core's copy of some of a geometry's triangles. */
export class Tree {
  /** Missing if the core refused the triangles, as it does when there are none or one has a NaN. */
  mesh: Mesh | undefined = undefined;
  /** Around the triangles, with room to spare. */
  extent = extentOf(new Box3());
  /** Rises at each change. */
  version = 0;
  /** The last round of its `Trees` in which it is known to have been followed. */
  round = -1;
  /** The corner at which the mesh's first triangle starts. */
  start = 0;
  private computedSphere: Sphere | undefined = undefined;
  /** How many calls have put off the build, or 0 if none is due. */
  private callsWaited = 0;
  private count = 0;
  private vertexCount = 0;
  /** The vertices that the triangles use lie from the first up to the end. */
  private firstVertex = 0;
  private endVertex = 0;
  private readonly positionWatch = new AttributeWatch();
  private readonly indexWatch = new AttributeWatch();

  constructor(private readonly pose?: Pose) {}

  /** Refits or rebuilds, if anything has changed. New triangles have no `mesh` for the first `delay` calls. */
  follow(geometry: BufferGeometry, { start, count }: CornerRange, delay = 0): void {
    const { position } = geometry.attributes;
    const vertexCount = position?.array && position.itemSize >= 3 ? position.count : 0;
    const isResized = vertexCount !== this.vertexCount || start !== this.start || count !== this.count;
    const hasNewTriangles = this.indexWatch.hasChanged(geometry.index) || isResized;
    const hasMoved = this.positionWatch.hasChanged(position);
    const isReposed = this.pose?.read();
    if (!hasNewTriangles && !hasMoved && !isReposed && this.callsWaited === 0) return;

    this.start = start;
    this.count = count;
    this.vertexCount = vertexCount;
    this.version++;
    if (hasMoved) this.computedSphere = undefined;
    if (hasNewTriangles) this.dispose();
    const waited = hasNewTriangles ? 0 : this.callsWaited;
    this.callsWaited = !this.mesh && waited < delay ? waited + 1 : 0;
    if (this.callsWaited > 0) return;
    try {
      if (vertexCount > 0) this.buildOrRefit(geometry);
    } catch (error) {
      if (!(error instanceof HitlabError)) throw error;
      this.dispose();
    }
  }

  /** The sphere that three would compute for a geometry that has none, and would reject rays by. */
  computedSphereOf({ attributes, morphAttributes, morphTargetsRelative }: BufferGeometry): Sphere {
    if (!this.computedSphere) {
      const double = Object.assign(new BufferGeometry(), { attributes, morphAttributes, morphTargetsRelative });
      double.computeBoundingSphere();
      this.computedSphere = double.boundingSphere as Sphere;
    }
    return this.computedSphere;
  }

  dispose(): void {
    this.mesh?.dispose();
    this.mesh = undefined;
  }

  private buildOrRefit(geometry: BufferGeometry): void {
    const earlier = this.mesh;
    const mesh = earlier ?? this.build(geometry);
    this.mesh = mesh;
    if (this.pose) this.pose.apply(mesh, this.firstVertex, this.endVertex);
    else earlier?.update(this.verticesOf(geometry));

    const { min, max } = mesh.bounds;
    const box = new Box3().setFromArray([...min, ...max]);
    // Vertices that have moved once may move in every frame, and are not worth another pass.
    this.extent = extentOf(box, earlier || this.pose ? undefined : this.verticesOf(geometry));
  }

  private verticesOf({ attributes }: BufferGeometry): Float32Array {
    return floatsOf(attributes.position, 3, this.firstVertex, this.endVertex);
  }

  private build(geometry: BufferGeometry): Mesh {
    const { index } = geometry;
    const start = Math.max(0, this.start);
    const available = Math.floor(((index?.count ?? this.vertexCount) - start) / 3);
    // Three finishes a triangle in which the range ends.
    const end = start + 3 * Math.max(0, Math.min(available, Math.ceil(this.count / 3)));
    const indices = index && new Uint32Array(index.array.subarray(start, end));
    this.firstVertex = indices ? indices.reduce((least, vertex) => Math.min(least, vertex), this.vertexCount) : start;
    const endVertex = indices ? indices.reduce((most, vertex) => Math.max(most, vertex + 1), this.firstVertex) : end;
    this.endVertex = Math.min(endVertex, this.vertexCount);
    this.firstVertex = Math.min(this.firstVertex, this.endVertex);
    const positions = this.verticesOf(geometry);
    return new Mesh({ positions, indices: indices?.map((vertex) => vertex - this.firstVertex) });
  }
}

/** What a mesh's tree belongs to: its geometry, which others may share, or itself if it is deformed. */
export function treeOwnerOf(mesh: ThreeMesh): object {
  return isDeformed(mesh) ? mesh : mesh.geometry;
}

/** What stands for each geometry of a batch, as the owner of its tree. */
const batchOwners = new WeakMap<BatchedMesh, object[]>();

export function batchOwnerOf(batch: BatchedMesh, geometryId: number): object {
  const owners = batchOwners.get(batch) ?? [];
  if (!owners[geometryId]) {
    owners[geometryId] = {};
    batchOwners.set(batch, owners);
  }
  return owners[geometryId];
}

/** The owners of all the trees that a mesh may have. */
export function treeOwnersOf(mesh: ThreeMesh): object[] {
  return mesh instanceof BatchedMesh ? (batchOwners.get(mesh) ?? []) : [treeOwnerOf(mesh)];
}

/** One tree for each owner. An owner that is collected takes its tree along. */
export class Trees {
  /** Raise this when geometry may have changed. A `Copies` follows a tree that it holds only once in a round. */
  round = 0;
  private readonly byOwner = new WeakMap<object, Tree>();

  constructor(private readonly matrixOf?: MatrixSource) {}

  /** A mesh's tree, brought up to date. `delay` is as for `Tree.follow`. */
  get(mesh: ThreeMesh, range: CornerRange, delay = 0, owner = treeOwnerOf(mesh)): Tree {
    let tree = this.byOwner.get(owner);
    if (!tree) {
      tree = new Tree(owner === mesh ? new Pose(mesh, this.matrixOf) : undefined);
      this.byOwner.set(owner, tree);
    }
    tree.follow(mesh.geometry, range, delay);
    return tree;
  }

  /** The tree of one of a batch's geometries, brought up to date. */
  getOfBatch(batch: BatchedMesh, geometryId: number): Tree {
    return this.get(batch, batch.getGeometryRangeAt(geometryId) as CornerRange, 0, batchOwnerOf(batch, geometryId));
  }

  /** Builds the trees of the geometries that a batch's instances have. */
  buildBatch(batch: BatchedMesh): void {
    for (const { active, geometryIndex } of instancesOfBatch(batch) ?? []) {
      if (active) this.getOfBatch(batch, geometryIndex);
    }
  }

  drop(owner: object): void {
    this.byOwner.get(owner)?.dispose();
    this.byOwner.delete(owner);
  }
}
