import type { Vec2 } from '../../../core/index.js';
import { clamp } from '../../../math/numbers.js';
import { rotate2d } from '../../../math/rotation.js';
import { add, addScaled, subtract, toVec2 } from '../../../math/vector.js';
import type { Size, View } from '../../../render/display-list.js';
import { flatView } from '../../../render/framing.js';
import type { LevelCopy } from './level-copy.js';

/** The camera looks this many seconds of travel ahead of the car, but never more than this share of the view. */
const LEAD_SECONDS = 0.45;
const MAX_LEAD = 0.22;
/** It covers two thirds of the way to where it wants to be in this time. */
const LAG_SECONDS = 0.5;
/** At this speed, in metres a second, it shows twice as much. */
const DOUBLING_SPEED = 90;

/** Stays with the car. Only its lead and its height are damped, so it cannot be left behind at any speed. */
export class FollowCamera {
  #lead: Vec2 = [0, 0];
  #height: number | undefined;

  follow(levelCopy: LevelCopy, seconds: number, size: Size): View {
    const { at, angle } = levelCopy.carPose;
    const { car, viewHeight } = levelCopy.frame;
    const height = clamp(viewHeight, 5, 1000) * (1 + Math.min(Math.abs(car.speed) / DOUBLING_SPEED, 2));
    const lead = rotate2d([clamp(car.speed * LEAD_SECONDS, -MAX_LEAD * height, MAX_LEAD * height), 0], angle);

    const share = 1 - Math.exp(-seconds / LAG_SECONDS);
    this.#lead = toVec2(addScaled(this.#lead, subtract(lead, this.#lead), share));
    this.#height ??= height;
    this.#height += (height - this.#height) * share;
    // In a portrait picture, the height is raised so that the view is no narrower.
    return flatView(add(at, this.#lead), this.#height * Math.max(size.height / size.width, 1));
  }
}
