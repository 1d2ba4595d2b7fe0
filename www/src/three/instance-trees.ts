// The trees of instances that `accelerate` keeps. Each is in its mesh's own space, so moving the mesh costs nothing.

import { type BatchedMesh, Box3, type InstancedMesh, Matrix4, type Mesh, Ray } from 'three';
import { AttributeWatch, InstanceMatrices } from './attributes.js';
import { BoxTree } from './box-tree.js';
import { extentOf } from './extent.js';
import { type BatchInstance, matricesOfBatch } from './kinds.js';
import type { Tree } from './trees.js';

const matrix = new Matrix4();
const localRay = new Ray();
const box = new Box3();

/** The instances whose boxes a ray enters, in three's order. */
function instancesNear(mesh: Mesh, boxes: BoxTree, ray: Ray): number[] {
  return boxes.collect(localRay.copy(ray).applyMatrix4(matrix.copy(mesh.matrixWorld).invert()), []);
}

export class InstancedMeshTree {
  private boxes = new BoxTree(0);
  private readonly matrices = new InstanceMatrices();
  private readonly matrixWatch = new AttributeWatch();
  private tree: Tree | undefined;
  private treeVersion = 0;
  private count = 0;

  /** `tree` is that of the mesh's geometry. */
  near(mesh: InstancedMesh, tree: Tree, ray: Ray): number[] {
    const { instanceMatrix } = mesh;
    const count = Math.min(mesh.count, instanceMatrix.count);
    const isResized = this.boxes.count !== instanceMatrix.count;
    const isReshaped = isResized || this.tree !== tree || this.treeVersion !== tree.version;
    if (isResized) this.boxes = new BoxTree(instanceMatrix.count);
    if (isReshaped) this.matrices.forget();
    if (this.matrixWatch.hasChanged(instanceMatrix) || isReshaped || count > this.count) {
      for (const id of this.matrices.follow(instanceMatrix.array, count)) {
        this.boxes.place(id, tree.extent, matrix.fromArray(instanceMatrix.array, 16 * id));
      }
    }
    this.tree = tree;
    this.treeVersion = tree.version;
    this.count = count;
    return instancesNear(mesh, this.boxes, ray).filter((id) => id < count);
  }
}

export class BatchTree {
  private boxes = new BoxTree(0);
  private readonly matrices = new InstanceMatrices();
  private readonly positionWatch = new AttributeWatch();
  private matricesVersion = -1;
  private matricesArray: unknown;
  /** The geometry that each instance's box was made from, or −1 if it needs a new box. */
  private geometryIds = new Int32Array(0);

  near(batch: BatchedMesh, instances: BatchInstance[], ray: Ray): number[] {
    const { version, image } = matricesOfBatch(batch);
    const isResized = this.boxes.count !== batch.maxInstanceCount;
    if (isResized) {
      this.boxes = new BoxTree(batch.maxInstanceCount);
      this.geometryIds = new Int32Array(batch.maxInstanceCount);
    }
    const isReshaped = this.positionWatch.hasChanged(batch.geometry.attributes.position) || isResized;
    const { geometryIds } = this;
    if (isReshaped) geometryIds.fill(-1);
    if (version !== this.matricesVersion || image.data !== this.matricesArray) {
      for (const id of this.matrices.follow(image.data, instances.length)) geometryIds[id] = -1;
      this.matricesVersion = version;
      this.matricesArray = image.data;
    }
    // `setGeometryIdAt` leaves no mark, so each instance is looked at.
    for (let id = 0; id < instances.length; id++) {
      const { active, geometryIndex } = instances[id];
      if (geometryIds[id] === geometryIndex || !active) continue;
      geometryIds[id] = geometryIndex;
      batch.getBoundingBoxAt(geometryIndex, box);
      this.boxes.place(id, extentOf(box), matrix.fromArray(image.data, 16 * id));
    }
    return instancesNear(batch, this.boxes, ray).filter((id) => instances[id]?.active && instances[id].visible);
  }
}
