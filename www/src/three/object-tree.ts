import { type Matrix4, type Mesh, Object3D, type Ray } from 'three';
import { type Attribute, AttributeWatch, floatsOf, versionOf } from './attributes.js';
import { BoxTree } from './box-tree.js';
import { Extent } from './extent.js';
import { acceleratedMethods } from './kinds.js';
import { advanceTime, numbersOf, touchTimes, UNWATCHED, watchMatrix } from './watched-matrix.js';

/** A mesh goes into the tree once it has been still for this many rays. Until then, refitting costs more than it saves. */
const RAYS_OF_REST = 12;
/** There are this many times more slots than objects, so that a scene can grow without a new tree. */
const HEADROOM = 1.25;
/** With fewer slots, every ray reads every matrix. */
const MIN_WATCHED_SLOTS = 256;

const NO_RAYCAST = Object3D.prototype.raycast;
const extentsByPositions = new WeakMap<Attribute, { extent: Extent; watch: AttributeWatch }>();

/** What the last walk found at one turn. */
class Slot {
  /** For a mesh that is in the tree and has no children, its entry in `touchTimes`. */
  entry = UNWATCHED;
  matrix: Matrix4 | undefined = undefined;
  position: Attribute | undefined = undefined;
  version = 0;
  /** How many more rays must test the mesh, whatever the tree says. */
  unrest = 0;

  constructor(public object: Object3D) {}
}

/**
 * A tree of the meshes below some objects. Each ray walks the objects and compares each with the slot for its
 * turn. That is many times quicker than testing it, and needs no word from the user when something changes.
 */
export class ObjectTree {
  private boxes = new BoxTree(0);
  private count = 0;
  private walkedAt = 0;
  /** The turns that the tree cannot answer for just now. */
  private unplaced: number[] = [];
  private readonly slots: Slot[] = [];
  private fingerprints = new Float64Array(0);

  /** `boxedMethod` is the `raycast` of the meshes whose hits all lie within the box of their vertices. */
  constructor(private readonly boxedMethod: unknown) {}

  /** The objects that a ray may hit, in three's order. One that `decidesForChildren` stands for those too. */
  near(ray: Ray, tops: readonly Object3D[], recursive: boolean): Object3D[] {
    this.count = 0;
    this.unplaced = [];
    this.walk(tops, recursive, true);
    this.walkedAt = advanceTime();
    const { count, slots } = this;
    if (count < slots.length) slots.length = count;
    if (count > this.boxes.count) {
      this.makeRoom();
      return this.near(ray, tops, recursive);
    }
    // A tree is not worth building or refitting while nothing is in it.
    const turns = this.unplaced.length < count ? this.boxes.collect(ray, this.unplaced) : this.unplaced;
    const near: Object3D[] = [];
    for (let at = 0; at < turns.length && turns[at] < count; at++) {
      if (at === 0 || turns[at] !== turns[at - 1]) near.push(slots[turns[at]].object);
    }
    return near;
  }

  /** `isAutomatic` says that three computes the matrices of all the ancestors. */
  private walk(members: readonly Object3D[], recursive: boolean, isAutomatic: boolean): void {
    for (let at = this.passUntouched(members, 0); at < members.length; at = this.passUntouched(members, at + 1)) {
      const object = members[at];
      const isComputed = isAutomatic && object.matrixAutoUpdate && object.matrixWorldAutoUpdate;
      if (object.raycast !== NO_RAYCAST) this.visit(object, isComputed);
      if (recursive && object.children.length > 0 && !decidesForChildren(object)) {
        this.walk(object.children, true, isComputed);
      }
    }
  }

