// The key `triangles`, which makes a body of one run of a mesh's triangles.

import { HitlabError } from '../../core/index.js';
import type { ShapeLine } from '../../shapes/kind.js';
import type { SceneMesh } from '../types.js';
import { createSceneMesh, wholeMeshes } from './meshes.js';

/** Tells the parts of one mesh from those of another that a line has named before. */
const serials = new WeakMap<SceneMesh, string>();
let lastSerial = 0;

/** The part of `whole` that a line names, with only the vertices that it uses. Lines that say the same share one. */
export function meshPart(whole: SceneMesh, { read, shared }: Omit<ShapeLine, 'mesh'>): SceneMesh {
  const [first, count] = read<number[]>('triangles');
  const total = whole.indices.length / 3;
  if (first + count > total) {
    throw new HitlabError('invalid-argument', `triangles runs up to ${first + count}, but the mesh has only ${total}`);
  }
  const make = () => {
    const part = cutOut(whole, first, count);
    wholeMeshes.set(part.mesh, whole);
    return part;
  };
  if (!serials.has(whole)) serials.set(whole, ` of ${++lastSerial}`);
  return shared(['triangles'], make, ({ mesh }) => mesh, serials.get(whole));
}

/** For each vertex of a mesh, its number in the part that is being cut out, or −1. A level has hundreds of parts. */
const renumberings = new WeakMap<SceneMesh, Int32Array>();

function cutOut(whole: SceneMesh, first: number, count: number): SceneMesh {
  const numbers = renumberings.get(whole) ?? new Int32Array(whole.positions.length / 3).fill(-1);
  renumberings.set(whole, numbers);
  const used: number[] = [];
  const indices = whole.indices.subarray(3 * first, 3 * (first + count)).map((vertex) => {
    if (numbers[vertex] < 0) numbers[vertex] = used.push(vertex) - 1;
    return numbers[vertex];
  });
  const positions = new Float32Array(3 * used.length);
  for (const vertex of used) {
    for (let axis = 0; axis < 3; axis++) positions[3 * numbers[vertex] + axis] = whole.positions[3 * vertex + axis];
    numbers[vertex] = -1;
  }
  return createSceneMesh(positions, indices);
}
