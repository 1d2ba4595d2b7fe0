import { BatchedMesh, InstancedMesh, Matrix4, type Mesh } from 'three';
import { copyChanges } from './attributes.js';
import { instancesOfBatch } from './kinds.js';
import { type CornerRange, type Tree, type Trees, treeOwnerOf } from './trees.js';

/** A mesh, or one of its instances, as it was last read. */
export interface Copy {
  readonly mesh: Mesh;
  readonly instanceId: number | undefined;
  readonly toWorld: Matrix4;
  tree: Tree;
  treeVersion: number;
}

/** Hears of the copies that have come or changed, and of those that have gone. */
export interface CopyListener {
  changed(copy: Copy): void;
  gone(copy: Copy): void;
}

const matrix = new Matrix4();

/** The copies of one mesh. */
export class Copies {
  /** By instance id. A batch leaves gaps. */
  readonly all: (Copy | undefined)[] = [];
  /** What the trees that are in use belong to. */
  owners: object[] = [];
  /** A batch has several, which are looked up each time. */
  private tree: Tree | undefined;
  private readonly toWorld = new Matrix4();
  private instanceMatrices: Float32Array | undefined;
  /** Stands for each geometry of a batch, as the owner of its tree. */
  private readonly batchOwners: object[] = [];

  constructor(
    readonly mesh: Mesh,
    private readonly trees: Trees,
    private readonly listener?: CopyListener,
  ) {}

  /** Reads the mesh again. */
  follow(toWorld: Matrix4): void {
    const { mesh } = this;
    if (mesh instanceof BatchedMesh) {
      this.followBatch(mesh, toWorld);
      return;
    }
    const owner = treeOwnerOf(mesh);
    if (this.tree && this.owners[0] === owner) {
      this.tree.follow(mesh.geometry, mesh.geometry.drawRange);
    } else {
      this.owners = [owner];
      this.tree = this.trees.get(mesh, mesh.geometry.drawRange, owner);
    }
    const { tree } = this;
    if (mesh instanceof InstancedMesh) this.followInstances(mesh, tree, toWorld);
    else this.set(undefined, tree, toWorld);
  }

  /** Forgets the copies from `count` on. */
  truncate(count: number): void {
    for (let at = count; at < this.all.length; at++) this.remove(at);
    this.all.length = Math.min(count, this.all.length);
  }

  private followInstances(mesh: InstancedMesh, tree: Tree, toWorld: Matrix4): void {
    const { array } = mesh.instanceMatrix;
    const count = Math.min(mesh.count, mesh.instanceMatrix.count);
    const first = this.all[0];
    let haveAllChanged = copyChanges(toWorld.elements, this.toWorld.elements);
    haveAllChanged ||= first?.tree !== tree || first.treeVersion !== tree.version;
    if (this.instanceMatrices?.length !== array.length) {
      this.instanceMatrices = new Float32Array(array.length);
      haveAllChanged = true;
    }
    this.truncate(count);
    for (let id = 0; id < count; id++) {
      if (!copyChanges(array, this.instanceMatrices, 16 * id, 16) && !haveAllChanged && id < this.all.length) continue;
      this.set(id, tree, matrix.fromArray(array, 16 * id).premultiply(toWorld));
    }
  }

  private followBatch(batch: BatchedMesh, toWorld: Matrix4): void {
    const instances = instancesOfBatch(batch) ?? [];
    const treesById: Tree[] = [];
    const owners: object[] = [];
    this.truncate(instances.length);
    for (const [id, { active, visible, geometryIndex }] of instances.entries()) {
      if (!active || !visible) {
        this.remove(id);
        continue;
      }
      if (!treesById[geometryIndex]) {
        this.batchOwners[geometryIndex] ??= {};
        const range = batch.getGeometryRangeAt(geometryIndex) as CornerRange;
        treesById[geometryIndex] = this.trees.get(batch, range, this.batchOwners[geometryIndex]);
        owners.push(this.batchOwners[geometryIndex]);
      }
      this.set(id, treesById[geometryIndex], batch.getMatrixAt(id, matrix).premultiply(toWorld));
    }
    const areSame = owners.length === this.owners.length && owners.every((owner, at) => owner === this.owners[at]);
    if (!areSame) this.owners = owners;
  }

  private set(instanceId: number | undefined, tree: Tree, toWorld: Matrix4): void {
    const at = instanceId ?? 0;
    this.all[at] ??= { mesh: this.mesh, instanceId, toWorld: new Matrix4(), tree, treeVersion: -1 };
    const copy = this.all[at];
    const hasMoved = copyChanges(toWorld.elements, copy.toWorld.elements);
    if (!hasMoved && copy.tree === tree && copy.treeVersion === tree.version) return;
    copy.tree = tree;
    copy.treeVersion = tree.version;
    this.listener?.changed(copy);
  }

  private remove(at: number): void {
    const copy = this.all[at];
    if (!copy) return;
    this.all[at] = undefined;
    this.listener?.gone(copy);
  }
}
