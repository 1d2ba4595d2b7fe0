// A mesh's default pose: its morph targets at their default weights, and then its skin.

import { IDENTITY, type Matrix, mirrors, multiply } from '../../math/matrix.js';
import { counted, type Job } from '../job.js';
import type { Accessors } from './accessors.js';
import type { Json } from './json.js';
import type { Submesh } from './primitives.js';
import { type Placement, WorldMatrices } from './scene.js';

/** A submesh's vertices in their pose. */
export interface PosedSubmesh extends Submesh {
  /** For a skinned submesh, whose points are in world space: 1 for each vertex that its joints mirror. */
  mirrored?: Uint8Array;
}

const INFLUENCES_PER_SET = 4;

/** The references to the accessors, other than the primitives' own attributes, that pose a placement. */
export function poseAccessors({ mesh, weights, skin }: Placement): Json[] {
  const primitives = weights.length > 0 ? mesh.get('primitives').items() : [];
  const offsets = primitives.flatMap((primitive) => activeTargets(primitive, weights).map(({ offsets }) => offsets));
  return skin ? [...offsets, skin.get('inverseBindMatrices')] : offsets;
}

/** The morph targets that move a primitive's vertices at these weights. */
function activeTargets(primitive: Json, weights: readonly number[]) {
  return primitive
    .get('targets')
    .items()
    .map((target, index) => ({ offsets: target.get('POSITION'), weight: weights[index] ?? 0 }))
    .filter(({ offsets, weight }) => offsets.exists && weight !== 0);
}

/** Poses the submeshes of one file. */
export class Poser {
  private readonly root: Json;
  private readonly accessors: Accessors;
  private readonly job: Job;
  private readonly jointsOfSkins = new Map<number, Matrix[]>();
  private worldMatrices: WorldMatrices | undefined;
  private verticesMoved = 0;

  constructor(root: Json, accessors: Accessors, job: Job) {
    this.root = root;
    this.accessors = accessors;
    this.job = job;
  }

  async pose(submesh: Submesh, { weights, skin }: Placement): Promise<PosedSubmesh> {
    const targets = activeTargets(submesh.primitive, weights);
    const isSkinned = skin !== undefined && submesh.influences.length > 0;
    if (targets.length === 0 && !isSkinned) return submesh;

    // Targets can share one accessor, so a small file could ask for any amount of work.
    this.verticesMoved += submesh.vertices.length * (targets.length + submesh.influences.length);
    this.job.checkLimit('vertices', this.verticesMoved, submesh.primitive.place);

    const points = new Float64Array(3 * submesh.vertices.length);
    addScaled(points, submesh.points, submesh.vertices, 1);
    for (const target of targets) {
      const offsets = await this.accessors.read(target.offsets, 'VEC3');
      if (offsets.length !== submesh.points.length) throw target.offsets.error('must have an offset for each vertex');
      addScaled(points, offsets, submesh.vertices, target.weight);
    }
    const mirrored = isSkinned ? applySkin(points, submesh, await this.jointsOf(skin)) : undefined;
    return { ...submesh, points, vertices: submesh.vertices.map((_, at) => at), mirrored };
  }

  /** For each joint, the matrix that takes a vertex from where it was bound to where the joint is in the world. */
  private async jointsOf(skin: Json): Promise<Matrix[]> {
    const known = this.jointsOfSkins.get(skin.index);
    if (known) return known;
    const references = skin.get('joints').items();
    const inverseBind = skin.get('inverseBindMatrices');
    const numbers = inverseBind.exists ? await this.accessors.read(inverseBind, 'MAT4') : undefined;
    if (numbers && numbers.length < 16 * references.length)
      throw inverseBind.error('must have a matrix for each joint');

    const nodes = this.root.get('nodes');
    const worldMatrices = this.worldMatrices ?? new WorldMatrices(nodes);
    this.worldMatrices = worldMatrices;
    const joints = references.map((reference, joint) => {
      const toJoint = numbers ? IDENTITY.map((_, entry) => numbers[16 * joint + entry]) : IDENTITY;
      return multiply(worldMatrices.of(nodes.follow(reference)), toJoint);
    });
    this.jointsOfSkins.set(skin.index, joints);
    return joints;
  }
}

/** Adds `weight` times the listed `vertices` of `source` to `points`. */
function addScaled(points: Float64Array, source: ArrayLike<number>, vertices: Uint32Array, weight: number): void {
  for (let at = 0; at < vertices.length; at++) {
    for (let axis = 0; axis < 3; axis++) points[3 * at + axis] += weight * source[3 * vertices[at] + axis];
  }
}

/** Moves each point by the blend of its joints' matrices, and says which of those blends are mirrors. */
function applySkin(points: Float64Array, submesh: Submesh, joints: Matrix[]): Uint8Array {
  const mirrored = new Uint8Array(submesh.vertices.length);
  const blend = [...IDENTITY];
  for (let at = 0; at < submesh.vertices.length; at++) {
    blendJoints(blend, submesh, submesh.vertices[at], joints);
    const x = points[3 * at];
    const y = points[3 * at + 1];
    const z = points[3 * at + 2];
    for (let row = 0; row < 3; row++) {
      points[3 * at + row] = blend[row] * x + blend[4 + row] * y + blend[8 + row] * z + blend[12 + row];
    }
    mirrored[at] = Number(mirrors(blend));
  }
  return mirrored;
}

function blendJoints(blend: number[], { influences, primitive }: Submesh, vertex: number, joints: Matrix[]): void {
  const first = INFLUENCES_PER_SET * vertex;
  const add = (joint: number, weight: number) => {
    const matrix = joints[joint];
    if (!matrix) throw primitive.error(`uses joint ${joint}, but its skin has ${counted(joints.length, 'joint')}`);
    for (let entry = 0; entry < 16; entry++) blend[entry] += weight * matrix[entry];
  };
  blend.fill(0);
  for (const set of influences) {
    for (let slot = first; slot < first + INFLUENCES_PER_SET; slot++) {
      if (set.weights[slot] !== 0) add(set.joints[slot], set.weights[slot]);
    }
  }
  // The last entry is now the sum of the weights. It should be 1, but exporters round weights or leave a vertex with
  // none. Such a vertex follows its first joint, as it does in three.js.
  if (blend[15] === 0) add(influences[0].joints[first], 1);
  const total = blend[15];
  for (let entry = 0; entry < 16; entry++) blend[entry] /= total;
}
