import type { RawCamera } from './generated/world.js';
import { readNumber, readObject, readVector, writeVec3 } from './runtime/arguments.js';
import { accept, Reader, scratch } from './runtime/exchange.js';
import { bindings } from './runtime/modules.js';
import { Resource, rawOf } from './runtime/resource.js';
import type { CameraOptions, Ray, Vec2Like, Vec3, Vec3Like } from './types.js';

/** Everything that a camera is made from, with the defaults filled in. */
export interface CameraSettings extends Required<CameraOptions> {
  position: Vec3;
  target: Vec3;
  up: Vec3;
}

const DEFAULTS: Omit<CameraSettings, 'target'> = {
  position: [0, 0, 0],
  up: [0, 1, 0],
  fovY: Math.PI / 3,
  orthographic: null,
  aspect: 1,
  near: 0,
  far: Number.POSITIVE_INFINITY,
};

/**
 * Turns places on the screen into rays, and points into places on the screen. A place is in normalised device
 * coordinates: −1 to 1 from left to right, and from bottom to top.
 */
export class Camera extends Resource {
  #settings: CameraSettings;

  constructor(options: CameraOptions = {}) {
    const settings = stageSettings(DEFAULTS, options);
    super('Camera', accept(bindings().RawCamera.create()));
    this.#settings = settings;
  }

  /** Changes the settings that are given. `orthographic: null` goes back to perspective. */
  update(changes: CameraOptions): void {
    const settings = stageSettings(this.#settings, changes);
    accept(this.#raw.update());
    this.#settings = settings;
  }

  /** A copy of the settings. */
  get settings(): CameraSettings {
    return merged(this.#settings, {});
  }

  get position(): Vec3 {
    return [...this.#settings.position];
  }

  /** The unit vector to the right of the screen. */
  get right(): Vec3 {
    return Reader.ofScratch(this.#raw.axis(0)).vector();
  }

  /** The unit vector to the top of the screen. */
  get up(): Vec3 {
    return Reader.ofScratch(this.#raw.axis(1)).vector();
  }

  /** The unit vector into the screen. */
  get forward(): Vec3 {
    return Reader.ofScratch(this.#raw.axis(2)).vector();
  }

  /** The ray through a place on the screen. It starts at the eye, or in its plane when the view is orthographic. */
  ray(ndc: Vec2Like): Ray {
    const reader = Reader.ofScratch(this.#raw.ray(...readVector(ndc, 'ndc', 2)));
    return { origin: reader.vector(), direction: reader.vector() };
  }

  /** Where a point is on the screen, and its depth along the view, which is negative behind the camera. */
  project(point: Vec3Like): [ndcX: number, ndcY: number, depth: number] {
    writeVec3(scratch(), 0, point, 'point');
    return Reader.ofScratch(this.#raw.project()).vector();
  }

  /** Half the view's height at the depth of `point`, in the world's units. */
  unitsPerNdc(point: Vec3Like): number {
    writeVec3(scratch(), 0, point, 'point');
    return Reader.ofScratch(this.#raw.unitsPerNdc()).number();
  }

  /** The point of a plane that is under a place on the screen, or `null` if the plane is edge-on or behind. */
  pointOnPlane(ndc: Vec2Like, point: Vec3Like, normal: Vec3Like): Vec3 | null {
    writeVec3(scratch(), 0, point, 'point');
    writeVec3(scratch(), 3, normal, 'normal');
    const status = this.#raw.pointOnPlane(...readVector(ndc, 'ndc', 2));
    return status === 0 ? null : Reader.ofScratch(status).vector();
  }

  /** How far from `point` a line passes nearest to a place on the screen, or `null` if it is end-on or behind. */
  distanceAlongLine(ndc: Vec2Like, point: Vec3Like, direction: Vec3Like): number | null {
    writeVec3(scratch(), 0, point, 'point');
    writeVec3(scratch(), 3, direction, 'direction');
    const status = this.#raw.distanceAlongLine(...readVector(ndc, 'ndc', 2));
    return status === 0 ? null : Reader.ofScratch(status).number();
  }

  get #raw(): RawCamera {
    return rawOf(this);
  }
}

/** Lays out the changed settings for `crate/src/wasm/world/camera.rs`, and returns them. */
function stageSettings(base: typeof DEFAULTS, changes: CameraOptions): CameraSettings {
  const out = scratch();
  const settings = merged(base, readObject(changes, "the camera's options"));
  const { position, target, up, fovY, orthographic, aspect, near, far } = settings;
  out.set([...position, ...target, ...up, orthographic ? 1 : 0, orthographic?.height ?? fovY, aspect, near, far]);
  return settings;
}

function merged(base: typeof DEFAULTS & { target?: Vec3 }, changes: CameraOptions): CameraSettings {
  const given = { ...base, ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)) };
  const position = readVector(given.position, 'position', 3);
  const { target = [position[0], position[1], position[2] - 1], orthographic } = given;
  return {
    position,
    target: readVector(target, 'target', 3),
    up: readVector(given.up, 'up', 3),
    fovY: readNumber(given.fovY, 'fovY'),
    orthographic:
      orthographic === null
        ? null
        : { height: readNumber(readObject(orthographic, 'orthographic').height, 'orthographic.height') },
    aspect: readNumber(given.aspect, 'aspect'),
    near: readNumber(given.near, 'near'),
    far: given.far === Number.POSITIVE_INFINITY ? given.far : readNumber(given.far, 'far'),
  };
}
