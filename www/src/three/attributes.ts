import type { BufferAttribute, InterleavedBufferAttribute } from 'three';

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

/** Copies `count` numbers to the same places in `kept`, and says whether any differed. */
export function copyChanges(
  numbers: ArrayLike<number>,
  kept: number[] | Float32Array | Float64Array,
  first = 0,
  count = numbers.length,
): boolean {
  const end = first + count;
  let at = first;
  while (at < end && numbers[at] === kept[at]) at++;
  if (at === end) return false;
  for (; at < end; at++) kept[at] = numbers[at];
  return true;
}
