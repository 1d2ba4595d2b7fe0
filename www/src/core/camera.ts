import { readRay } from './generated/figure-table.js';
import type { RawCamera } from './generated/world.js';
import { readNumber, readOptions, readVector, vectorArgument } from './runtime/arguments.js';
import { bindings } from './runtime/instances.js';
import { decode, decodeOrNull, readVec3 } from './runtime/reader.js';
import { Resource, rawOf, replaceRaw } from './runtime/resource.js';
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

const CAMERA_KEYS = ['position', 'target', 'up', 'fovY', 'orthographic', 'aspect', 'near', 'far'];

/**
 * Turns places on the screen into rays, and points into places on the screen. A place is in normalised device
 * coordinates: −1 to 1 from left to right, and from bottom to top.
 */
export class Camera extends Resource {
  #settings: CameraSettings;

  constructor(options: CameraOptions = {}) {
    const settings = merged(DEFAULTS, options);
    super('Camera', createRawCamera(bindings(), settings));
    this.#settings = settings;
  }

  /** Changes the settings that are given. `orthographic: null` goes back to perspective. */
  update(changes: CameraOptions): void {
    const settings = merged(this.#settings, changes);
    replaceRaw(this, createRawCamera(bindings(), settings));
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
    return decode(this.#raw.axis(0), readVec3);
  }

  /** The unit vector to the top of the screen. */
  get up(): Vec3 {
    return decode(this.#raw.axis(1), readVec3);
  }

  /** The unit vector into the screen. */
  get forward(): Vec3 {
    return decode(this.#raw.axis(2), readVec3);
  }

  /** The ray through a place on the screen. It starts at the eye, or in its plane when the view is orthographic. */
  ray(ndc: Vec2Like): Ray {
    return decode(this.#raw.ray(...readVector(ndc, 'ndc', 2)), readRay);
  }

  /** Where a point is on the screen, and its depth along the view, which is negative behind the camera. */
  project(point: Vec3Like): [ndcX: number, ndcY: number, depth: number] {
    return decode(this.#raw.project(vectorArgument(point, 'point', 3)), readVec3);
  }

  /** Half the view's height at the depth of `point`, in the world's units. */
  unitsPerNdc(point: Vec3Like): number {
    return this.#raw.unitsPerNdc(vectorArgument(point, 'point', 3));
  }

  /** The point of a plane that is under a place on the screen, or `null` if the plane is edge-on or behind. */
  pointOnPlane(ndc: Vec2Like, point: Vec3Like, normal: Vec3Like): Vec3 | null {
    const plane = [vectorArgument(point, 'point', 3), vectorArgument(normal, 'normal', 3)] as const;
    return decodeOrNull(this.#raw.pointOnPlane(...readVector(ndc, 'ndc', 2), ...plane), readVec3);
  }

  /** How far from `point` a line passes nearest to a place on the screen, or `null` if it is end-on or behind. */
  distanceAlongLine(ndc: Vec2Like, point: Vec3Like, direction: Vec3Like): number | null {
    const line = [vectorArgument(point, 'point', 3), vectorArgument(direction, 'direction', 3)] as const;
    return this.#raw.distanceAlongLine(...readVector(ndc, 'ndc', 2), ...line) ?? null;
  }

  get #raw(): RawCamera {
    return rawOf(this);
  }
}

export function createRawCamera({ RawCamera }: ReturnType<typeof bindings>, settings: CameraSettings): RawCamera {
  const { fovY, orthographic, aspect, near, far } = settings;
  const position = new Float64Array(settings.position);
  const target = new Float64Array(settings.target);
  const up = new Float64Array(settings.up);
  return RawCamera.create(position, target, up, fovY, orthographic?.height, aspect, near, far);
}

function merged(base: typeof DEFAULTS & { target?: Vec3 }, changes: CameraOptions): CameraSettings {
  readOptions(changes, "the camera's options", CAMERA_KEYS);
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
        : { height: readNumber(readOptions(orthographic, 'orthographic', ['height']).height, 'orthographic.height') },
    aspect: readNumber(given.aspect, 'aspect'),
    near: readNumber(given.near, 'near'),
    far: given.far === Number.POSITIVE_INFINITY ? given.far : readNumber(given.far, 'far'),
  };
}
