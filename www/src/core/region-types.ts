import type { Camera } from './camera.js';
import type { BodyId, FilterOptions, Probe, Vec2Like } from './types.js';

/** All that lies within a closed outline on the screen, between the camera's `near` and `far`, hidden or not. */
export interface Lasso {
  camera: Camera;
  /** At least three places in normalised device coordinates, as points or as `x, y, x, y, …`. It may be concave. */
  outline: ArrayLike<Vec2Like> | ArrayLike<number>;
}

/** A part of space: all that a probe takes up, or a lasso. */
export type Region = Probe | Lasso;

/** The options of `overlaps` and `trianglesIn`. */
export interface RegionOptions extends FilterOptions {
  /** Whether only what is wholly inside counts. The region must then be convex, or a lasso. Default false. */
  contained?: boolean;
}

/** What has begun or ceased to touch a sensor since the last call. Each list is ascending. */
export interface SensorEvents {
  entered: [sensor: BodyId, body: BodyId][];
  /** Either of the two may have been removed. */
  left: [sensor: BodyId, body: BodyId][];
}
