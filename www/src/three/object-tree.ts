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

/**
 * A tree of the meshes below some objects. Each ray walks the objects and compares each with its slot, which is its turn
 * in the walk. That is many times quicker than testing it, and needs no word from the user when something changes.
 */
export class ObjectTree {
  private boxes = new BoxTree(0);
  private count = 0;
  private walkedAt = 0;
  /** The slots that the tree cannot answer for just now. */
  private unplaced: number[] = [];

  // What each slot held at the last walk.
  private readonly objects: Object3D[] = [];
  private matrices: (Matrix4 | undefined)[] = [];
  private fingerprints = new Float64Array(0);
  private positions: (Attribute | undefined)[] = [];
  private versions = new Int32Array(0);
  /** How many more rays must test the mesh, whatever the tree says. */
  private unrest = new Uint8Array(0);
  /** For a mesh that is in the tree and has no children, its entry in `touchTimes`. */
  private entries = new Int32Array(0);

  /** `boxedMethod` is the `raycast` of the meshes whose hits all lie within the box of their vertices. */
  constructor(private readonly boxedMethod: unknown) {}

  /** The objects that a ray may hit, in three's order. One that `decidesForChildren` stands for those too. */
  near(ray: Ray, tops: readonly Object3D[], recursive: boolean): Object3D[] {
    const formerCount = this.count;
    this.count = 0;
    this.unplaced = [];
    this.walk(tops, recursive, true);
    this.walkedAt = advanceTime();
    const { count, objects } = this;
    if (count < formerCount) objects.length = count;
    if (count > this.boxes.count) {
      this.makeRoom();
      return this.near(ray, tops, recursive);
    }
    // A tree is not worth building or refitting while nothing is in it.
    const slots = this.unplaced.length < count ? this.boxes.collect(ray, this.unplaced) : this.unplaced;
    const near: Object3D[] = [];
    for (let at = 0; at < slots.length && slots[at] < count; at++) {
      if (at === 0 || slots[at] !== slots[at - 1]) near.push(objects[slots[at]]);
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
    const { objects, matrices, positions, versions, entries, walkedAt, boxedMethod } = this;
    const end = Math.min(members.length, first + entries.length - this.count);
    const times = touchTimes;
    let slot = this.count;
    let at = first;
    for (; at < end; at++, slot++) {
      const mesh = members[at] as Mesh;
      if (times[entries[slot]] >= walkedAt || mesh !== objects[slot]) break;
      if (mesh.matrixWorld !== matrices[slot] || mesh.raycast !== boxedMethod) break;
      const { position } = mesh.geometry.attributes;
      if (!position || position !== positions[slot] || versionOf(position) !== versions[slot]) break;
      if (mesh.morphTargetInfluences !== undefined) break;
    }
    this.count = slot;
    return at;
  }

  private visit(object: Object3D, isComputed: boolean): void {
    const slot = this.count++;
    const isNew = this.objects[slot] !== object;
    if (isNew) this.objects[slot] = object;
    if (slot >= this.entries.length) return;
    const isPlaced = object.raycast === this.boxedMethod && this.follow(slot, object as Mesh);
    if (!isPlaced) this.unplaced.push(slot);

    // A matrix that the user sets may be written through a reference that was taken before it was watched.
    if (!isPlaced || !isComputed || object.children.length > 0 || this.entries.length < MIN_WATCHED_SLOTS) {
      this.entries[slot] = UNWATCHED;
    } else if (isNew || this.entries[slot] === UNWATCHED || object.matrixWorld !== this.matrices[slot]) {
      this.entries[slot] = watchMatrix(object);
      this.matrices[slot] = object.matrixWorld;
    }
  }

  /** Whether the tree has a mesh as it is now. */
  private follow(slot: number, mesh: Mesh): boolean {
    const { position } = mesh.geometry.attributes;
    if (!position || mesh.morphTargetInfluences !== undefined) return false;
    const fingerprint = fingerprintOf(numbersOf(mesh.matrixWorld));
    const version = versionOf(position);
    if (
      fingerprint !== this.fingerprints[slot] ||
      position !== this.positions[slot] ||
      version !== this.versions[slot]
    ) {
      this.fingerprints[slot] = fingerprint;
      this.positions[slot] = position;
      this.versions[slot] = version;
      this.unrest[slot] = RAYS_OF_REST;
      return false;
    }
    if (this.unrest[slot] === 0) return true;
    if (--this.unrest[slot] > 0) return false;
    const isPlaced = this.boxes.place(slot, extentOf(position), mesh.matrixWorld);
    if (!isPlaced) this.unrest[slot] = RAYS_OF_REST;
    return isPlaced;
  }

  private makeRoom(): void {
    const capacity = Math.ceil(HEADROOM * this.count);
    this.boxes = new BoxTree(capacity);
    this.matrices = new Array(capacity).fill(undefined);
    this.fingerprints = new Float64Array(capacity);
    this.positions = new Array(capacity).fill(undefined);
    this.versions = new Int32Array(capacity);
    this.unrest = new Uint8Array(capacity);
    this.entries = new Int32Array(capacity).fill(UNWATCHED);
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
