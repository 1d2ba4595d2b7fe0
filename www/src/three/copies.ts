import { BatchedMesh, type InstancedMesh, Matrix4, type Mesh } from 'three';
import type { BodyId, BodyOptions, Mesh as CoreMesh } from '../core/index.js';
import { copyChanges, InstanceMatrices } from './attributes.js';
import { hasInstances, instancesOfBatch, matricesOfBatch } from './kinds.js';
import { isAffine } from './matrices.js';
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
  readonly source: Copies;
  tree: Tree;
  treeVersion: number;
  isAffine: boolean;
  /** Its number in the search, if it is in one. */
  item: number;
  link: BodyLink | undefined;
}

/** Hears of the copies that have come or changed, and of those that have gone. */
export interface CopyListener {
  /** `toWorld` is good for this call only. `hasOnlyShifted` says that nothing but its position is new. */
  changed(copy: Copy, toWorld: Matrix4, hasOnlyShifted: boolean): void;
  gone(copy: Copy): void;
}

const matrix = new Matrix4();
const instanceMatrix = new Matrix4();

/** A copy's matrix. Instances keep none of their own, since there are many and each is seldom wanted. */
export function toWorldOf({ source, instanceId }: Copy): Matrix4 {
  return source.readMatrix(instanceId, new Matrix4());
}

/** The copies of one mesh. */
export class Copies {
  /** By instance id. A batch leaves gaps. */
  readonly all: (Copy | undefined)[] = [];
  /** The owners of the trees that these copies use. */
  owners: object[] = [];
  /** How many have a matrix that is not affine, which no tree can follow. */
  nonAffineCount = 0;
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
  follow({ elements }: Matrix4): void {
    const { mesh, instanceMatrices, toWorld } = this;
    const hasTurned = !haveSameAxes(elements, toWorld) || !haveSameLastRow(elements, toWorld);
    const hasMoved =
      hasTurned || elements[12] !== toWorld[12] || elements[13] !== toWorld[13] || elements[14] !== toWorld[14];
    if (hasMoved) copyChanges(elements, toWorld);
    if (instanceMatrices && mesh instanceof BatchedMesh) {
      if (hasMoved) instanceMatrices.forget();
      this.followBatch(mesh, instanceMatrices);
      return;
    }
    const tree = this.followTree();
    const hasChanged = hasMoved || this.treeVersion !== tree.version;
    this.treeVersion = tree.version;
    if (instanceMatrices) {
      if (hasChanged) instanceMatrices.forget();
      this.followInstances(mesh as InstancedMesh, instanceMatrices, tree);
    } else if (hasChanged) {
      this.set(undefined, tree, !hasTurned);
    }
  }

  readMatrix(instanceId: number | undefined, into: Matrix4): Matrix4 {
    into.fromArray(this.toWorld);
    return this.instanceMatrices ? into.multiply(this.instanceMatrices.read(instanceId ?? 0, instanceMatrix)) : into;
  }

  /** Forgets the copies from `count` on. */
  truncate(count: number): void {
    for (let at = count; at < this.all.length; at++) this.remove(at);
    this.all.length = Math.min(count, this.all.length);
  }

  private followTree(): Tree {
    const { mesh } = this;
    const { geometry } = mesh;
    const owner = this.owner === geometry && mesh.morphTargetInfluences === undefined ? geometry : treeOwnerOf(mesh);
    if (this.tree && this.owner === owner) {
      // Thousands of meshes may share a tree, so it is checked once in a round.
      if (this.tree.round !== this.trees.round) this.tree.follow(geometry, geometry.drawRange);
      this.tree.round = this.trees.round;
    } else {
      this.owner = owner;
      this.owners = [owner];
      this.tree = this.trees.get(mesh, mesh.geometry.drawRange, 0, owner);
      this.treeVersion = -1;
    }
    return this.tree;
  }

  private followInstances(mesh: InstancedMesh, matrices: InstanceMatrices, tree: Tree): void {
    const { array } = mesh.instanceMatrix;
    const count = Math.min(mesh.count, mesh.instanceMatrix.count);
    this.truncate(count);
    for (const id of matrices.follow(array, count)) {
      this.set(id, tree, matrices.hasOnlyShifted(id));
    }
  }

  private followBatch(batch: BatchedMesh, matrices: InstanceMatrices): void {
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
      this.set(id, tree, matrices.hasOnlyShifted(id));
    }
    const areSame = owners.length === this.owners.length && owners.every((owner, at) => owner === this.owners[at]);
    if (!areSame) this.owners = owners;
  }

  private set(instanceId: number | undefined, tree: Tree, hasSameAxes: boolean): void {
    const { mesh } = this;
    const at = instanceId ?? 0;
    this.all[at] ??= {
      mesh,
      instanceId,
      source: this,
      tree,
      treeVersion: -1,
      isAffine: true,
      item: 0,
      link: undefined,
    };
    const copy = this.all[at];
    const toWorld = this.readMatrix(instanceId, matrix);
    const wasAffine = copy.isAffine;
    copy.isAffine = isAffine(toWorld.elements);
    this.nonAffineCount += Number(wasAffine) - Number(copy.isAffine);
    const hasOnlyShifted = hasSameAxes && copy.isAffine && copy.tree === tree && copy.treeVersion === tree.version;
    copy.tree = tree;
    copy.treeVersion = tree.version;
    this.listener?.changed(copy, toWorld, hasOnlyShifted);
  }

  private remove(at: number): void {
    const copy = this.all[at];
    if (!copy) return;
    this.all[at] = undefined;
    if (!copy.isAffine) this.nonAffineCount--;
    this.listener?.gone(copy);
  }
}

/** Written out, since `sync` runs it for every mesh. */
function haveSameAxes(a: readonly number[], b: readonly number[]): boolean {
  const isXSame = a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
  return (
    isXSame && a[4] === b[4] && a[5] === b[5] && a[6] === b[6] && a[8] === b[8] && a[9] === b[9] && a[10] === b[10]
  );
}

function haveSameLastRow(a: readonly number[], b: readonly number[]): boolean {
  return a[3] === b[3] && a[7] === b[7] && a[11] === b[11] && a[15] === b[15];
}
