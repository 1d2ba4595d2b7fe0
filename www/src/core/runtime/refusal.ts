/** Makes the errors that Rust throws. `crate/src/wasm/refusal.rs` calls these. */

import { type ErrorCode, HitlabError } from '../errors.js';

/** Rings that are not a polygon. The code is `'invalid-polygon'`. */
export class PolygonError extends HitlabError {
  /** The ring at fault: 0 is the outer one. */
  readonly ring: number;
  /** Where the rings cross, or where a hole has strayed to, before any position or rotation. */
  readonly point: [x: number, y: number] | undefined;

  constructor(message: string, ring: number, point?: [x: number, y: number]) {
    super('invalid-polygon', message);
    this.ring = ring;
    this.point = point;
  }
}

export function refusal(code: ErrorCode, message: string): HitlabError {
  return new HitlabError(code, message);
}

export function polygonRefusal(message: string, ring: number, x?: number, y?: number): PolygonError {
  return new PolygonError(message, ring, x === undefined || y === undefined ? undefined : [x, y]);
}

let kept: HitlabError | undefined;

export function keepRefusal(error: HitlabError): void {
  kept = error;
}

/** Passes on the count that a hot call returned, or throws its refusal. */
export function accept(status: number): number {
  if (status === -1) throw kept;
  return status;
}
