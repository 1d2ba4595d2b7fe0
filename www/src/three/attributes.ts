import type { BufferAttribute, InterleavedBufferAttribute, Matrix4 } from 'three';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** Remembers enough of an attribute to tell that it has been replaced or marked with `needsUpdate`. */
export class AttributeWatch {
  private attribute: Attribute | null | undefined = undefined;
  private array: unknown = undefined;
  private version = -1;

  /** Whether it differs from the one that was given last time. */
  hasChanged(attribute: Attribute | null | undefined): boolean {
    const version = attribute ? versionOf(attribute) : 0;
    if (this.attribute === attribute && this.version === version && this.array === attribute?.array) return false;
    this.attribute = attribute;
    this.array = attribute?.array;
    this.version = version;
    return true;
  }
}

function versionOf(attribute: Attribute): number {
  return (attribute as BufferAttribute).version ?? (attribute as InterleavedBufferAttribute).data.version;
}

/** The first `size` numbers of the items from `first` up to `end`. It may be the attribute's own memory. */
export function floatsOf(attribute: Attribute, size: 3 | 4, first = 0, end = attribute.count): Float32Array {
  const { array } = attribute;
  const isPacked = array instanceof Float32Array && attribute.itemSize === size && !('data' in attribute);
  if (isPacked) return array.subarray(size * first, size * end);
  const floats = new Float32Array(size * (end - first));
  for (let item = first, at = 0; item < end; item++) {
    floats[at++] = attribute.getX(item);
    floats[at++] = attribute.getY(item);
    floats[at++] = attribute.getZ(item);
    if (size === 4) floats[at++] = attribute.getW(item);
  }
  return floats;
}

/** Copies numbers to the same places in `kept`, and says whether any differed. */
export function copyChanges(numbers: readonly number[], kept: number[]): boolean {
  const end = numbers.length;
  let at = 0;
  while (at < end && numbers[at] === kept[at]) at++;
  if (at === end) return false;
  for (; at < end; at++) kept[at] = numbers[at];
  return true;
}

/** The matrices of a mesh's instances, as they were last read. */
export class InstanceMatrices {
  private kept = new Float32Array(0);
  /** 1 for each of which only the position was new, when it last changed. */
  private shifts = new Uint8Array(0);
  /** How many of them are known. */
  private count = 0;

  /** Makes every matrix count as changed at the next reading. */
  forget(): void {
    this.count = 0;
  }

  /** Reads the first `count` matrices, and gives the numbers of those that have changed. */
  follow(numbers: ArrayLike<number>, count: number): number[] {
    if (this.kept.length !== numbers.length) {
      this.kept = new Float32Array(numbers.length);
      this.shifts = new Uint8Array(numbers.length / 16);
      this.count = 0;
    }
    const { kept } = this;
    const changed: number[] = [];
    const known = Math.min(this.count, count);
    for (let id = 0; id < count; id++) {
      const at = 16 * id;
      const hasSameAxes =
        id < known &&
        isSameColumn(numbers, kept, at) &&
        isSameColumn(numbers, kept, at + 4) &&
        isSameColumn(numbers, kept, at + 8);
      if (hasSameAxes && isSameColumn(numbers, kept, at + 12)) continue;
      for (let number = at; number < at + 16; number++) kept[number] = numbers[number];
      this.shifts[id] = Number(hasSameAxes);
      changed.push(id);
    }
    this.count = count;
    return changed;
  }

  hasOnlyShifted(id: number): boolean {
    return this.shifts[id] === 1;
  }

  read(id: number, into: Matrix4): Matrix4 {
    return into.fromArray(this.kept, 16 * id);
  }
}

function isSameColumn(numbers: ArrayLike<number>, kept: Float32Array, at: number): boolean {
  return (
    numbers[at] === kept[at] &&
    numbers[at + 1] === kept[at + 1] &&
    numbers[at + 2] === kept[at + 2] &&
    numbers[at + 3] === kept[at + 3]
  );
}
