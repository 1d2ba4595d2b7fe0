import { type BodyId, Character, type CharacterExplanation, type Vec3 } from '../../../core/index.js';
import type { Recording } from '../../../inspect/recording/recording.js';
import { recordRun } from '../../../lab-kit/course/record-run.js';
import { toRadians } from '../../../math/angles.js';
import { length, mix, scale, toVec3 } from '../../../math/vector.js';
import type { LiveScene } from '../../../scene/index.js';
import type { Level } from './level.js';

export const TICK = 1 / 60;

const GRAVITY = 18;
const MAX_FALL_SPEED = 40;
/** The share of the way to the wished speed that one tick makes up. */
const GRIP = { ground: 0.25, air: 0.08 };
/** A jump still counts for this many ticks after the ground was left, or before it is reached. */
const JUMP_GRACE_TICKS = 6;
/** Below this speed it stands. */
const STILL = 0.01;
/** In heights of the character. */
const SET_DOWN = 0.1;
/** Enough to tell of a stop for a while after it. */
const KEPT_TICKS = 2 / TICK;

/** What the sliders set. */
export interface Settings {
  /** In degrees. */
  maxSlope: number;
  stepHeight: number;
  snapDistance: number;
  speed: number;
  jump: number;
}

/** One tick's move, with all of its working. */
export interface Moment extends CharacterExplanation {
  seconds: number;
  /** The way that it faces, in radians about +y from −z. */
  heading: number;
}

/** A character in a level. It owns what `Character` leaves to a game: speed, gravity and jumping. */
export class Run {
  readonly recording: Recording;
  /** The last few, for drawing. */
  readonly moments: Moment[] = [];

  /** It is on no layer, so nothing else that asks the world sees it. */
  private readonly body: BodyId;
  private readonly character: Character;
  private ticks = 0;
  private walking: Vec3 = [0, 0, 0];
  private climb = 0;
  private heading = 0;
  private lastGrounded = -Infinity;
  private lastJumpWish = -Infinity;

  constructor(
    readonly level: Level,
    private readonly live: LiveScene,
  ) {
    this.placeMovers(0);
    this.body = live.world.add({ ...level.player, layers: 0 });
    this.recording = recordRun(live.world, TICK);
    this.character = new Character(live.world, this.body, { exclude: level.marker ? [level.marker.id] : [] });
    this.setDown();
  }

  get now(): Moment {
    return this.moments[this.moments.length - 1];
  }

  /** `steer` is level, and at most 1 long. Says whether the character fell off, and is back at the start. */
  tick(steer: Readonly<Vec3>, jumps: boolean, settings: Settings): boolean {
    const { maxSlope, stepHeight, snapDistance } = settings;
    this.character.update({ maxSlope: toRadians(maxSlope), stepHeight, snapDistance });
    this.recording.frame();
    this.ticks++;
    this.placeMovers(this.ticks * TICK);

    const { grounded } = this.now;
    this.walking = mix(this.walking, scale(steer, settings.speed), grounded ? GRIP.ground : GRIP.air);
    if (length(steer) > 0) this.heading = Math.atan2(-this.walking[0], -this.walking[2]);
    else if (length(this.walking) < STILL) this.walking = [0, 0, 0];

    if (grounded) this.lastGrounded = this.ticks;
    if (jumps) this.lastJumpWish = this.ticks;
    this.climb = Math.max(this.climb - GRAVITY * TICK, -MAX_FALL_SPEED);
    if (this.ticks - Math.min(this.lastGrounded, this.lastJumpWish) <= JUMP_GRACE_TICKS) {
      this.climb = settings.jump;
      this.lastGrounded = -Infinity;
      this.lastJumpWish = -Infinity;
    }

    const moment = this.move(scale([this.walking[0], this.climb, this.walking[2]], TICK));
    const hitsCeiling = moment.steps.some(({ kind }) => kind === 'ceiling');
    if (moment.grounded || hitsCeiling) this.climb = 0;
    const hasFallen = moment.position[1] < this.level.fallHeight;
    if (hasFallen) this.goBack();
    return hasFallen;
  }

  placeMovers(seconds: number): void {
    for (const { name, poseAt } of this.level.movers) this.live.move(name, poseAt(seconds));
  }

  /** Takes the character out of the world, and puts the scene's bodies back where its text has them. */
  dispose(): void {
    const { live } = this;
    this.recording.stop();
    this.character.dispose();
    live.world.remove(this.body);
    for (const { name } of this.level.movers) if (live.body(name)) live.move(name, null);
  }

  private goBack(): void {
    this.live.world.update(this.body, { position: toVec3(this.level.player.position) });
    this.walking = [0, 0, 0];
    this.climb = 0;
    this.setDown();
  }

  /** Finds the ground just below the start, so that a game that begins paused does not show it in the air. */
  private setDown(): void {
    this.move([0, -SET_DOWN * this.level.height, 0]);
  }

  private move(wish: Vec3): Moment {
    const explanation = this.character.explain(wish);
    this.character.move(wish);
    this.moments.push({ ...explanation, seconds: this.ticks * TICK, heading: this.heading });
    if (this.moments.length > KEPT_TICKS) this.moments.shift();
    return this.now;
  }
}
