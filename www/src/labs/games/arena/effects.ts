import type { Vec2 } from '../../../core/index.js';
import { rotate2d } from '../../../math/rotation.js';
import { addScaled, distance } from '../../../math/vector.js';
import type { Sketch } from '../../../render/sketch.js';
import type { Crash } from '../../../scripting/arena/protocol.js';
import { type LevelCopy, placed } from './level-copy.js';
import type { VisibleArea } from './scenery.js';

/** In steps of the level, so that they pause when it does. */
const TRACK_LIFE = 600;
const SPARK_LIFE = 20;
const MAX_TRACKS = 60;
const POINTS_A_TRACK = 24;
/** In metres a second. */
const SKIDDING_SLIP = 1.1;
const SPARKING_SPEED = 2;
const REAR_WHEELS: Vec2[] = [
  [-1.25, 0.8],
  [-1.25, -0.8],
];

interface Track {
  /** One line for each rear wheel. */
  lines: Vec2[][];
  onRoad: boolean;
  step: number;
}

/** Tyre marks and sparks. They are the page's own, and change nothing in the level. */
export class Effects {
  #tracks: Track[] = [];
  #current: Track | undefined;
  #sparks: (Crash & { step: number })[] = [];

  note(levelCopy: LevelCopy): void {
    const { car, crashes, step } = levelCopy.frame;
    const fresh = crashes.filter(({ speed }) => speed > SPARKING_SPEED).map((crash) => ({ ...crash, step }));
    this.#sparks = [...this.#sparks, ...fresh].filter((spark) => step - spark.step < SPARK_LIFE).slice(-20);

    const speed = Math.abs(car.speed);
    const leavesMarks = car.onRoad
      ? Math.abs(car.slip) > SKIDDING_SLIP || (car.braking > 0.5 && speed > 6)
      : speed > 0.5;
    const pose = levelCopy.sprites.get(0)?.before;
    if (leavesMarks && pose) this.#extend(placed(pose, REAR_WHEELS), car.onRoad, step);
    else this.#current = undefined;
  }

  drawTracks(sketch: Sketch, area: VisibleArea, now: number): void {
    for (const { lines, onRoad, step } of this.#tracks) {
      const opacity = (onRoad ? 0.35 : 0.3) * Math.min(2 * (1 - (now - step) / TRACK_LIFE), 1);
      if (opacity <= 0) continue;
      for (const line of lines)
        sketch.line(line, { color: onRoad ? '#14161a' : 'brown', width: area.pixels(0.3), opacity });
    }
  }

  drawSparks(sketch: Sketch, now: number): void {
    for (const { point, speed, step } of this.#sparks) {
      const age = (now - step + 1) / SPARK_LIFE;
      const reach = Math.min(0.8 + speed / 10, 3) * Math.sqrt(age);
      for (let ray = 0; ray < 9; ray++) {
        const direction = rotate2d([0.6 + 0.2 * (ray % 3), 0], step + ray * 2.4);
        const ends = [addScaled(point, direction, reach * age), addScaled(point, direction, reach)];
        sketch.line(ends, { color: 'yellow', width: 2, opacity: Math.max(1 - age ** 2, 0) });
      }
    }
  }

  #extend(wheels: Vec2[], onRoad: boolean, step: number): void {
    const ends = this.#current?.lines.map((line) => line[line.length - 1]);
    const gap = ends ? distance(ends[0], wheels[0]) : Number.POSITIVE_INFINITY;
    if (gap < 0.4) return;
    const carriesOn = ends && gap < 12;
    if (!carriesOn || this.#current?.onRoad !== onRoad || this.#current.lines[0].length >= POINTS_A_TRACK) {
      this.#current = { lines: wheels.map((_, wheel) => (carriesOn ? [ends[wheel]] : [])), onRoad, step };
      this.#tracks = [...this.#tracks.slice(1 - MAX_TRACKS), this.#current];
    }
    for (const [wheel, line] of this.#current.lines.entries()) line.push(wheels[wheel]);
  }
}
