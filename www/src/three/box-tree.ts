import type { Matrix4, Ray } from 'three';
import { clamp } from '../math/numbers.js';
import { arrange } from './box-tree-layout.js';
import type { Extent } from './extent.js';

/**
 * Covers the rounding when a ray is moved into an object's space, as a share of the object's distance from the origin.
 */
const PLACE_SLOP = 1e-9;
/** Stands for 1 / 0, since Infinity would give NaN. With coordinates below `MAX_COORDINATE`, no product overflows. */
const HUGE = 1e200;
const MAX_COORDINATE = 1e100;
/** The tree is built again when refits have made its branches this many times larger in all. */
const MAX_GROWTH = 1.5;
/** Three for each level of the deepest tree. */
const STACK_SIZE = 192;

/** The least x, y and z of a box, then the greatest, and then what is in it. */
const LANE_WORDS = 7;
const CHILD = 6;
const NODE_WORDS = 4 * LANE_WORDS;
const BEYOND = 2 * MAX_COORDINATE;
const EMPTY_BOX = [BEYOND, BEYOND, BEYOND, -BEYOND, -BEYOND, -BEYOND];

/** What `next` gives when the ray has no more items. */
export const NO_ITEM = -1;

/**
 * A bounding volume hierarchy of numbered items. It only says which are worth testing, so that three can decide. A node
 * is four lanes, and lanes are numbered through the whole tree. A lane's child is a node, or the complement of an item.
 */
export class BoxTree {
  /** A plain array, which Node reads about a tenth sooner than a typed one. */
  private boxes: number[];
  private readonly laneOfItem: Int32Array;
  private laneOfNode = new Int32Array(1);
  private areStale = new Uint8Array(1);
  private nodeCount = 0;
  /** The sum of the sides of the branches' boxes. */
  private size = 0;
  private builtSize = 0;

  private readonly stack = new Int32Array(STACK_SIZE);
  /** How far along the ray each of those begins. */
  private readonly entries = new Float64Array(STACK_SIZE);
  private depth = 0;
  /** The origin, and then how far the ray goes for a unit along each axis. */
  private readonly ray = new Float64Array(6);

  /** No ray finds an item until it is placed. */
  constructor(readonly count: number) {
    // Until the first ray, the lanes are a plain list.
    this.boxes = emptyLanes(count);
    this.laneOfItem = new Int32Array(count).map((_, item) => item);
  }

  /** Gives an item the box around an extent, as placed by a matrix. If none can hold it, it is cleared and this is false. */
  place(item: number, extent: Extent, { elements: m }: Matrix4): boolean {
    const at = LANE_WORDS * this.touch(item);
    for (let axis = 0; axis < 3; axis++) {
      const x = m[axis];
      const y = m[4 + axis];
      const z = m[8 + axis];
      const center = x * extent[0] + y * extent[1] + z * extent[2] + m[12 + axis];
      const boxHalf = Math.abs(x) * extent[3] + Math.abs(y) * extent[4] + Math.abs(z) * extent[5];
      const tightHalf = Math.min(boxHalf, extent[6] * Math.sqrt(x * x + y * y + z * z));
      const reach = Math.abs(center) + tightHalf;
      if (!(reach < MAX_COORDINATE)) {
        this.clear(item);
        return false;
      }
      const half = tightHalf + PLACE_SLOP * (1 + reach);
      this.boxes[at + axis] = center - half;
      this.boxes[at + 3 + axis] = center + half;
    }
    return true;
  }

  clear(item: number): void {
    const at = LANE_WORDS * this.touch(item);
    for (let word = 0; word < CHILD; word++) this.boxes[at + word] = EMPTY_BOX[word];
  }

  /** Begins a search, which `next` carries on. */
  start({ origin, direction }: Ray): void {
    if (this.nodeCount === 0) this.build();
    else if (this.areStale[0]) this.refresh();
    const { ray } = this;
    const length = direction.length();
    ray[0] = origin.x;
    ray[1] = origin.y;
    ray[2] = origin.z;
    ray[3] = clamp(length / direction.x, -HUGE, HUGE);
    ray[4] = clamp(length / direction.y, -HUGE, HUGE);
    ray[5] = clamp(length / direction.z, -HUGE, HUGE);
    this.stack[0] = 0;
    this.entries[0] = 0;
    this.depth = 1;
  }

