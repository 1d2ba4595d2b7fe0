import { IDENTITY } from '../math/matrix.js';
import type { RawMesh } from './generated/world.js';
import { MAX_TRIANGLES, Mesh, stageWords } from './mesh.js';
import { readNumbers, readOptions, refuse } from './runtime/arguments.js';
import { wholeBindings } from './runtime/instances.js';
import { rawOf } from './runtime/resource.js';
import { tellShapeWatchers } from './shape-watchers.js';

/** A mesh's vertices at rest, and the bones that move them. Matrices are 16 numbers, by columns. */
export interface SkinPose {
  /** `x, y, z` for each vertex. */
  positions: ArrayLike<number>;
  /** The numbers of four bones for each vertex. */
  joints: ArrayLike<number>;
  /** Four for each vertex. */
  weights: ArrayLike<number>;
  /** A matrix for each bone, which takes a vertex from rest into the pose. */
  bones: ArrayLike<number>;
  /** Takes the blended vertices into the mesh's own space. Default: they are there already. */
  toMesh?: ArrayLike<number>;
}

const KEYS = ['positions', 'joints', 'weights', 'bones', 'toMesh'];

/** `mesh.update`, with the vertices found by linear blend skinning. */
export function skinMesh(mesh: Mesh, pose: SkinPose): void {
  wholeBindings('skinMesh');
  if (!(mesh instanceof Mesh)) refuse('mesh', 'a Mesh', mesh);
  const raw = rawOf<RawMesh>(mesh);
  const { positions, joints, weights, bones, toMesh = IDENTITY } = readOptions(pose, 'a pose', KEYS);
  for (const [name, list] of Object.entries({ positions, joints, weights, bones, toMesh })) {
    if (list?.length > 12 * MAX_TRIANGLES) refuse(name, 'no longer than a mesh needs', list);
    readNumbers(list, name);
  }
  // Copying would turn 1.5 into 1, and NaN into 0.
  const stray = joints instanceof Uint32Array ? -1 : Array.from(joints).findIndex((joint) => joint >>> 0 !== joint);
  if (stray >= 0) refuse(`joints[${stray}]`, 'the number of a bone', joints[stray]);
  if (bones.length % 16 !== 0) refuse('bones', '16 numbers for each bone', bones);
  if (toMesh.length !== 16) refuse('toMesh', '16 numbers, by columns', toMesh);

  const matrices = new Float64Array(16 + bones.length);
  matrices.set(toMesh);
  matrices.set(bones, 16);
  if (!matrices.every(Number.isFinite)) refuse('bones and toMesh', 'finite numbers', bones);
  raw.skin(
    stageWords(positions, Float32Array),
    stageWords(joints, Uint32Array),
    stageWords(weights, Float32Array),
    matrices,
  );
  tellShapeWatchers(mesh);
}
