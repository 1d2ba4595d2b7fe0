import { type BodyId, type Hit, type QueryOptions, World } from '../../core/index.js';
import type { Point } from '../../math/vector.js';
import { addScaled, distance } from '../../math/vector.js';
import { shapeKind } from '../../shapes/index.js';
import { cameraFor, toNdc } from '../camera.js';
import type { Solid } from '../display-list.js';
import { isGround, isOpaque, seesPlaneFromOutside } from '../shapes.js';
import type { Pixel, Viewport } from '../viewport.js';

const OPAQUE_LAYER = 1;
const CLEAR_LAYER = 2;
const FLOOR_LAYER = 4;

/** A mark this many pixels behind a surface still counts as on it. Less, and marks on a surface flicker. */
const ON_SURFACE_PIXELS = 2;

/**
 * The solids of a picture, in a world of their own. The scene's world will not do for finding what the eye sees:
 * there a body may have another collider, or be hidden, and a lab's extra solids are missing.
 */
export class Occluders {
  private readonly world = new World();
  private readonly solidOfBody = new Map<BodyId, Solid>();
  private readonly scene = new Slots(this.world, this.solidOfBody);
  private readonly extras = new Slots(this.world, this.solidOfBody);

  sync(solids: readonly Solid[], extras: readonly Solid[]): void {
    this.scene.sync(solids);
    this.extras.sync(extras);
  }

  get planes(): Solid[] {
    return [...this.scene.planes, ...this.extras.planes];
  }

  /** For each point, whether an opaque solid lies between it and the eye. */
  hide(viewport: Viewport, points: readonly Point[]): boolean[] {
    if (this.solidOfBody.size === 0 || points.length === 0) return points.map(() => false);
    const rays = new Float64Array(points.length * 6);
    const clearRuns = points.map((point, index) => {
      // A picking ray starts at the eye, which is seen in no direction.
      const sight = viewport.depth(point) === 0 ? viewport.forward : viewport.sightLine(point);
      const eye = viewport.orthographic
        ? addScaled(point, sight, viewport.near - viewport.depth(point))
        : viewport.view.position;
      rays.set(eye, index * 6);
      rays.set(sight, index * 6 + 3);
      return distance(eye, point) - ON_SURFACE_PIXELS * viewport.unitsPerPixel(point);
    });
    const { distances } = this.world.raycastBatch(rays, { ...this.seenFrom(viewport), mask: OPAQUE_LAYER });
    return clearRuns.map((run, index) => distances[index] < run);
  }

  /** The solid that shows at a pixel. */
  pick(viewport: Viewport, pixel: Pixel): { solid: Solid; hit: Hit } | null {
    const hit = this.world.raycast(cameraFor(viewport).ray(toNdc(viewport, pixel)), this.seenFrom(viewport));
    const solid = hit && this.solidOfBody.get(hit.body);
    return solid ? { solid, hit } : null;
  }

  /** The height of the floor below a point: a plane, or the top of a box or a quad. */
  floorUnder(point: Point): number | null {
    const hits = this.world.raycastAll({ origin: point, direction: [0, -1, 0] }, { mask: FLOOR_LAYER });
    return hits.find((hit) => !hit.inside && hit.normal[1] > 0.99)?.point[1] ?? null;
  }

  dispose(): void {
    this.world.dispose();
  }

  private seenFrom(viewport: Viewport): QueryOptions {
    const unseen = [this.scene, this.extras].flatMap((slots) =>
      slots.planes.filter((plane) => !seesPlaneFromOutside(viewport, plane)).map((plane) => slots.idOf(plane)),
    );
    return { solid: false, exclude: unseen };
  }
}

/** One body for each place in a list of solids. Only the places that changed cost anything. */
class Slots {
  planes: Solid[] = [];
  private solids: readonly Solid[] = [];
  private readonly ids: BodyId[] = [];

  constructor(
    private readonly world: World,
    private readonly solidOfBody: Map<BodyId, Solid>,
  ) {}

  idOf(solid: Solid): BodyId {
    return this.ids[this.solids.indexOf(solid)];
  }

  sync(solids: readonly Solid[]): void {
    if (solids === this.solids) return;
    for (let index = 0; index < Math.max(solids.length, this.solids.length); index++) {
      if (solids[index] !== this.solids[index]) this.replace(index, this.solids[index], solids[index]);
    }
    this.solids = solids;
    this.planes = solids.filter(isGround);
  }

  private replace(index: number, before: Solid | undefined, solid: Solid | undefined): void {
    const keepsShape = before?.shape === solid?.shape && !before?.shear;
    if (!keepsShape && this.solidOfBody.delete(this.ids[index])) this.world.remove(this.ids[index]);
    if (!solid) return;
    const { shape, position, rotation, scale, shear } = solid;
    const floor = shapeKind(shape.type).floor ? FLOOR_LAYER : 0;
    const placement = {
      position,
      rotation,
      scale,
      shear,
      layers: isOpaque(solid) ? OPAQUE_LAYER | floor : CLEAR_LAYER,
    };
    if (keepsShape) this.world.update(this.ids[index], placement);
    else this.ids[index] = this.world.add({ shape, ...placement });
    this.solidOfBody.set(this.ids[index], solid);
  }
}
