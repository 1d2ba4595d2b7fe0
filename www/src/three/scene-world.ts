import { type Intersection, type Mesh, Object3D, type Raycaster } from 'three';
import { type BodyId, HitlabError, initWorld, type World } from '../core/index.js';
import { worldWatchers } from '../core/recording.js';
import { Bodies } from './bodies.js';
import { Copies, type Copy, type CopyListener } from './copies.js';
import { CopySearch, type Unsearched } from './copy-search.js';
import { explainRay } from './explain.js';
import { FrozenRaycast } from './frozen-raycast.js';
import { hasTriangles, isOldBatch, isOrdinaryMesh, startsOnTriangles } from './kinds.js';
import { Trees } from './trees.js';
import type { SceneVerdict } from './verdicts.js';

/** What a body stands for. */
export interface SceneObject {
  object: Mesh;
  /** For an instance of an `InstancedMesh` or a `BatchedMesh`. */
  instanceId?: number;
}

/** An object of the scene, as the last `sync` found it. */
interface Entry {
  object: Object3D;
  copies: Copies | undefined;
  name: string;
  layers: number;
  raycast: unknown;
  isOrdinary: boolean;
  /** Whether its trees can stand in for three's search. */
  isSearchable: boolean;
}

/**
 * A three.js scene as a `World`, with a named body for each mesh and each instance.
 *
 * @example
 * const level = await SceneWorld.from(scene);
 * level.sync(); // once a frame, after the scene's matrices are up to date
 * const hit = level.raycast(raycaster);
 */
export class SceneWorld {
  readonly #bodies = new Bodies();
  readonly #trees = new Trees();
  readonly #entriesByObject = new Map<Object3D, Entry>();
  /** In three's order. */
  readonly #entries: Entry[] = [];
  /** How far `sync` has come through the entries. */
  #visited = 0;
  #isRearranged = false;
  #treeOwners = new Set<object>();
  #mayHaveSpareTrees = false;
  /** Made again at the first ray after something came or went. */
  #search: CopySearch | undefined;

  readonly #listener: CopyListener = {
    changed: (copy, toWorld, hasOnlyShifted) => {
      this.#bodies.place(copy, toWorld.elements, hasOnlyShifted);
      if (!copy.tree.mesh || !this.#search?.move(copy, toWorld)) this.#forgetSearchOf(copy);
    },
    gone: (copy) => {
      this.#bodies.remove(copy);
      this.#search = undefined;
      this.#mayHaveSpareTrees = true;
    },
  };

  private constructor(
    /** The scene, group or mesh that it was made from. */
    readonly scene: Object3D,
  ) {}

  /** It reads three's matrices as they are, so call `scene.updateMatrixWorld()` first if nothing has been drawn yet. */
  static async from(scene: Object3D): Promise<SceneWorld> {
    checkObject(scene, 'scene');
    await initWorld();
    const level = new SceneWorld(scene);
    level.sync();
    return level;
  }

  /** The bodies. You may add your own, and set what three does not know of, such as `sensor` and `friction`. */
  get world(): World {
    return this.#bodies.world;
  }

  /** Follows all that has moved, bent, come or gone. Bodies keep their ids. */
  sync(): void {
    this.#checkInUse();
    this.#visited = 0;
    this.#trees.round++;
    this.#visit(this.scene);
    if (this.#isRearranged || this.#visited !== this.#entries.length) this.#dropAbsent();
    if (this.#mayHaveSpareTrees) this.#dropSpareTrees();
  }

  /** What a body stands for, or nothing if it is not from the scene. */
  objectOf(id: BodyId): SceneObject | undefined {
    const copy = this.#bodies.copyOf(id);
    if (!copy) return undefined;
    return copy.instanceId === undefined ? { object: copy.mesh } : { object: copy.mesh, instanceId: copy.instanceId };
  }

  /** The body of a mesh or of one of its instances, or nothing if it has none. */
  bodyOf(object: Object3D, instanceId?: number): BodyId | undefined {
    return this.#bodies.idOf(this.#entriesByObject.get(object)?.copies?.all[instanceId ?? 0]);
  }

  /** What `raycaster.intersectObject(scene)[0]` is, for the scene as of the last `sync`. */
  raycast(raycaster: Raycaster): Intersection | null {
    this.#checkInUse();
    checkRaycaster(raycaster);
    this.#search ??= this.#makeSearch();
    const hit = this.#search.nearest(raycaster);
    const { ray, layers, near, far } = raycaster;
    worldWatchers.get(this.world)?.castInScene({
      origin: ray.origin,
      direction: ray.direction,
      options: { mask: layers.mask >>> 0, minDistance: near, maxDistance: far },
      result: hit && {
        body: this.bodyOf(hit.object, hit.instanceId ?? hit.batchId) ?? 0,
        distance: hit.distance,
        point: hit.point,
      },
    });
    return hit;
  }

  /** Why `object` is or is not first in three's own `raycaster.intersectObject(scene)`, as the scene is now. */
  explain(raycaster: Raycaster, object: Object3D, instanceId?: number): SceneVerdict {
    checkRaycaster(raycaster);
    checkObject(object, 'object');
    return explainRay(this.scene, raycaster, object, instanceId);
  }

  /** @internal For the inspector, which asks about objects while the game runs on. */
  freeze(raycaster: Raycaster): FrozenRaycast {
    checkRaycaster(raycaster);
    return new FrozenRaycast(this.scene, raycaster);
  }

  /** Frees the world and the trees now. It is safe to repeat. */
  dispose(): void {
    this.world.dispose();
    this.#entries.length = 0;
    this.#entriesByObject.clear();
    this.#search = undefined;
    this.#dropSpareTrees();
  }

  #checkInUse(): void {
    if (this.world.disposed) throw new HitlabError('disposed', 'this SceneWorld has been disposed');
  }

  #visit(object: Object3D): void {
    // Most often the scene has the same objects as last time, and no entry needs looking up.
    let entry = this.#entries[this.#visited];
    if (entry?.object !== object) {
      entry = this.#entriesByObject.get(object) ?? this.#addEntry(object);
      this.#entries[this.#visited] = entry;
      this.#isRearranged = true;
    }
    this.#visited++;
    if (entry.raycast !== object.raycast) {
      entry.raycast = object.raycast;
      entry.isOrdinary = isOrdinaryMesh(object);
      this.#search = undefined;
    }
    if (entry.copies) this.#followMesh(entry, entry.copies);
    const { children } = object;
    for (let at = 0; at < children.length; at++) this.#visit(children[at]);
  }

