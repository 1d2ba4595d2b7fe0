// The trees of instances that `accelerate` keeps. Each is in its mesh's own space, so moving the mesh costs nothing.

import { type BatchedMesh, Box3, type InstancedMesh, Matrix4, type Mesh, Ray, Sphere } from 'three';
import { AttributeWatch, InstanceMatrices } from './attributes.js';
import { BoxTree } from './box-tree.js';
import { type Extent, extentOf } from './extent.js';
import { type BatchInstance, matricesOfBatch } from './kinds.js';
import { isOrdinaryMatrix } from './matrices.js';
import { missesSphere } from './sphere-cull.js';
import type { Tree } from './trees.js';

/** After a change, this many rays scan every instance. To refit for one ray a frame would be slower than three. */
const RAYS_BEFORE_REFIT = 3;

const matrix = new Matrix4();
const localRay = new Ray();
const box = new Box3();
const sphere = new Sphere();

/** A mesh's instances, as they are now. */
interface Instances {
  count: number;
  /** 16 numbers for each. */
  matrices: ArrayLike<number>;
  isShown(id: number): boolean;
  extentOf(id: number): Extent;
}

/** The instances that a ray may hit, in three's order, or nothing if one has a matrix that must be left to three. */
type Candidates = number[] | undefined;

function toLocal(ray: Ray, mesh: Mesh): Ray {
  return localRay.copy(ray).applyMatrix4(matrix.copy(mesh.matrixWorld).invert());
}

function scan({ count, matrices, isShown, extentOf }: Instances, ray: Ray): Candidates {
  const candidates: number[] = [];
  for (let id = 0; id < count; id++) {
    if (!isShown(id)) continue;
    const { elements } = matrix.fromArray(matrices, 16 * id);
    if (!isOrdinaryMatrix(elements)) return undefined;
    const extent = extentOf(id);
    sphere.center.fromArray(extent);
    sphere.radius = extent[6];
    if (!missesSphere(sphere, elements, ray, Number.POSITIVE_INFINITY)) candidates.push(id);
  }
  return candidates;
}

/** A box for each of a mesh's instances. */
class InstanceBoxes {
  private readonly tree: BoxTree;
  private readonly unbounded = new Set<number>();

  constructor(readonly capacity: number) {
    this.tree = new BoxTree(capacity);
  }

  place(id: number, { matrices, extentOf }: Instances): void {
    const { elements } = matrix.fromArray(matrices, 16 * id);
    if (this.tree.place(id, extentOf(id), matrix) && isOrdinaryMatrix(elements)) this.unbounded.delete(id);
    else this.unbounded.add(id);
  }

  search({ isShown }: Instances, ray: Ray): Candidates {
    for (const id of this.unbounded) if (isShown(id)) return undefined;
    return this.tree.collect(ray).filter(isShown);
  }
}

export class InstancedMeshTree {
  private boxes = new InstanceBoxes(0);
  private readonly matrices = new InstanceMatrices();
  private readonly matrixWatch = new AttributeWatch();
  private extent: Extent | undefined;
  private count = 0;
  private raysSinceChange = 0;

  /** `tree` is that of the mesh's geometry. */
  near(mesh: InstancedMesh, { extent }: Tree, ray: Ray): Candidates {
    const { instanceMatrix } = mesh;
    const count = Math.min(mesh.count, instanceMatrix.count);
    const isResized = this.boxes.capacity !== instanceMatrix.count;
    const isReshaped = isResized || this.extent !== extent;
    if (isResized) this.boxes = new InstanceBoxes(instanceMatrix.count);
    if (isReshaped) this.matrices.forget();
    const hasChanged = this.matrixWatch.hasChanged(instanceMatrix) || isReshaped || count > this.count;
    this.raysSinceChange = hasChanged ? 0 : this.raysSinceChange + 1;
    this.extent = extent;
    this.count = count;

    const instances: Instances = {
      count,
      matrices: instanceMatrix.array,
      isShown: (id) => id < count,
      extentOf: () => extent,
    };
    if (this.raysSinceChange < RAYS_BEFORE_REFIT) return scan(instances, toLocal(ray, mesh));
    if (this.raysSinceChange === RAYS_BEFORE_REFIT) {
      for (const id of this.matrices.follow(instances.matrices, count)) this.boxes.place(id, instances);
    }
    return this.boxes.search(instances, toLocal(ray, mesh));
  }
}

export class BatchTree {
  private boxes = new InstanceBoxes(0);
  private readonly matrices = new InstanceMatrices();
  private readonly positionWatch = new AttributeWatch();
  private matricesVersion = -1;
  private matricesArray: unknown;
  /** By geometry id. */
  private extents: Extent[] = [];
  /** The geometry that each instance's box was made from, or −1 if it needs a new box. */
  private geometryIds = new Int32Array(0);
  private raysSinceChange = 0;

  near(batch: BatchedMesh, list: BatchInstance[], ray: Ray): Candidates {
    const { version, image } = matricesOfBatch(batch);
    const isResized = this.boxes.capacity !== batch.maxInstanceCount;
    if (isResized) {
      this.boxes = new InstanceBoxes(batch.maxInstanceCount);
      this.geometryIds = new Int32Array(batch.maxInstanceCount);
    }
    const isReshaped = this.positionWatch.hasChanged(batch.geometry.attributes.position) || isResized;
    const { geometryIds } = this;
    if (isReshaped) {
      geometryIds.fill(-1);
      this.extents = [];
    }
    const hasChanged = isReshaped || version !== this.matricesVersion || image.data !== this.matricesArray;
    this.raysSinceChange = hasChanged ? 0 : this.raysSinceChange + 1;
    this.matricesVersion = version;
    this.matricesArray = image.data;

    const instances: Instances = {
      count: list.length,
      matrices: image.data,
      isShown: (id) => list[id]?.active && list[id].visible,
      extentOf: (id) => this.extentOfGeometry(batch, list[id].geometryIndex),
    };
    if (this.raysSinceChange < RAYS_BEFORE_REFIT) return scan(instances, toLocal(ray, batch));
    if (this.raysSinceChange === RAYS_BEFORE_REFIT) {
      for (const id of this.matrices.follow(image.data, list.length)) geometryIds[id] = -1;
    }
    // `setGeometryIdAt` leaves no mark, so each instance is looked at.
    for (let id = 0; id < list.length; id++) {
      const { active, geometryIndex } = list[id];
      if (geometryIds[id] === geometryIndex || !active) continue;
      geometryIds[id] = geometryIndex;
      this.boxes.place(id, instances);
    }
    return this.boxes.search(instances, toLocal(ray, batch));
  }

  private extentOfGeometry(batch: BatchedMesh, geometryId: number): Extent {
    this.extents[geometryId] ??= extentOf(batch.getBoundingBoxAt(geometryId, box) ?? box.makeEmpty());
    return this.extents[geometryId];
  }
}
