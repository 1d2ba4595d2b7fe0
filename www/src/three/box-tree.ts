import type { Box3, Matrix4, Ray } from 'three';

/** Covers the rounding of a ray's way into an object's space and back, as a share of the object's place. */
const PLACE_SLOP = 1e-9;
/** The tree is built again when refits have made its boxes this many times larger in all. */
const MAX_GROWTH = 2;

/**
 * A bounding volume hierarchy of numbered items. It only says which are worth testing, so that three can decide. The
 * nodes lie depth first, with one item in each leaf: a node's first child follows it, and a node over n items heads
 * 2n − 1 nodes.
 */
export class BoxTree {
  /** The least x, y and z of each item, and then the greatest. */
  private readonly items: Float64Array;
  private readonly nodes: Float64Array;
  /** For a branch, its second child. For a leaf, the complement of its item. */
  private readonly links: Int32Array;
  /** The root is its own parent. */
  private readonly parents: Int32Array;
  private readonly leafOfItem: Int32Array;
  private readonly areStale: Uint8Array;
  /** The sum of the sides of all the nodes' boxes. */
  private size = 0;
  private builtSize = -1;

  constructor(readonly count: number) {
    this.items = new Float64Array(6 * count);
    this.links = new Int32Array(Math.max(0, 2 * count - 1));
    this.nodes = new Float64Array(6 * this.links.length);
    this.parents = new Int32Array(this.links.length);
    this.leafOfItem = new Int32Array(count);
    this.areStale = new Uint8Array(this.links.length).fill(1);
  }

  /** Gives an item the box around `box`, as placed by `matrix`. */
  place(item: number, { min, max }: Box3, { elements }: Matrix4): void {
    for (let axis = 0; axis < 3; axis++) {
      const x = elements[axis];
      const y = elements[4 + axis];
      const z = elements[8 + axis];
      const center = (x * (min.x + max.x) + y * (min.y + max.y) + z * (min.z + max.z)) / 2 + elements[12 + axis];
      const size = Math.abs(x) * (max.x - min.x) + Math.abs(y) * (max.y - min.y) + Math.abs(z) * (max.z - min.z);
      const half = size / 2 + PLACE_SLOP * (1 + Math.abs(center));
      // A NaN would spread to the root, and hide everything.
      const isUsable = Number.isFinite(half);
      this.items[6 * item + axis] = isUsable ? center - half : 0;
      this.items[6 * item + 3 + axis] = isUsable ? center + half : 0;
    }
    for (let node = this.leafOfItem[item]; !this.areStale[node]; node = this.parents[node]) this.areStale[node] = 1;
  }

  /** Visits the items that a ray enters within `far`, the nearer boxes first. `visit` gives how far to go on looking. */
  alongRay({ origin, direction }: Ray, far: number, visit: (item: number) => number): void {
    if (this.count === 0) return;
    if (this.areStale[0]) this.refresh();
    const { nodes, links } = this;
    const { x, y, z } = origin;
    const length = direction.length();
    // Adding 0 turns −0 into 0, so that the near side is picked by the same sign as the product has.
    const perX = length / (direction.x + 0);
    const perY = length / (direction.y + 0);
    const perZ = length / (direction.z + 0);
    const nearX = perX < 0 ? 3 : 0;
    const nearY = perY < 0 ? 4 : 1;
    const nearZ = perZ < 0 ? 5 : 2;

    /** Infinity for a miss. A ray in the plane of a face gives NaN, which is a miss too: boxes have room to spare. */
    const entryOf = (node: number): number => {
      const at = 6 * node;
      const enter = Math.max(
        (nodes[at + nearX] - x) * perX,
        (nodes[at + nearY] - y) * perY,
        (nodes[at + nearZ] - z) * perZ,
        0,
      );
      const exit = Math.min(
        (nodes[at + 3 - nearX] - x) * perX,
        (nodes[at + 5 - nearY] - y) * perY,
        (nodes[at + 7 - nearZ] - z) * perZ,
      );
      return enter <= exit ? enter : Number.POSITIVE_INFINITY;
    };

    let limit = Math.min(far, Number.MAX_VALUE);
    const search = (node: number): void => {
      const link = links[node];
      if (link < 0) {
        limit = Math.min(limit, visit(~link));
        return;
      }
      const first = entryOf(node + 1);
      const second = entryOf(link);
      const isInOrder = first <= second;
      if (Math.min(first, second) <= limit) search(isInOrder ? node + 1 : link);
      if (Math.max(first, second) <= limit) search(isInOrder ? link : node + 1);
    };
    if (entryOf(0) <= limit) search(0);
  }

  private refresh(): void {
    if (this.builtSize >= 0) {
      this.size += this.refit(0);
      if (this.size <= MAX_GROWTH * this.builtSize) return;
    }
    const all = Uint32Array.from({ length: this.count }, (_, item) => item);
    this.split(0, all);
    this.nodes.fill(0);
    this.areStale.fill(1);
    this.size = this.refit(0);
    this.builtSize = this.size;
  }

  /** Halves some items along the axis on which their centres spread most. */
  private split(node: number, members: Uint32Array): void {
    if (members.length === 1) {
      this.links[node] = ~members[0];
      this.leafOfItem[members[0]] = node;
      return;
    }
    const { items } = this;
    const centerOf = (item: number, axis: number) => items[6 * item + axis] + items[6 * item + 3 + axis];
    const spreads = [0, 1, 2].map((axis) => {
      let least = Number.POSITIVE_INFINITY;
      let most = Number.NEGATIVE_INFINITY;
      for (const item of members) {
        least = Math.min(least, centerOf(item, axis));
        most = Math.max(most, centerOf(item, axis));
      }
      return most - least;
    });
    const widest = spreads.indexOf(Math.max(...spreads));
    members.sort((a, b) => centerOf(a, widest) - centerOf(b, widest));
    const half = members.length >> 1;
    this.links[node] = node + 2 * half;
    this.parents[node + 1] = node;
    this.parents[node + 2 * half] = node;
    this.split(node + 1, members.subarray(0, half));
    this.split(node + 2 * half, members.subarray(half));
  }

  /** Fits the stale boxes at and below a node, and gives how much the sum of their sides has grown. */
  private refit(node: number): number {
    if (!this.areStale[node]) return 0;
    this.areStale[node] = 0;
    const { items, nodes } = this;
    const link = this.links[node];
    let growth = link < 0 ? 0 : this.refit(node + 1) + this.refit(link);
    for (let axis = 0; axis < 3; axis++) {
      const at = 6 * node + axis;
      growth -= nodes[at + 3] - nodes[at];
      if (link < 0) {
        nodes[at] = items[6 * ~link + axis];
        nodes[at + 3] = items[6 * ~link + axis + 3];
      } else {
        nodes[at] = Math.min(nodes[at + 6], nodes[6 * link + axis]);
        nodes[at + 3] = Math.max(nodes[at + 9], nodes[6 * link + axis + 3]);
      }
      growth += nodes[at + 3] - nodes[at];
    }
    return growth;
  }
}
