import { counted, type Job } from '../job.js';
import { type Accessors, typeOfAttribute } from './accessors.js';
import type { Buffers } from './buffers.js';
import type { Components } from './components.js';
import type { DracoReader } from './draco.js';
import type { GltfSources } from './file.js';
import type { Json } from './json.js';
import { VertexFinder } from './used-vertices.js';

export const POINTS = 0;
const TRIANGLES = 4;
const STRIP = 5;
const FAN = 6;

/** A primitive's triangles, in its mesh's space. Its lists may be views of the file, and are only ever read. */
export interface Submesh {
  primitive: Json;
  points: ArrayLike<number>;
  /** The vertices of `points` that are used. Primitives often share one large accessor and use a little each. */
  vertices: Uint32Array;
  /** Three for each triangle, counting through `vertices`. */
  corners: Components;
  /** Sets of four joints and their four weights for each vertex of `points`. Empty if the submesh has no skin. */
  influences: { joints: ArrayLike<number>; weights: ArrayLike<number> }[];
}

export function modeOf(primitive: Json): number {
  const mode = primitive.get('mode').whole(TRIANGLES);
  if (mode > FAN) throw primitive.get('mode').error(`must be from 0 to ${FAN}`);
  return mode;
}

export function hasTriangles(primitive: Json): boolean {
  return modeOf(primitive) >= TRIANGLES && positionsOf(primitive).exists;
}

/** How many triangles a primitive claims, from the JSON alone. */
export function claimedTriangles(primitive: Json, root: Json): number {
  const indices = primitive.get('indices');
  const accessor = root.get('accessors').follow(indices.exists ? indices : positionsOf(primitive));
  return countTriangles(modeOf(primitive), accessor.get('count').whole());
}

/** The buffer views that a primitive's triangles are in. */
export function viewsOfPrimitive(primitive: Json, isSkinned: boolean, root: Json): Json[] {
  const draco = dracoOf(primitive);
  const plain = attributeNames(primitive, isSkinned).filter((name) => !isPacked(primitive, name));
  const views = plain.flatMap((name) => viewsOfAccessor(primitive.get('attributes').get(name), root));
  if (draco.exists) return [root.get('bufferViews').follow(draco.get('bufferView')), ...views];
  return [...views, ...viewsOfAccessor(primitive.get('indices'), root)];
}

/** The buffer views behind the accessor that `reference` points to, if it exists. */
export function viewsOfAccessor(reference: Json, root: Json): Json[] {
  if (!reference.exists) return [];
  const accessor = root.get('accessors').follow(reference);
  return [accessor, accessor.get('sparse').get('indices'), accessor.get('sparse').get('values')]
    .map((user) => user.get('bufferView'))
    .filter(({ exists }) => exists)
    .map((view) => root.get('bufferViews').follow(view));
}

/** Turns primitives into plain triangles. */
export class PrimitiveReader {
  private readonly root: Json;
  private readonly accessors: Accessors;
  private readonly buffers: Buffers;
  private readonly sources: GltfSources;
  private readonly job: Job;
  private draco: DracoReader | undefined;
  private readonly finder = new VertexFinder();

  constructor(root: Json, accessors: Accessors, buffers: Buffers, sources: GltfSources, job: Job) {
    this.root = root;
    this.accessors = accessors;
    this.buffers = buffers;
    this.sources = sources;
    this.job = job;
  }

