import type { ErrorCode } from '../../core/errors.js';
import type { MeshFileError, Place } from '../errors.js';
import { type Job, quote } from '../job.js';
import type { Path } from './locate.js';

/** What a value needs in order to report a fault in itself. */
export interface Origin {
  job: Job;
  place(path: Path): Place;
}

/** A value in a glTF's JSON. Nothing is trusted: each reading checks the type, and errors say where the value is. */
export class Json {
  readonly value: unknown;
  private readonly origin: Origin;
  /** What holds this value, and under which key or index. The root has neither. */
  private readonly parent: Json | undefined;
  private readonly step: string | number;

  constructor(value: unknown, origin: Origin, parent?: Json, step: string | number = '') {
    this.value = value;
    this.origin = origin;
    this.parent = parent;
    this.step = step;
  }

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** The value's index in the array that holds it. */
  get index(): number {
    return Number(this.step);
  }

  /** Finds where the value is in the file, which is slow, when it is called. */
  get place(): () => Place {
    return () => this.origin.place(this.path);
  }

  /** An error whose reason is this value's path followed by `complaint`. */
  error(complaint: string, code?: ErrorCode): MeshFileError {
    const name = this.path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
    return this.origin.job.error(`${name.slice(1) || 'the JSON'} ${complaint}`, this.place(), code);
  }

  /** A member of this object. It does not exist if the object does not. */
  get(key: string): Json {
    if (this.exists && (typeof this.value !== 'object' || Array.isArray(this.value))) throw this.expected('an object');
    return new Json((this.value as Record<string, unknown> | undefined)?.[key], this.origin, this, key);
  }

  extension(name: string): Json {
    return this.get('extensions').get(name);
  }

  /** The items of this array: none if it does not exist. */
  items(): Json[] {
    return this.array().map((item, index) => new Json(item, this.origin, this, index));
  }

  /** The item of this array that `reference` holds the index of. */
  follow(reference: Json): Json {
    const index = reference.whole();
    const item = new Json(this.array()[index], this.origin, this, index);
    if (!item.exists) throw reference.error(`refers to ${this.step}[${index}], which does not exist`);
    return item;
  }

  /** A whole number from 0 up. */
  whole(fallback?: number): number {
    const value = this.value ?? fallback;
    if (typeof value !== 'number' || !Number.isSafeInteger(value) || value < 0) throw this.expected('a whole number');
    return value;
  }

  text(fallback?: string): string {
    const value = this.value ?? fallback;
    if (typeof value !== 'string') throw this.expected('a string');
    return value;
  }

  /** As many finite numbers as `fallback` has. */
  numbers(fallback: readonly number[]): readonly number[] {
    if (!this.exists) return fallback;
    const items = this.array();
    if (items.length === fallback.length && items.every(Number.isFinite)) return items as number[];
    const hint = items.length > fallback.length ? ` but has ${items.length}; is there a decimal comma in it?` : '';
    throw this.error(`must be ${fallback.length} finite numbers${hint}`);
  }

  private get path(): Path {
    return this.parent ? [...this.parent.path, this.step] : [];
  }

  private array(): unknown[] {
    if (!this.exists) return [];
    if (!Array.isArray(this.value)) throw this.expected('an array');
    return this.value;
  }

  private expected(kind: string): MeshFileError {
    if (!this.exists) return this.error('is missing');
    if (typeof this.value === 'object') return this.error(`must be ${kind}`);
    return this.error(`must be ${kind}, not ${quote(String(this.value))}`);
  }
}
