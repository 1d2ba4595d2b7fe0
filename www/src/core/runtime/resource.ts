import { HitlabError } from '../errors.js';
import { instances } from './instances.js';

/** An object of the bindings. Each registers itself to be freed when it is collected. */
export interface Raw {
  free(): void;
}

/** Passed to the constructor of a mesh, a hull or a height field, it wraps an existing binding and builds nothing. */
export class Prebuilt<T extends Raw> {
  /** Only so that it has the type of a mesh's data. */
  readonly positions = [];
  constructor(readonly raw: T) {}
}

/** The binding under a resource. It throws once the resource is disposed. */
export let rawOf: <T extends Raw>(resource: Resource) => T;
/** Frees the binding under a resource, and puts another there. */
export let replaceRaw: (resource: Resource, raw: Raw) => void;
/** The name of a resource's class, which a minifier leaves alone. */
export let kindOf: (resource: Resource) => string;

/** All that was made while only a figure's subset was loaded. */
const movable: WeakRef<Resource>[] = [];

/** Hands `move` those that are still in use, and forgets them if it succeeds. */
export function takeMovable(move: (resources: Resource[]) => void): void {
  move(movable.flatMap((reference) => reference.deref() ?? []).filter((resource) => !resource.disposed));
  movable.length = 0;
}

/** Something that holds WebAssembly memory. */
export abstract class Resource {
  #raw: Raw | undefined;
  readonly #kind: string;

  protected constructor(kind: string, raw: Raw) {
    this.#kind = kind;
    this.#raw = raw;
    if (instances.world?.loadWhole) movable.push(new WeakRef(this));
  }

  /** Frees the memory now, without waiting for garbage collection. It is safe to repeat. */
  dispose(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }

  /** Whether `dispose` has been called. */
  get disposed(): boolean {
    return this.#raw === undefined;
  }

  static {
    rawOf = <T extends Raw>(resource: Resource): T => {
      if (resource.#raw === undefined) throw new HitlabError('disposed', `this ${resource.#kind} has been disposed`);
      return resource.#raw as T;
    };
    replaceRaw = (resource, raw) => {
      rawOf(resource).free();
      resource.#raw = raw;
    };
    kindOf = (resource) => resource.#kind;
  }
}
