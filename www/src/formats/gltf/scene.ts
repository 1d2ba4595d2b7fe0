import { composeMatrix, IDENTITY, type Matrix, multiply } from '../../math/matrix.js';
import type { Job } from '../job.js';
import type { Accessors } from './accessors.js';
import type { Json } from './json.js';

/** One node's use of a mesh. */
export interface Placement {
  mesh: Json;
  /** The node's, or else the mesh's. */
  name: string;
  /** From the node's space to the world. */
  matrix: Matrix;
  /** The attributes of `EXT_mesh_gpu_instancing`, where the node has them. */
  instancing: Json | undefined;
  copies: number;
  /** The default weights of the mesh's morph targets. */
  weights: readonly number[];
  skin: Json | undefined;
}

const INSTANCE_ATTRIBUTES = ['TRANSLATION', 'ROTATION', 'SCALE'];
const CYCLE = 'is its own ancestor: the nodes form a cycle';

/** Every visible use of a mesh in the default scene, depth first. Reads only the JSON. */
export function findPlacements(root: Json, job: Job): Placement[] {
  const meshes = root.get('meshes');
  const nodes = root.get('nodes');
  if (!root.get('scenes').items().length && !nodes.items().length) {
    const alone = { matrix: IDENTITY, instancing: undefined, copies: 1, skin: undefined };
    return meshes.items().map((mesh) => ({ mesh, name: nameOf(mesh), weights: weightsOf(mesh), ...alone }));
  }
  const tops = topNodes(root, job);
  checkHierarchy(tops, nodes, job);

  const placements: Placement[] = [];
  const waiting = tops.map((node) => ({ node, parent: IDENTITY })).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, parent } = next;
    if (node.extension('KHR_node_visibility').get('visible').value === false) continue;
    const matrix = multiply(parent, localMatrix(node));
    if (node.get('mesh').exists) {
      const mesh = meshes.follow(node.get('mesh'));
      const weights = weightsOf(node.get('weights').exists ? node : mesh);
      const skin = node.get('skin').exists ? root.get('skins').follow(node.get('skin')) : undefined;
      placements.push({ mesh, name: nameOf(node) || nameOf(mesh), matrix, weights, skin, ...copiesOf(node, root) });
    }
    for (const child of childrenOf(node, nodes).reverse()) waiting.push({ node: child, parent: matrix });
  }
  return placements;
}

/** Finds the world matrix of any node. A joint may be hidden, or outside the scene, and still poses its skin. */
export class WorldMatrices {
  private readonly parents = new Map<number, Json>();
  private readonly known = new Map<number, Matrix>();

  constructor(nodes: Json) {
    for (const node of nodes.items()) {
      for (const child of childrenOf(node, nodes)) this.parents.set(child.index, node);
    }
  }

  of(node: Json): Matrix {
    const unknown: Json[] = [];
    let ancestor: Json | undefined = node;
    while (ancestor && !this.known.has(ancestor.index)) {
      if (unknown.length > this.parents.size) throw ancestor.error(CYCLE);
      unknown.push(ancestor);
      ancestor = this.parents.get(ancestor.index);
    }
    let matrix = (ancestor && this.known.get(ancestor.index)) ?? IDENTITY;
    for (const next of unknown.reverse()) {
      matrix = multiply(matrix, localMatrix(next));
      this.known.set(next.index, matrix);
    }
    return matrix;
  }
}

/** The references to the accessors that place a node's instances. */
export function instanceAttributes(instancing: Json | undefined): Json[] {
  return instancing ? INSTANCE_ATTRIBUTES.map((name) => instancing.get(name)).filter(({ exists }) => exists) : [];
}

