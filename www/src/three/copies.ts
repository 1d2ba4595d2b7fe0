import { BatchedMesh, type InstancedMesh, Matrix4, type Mesh } from 'three';
import type { BodyId, BodyOptions, Mesh as CoreMesh } from '../core/index.js';
import { copyChanges, InstanceMatrices } from './attributes.js';
import { hasInstances, instancesOfBatch, matricesOfBatch } from './kinds.js';
import { batchOwnerOf, type Tree, type Trees, treeOwnerOf } from './trees.js';

/** A copy's body in a world. */
export interface BodyLink {
  /** Missing while the copy has no triangles, or is flattened. */
  id: BodyId | undefined;
  shape: CoreMesh | undefined;
  /** What the user had set on the body, kept for while there is none. */
  settings: Partial<BodyOptions> | undefined;
  /** The user has removed the body. */
  isRemoved: boolean;
}

/** A mesh, or one of its instances, as it was last read. */
export interface Copy {
  readonly mesh: Mesh;
  readonly instanceId: number | undefined;
  readonly toWorld: Matrix4;
  tree: Tree;
  treeVersion: number;
  /** Its number in the search, if it is in one. */
  item: number;
  link: BodyLink | undefined;
}

/** Hears of the copies that have come or changed, and of those that have gone. */
export interface CopyListener {
  /** `hasOnlyShifted` says that nothing but its position is new. */
  changed(copy: Copy, hasOnlyShifted: boolean): void;
  gone(copy: Copy): void;
}

const matrix = new Matrix4();

/** The copies of one mesh. */
export class Copies {
  /** By instance id. A batch leaves gaps. */
  readonly all: (Copy | undefined)[] = [];
  /** What the trees that are in use belong to. */
  owners: object[] = [];
  private owner: object | undefined = undefined;
  /** A batch has several, which are looked up each time. */
  private tree: Tree | undefined = undefined;
  private treeVersion = -1;
  /** The numbers of the mesh's own matrix. */
  private readonly toWorld: number[] = new Matrix4().elements;
  private readonly instanceMatrices: InstanceMatrices | undefined;

  constructor(
    readonly mesh: Mesh,
    private readonly trees: Trees,
    private readonly listener?: CopyListener,
  ) {
    this.instanceMatrices = hasInstances(mesh) ? new InstanceMatrices() : undefined;
  }

  /** Reads the mesh again. */
  follow(toWorld: Matrix4): void {
    const { mesh, instanceMatrices } = this;
    const hasMoved = copyChanges(toWorld.elements, this.toWorld);
    if (instanceMatrices && mesh instanceof BatchedMesh) {
      if (hasMoved) instanceMatrices.forget();
      this.followBatch(mesh, instanceMatrices, toWorld);
      return;
    }
    const tree = this.followTree();
    const hasChanged = hasMoved || this.treeVersion !== tree.version;
    this.treeVersion = tree.version;
    if (instanceMatrices) {
      if (hasChanged) instanceMatrices.forget();
      this.followInstances(mesh as InstancedMesh, instanceMatrices, tree, toWorld);
    } else if (hasChanged) {
      this.set(undefined, tree, toWorld);
    }
  }

  /** Forgets the copies from `count` on. */
  truncate(count: number): void {
    for (let at = count; at < this.all.length; at++) this.remove(at);
    this.all.length = Math.min(count, this.all.length);
  }

  private followTree(): Tree {
    const { mesh } = this;
    const owner = treeOwnerOf(mesh);
    if (this.tree && this.owner === owner) {
      this.tree.follow(mesh.geometry, mesh.geometry.drawRange);
    } else {
      this.owner = owner;
      this.owners = [owner];
      this.tree = this.trees.get(mesh, mesh.geometry.drawRange, owner);
      this.treeVersion = -1;
    }
    return this.tree;
  }

  private followInstances(mesh: InstancedMesh, matrices: InstanceMatrices, tree: Tree, toWorld: Matrix4): void {
    const { array } = mesh.instanceMatrix;
    const count = Math.min(mesh.count, mesh.instanceMatrix.count);
    this.truncate(count);
    for (const id of matrices.follow(array, count)) {
      this.set(id, tree, matrix.fromArray(array, 16 * id).premultiply(toWorld));
    }
  }

  private followBatch(batch: BatchedMesh, matrices: InstanceMatrices, toWorld: Matrix4): void {
    const instances = instancesOfBatch(batch) ?? [];
    const { data } = matricesOfBatch(batch).image;
    const moved = matrices.follow(data, instances.length);
    const treesById: Tree[] = [];
    const owners: object[] = [];
    this.truncate(instances.length);
    for (let id = 0, movedSoFar = 0; id < instances.length; id++) {
      const { active, visible, geometryIndex } = instances[id];
      const hasMoved = moved[movedSoFar] === id;
      if (hasMoved) movedSoFar++;
      if (!active || !visible) {
        this.remove(id);
        continue;
      }
      if (!treesById[geometryIndex]) {
        treesById[geometryIndex] = this.trees.getOfBatch(batch, geometryIndex);
        owners.push(batchOwnerOf(batch, geometryIndex));
      }
      const tree = treesById[geometryIndex];
      const copy = this.all[id];
      if (!hasMoved && copy?.tree === tree && copy.treeVersion === tree.version) continue;
      this.set(id, tree, matrix.fromArray(data, 16 * id).premultiply(toWorld));
    }
    const areSame = owners.length === this.owners.length && owners.every((owner, at) => owner === this.owners[at]);
    if (!areSame) this.owners = owners;
  }

  private set(instanceId: number | undefined, tree: Tree, { elements }: Matrix4): void {
    const { mesh } = this;
    const at = instanceId ?? 0;
    this.all[at] ??= { mesh, instanceId, toWorld: new Matrix4(), tree, treeVersion: -1, item: 0, link: undefined };
    const copy = this.all[at];
    const kept = copy.toWorld.elements;
    let hasOnlyShifted = copy.tree === tree && copy.treeVersion === tree.version;
    for (let number = 0; number < 12; number++) hasOnlyShifted &&= elements[number] === kept[number];
    copyChanges(elements, kept);
    copy.tree = tree;
    copy.treeVersion = tree.version;
    this.listener?.changed(copy, hasOnlyShifted);
  }

  private remove(at: number): void {
    const copy = this.all[at];
    if (!copy) return;
    this.all[at] = undefined;
    this.listener?.gone(copy);
  }
}