  /** Another item whose box the ray enters within `far`. The nearer boxes tend to come first. */
  next(far: number): number {
    const { boxes, stack, entries, ray } = this;
    const x = ray[0];
    const y = ray[1];
    const z = ray[2];
    const perX = ray[3];
    const perY = ray[4];
    const perZ = ray[5];
    const nearX = perX < 0 ? 3 : 0;
    const nearY = perY < 0 ? 4 : 1;
    const nearZ = perZ < 0 ? 5 : 2;
    const farX = 3 - nearX;
    const farY = 5 - nearY;
    const farZ = 7 - nearZ;
    let { depth } = this;
    while (depth > 0) {
      const child = stack[--depth];
      if (entries[depth] > far) continue;
      if (child < 0) {
        this.depth = depth;
        return ~child;
      }
      // A branch here could not be predicted, so comparisons are used as numbers. `| 0` spares a check for overflow.
      const floor = depth;
      for (let at = NODE_WORDS * child, end = at + NODE_WORDS; at < end; at += LANE_WORDS) {
        const inX = (boxes[(at + nearX) | 0] - x) * perX;
        const inY = (boxes[(at + nearY) | 0] - y) * perY;
        const inZ = (boxes[(at + nearZ) | 0] - z) * perZ;
        const outX = (boxes[(at + farX) | 0] - x) * perX;
        const outY = (boxes[(at + farY) | 0] - y) * perY;
        const outZ = (boxes[(at + farZ) | 0] - z) * perZ;
        const meetsX = +(inY <= outX) & +(inZ <= outX) & +(0 <= outX);
        const meetsY = +(inX <= outY) & +(inZ <= outY) & +(0 <= outY);
        const meetsZ = +(inX <= outZ) & +(inY <= outZ) & +(0 <= outZ);
        stack[depth] = at;
        depth += meetsX & meetsY & meetsZ;
      }
      // Each lane that was met is replaced by its child, and the nearest is moved to the top of the stack.
      for (let place = floor; place < depth; place++) {
        const at = stack[place];
        const inXY = greater((boxes[at + nearX] - x) * perX, (boxes[at + nearY] - y) * perY);
        const entry = greater(inXY, (boxes[at + nearZ] - z) * perZ);
        const below = Math.max(place - 1, floor);
        const sinks = +(entries[below] < entry) & +(place > floor);
        stack[place] = stack[below];
        entries[place] = entries[below];
        stack[place - sinks] = boxes[at + CHILD];
        entries[place - sinks] = entry;
      }
    }
    this.depth = 0;
    return NO_ITEM;
  }

  /** Every item whose box the ray enters, in ascending order. */
  collect(ray: Ray): number[] {
    const items: number[] = [];
    this.start(ray);
    for (let item = this.next(Infinity); item !== NO_ITEM; item = this.next(Infinity)) items.push(item);
    return items.sort(ascending);
  }

  /** Marks the nodes above an item, and gives its lane. */
  private touch(item: number): number {
    const { areStale, laneOfNode } = this;
    const lane = this.laneOfItem[item];
    if (this.nodeCount === 0) return lane;
    for (let node = lane >> 2; !areStale[node]; node = laneOfNode[node] >> 2) areStale[node] = 1;
    return lane;
  }

  private refresh(): void {
    this.refit();
    if (this.size > MAX_GROWTH * this.builtSize) this.build();
  }

  /** A node comes after its parent, so going backward fits each before the one that holds it. */
  private refit(): void {
    const { boxes, areStale, laneOfNode } = this;
    let growth = 0;
    for (let node = this.nodeCount - 1; node > 0; node--) {
      if (!areStale[node]) continue;
      for (let axis = 0; axis < 3; axis++) {
        const from = NODE_WORDS * node + axis;
        const to = LANE_WORDS * laneOfNode[node] + axis;
        let least = boxes[from];
        let most = boxes[from + 3];
        for (let at = from + LANE_WORDS; at < from + NODE_WORDS; at += LANE_WORDS) {
          least = -greater(-least, -boxes[at]);
          most = greater(most, boxes[at + 3]);
        }
        if (boxes[to] < boxes[to + 3]) growth -= boxes[to + 3] - boxes[to];
        if (least < most) growth += most - least;
        boxes[to] = least;
        boxes[to + 3] = most;
      }
    }
    areStale.fill(0);
    this.size += growth;
  }

  private build(): void {
    const { boxes: former, laneOfItem, count } = this;
    const centers = new Float64Array(3 * count);
    for (let at = 0; at < centers.length; at++) {
      const word = LANE_WORDS * laneOfItem[Math.floor(at / 3)] + (at % 3);
      centers[at] = former[word] === BEYOND ? Number.NaN : (former[word] + former[word + 3]) / 2;
    }
    const { lanes, laneOfNode } = arrange(centers);
    this.nodeCount = laneOfNode.length;
    this.laneOfNode = Int32Array.from(laneOfNode);
    this.boxes = emptyLanes(lanes.length);
    for (let lane = 0; lane < lanes.length; lane++) {
      const child = lanes[lane];
      this.boxes[LANE_WORDS * lane + CHILD] = child;
      if (child >= 0) continue;
      const from = LANE_WORDS * laneOfItem[~child];
      for (let word = 0; word < CHILD; word++) this.boxes[LANE_WORDS * lane + word] = former[from + word];
      laneOfItem[~child] = lane;
    }
    this.areStale = new Uint8Array(this.nodeCount).fill(1);
    this.size = 0;
    this.refit();
    this.builtSize = this.size;
  }
}

/** `Math.max` without a branch, for finite numbers. */
function greater(a: number, b: number): number {
  const isFirst = +(a > b);
  return isFirst * a + (1 - isFirst) * b;
}

function ascending(a: number, b: number): number {
  return a - b;
}

function emptyLanes(count: number): number[] {
  // Filled with a float, so that the engine stores it as an array of floats from the start.
  const boxes = new Array<number>(LANE_WORDS * count).fill(BEYOND);
  for (let at = 0; at < boxes.length; at += LANE_WORDS) {
    for (let word = 0; word < CHILD; word++) boxes[at + word] = EMPTY_BOX[word];
  }
  return boxes;
}
