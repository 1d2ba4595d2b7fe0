import type { BodyId, Vec3, World } from '../../core/index.js';
import { unrecorded } from '../../inspect/recording/recorder.js';
import { clamp } from '../../math/numbers.js';
import { addScaled, distance } from '../../math/vector.js';
import type { Size, View } from '../../render/display-list.js';

// In radii of what it follows.
const DISTANCE = 19;
const CLEARANCE = 0.6;
/** How quickly it backs out again once a wall is past, as a rate a second. */
const RECOVERY = 4;
const MAX_PITCH = 1.45;
const FOV_RADIANS = 0.95;
/** In radians, and in order of preference. */
const SIDE_ANGLES = [0.35, 0.9].flatMap((pitch) => [1, -1, 0.5, -0.5, 0].map((turn) => ({ turn, pitch })));

/** Follows the player at a constant distance, and comes nearer only to stay out of walls. */
export class ChaseCamera {
  private yaw = 0;
  private pitch = 0.5;
  private distance = DISTANCE;

  /** It looks through the bodies of `exclude`. */
  constructor(private readonly exclude: readonly BodyId[] = []) {}

  turn([right, up]: readonly [number, number]): void {
    this.yaw -= right;
    this.pitch = clamp(this.pitch - up, -MAX_PITCH, MAX_PITCH);
  }

  /** A nearer view, off to one side, from where the player's path is not seen end on. It takes the side with most room. */
  aside(world: World, target: Vec3, radius: number, size: Size): View {
    const views = SIDE_ANGLES.map(({ turn, pitch }) => {
      const camera = new ChaseCamera(this.exclude);
      Object.assign(camera, { yaw: this.yaw + turn, pitch, distance: 0.6 * DISTANCE });
      return camera.follow(world, target, radius, 0, size);
    });
    const roomOf = ({ position }: View) => Math.round(distance(position, target) / radius);
    return views.reduce((best, view) => (roomOf(view) > roomOf(best) ? view : best));
  }

  /** The level direction in the world that a stick means. */
  steer([right, forward]: readonly [number, number]): Vec3 {
    const sin = Math.sin(this.yaw);
    const cos = Math.cos(this.yaw);
    return [right * cos - forward * sin, 0, -right * sin - forward * cos];
  }

  follow(world: World, target: Vec3, radius: number, seconds: number, { width, height }: Size): View {
    const direction = addScaled([0, Math.sin(this.pitch), 0], this.steer([0, -1]), Math.cos(this.pitch));
    const options = { maxDistance: DISTANCE * radius, exclude: this.exclude };
    // The camera casts even while the game is paused, so its casts are kept out of the recording.
    const wall = unrecorded(world, () => world.sphereCast({ origin: target, direction }, CLEARANCE * radius, options));
    const room = wall ? Math.max(wall.distance / radius, 0.1) : DISTANCE;
    this.distance = Math.min(room, DISTANCE + (this.distance - DISTANCE) * Math.exp(-RECOVERY * seconds));
    // A tall screen keeps the width of the view, and not its height.
    const fovY = FOV_RADIANS * clamp(Math.sqrt(height / width), 1, 1.35);
    return { position: addScaled(target, direction, this.distance * radius), target, fovY };
  }
}