  async read(primitive: Json, isSkinned: boolean): Promise<Submesh> {
    const names = attributeNames(primitive, isSkinned);
    const packed = dracoOf(primitive).exists ? await this.readDraco(primitive, names) : undefined;
    const attributes: ArrayLike<number>[] = [];
    for (const name of names) {
      const reference = primitive.get('attributes').get(name);
      attributes.push(packed?.attributes.get(name) ?? (await this.accessors.read(reference, typeOfAttribute(name))));
    }
    const [points, ...skinning] = attributes;
    const vertexCount = points.length / 3;
    if (skinning.some(({ length }) => length !== 4 * vertexCount)) {
      throw primitive.error('must have joints and weights for each vertex');
    }
    const influences: Submesh['influences'] = [];
    for (let at = 0; at < skinning.length; at += 2)
      influences.push({ joints: skinning[at], weights: skinning[at + 1] });

    const corners = packed?.corners ?? (await this.readIndices(primitive)) ?? this.finder.countTo(vertexCount);
    // Draco gives separate triangles even for a strip.
    const triangles = listTriangles(packed ? TRIANGLES : modeOf(primitive), corners);
    const used = this.finder.find(triangles, vertexCount);
    if (!used) {
      const stray = triangles.find((vertex) => vertex >= vertexCount);
      throw primitive.error(`uses vertex ${stray}, but has ${counted(vertexCount, 'vertex', 'vertices')}`);
    }
    if (modeOf(primitive) === TRIANGLES && corners.length % 3 !== 0) {
      this.job.warn('Left out corners at the end of a primitive that make no whole triangle.');
    }
    return { primitive, points, vertices: used.vertices, corners: used.corners, influences };
  }

  private async readIndices(primitive: Json) {
    const indices = primitive.get('indices');
    return indices.exists ? this.accessors.read(indices, 'SCALAR') : undefined;
  }

  private async readDraco(primitive: Json, names: string[]) {
    this.draco ??= new (await import('./draco.js')).DracoReader(this.sources.loadDracoWasm);
    const packing = dracoOf(primitive);
    const bytes = await this.buffers.bytesOf(this.root.get('bufferViews').follow(packing.get('bufferView')));
    const accessorOf = (name: string) => this.root.get('accessors').follow(primitive.get('attributes').get(name));
    const packed = names.filter((name) => isPacked(primitive, name));
    return this.draco.read(packing, bytes, new Map(packed.map((name) => [name, accessorOf(name)])));
  }
}

function positionsOf(primitive: Json): Json {
  return primitive.get('attributes').get('POSITION');
}

/** The attributes that decide where vertices are: `POSITION`, and then each set of joints followed by its weights. */
function attributeNames(primitive: Json, isSkinned: boolean): string[] {
  const names = ['POSITION'];
  for (let set = 0; isSkinned && primitive.get('attributes').get(`JOINTS_${set}`).exists; set++) {
    names.push(`JOINTS_${set}`, `WEIGHTS_${set}`);
  }
  return names;
}

/** Whether Draco holds the attribute. It may hold some of a primitive's and not others, but always the positions. */
function isPacked(primitive: Json, name: string): boolean {
  const draco = dracoOf(primitive);
  return draco.exists && (name === 'POSITION' || draco.get('attributes').get(name).exists);
}

function dracoOf(primitive: Json): Json {
  return primitive.extension('KHR_draco_mesh_compression');
}

function countTriangles(mode: number, corners: number): number {
  return mode === TRIANGLES ? Math.floor(corners / 3) : Math.max(corners - 2, 0);
}

/** Expands strips and fans, with each triangle's corners in the order that the specification gives. */
function listTriangles(mode: number, corners: Components): Components {
  const count = countTriangles(mode, corners.length);
  if (mode === TRIANGLES) return corners.subarray(0, 3 * count);
  const triangles = new Uint32Array(3 * count);
  for (let triangle = 0; triangle < count; triangle++) {
    const at = 3 * triangle;
    if (mode === STRIP) {
      triangles[at] = corners[triangle];
      triangles[at + 1] = corners[triangle + 1 + (triangle % 2)];
      triangles[at + 2] = corners[triangle + 2 - (triangle % 2)];
    } else {
      triangles[at] = corners[triangle + 1];
      triangles[at + 1] = corners[triangle + 2];
      triangles[at + 2] = corners[0];
    }
  }
  return triangles;
}