  #addEntry(object: Object3D): Entry {
    const entry: Entry = {
      object,
      copies: hasTriangles(object) ? new Copies(object, this.#trees, this.#listener) : undefined,
      name: object.name,
      layers: object.layers.mask,
      raycast: undefined,
      isOrdinary: false,
      isSearchable: false,
    };
    this.#entriesByObject.set(object, entry);
    return entry;
  }

  #followMesh(entry: Entry, copies: Copies): void {
    const { mesh, owners } = copies;
    copies.follow(mesh.matrixWorld);
    if (copies.owners !== owners) this.#mayHaveSpareTrees = true;
    if (entry.name !== mesh.name) {
      entry.name = mesh.name;
      for (const copy of copies.all) this.#bodies.relabel(copy, 'name');
    }
    if (entry.layers !== mesh.layers.mask) {
      entry.layers = mesh.layers.mask;
      for (const copy of copies.all) this.#bodies.relabel(copy, 'layers');
    }
    const isSearchable =
      entry.isOrdinary && mesh.material !== undefined && startsOnTriangles(mesh) && copies.nonAffineCount === 0;
    if (entry.isSearchable !== isSearchable) this.#search = undefined;
    entry.isSearchable = isSearchable;
  }

  /** A mesh that is always left to three may move without the search being made again. */
  #forgetSearchOf({ mesh }: Copy): void {
    if (this.#entriesByObject.get(mesh)?.isSearchable) this.#search = undefined;
  }

  #dropAbsent(): void {
    this.#entries.length = this.#visited;
    this.#isRearranged = false;
    this.#search = undefined;
    const present = new Set(this.#entries);
    for (const entry of this.#entriesByObject.values()) {
      if (present.has(entry)) continue;
      entry.copies?.truncate(0);
      this.#entriesByObject.delete(entry.object);
    }
  }

  #dropSpareTrees(): void {
    const used = new Set(this.#entries.flatMap(({ copies }) => copies?.owners ?? []));
    for (const owner of this.#treeOwners) if (!used.has(owner)) this.#trees.drop(owner);
    this.#treeOwners = used;
    this.#mayHaveSpareTrees = false;
  }

  #makeSearch(): CopySearch {
    const searched: Copy[] = [];
    const others: Unsearched[] = [];
    for (const { object, copies, isSearchable } of this.#entries) {
      const all = copies?.all.filter((copy) => copy !== undefined) ?? [];
      if (isSearchable && !isOldBatch(object) && all.every(({ tree }) => tree.mesh)) {
        for (const copy of all) searched.push(copy);
      } else if (object.raycast !== Object3D.prototype.raycast) {
        others.push({ object, copiesBefore: searched.length });
      }
    }
    return new CopySearch(searched, others);
  }
}

function checkObject(object: Object3D, name: string): void {
  if (!object?.isObject3D) throw new HitlabError('invalid-argument', `${name} must be a three.js scene, group or mesh`);
}

function checkRaycaster(raycaster: Raycaster): void {
  if (!raycaster?.ray) throw new HitlabError('invalid-argument', 'raycaster must be a three.js Raycaster');
}
