import { Matrix4, type Mesh, type Object3D, SkinnedMesh } from 'three';
import { type Mesh as CoreMesh, skinMesh } from '../core/index.js';
import { AttributeWatch, copyChanges, floatsOf } from './attributes.js';

/** Where to take an object to be, in place of its `matrixWorld`. */
export type MatrixSource = (object: Object3D) => Matrix4;

const matrix = new Matrix4();
const IDENTITY = new Matrix4();
const NO_INFLUENCES: number[] = [];

/** The state of one mesh's morph targets and bones, as last read. */
export class Pose {
  private influences: number[] = [];
  private readonly targetWatches: AttributeWatch[] = [];
  private readonly jointWatch = new AttributeWatch();
  private readonly weightWatch = new AttributeWatch();
  private skin: { joints: Uint32Array; weights: Float32Array } | undefined;
  private bones = new Float64Array(0);
  private readonly toMesh: number[] = new Matrix4().elements;

  constructor(
    private readonly mesh: Mesh,
    private readonly matrixOf?: MatrixSource,
  ) {}

  /** Reads the pose, and says whether it has changed. */
  read(): boolean {
    const hasMorphed = this.readMorphs();
    const hasBent = this.mesh instanceof SkinnedMesh && this.readSkin(this.mesh);
    return hasMorphed || hasBent;
  }

  /** Moves the vertices of `target`, which are the geometry's from `first` up to `end`, into the pose. */
  apply(target: CoreMesh, first: number, end: number): void {
    const positions = this.morphed(first, end);
    if (!this.skin) {
      target.update(positions);
      return;
    }
    const joints = this.skin.joints.subarray(4 * first, 4 * end);
    const weights = this.skin.weights.subarray(4 * first, 4 * end);
    skinMesh(target, { positions, joints, weights, bones: this.bones, toMesh: this.toMesh });
  }

  private readMorphs(): boolean {
    const influences = this.mesh.morphTargetInfluences ?? NO_INFLUENCES;
    let hasChanged = influences.length !== this.influences.length || copyChanges(influences, this.influences);
    if (hasChanged) this.influences = [...influences];
    for (const [number, target] of this.mesh.geometry.morphAttributes.position?.entries() ?? []) {
      this.targetWatches[number] ??= new AttributeWatch();
      if (this.targetWatches[number].hasChanged(target)) hasChanged = true;
    }
    return hasChanged;
  }

  private readSkin(mesh: SkinnedMesh): boolean {
    const { skinIndex, skinWeight } = mesh.geometry.attributes;
    if (!mesh.skeleton || !skinIndex || !skinWeight) return false;
    const hasNewJoints = this.jointWatch.hasChanged(skinIndex);
    let hasChanged = this.weightWatch.hasChanged(skinWeight) || hasNewJoints;
    if (hasChanged) this.skin = { joints: new Uint32Array(floatsOf(skinIndex, 4)), weights: floatsOf(skinWeight, 4) };

    const { bones, boneInverses } = mesh.skeleton;
    if (this.bones.length !== 16 * bones.length) this.bones = new Float64Array(16 * bones.length);
    for (let bone = 0; bone < bones.length; bone++) {
      // Three lets a skeleton have gaps.
      const toWorld = bones[bone] ? (this.matrixOf?.(bones[bone]) ?? bones[bone].matrixWorld) : IDENTITY;
      const { elements } = matrix.multiplyMatrices(toWorld, boneInverses[bone]).multiply(mesh.bindMatrix);
      for (let at = 0; at < 16; at++) {
        hasChanged ||= this.bones[16 * bone + at] !== elements[at];
        this.bones[16 * bone + at] = elements[at];
      }
    }
    // Three keeps an attached skin's `bindMatrixInverse` equal to the inverse of its `matrixWorld`.
    const placed = mesh.bindMode === 'attached' ? this.matrixOf?.(mesh) : undefined;
    const toMesh = placed ? matrix.copy(placed).invert() : mesh.bindMatrixInverse;
    return copyChanges(toMesh.elements, this.toMesh) || hasChanged;
  }

  private morphed(first: number, end: number): Float32Array {
    const { attributes, morphAttributes, morphTargetsRelative } = this.mesh.geometry;
    const rest = floatsOf(attributes.position, 3, first, end);
    if (!this.influences.some(Boolean)) return rest;
    const sum = new Float64Array(rest);
    for (const [number, target] of morphAttributes.position?.entries() ?? []) {
      const influence = this.influences[number];
      if (!influence) continue;
      const moved = floatsOf(target, 3, first, end);
      for (let at = 0; at < sum.length; at++) {
        sum[at] += influence * (morphTargetsRelative ? moved[at] : moved[at] - rest[at]);
      }
    }
    return new Float32Array(sum);
  }
}
