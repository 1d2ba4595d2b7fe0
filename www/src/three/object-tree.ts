import type { BufferGeometry, Matrix4, Mesh, Object3D, Ray } from 'three';
import { type Attribute, PositionsWatch, versionOf } from './attributes.js';
import { BoxTree } from './box-tree.js';
import { extentOfAll } from './extent.js';
import { passesBy } from './passed-by.js';
import { isComputed, SceneOutline } from './scene-outline.js';
import { advanceTime, numbersOf, touchTimes, UNWATCHED, watchMatrix } from './watched-matrix.js';

/** A mesh goes into the tree once it has been still for this many rays. Sooner, refitting would not pay. */
const RAYS_OF_REST = 12;
/** There are this many times more slots than objects, so that a scene can grow without a new tree. */
const HEADROOM = 1.25;
/** With fewer slots, every ray reads every matrix. */
const MIN_WATCHED_SLOTS = 200;

/** The object that has one turn in three's walk, as the last ray found it. */
class Slot {
  /** For a mesh that is in the tree, its entry in `touchTimes`. */
  entry = UNWATCHED;
  matrix: Matrix4 | undefined = undefined;
  geometry: BufferGeometry | undefined = undefined;
  position: Attribute | undefined = undefined;
  version = 0;
  /** How many more rays must test the mesh, whatever the tree says. */
  unrest = 0;
  childCount = 0;
  isAutomatic = true;

  constructor(public object: Object3D) {}
}

/**
 * A tree of the meshes below some objects. Each ray first compares each object with its slot. That is many times quicker
 * than testing it, and needs no word from the user when something changes.
 */
export class ObjectTree {
  private boxes = new BoxTree(0);
  private fingerprints = new Float64Array(0);
  private readonly slots: Slot[] = [];
  private readonly outline: SceneOutline;
  /** Has the geometries of the watched meshes, and perhaps some that they no longer use. */
  private positions = new PositionsWatch();
  private checkedAt = 0;

  /** `boxedMethod` is the `raycast` of the meshes whose hits all lie within the box of their vertices. */
  constructor(private readonly boxedMethod: unknown) {
    this.outline = new SceneOutline(boxedMethod);
  }

  /** The objects that a ray may hit, in three's order. One that `decidesForChildren` stands for those too. */
  near(ray: Ray, tops: readonly Object3D[], recursive: boolean): Object3D[] {
    if (this.positions.size > this.slots.length || this.positions.hasChanged()) this.unwatchAll();
    let unplaced = this.outline.matches(tops, recursive) ? this.check(ray) : undefined;
    while (!unplaced) {
      this.fillSlots(tops, recursive);
      unplaced = this.check(ray);
    }
    this.checkedAt = advanceTime();
    const { slots } = this;
    const turns = this.boxes.collect(ray, unplaced);
    const near: Object3D[] = [];
    for (let at = 0; at < turns.length && turns[at] < slots.length; at++) {
      if (at === 0 || turns[at] !== turns[at - 1]) near.push(slots[turns[at]].object);
    }
    return near;
  }

  private fillSlots(tops: readonly Object3D[], recursive: boolean): void {
    const { slots } = this;
    let turn = 0;
    this.outline.read(tops, recursive, (object, isAutomatic) => {
      slots[turn] ??= new Slot(object);
      const slot = slots[turn++];
      slot.object = object;
      slot.childCount = object.children.length;
      slot.isAutomatic = isAutomatic;
    });
    slots.length = turn;
    this.unwatchAll();
    if (turn <= this.boxes.count) return;
    this.boxes = new BoxTree(Math.ceil(HEADROOM * turn));
    this.fingerprints = new Float64Array(this.boxes.count).fill(Number.NaN);
  }

  private unwatchAll(): void {
    this.positions = new PositionsWatch();
    for (const slot of this.slots) slot.entry = UNWATCHED;
  }

  /** The turns that the ray may hit and the tree cannot answer for, or nothing if a mesh's children have changed. */
  private check(ray: Ray): number[] | undefined {
    const { slots } = this;
    const unplaced: number[] = [];
    for (let turn = this.nextTouched(0); turn < slots.length; turn = this.nextTouched(turn + 1)) {
      const slot = slots[turn];
      const object = slot.object as Mesh;
      if (object.children.length !== slot.childCount) return undefined;
      const isBoxed = object.raycast === this.boxedMethod;
      const isPlaced = isBoxed && this.follow(turn, slot, object);
      if (!isPlaced && !(isBoxed && passesBy(object, ray))) unplaced.push(turn);
      // A matrix that the user sets may be written through a reference that was taken before it was watched.
      if (!isPlaced || !slot.isAutomatic || !isComputed(object) || slots.length < MIN_WATCHED_SLOTS) {
        slot.entry = UNWATCHED;
      } else if (slot.entry === UNWATCHED || object.matrixWorld !== slot.matrix || object.geometry !== slot.geometry) {
        slot.entry = watchMatrix(object);
        slot.matrix = object.matrixWorld;
        slot.geometry = object.geometry;
        this.positions.add(object.geometry);
      }
    }
    return unplaced;
  }

  /** Goes past the watched meshes that are as they were. */
  private nextTouched(first: number): number {
    const { slots, checkedAt, boxedMethod } = this;
    const times = touchTimes;
    let turn = first;
    for (; turn < slots.length; turn++) {
      const slot = slots[turn];
      if (times[slot.entry] >= checkedAt) break;
      const mesh = slot.object as Mesh;
      if (mesh.matrixWorld !== slot.matrix || mesh.raycast !== boxedMethod) break;
      if (mesh.matrixAutoUpdate !== true || mesh.matrixWorldAutoUpdate !== true) break;
      if (mesh.geometry !== slot.geometry || mesh.morphTargetInfluences !== undefined) break;
    }
    return turn;
  }

  /** Whether the tree has a mesh as it is now. */
  private follow(turn: number, slot: Slot, mesh: Mesh): boolean {
    const fingerprint = fingerprintOf(numbersOf(mesh.matrixWorld));
    if (fingerprint !== this.fingerprints[turn]) {
      this.fingerprints[turn] = fingerprint;
      slot.unrest = RAYS_OF_REST;
      return false;
    }
    const { position } = mesh.geometry.attributes;
    if (!position || mesh.morphTargetInfluences !== undefined) return false;
    const version = versionOf(position);
    if (position !== slot.position || version !== slot.version) {
      slot.position = position;
      slot.version = version;
      slot.unrest = RAYS_OF_REST;
      return false;
    }
    if (slot.unrest === 0) return true;
    if (--slot.unrest > 0) return false;
    const isPlaced = this.boxes.place(turn, extentOfAll(position), mesh.matrixWorld);
    if (!isPlaced) slot.unrest = RAYS_OF_REST;
    return isPlaced;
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
