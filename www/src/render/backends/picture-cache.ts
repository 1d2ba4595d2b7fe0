import { dot, subtract } from '../../math/vector.js';
import { isEndless, sameShape, shapeKind } from '../../shapes/index.js';
import type { DisplayList, Palette, Solid } from '../display-list.js';
import { localBounds } from '../shapes.js';
import type { Viewport } from '../viewport.js';
import { type Shadow, shadowsOf } from './shading.js';

/** With more changes than this, drawing everything again is as quick. */
const MAX_PATCHES = 24;
/** Room for soft edges, in CSS pixels. */
const PATCH_MARGIN = 2;

/** Left, top, right and bottom, in CSS pixels. */
export type Rectangle = [number, number, number, number];

/** A record of the ground and solids that were drawn, which can tell how much of a new picture differs. */
export class PictureCache {
  readonly shadows: Shadow[];
  /** The view, the size, the switches and the shadows, as text that can be compared. */
  private readonly setting: string;
  /** Where each of the list's solids shows. Worked out when first needed, and handed on while the view is still. */
  private places: Rectangle[] | undefined;

  constructor(
    private readonly list: DisplayList,
    private readonly viewport: Viewport,
    private readonly palette: Palette,
    ratio: number,
  ) {
    this.shadows = shadowsOf(list);
    const shadowPlaces = this.shadows.map(({ center, bottom, radii }) => [center, bottom, radii]);
    this.setting = JSON.stringify([list.view, viewport.size, ratio, list.grid, list.flat, shadowPlaces]);
  }

  /** The parts of `drawn` that must be drawn again to give this: none, a few, or `null` for all of it. */
  patchesOver(drawn: PictureCache): Rectangle[] | null {
    const before = drawn.list;
    const now = this.list;
    const sameCounts = before.solids.length === now.solids.length && before.extras.length === now.extras.length;
    if (drawn.setting !== this.setting || drawn.palette !== this.palette || !sameCounts) return null;

    const changed = new Set<Solid>();
    for (const solid of [...before.tints.keys(), ...now.tints.keys()]) {
      if (before.tints.get(solid) !== now.tints.get(solid)) changed.add(solid);
    }
    now.extras.forEach((solid, index) => {
      if (!isAlike(solid, before.extras[index])) changed.add(solid).add(before.extras[index]);
    });
    this.places = drawn.places;
    for (let index = 0; before.solids !== now.solids && index < now.solids.length; index++) {
      if (before.solids[index] === now.solids[index]) continue;
      if (changed.add(before.solids[index]).add(now.solids[index]).size > MAX_PATCHES) return this.forgetPlaces();
      if (this.places) this.places[index] = placeOf(now.solids[index], this.viewport);
    }
    if (changed.size > MAX_PATCHES || [...changed].some(hasNoPlace)) return null;
    return [...changed].map((solid) => placeOf(solid, this.viewport));
  }

  /** The list, with only the solids that show in some patches. */
  within(patches: readonly Rectangle[]): DisplayList {
    const { list, viewport } = this;
    this.places ??= list.solids.map((solid) => placeOf(solid, viewport));
    const { places } = this;
    const kept = new Uint8Array(places.length);
    for (const [left, top, right, bottom] of patches) {
      for (let index = 0; index < places.length; index++) {
        const place = places[index];
        if (place[0] < right && place[2] > left && place[1] < bottom && place[3] > top) kept[index] = 1;
      }
    }
    return { ...list, solids: list.solids.filter((_, index) => kept[index]) };
  }

  private forgetPlaces(): null {
    this.places = undefined;
    return null;
  }
}

/** A plane is everywhere, and a mesh that has been replaced can no longer say where it was. */
function hasNoPlace({ shape }: Solid): boolean {
  return isEndless(shape) || shapeKind(shape.type).resource?.(shape).disposed === true;
}

/** A rectangle that a solid stays within. */
function placeOf(solid: Solid, viewport: Viewport): Rectangle {
  const { width, height } = viewport.size;
  const bounds = localBounds(solid.shape);
  if (!bounds) return [0, 0, width, height];
  const reach = Math.hypot(...solid.scale.map((scale, axis) => scale * Math.max(-bounds.min[axis], bounds.max[axis])));
  const radius = solid.shear ? reach * (1 + Math.hypot(...solid.shear)) : reach;
  const depth = viewport.depth(solid.position);
  if (depth - radius < viewport.near) return [0, 0, width, height];

  const offset = subtract(solid.position, viewport.view.position);
  const depths = viewport.orthographic ? [1] : [depth - radius, depth + radius];
  const least = (across: number) =>
    Math.min(...depths.map((each) => ((across - radius) * viewport.focal) / each)) - PATCH_MARGIN;
  const x = dot(offset, viewport.right);
  const y = -dot(offset, viewport.up);
  return [width / 2 + least(x), height / 2 + least(y), width / 2 - least(-x), height / 2 - least(-y)];
}

function isAlike(a: Solid, b: Solid): boolean {
  const describe = (solid: Solid) => JSON.stringify({ ...solid, shape: null });
  return sameShape(a.shape, b.shape) && describe(a) === describe(b);
}
