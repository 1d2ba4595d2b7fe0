import { Marble, type MarbleContact, type MarbleSweep, type Quat, type Vec3 } from '../../../core/index.js';
import type { Recording } from '../../../inspect/recording/recording.js';
import { recordRun } from '../../../lab-kit/course/record-run.js';
import { addScaled, distance, length, scale } from '../../../math/vector.js';
import type { LiveScene } from '../../../scene/index.js';
import type { Course, Gate } from './course.js';

/** The game moves in the marble's own inner steps, so the same inputs always give the same run. */
export const TICK = 1 / 120;

// In radii and seconds, so that a level plays the same at any size.
const GRAVITY = 40;
/** Drag grows with the square of the speed, and limits that to about 20 on the flat. */
const ON_GROUND = { push: 30, drag: 0.06 };
const IN_AIR = { push: 12, drag: 0.025 };
const ROLLING_RESISTANCE = 0.12;

/** It can still be pushed hard for this many ticks after it last touched, which rides out small hops. */
const GRIP_TICKS = 10;
/** Enough for the wake. */
const KEPT_TICKS = 60;

/** The marble at the end of one tick, and what happened during it. */
export interface Moment {
  seconds: number;
  position: Vec3;
  velocity: Vec3;
  rotation: Quat;
  sweeps: MarbleSweep[];
  contacts: MarbleContact[];
}

export type RunEvent = 'checkpoint' | 'fell' | 'finished';

/** One attempt at a course. It knows nothing of the page, so tests can replay it. */
export class Run {
  readonly recording: Recording;
  /** The last few, for drawing. */
  readonly moments: Moment[] = [];
  readonly reached = new Set<Gate>();
  ticks = 0;
  falls = 0;
  finished = false;

  private readonly marble: Marble;
  private home: Vec3;
  private ticksInAir = 0;

  constructor(
    readonly course: Course,
    private readonly live: LiveScene,
  ) {
    const { start, radius } = course;
    this.placeMovers(0);
    this.recording = recordRun(live.world, TICK);
    const gravity = [0, -GRAVITY * radius, 0];
    this.marble = new Marble(live.world, { position: start, radius, gravity, rollingResistance: ROLLING_RESISTANCE });
    this.home = start;
    this.remember();
  }

  get now(): Moment {
    return this.moments[this.moments.length - 1];
  }

  /** `steer` is level, and at most 1 long. */
  tick(steer: Readonly<Vec3>, boundedPlanes = false): RunEvent | undefined {
    const { radius, checkpoints, goals, fallHeight } = this.course;
    const [x, , z] = this.now.velocity;
    const grip = this.ticksInAir < GRIP_TICKS ? ON_GROUND : IN_AIR;
    const push = addScaled(scale(steer, grip.push * radius), [x, 0, z], (-grip.drag * length([x, 0, z])) / radius);
    this.recording.frame();
    this.placeMovers(++this.ticks * TICK);
    this.marble.step(TICK, { push, boundedPlanes });
    this.remember();

    const { position, contacts } = this.now;
    this.ticksInAir = contacts.length > 0 ? 0 : this.ticksInAir + 1;
    if (position[1] < fallHeight) {
      this.falls++;
      this.respawn();
      return 'fell';
    }
    const isAt = (gate: Gate) => distance(position, addScaled(gate.at, [0, 1, 0], radius)) < gate.radius + radius;
    this.finished = goals.some(isAt);
    if (this.finished) return 'finished';
    const checkpoint = checkpoints.find((gate) => !this.reached.has(gate) && isAt(gate));
    if (!checkpoint) return undefined;
    this.reached.add(checkpoint);
    this.home = addScaled(checkpoint.at, [0, 1, 0], radius);
    return 'checkpoint';
  }

  /** Back to the last checkpoint. The clock runs on. */
  respawn(): void {
    Object.assign(this.marble, { position: this.home, velocity: [0, 0, 0], angularVelocity: [0, 0, 0] });
    this.remember();
    Object.assign(this.now, { sweeps: [], contacts: [] });
  }

  placeMovers(seconds: number): void {
    for (const { name, poseAt } of this.course.movers) this.live.move(name, poseAt(seconds));
  }

  /** Puts the scene's bodies back where its text has them. */
  dispose(): void {
    this.recording.stop();
    this.marble.dispose();
    for (const { name } of this.course.movers) if (this.live.body(name)) this.live.move(name, null);
  }

  private remember(): void {
    const { position, velocity, rotation, log } = this.marble;
    this.moments.push({ seconds: this.ticks * TICK, position, velocity, rotation, ...log });
    if (this.moments.length > KEPT_TICKS) this.moments.shift();
  }
}
