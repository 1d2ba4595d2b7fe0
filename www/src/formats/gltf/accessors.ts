import { formatCount, type Job } from '../job.js';
import type { Buffers } from './buffers.js';
import { type Components, checkIndexType, componentTypeOf, NORMALISED_ONE, readComponents } from './components.js';
import type { Json } from './json.js';

const ITEM_SIZES = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

export type AccessorType = keyof typeof ITEM_SIZES;

/** An accessor's checked description, without its storage. */
export interface AccessorDefinition {
  type: AccessorType;
  componentType: number;
  normalized: boolean;
  count: number;
}

/** Checks and reads accessors, each once. */
export class Accessors {
  private readonly root: Json;
  private readonly buffers: Buffers;
  private readonly job: Job;
  private readonly known = new Map<string, Components>();
  private itemsRead = 0;

  constructor(root: Json, buffers: Buffers, job: Job) {
    this.root = root;
    this.buffers = buffers;
    this.job = job;
  }

  /**
   * The numbers of the accessor that `reference` points to, with sparse values applied and quantisation undone. They
   * may be the file's own bytes, so they must not be written to.
   */
  async read(reference: Json, type: AccessorType): Promise<Components> {
    const accessor = this.root.get('accessors').follow(reference);
    const key = `${accessor.index} ${type}`;
    let numbers = this.known.get(key);
    if (!numbers) {
      const definition = defineAccessor(accessor, type);
      numbers = dequantise(await this.readStored(accessor, definition), definition);
      this.known.set(key, numbers);
    }
    return numbers;
  }

  private async readStored(accessor: Json, { type, count }: AccessorDefinition): Promise<Components> {
    // Many accessors may cover the same few bytes, or none, so it is their sum that has to be bounded.
    this.itemsRead += type === 'SCALAR' ? count / 3 : count;
    this.job.checkLimit('vertices', Math.ceil(this.itemsRead), accessor.get('count').place);

    const size = ITEM_SIZES[type];
    const dense = accessor.get('bufferView').exists
      ? await this.readView(accessor, accessor, count, size)
      : new (componentTypeOf(accessor))(count * size);
    const sparse = accessor.get('sparse');
    if (!sparse.exists) return dense;

    const changes = sparse.get('count').whole();
    checkIndexType(sparse.get('indices'));
    const items = await this.readView(sparse.get('indices'), sparse.get('indices'), changes, 1);
    const values = await this.readView(sparse.get('values'), accessor, changes, size);
    const numbers = dense.slice();
    for (let change = 0; change < changes; change++) {
      if (items[change] >= count) {
        throw sparse.error(`replaces item ${formatCount(items[change])}, but there are only ${formatCount(count)}`);
      }
      for (let part = 0; part < size; part++) numbers[size * items[change] + part] = values[size * change + part];
    }
    return numbers;
  }

  /** Reads the items that `user` covers, having checked that its view has them. `typed` says their type of number. */
  private async readView(user: Json, typed: Json, count: number, size: number): Promise<Components> {
    const Type = componentTypeOf(typed);
    const itemBytes = size * Type.BYTES_PER_ELEMENT;
    const view = this.root.get('bufferViews').follow(user.get('bufferView'));
    const bytes = await this.buffers.bytesOf(view);
    const stride = view.get('byteStride').whole(0) || itemBytes;
    if (stride < itemBytes) throw view.get('byteStride').error(`is less than the ${itemBytes} bytes of one item`);
    const start = user.get('byteOffset').whole(0);
    const end = count === 0 ? start : start + (count - 1) * stride + itemBytes;
    if (end > bytes.length) {
      throw user.error(
        `needs ${formatCount(end)} bytes, but bufferViews[${view.index}] has ${formatCount(bytes.length)}`,
      );
    }
    return readComponents(bytes.subarray(start, end), Type, { count, size, stride });
  }
}

/** The type of `POSITION`, or of a set of joints or weights. */
export function typeOfAttribute(name: string): AccessorType {
  return name === 'POSITION' ? 'VEC3' : 'VEC4';
}

/** Scalars are only ever read as indices. */
export function defineAccessor(accessor: Json, type: AccessorType): AccessorDefinition {
  if (accessor.get('type').text() !== type) throw accessor.get('type').error(`must be "${type}" for this use`);
  componentTypeOf(accessor);
  if (type === 'SCALAR') checkIndexType(accessor);
  const componentType = accessor.get('componentType').whole();
  const normalized = type !== 'SCALAR' && accessor.get('normalized').value === true;
  return { type, componentType, normalized, count: accessor.get('count').whole() };
}

/** Turns normalised integers into fractions, and leaves other numbers as they are. */
export function dequantise(stored: Components, { normalized, componentType }: AccessorDefinition): Components {
  const one = normalized ? NORMALISED_ONE.get(componentType) : undefined;
  if (one === undefined) return stored;
  const fractions = new Float64Array(stored.length);
  for (let at = 0; at < stored.length; at++) fractions[at] = Math.max(stored[at] / one, -1);
  return fractions;
}
