import { isWorldLoaded, loadWorld } from '../core/on-demand.js';
import { distance } from '../math/vector.js';
import type { LiveScene } from '../scene/index.js';

/**
 * `name`, if that body's overlaps can be shown now. A basic figure lacks contacts, so it fetches the whole core once
 * the body comes near another, and then calls `redraw`.
 */
export function overlapsShownFor(name: string | null, live: LiveScene, redraw: () => void): string | null {
  if (name === null || isWorldLoaded()) return name;
  const body = live.body(name);
  if (body && isNearAnother(live, body.id)) {
    // If it cannot be fetched, the figure goes on without overlaps.
    loadWorld().then(redraw, () => {});
  }
  return null;
}

function isNearAnother({ world }: LiveScene, id: number): boolean {
  const bounds = world.bounds(id);
  if (!bounds) return world.size > 1;
  const center = bounds.min.map((least, axis) => (least + bounds.max[axis]) / 2);
  return world.closestPoint(center, { exclude: [id], maxDistance: distance(bounds.min, bounds.max) / 2 }) !== null;
}