/** A function from the number of a copy to its matrix within its node. */
export async function readCopies({ instancing }: Placement, accessors: Accessors): Promise<(copy: number) => Matrix> {
  if (!instancing) return () => IDENTITY;
  const read = async (name: string, fallback: number[]) => {
    if (!instancing.get(name).exists) return () => fallback;
    const numbers = await accessors.read(instancing.get(name), fallback.length === 4 ? 'VEC4' : 'VEC3');
    return (copy: number) => fallback.map((_, axis) => numbers[fallback.length * copy + axis]);
  };
  const translation = await read('TRANSLATION', [0, 0, 0]);
  const rotation = await read('ROTATION', [0, 0, 0, 1]);
  const scale = await read('SCALE', [1, 1, 1]);
  return (copy) => composeMatrix(translation(copy), rotation(copy), scale(copy));
}

function topNodes(root: Json, job: Job): Json[] {
  const nodes = root.get('nodes');
  const scenes = root.get('scenes').items();
  if (scenes.length > 0) {
    const scene = root.get('scene').exists ? root.get('scenes').follow(root.get('scene')) : scenes[0];
    if (scenes.length > 1) job.warn(`The file has ${scenes.length} scenes; only scene ${scene.index} was read.`);
    return scene
      .get('nodes')
      .items()
      .map((reference) => nodes.follow(reference));
  }
  const all = nodes.items();
  const children = new Set(all.flatMap((node) => childrenOf(node, nodes).map(({ index }) => index)));
  const tops = all.filter(({ index }) => !children.has(index));
  // If every node has a parent there is a cycle, which the walk will name.
  return tops.length > 0 ? tops : all;
}

/**
 * Refuses cycles, and hierarchies that are too deep or too large. A node that is shared, which the format forbids but
 * viewers allow, is measured once, so a few nodes that multiply into billions cost nothing.
 */
function checkHierarchy(tops: Json[], nodes: Json, job: Job): void {
  const measured = new Map<number, { size: number; height: number }>();
  const open = new Set<number>();
  const waiting = [...tops];
  while (waiting.length > 0) {
    const node = waiting[waiting.length - 1];
    if (measured.has(node.index)) {
      waiting.pop();
    } else if (!open.has(node.index)) {
      open.add(node.index);
      job.checkLimit('nodeDepth', open.size, node.place);
      for (const child of childrenOf(node, nodes)) {
        if (open.has(child.index)) throw child.error(CYCLE);
        waiting.push(child);
      }
    } else {
      const total = { size: 1, height: 1 };
      for (const child of childrenOf(node, nodes)) {
        const below = measured.get(child.index) ?? { size: 0, height: 0 };
        total.size += below.size;
        total.height = Math.max(total.height, below.height + 1);
      }
      job.checkLimit('nodeDepth', total.height, node.place);
      job.checkLimit('instances', total.size, node.place);
      measured.set(node.index, total);
      open.delete(node.index);
    }
  }
  const size = tops.reduce((sum, { index }) => sum + (measured.get(index)?.size ?? 0), 0);
  job.checkLimit('instances', size, nodes.place);
}

function childrenOf(node: Json, nodes: Json): Json[] {
  return node
    .get('children')
    .items()
    .map((reference) => nodes.follow(reference));
}

function localMatrix(node: Json): Matrix {
  if (node.get('matrix').exists) return node.get('matrix').numbers(IDENTITY);
  const translation = node.get('translation').numbers([0, 0, 0]);
  return composeMatrix(translation, node.get('rotation').numbers([0, 0, 0, 1]), node.get('scale').numbers([1, 1, 1]));
}

/** A name that is not a string is no reason to refuse the triangles. */
function nameOf(owner: Json): string {
  const { value } = owner.get('name');
  return typeof value === 'string' ? value : '';
}

function weightsOf(owner: Json): readonly number[] {
  const weights = owner.get('weights');
  return weights.numbers(weights.items().map(() => 0));
}

function copiesOf(node: Json, root: Json): Pick<Placement, 'instancing' | 'copies'> {
  const instancing = node.extension('EXT_mesh_gpu_instancing').get('attributes');
  const counts = instanceAttributes(instancing).map((reference) => {
    return root.get('accessors').follow(reference).get('count').whole();
  });
  if (counts.length === 0) return { instancing: undefined, copies: 1 };
  if (counts.some((count) => count !== counts[0])) throw instancing.error('must all have the same count');
  return { instancing, copies: counts[0] };
}