  /** Goes past the watched meshes that are as they were, and gives the place of the first member that is not one. */
  private passUntouched(members: readonly Object3D[], first: number): number {
    const { slots, walkedAt, boxedMethod } = this;
    const end = Math.min(members.length, first + slots.length - this.count);
    const times = touchTimes;
    const offset = this.count - first;
    let at = first;
    for (; at < end; at++) {
      const mesh = members[at] as Mesh;
      const slot = slots[offset + at];
      if (times[slot.entry] >= walkedAt || mesh !== slot.object) break;
      if (mesh.matrixWorld !== slot.matrix || mesh.raycast !== boxedMethod) break;
      const { position } = mesh.geometry.attributes;
      if (position === undefined || position !== slot.position || versionOf(position) !== slot.version) break;
      if (mesh.morphTargetInfluences !== undefined) break;
    }
    this.count = offset + at;
    return at;
  }

  private visit(object: Object3D, isComputed: boolean): void {
    const turn = this.count++;
    if (turn === this.slots.length) this.slots.push(new Slot(object));
    if (turn >= this.boxes.count) return;
    const slot = this.slots[turn];
    const isPlaced = object.raycast === this.boxedMethod && this.follow(turn, slot, object as Mesh);
    if (!isPlaced) this.unplaced.push(turn);

    // A matrix that the user sets may be written through a reference that was taken before it was watched.
    if (!isPlaced || !isComputed || object.children.length > 0 || this.boxes.count < MIN_WATCHED_SLOTS) {
      slot.entry = UNWATCHED;
    } else if (slot.object !== object || slot.entry === UNWATCHED || object.matrixWorld !== slot.matrix) {
      slot.entry = watchMatrix(object);
      slot.matrix = object.matrixWorld;
    }
    slot.object = object;
  }

  /** Whether the tree has a mesh as it is now. */
  private follow(turn: number, slot: Slot, mesh: Mesh): boolean {
    const { position } = mesh.geometry.attributes;
    if (!position || mesh.morphTargetInfluences !== undefined) return false;
    const fingerprint = fingerprintOf(numbersOf(mesh.matrixWorld));
    const version = versionOf(position);
    if (fingerprint !== this.fingerprints[turn] || position !== slot.position || version !== slot.version) {
      this.fingerprints[turn] = fingerprint;
      slot.position = position;
      slot.version = version;
      slot.unrest = RAYS_OF_REST;
      return false;
    }
    if (slot.unrest === 0) return true;
    if (--slot.unrest > 0) return false;
    const isPlaced = this.boxes.place(turn, extentOf(position), mesh.matrixWorld);
    if (!isPlaced) slot.unrest = RAYS_OF_REST;
    return isPlaced;
  }

  private makeRoom(): void {
    this.boxes = new BoxTree(Math.ceil(HEADROOM * this.count));
    this.fingerprints = new Float64Array(this.boxes.count);
    this.slots.length = 0;
  }
}

/**
 * One number that changes when a matrix does, and is quicker to compare than twelve. The weights are the square roots of
 * primes, so no simple changes cancel.
 */
function fingerprintOf(m: number[]): number {
  const x = m[0] * Math.SQRT2 + m[1] * 1.7320508075688772 + m[2] * 2.23606797749979;
  const y = m[4] * 2.6457513110645907 + m[5] * 3.3166247903554 + m[6] * 3.605551275463989;
  const z = m[8] * 4.123105625617661 + m[9] * 4.358898943540674 + m[10] * 4.795831523312719;
  return x + y + z + (m[12] * 5.385164807134504 + m[13] * 5.5677643628300215 + m[14] * 6.082762530298219);
}

/** A `raycast` method that is not ours may keep three from an object's children. */
export function decidesForChildren({ raycast, children }: Object3D): boolean {
  return children.length > 0 && raycast !== NO_RAYCAST && !acceleratedMethods.has(raycast);
}

/** Around every vertex, so that no change of the index, the groups or the draw range can matter. */
function extentOf(position: Attribute): Extent {
  let known = extentsByPositions.get(position);
  if (!known) {
    known = { extent: new Extent(), watch: new AttributeWatch() };
    extentsByPositions.set(position, known);
  }
  if (known.watch.hasChanged(position)) {
    // An attribute that lives only on the GPU has no array.
    const vertices = position.array ? floatsOf(position, 3) : new Float32Array(0);
    known.extent.box.setFromArray(vertices);
    known.extent.finish(vertices);
  }
  return known.extent;
}
