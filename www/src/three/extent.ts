import { Box3, Sphere } from 'three';
import { type Attribute, floatsOf, versionOf } from './attributes.js';

/** Covers the rounding of vertices to 32 bits, as a share of the largest coordinate. */
const SLOP = 1e-6;

/** A box and a sphere about its centre, both around some vertices. A round mesh that turns is held better by the sphere. */
export class Extent {
  readonly box = new Box3();
  readonly sphere = new Sphere();

  /** Call this when `box` has been set. With the `vertices`, the sphere can be smaller than the box's own. */
  finish(vertices?: Float32Array): this {
    const { box, sphere } = this;
    const slop = SLOP * Math.max(box.min.length(), box.max.length());
    box.expandByScalar(slop).getBoundingSphere(sphere);
    if (!vertices) return this;
    const { x, y, z } = sphere.center;
    let most = 0;
    for (let at = 0; at < vertices.length; at += 3) {
      const squared = (vertices[at] - x) ** 2 + (vertices[at + 1] - y) ** 2 + (vertices[at + 2] - z) ** 2;
      if (squared > most) most = squared;
    }
    sphere.radius = Math.min(sphere.radius, Math.sqrt(most) + 2 * slop);
    return this;
  }
}

/** The sphere's numbers are here again, since each of a `Sphere`'s is a separate object to fetch. */
interface Measured {
  version: number;
  extent: Extent;
  sphere: [x: number, y: number, z: number, radius: number];
}

const measuredByPositions = new WeakMap<Attribute, Measured>();

/** Around every vertex, so that no change of the index, the groups or the draw range can matter. */
export function measure(position: Attribute): Measured {
  let known = measuredByPositions.get(position);
  if (known?.version === versionOf(position)) return known;
  // An attribute that lives only on the GPU has no array.
  const vertices = position.array ? floatsOf(position, 3) : new Float32Array(0);
  const extent = new Extent();
  extent.box.setFromArray(vertices);
  const { center, radius } = extent.finish(vertices).sphere;
  known = { version: versionOf(position), extent, sphere: [center.x, center.y, center.z, radius] };
  measuredByPositions.set(position, known);
  return known;
}
