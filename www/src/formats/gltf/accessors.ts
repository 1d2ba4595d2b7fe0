import { Accessor, type GLTF, type JSONDocument, MathUtils, WebIO } from '@gltf-transform/core';
import { type Job, spell } from '../job.js';
import type { Buffers } from './buffers.js';
import type { Json } from './json.js';

const COMPONENT_BYTES = new Map([
  [5120, 1],
  [5121, 1],
  [5122, 2],
  [5123, 2],
  [5125, 4],
  [5126, 4],
  [5130, 8],
]);
const INDEX_TYPES = [5121, 5123, 5125];

/**
 * Reads accessors with glTF Transform. That library trusts its input and reads a whole document, textures and all,
 * so each accessor is checked here and handed over in a document of its own.
 */
export class Accessors {
  private readonly root: Json;
  private readonly buffers: Buffers;
  private readonly job: Job;
  private readonly io = new WebIO();
  private readonly known = new Map<string, ArrayLike<number>>();
  private itemsRead = 0;

  constructor(root: Json, buffers: Buffers, job: Job) {
    this.root = root;
    this.buffers = buffers;
    this.job = job;
  }

  /** The numbers of the accessor that `reference` points to, with sparse values applied and quantisation undone. */
  async read(reference: Json, type: GLTF.AccessorType): Promise<ArrayLike<number>> {
    const accessor = this.root.get('accessors').follow(reference);
    const key = `${accessor.index} ${type}`;
    let numbers = this.known.get(key);
    if (!numbers) {
      const document = await this.io.readJSON(await this.isolate(accessor, type));
      numbers = numbersOf(document.getRoot().listAccessors()[0]);
      this.known.set(key, numbers);
    }
    return numbers;
  }

  private async isolate(accessor: Json, type: GLTF.AccessorType): Promise<JSONDocument> {
    const definition = defineAccessor(accessor, type);
    // Many accessors may cover the same few bytes, or none, so it is their sum that has to be bounded.
    this.itemsRead += type === 'SCALAR' ? definition.count / 3 : definition.count;
    this.job.checkLimit('vertices', Math.ceil(this.itemsRead), accessor.get('count').place);

    const document = new SmallDocument();
    const itemBytes = Accessor.getElementSize(type) * bytesPerComponent(accessor);
    if (accessor.get('bufferView').exists) {
      definition.bufferView = await this.addView(document, accessor, definition.count, itemBytes);
    }
    const sparse = accessor.get('sparse');
    if (sparse.exists) {
      const count = sparse.get('count').whole();
      const indices = sparse.get('indices');
      const componentType = indexTypeOf(indices);
      const indexView = await this.addView(document, indices, count, bytesPerComponent(indices));
      const valueView = await this.addView(document, sparse.get('values'), count, itemBytes);
      definition.sparse = {
        count,
        indices: { bufferView: indexView, componentType },
        values: { bufferView: valueView },
      };
    }
    return document.finish({ accessors: [definition] });
  }

  /** Adds just the bytes that `user` covers, having checked that its view has them. */
  private async addView(document: SmallDocument, user: Json, count: number, itemBytes: number): Promise<number> {
    const view = this.root.get('bufferViews').follow(user.get('bufferView'));
    const bytes = await this.buffers.bytesOf(view);
    const stride = view.get('byteStride').whole(0) || itemBytes;
    if (stride < itemBytes) throw view.get('byteStride').error(`is less than the ${itemBytes} bytes of one item`);
    const start = user.get('byteOffset').whole(0);
    const end = count === 0 ? start : start + (count - 1) * stride + itemBytes;
    if (end > bytes.length) {
      throw user.error(`needs ${spell(end)} bytes, but bufferViews[${view.index}] has ${spell(bytes.length)}`);
    }
    return document.addView(bytes.subarray(start, end), stride);
  }
}

/** A glTF document put together from pieces that have been checked. */
export class SmallDocument {
  private readonly buffers: GLTF.IBuffer[] = [];
  private readonly bufferViews: GLTF.IBufferView[] = [];
  private readonly resources: JSONDocument['resources'] = {};

  /** Adds a buffer and a view of all of it, and gives the view's index. */
  addView(bytes: Uint8Array, byteStride?: number): number {
    const index = this.buffers.length;
    const uri = `${index}.bin`;
    this.resources[uri] = bytes as Uint8Array<ArrayBuffer>;
    this.buffers.push({ uri, byteLength: bytes.length });
    this.bufferViews.push({ buffer: index, byteLength: bytes.length, byteStride });
    return index;
  }

  finish(parts: Partial<GLTF.IGLTF>): JSONDocument {
    const { buffers, bufferViews, resources } = this;
    return { json: { asset: { version: '2.0' }, buffers, bufferViews, ...parts }, resources };
  }
}

/** The type of `POSITION`, or of a set of joints or weights. */
export function typeOfAttribute(name: string): GLTF.AccessorType {
  return name === 'POSITION' ? 'VEC3' : 'VEC4';
}

/** An accessor's checked description, without its storage. Scalars are only ever read as indices. */
export function defineAccessor(accessor: Json, type: GLTF.AccessorType): GLTF.IAccessor {
  if (accessor.get('type').text() !== type) throw accessor.get('type').error(`must be "${type}" for this use`);
  bytesPerComponent(accessor);
  const componentType = type === 'SCALAR' ? indexTypeOf(accessor) : accessor.get('componentType').whole();
  const normalized = type !== 'SCALAR' && componentType < 5125 && accessor.get('normalized').value === true;
  return { type, componentType, normalized, count: accessor.get('count').whole() } as GLTF.IAccessor;
}

/** An accessor's numbers, with normalised integers turned into fractions. */
export function numbersOf(accessor: Accessor): ArrayLike<number> {
  const array: ArrayLike<number> = accessor.getArray() ?? [];
  if (!accessor.getNormalized()) return array;
  const type = accessor.getComponentType();
  return new Float64Array(array).map((integer) => MathUtils.decodeNormalizedInt(integer, type));
}

function bytesPerComponent(owner: Json): number {
  const bytes = COMPONENT_BYTES.get(owner.get('componentType').whole());
  if (!bytes) throw owner.get('componentType').error('is not a type of number that glTF has');
  return bytes;
}

function indexTypeOf(owner: Json): GLTF.AccessorComponentType {
  const type = owner.get('componentType').whole();
  if (!INDEX_TYPES.includes(type)) throw owner.get('componentType').error('must be an unsigned integer type');
  return type as GLTF.AccessorComponentType;
}
