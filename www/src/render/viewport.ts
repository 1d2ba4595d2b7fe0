import type { CameraOptions, Vec3 } from '../core/index.js';
import { toRadians } from '../math/angles.js';
import type { Point } from '../math/vector.js';
import { addScaled, cross, distance, length, mix, normalize, perpendiculars, scale, subtract } from '../math/vector.js';
import type { Size, View } from './display-list.js';

export const DEFAULT_FOV_Y = toRadians(35);

/** What is nearer than this share of the way to the target is cut off. */
const NEAR_SHARE = 0.005;

/** CSS pixels from the picture's top left. */
export type Pixel = [x: number, y: number];

/** A view fitted to a picture's size. It subtracts the eye in f64, so far-off scenes draw as steadily as near ones. */
export class Viewport {
  readonly forward: Vec3;
  readonly right: Vec3;
  readonly up: Vec3;
  readonly orthographic: boolean;
  /** From the eye to the target. */
  readonly reach: number;
  /** The least depth that is drawn. An orthographic view also shows what is behind its eye. */
  readonly near: number;
  /** Pixels for each unit: at a depth of 1 in perspective, and at any depth otherwise. */
  readonly focal: number;

  constructor(
    readonly view: View,
    readonly size: Size,
  ) {
    this.reach = distance(view.target, view.position) || 1;
    const toTarget = subtract(view.target, view.position);
    this.forward = length(toTarget) > 0 ? normalize(toTarget) : [0, 0, -1];
    const side = cross(this.forward, normalize(view.up ?? [0, 1, 0]));
    this.right = length(side) > 1e-9 ? normalize(side) : sideWhenLookingAlongUp(this.forward);
    this.up = cross(this.right, this.forward);
    this.orthographic = Boolean(view.orthographic);
    const height = view.orthographic?.height ?? 2 * Math.tan((view.fovY ?? DEFAULT_FOV_Y) / 2);
    this.focal = size.height / height;
    this.near = this.orthographic ? -10 * Math.max(this.reach, height) : this.reach * NEAR_SHARE;
  }

  /** The same view, for the core's `Camera`. */
  get cameraOptions(): CameraOptions {
    const { position, fovY = DEFAULT_FOV_Y, orthographic = null } = this.view;
    // An orthographic ray must start behind everything that is drawn.
    const eye = this.orthographic ? addScaled(position, this.forward, this.near) : position;
    const target = addScaled(position, this.forward, this.reach);
    const aspect = this.size.width / this.size.height;
    const near = this.reach * NEAR_SHARE;
    return { position: eye, target, up: this.up, fovY, orthographic, aspect, near, far: near * 1e9 };
  }

  /** How far ahead of the eye a point is. */
  depth(point: Point): number {
    return this.along(this.forward, point);
  }

  sees(point: Point): boolean {
    return this.depth(point) >= this.near;
  }

  /** Meaningful only for points that the viewport `sees`. */
  project(point: Point): Pixel {
    const pixels = this.orthographic ? this.focal : this.focal / this.depth(point);
    return [
      this.size.width / 2 + this.along(this.right, point) * pixels,
      this.size.height / 2 - this.along(this.up, point) * pixels,
    ];
  }

  /** The length in the world that one pixel covers at a point's depth. */
  unitsPerPixel(point: Point): number {
    return (this.orthographic ? 1 : Math.max(this.depth(point), this.near)) / this.focal;
  }

  /** The unit direction in which a point is seen. */
  sightLine(point: Point): Vec3 {
    return this.orthographic ? this.forward : normalize(subtract(point, this.view.position));
  }

  /** The point at a depth that shows at a pixel. */
  unproject([x, y]: Readonly<Pixel>, depth: number): Vec3 {
    const units = (this.orthographic ? 1 : depth) / this.focal;
    const ahead = addScaled(this.view.position, this.forward, depth);
    const across = addScaled(ahead, this.right, (x - this.size.width / 2) * units);
    return addScaled(across, this.up, (this.size.height / 2 - y) * units);
  }

  /** The part of a segment that is in the picture or within `margin` pixels of it. */
  clipSegment(from: Point, to: Point, margin = 16): [Point, Point] | null {
    if (this.holds(from, margin) && this.holds(to, margin)) return [from, to];
    const start = this.clearances(from, margin);
    const end = this.clearances(to, margin);
    let enter = 0;
    let leave = 1;
    for (let side = 0; side < start.length; side++) {
      if (start[side] < 0 && end[side] < 0) return null;
      const crossing = start[side] / (start[side] - end[side]);
      if (start[side] < 0) enter = Math.max(enter, crossing);
      if (end[side] < 0) leave = Math.min(leave, crossing);
    }
    if (!(enter <= leave)) return null;
    return [enter === 0 ? from : mix(from, to, enter), leave === 1 ? to : mix(from, to, leave)];
  }

  /** The outline on the screen of the part of a polygon that is ahead of the eye. */
  projectRing(ring: readonly Point[]): Pixel[] {
    const pixels: Pixel[] = [];
    ring.forEach((point, index) => {
      const next = ring[(index + 1) % ring.length];
      const here = this.depth(point) - this.near;
      const there = this.depth(next) - this.near;
      if (here >= 0) pixels.push(this.project(point));
      if (here < 0 !== there < 0) pixels.push(this.project(mix(point, next, here / (here - there))));
    });
    return pixels;
  }

  private along(axis: Vec3, point: Point): number {
    const eye = this.view.position;
    return (point[0] - eye[0]) * axis[0] + (point[1] - eye[1]) * axis[1] + ((point[2] ?? 0) - eye[2]) * axis[2];
  }

  /** Most points are in the picture, and this tells so without making a list. */
  private holds(point: Point, margin: number): boolean {
    const depth = this.depth(point);
    const spread = (this.orthographic ? 1 : depth) / this.focal;
    return (
      depth >= this.near &&
      Math.abs(this.along(this.right, point)) <= (this.size.width / 2 + margin) * spread &&
      Math.abs(this.along(this.up, point)) <= (this.size.height / 2 + margin) * spread
    );
  }

  /** How far inside each wall of the view a point is. */
  private clearances(point: Point, margin: number): number[] {
    const depth = this.depth(point);
    const spread = (this.orthographic ? 1 : depth) / this.focal;
    const halfWidth = (this.size.width / 2 + margin) * spread;
    const halfHeight = (this.size.height / 2 + margin) * spread;
    const x = this.along(this.right, point);
    const y = this.along(this.up, point);
    return [depth - this.near, halfWidth - x, halfWidth + x, halfHeight - y, halfHeight + y];
  }
}

/** Seen from straight above, x still runs to the right. */
function sideWhenLookingAlongUp(forward: Vec3): Vec3 {
  return Math.abs(forward[1]) > 0.9 ? [1, 0, 0] : scale(perpendiculars(forward)[0], -1);
}
