import { Arena } from '../../core/index.js';
import { type Python, startPython } from '../python.js';
import { EntitySync } from './entity-sync.js';
import type { ArenaFrame, Crash, DriverInput, Failure } from './protocol.js';

/** The functions of library/runner.py. */
interface Runner {
  load(source: string): void;
  before_step(throttle: number, steering: number, brake: number, horn: boolean, scriptDrives: boolean): void;
  after_step(time: number, events: string): void;
  picture(): string;
}

/** The part of a frame that Python describes. */
type Picture = Pick<ArenaFrame, 'paint' | 'strokes' | 'message' | 'outcome' | 'hasDriver' | 'viewHeight'>;

/** The slots of `Car._state`. */
const THROTTLE = 0;
const STEERING = 1;
const BRAKE = 2;
const SPEED = 3;
const CRASHES_SHOWN = 16;

/** A callback with the wrong parameters fails before any of its lines runs, so only the message leads to it. */
function lineOfMiscalled(message: string, source: string): number | null {
  const [, name, count] = /^TypeError: (\w+|<lambda>)\(\) takes (\d+) positional/.exec(message) ?? [];
  if (!name) return null;
  const heading = name === '<lambda>' ? /\blambda\b([^:]*):/ : new RegExp(`\\bdef\\s+${name}\\s*\\(([^)]*)\\)`);
  const fits = (row: string) =>
    heading
      .exec(row)?.[1]
      .split(',')
      .filter((part) => part.trim()).length === Number(count);
  const lines = source.split(/\r\n?|\n/).flatMap((row, index) => (fits(row) ? [index + 1] : []));
  // Methods of one name are all called alike, but lambdas are not.
  return lines.length === 1 || name !== '<lambda>' ? (lines[0] ?? null) : null;
}

/** One run of one level: a Python interpreter and the core's arena, side by side. It needs no DOM. */
export class Level {
  readonly #python: Python;
  readonly #entitySync: EntitySync;
  readonly #runner: Runner;
  #source = '';
  #carState = 0;
  #steps = 0;
  #crashes: Crash[] = [];
  #failure: Failure | null = null;
  #picture: Picture = { paint: [], strokes: [], message: '', outcome: null, hasDriver: false, viewHeight: 32 };

  private constructor(python: Python, library: Readonly<Record<string, string>>) {
    this.#python = python;
    this.#entitySync = new EntitySync(python);
    python.provide('_host', this.#hostModule());
    python.install('hitlab', library);
    this.#runner = python.functionsOf<Runner>('hitlab.runner', ['load', 'before_step', 'after_step', 'picture']);
  }

  /** Starts an interpreter with the library in it. The core must be initialised. */
  static async start(library: Readonly<Record<string, string>>): Promise<Level> {
    return new Level(await startPython(), library);
  }

  /** Gives the script this long from now. After that it fails, at the line that it has reached. */
  allow(milliseconds: number): void {
    this.#python.allow(milliseconds);
  }

  /** Runs the level's own lines. */
  load(source: string): void {
    this.#source = source;
    this.#guard(() => {
      this.#runner.load(source.replace(/^\uFEFF/, ''));
      this.#entitySync.sendPoses();
    });
  }

  step({ throttle, steering, brake, horn, scriptDrives }: DriverInput): void {
    this.#guard(() => {
      const entitySync = this.#entitySync;
      const control = (slot: number) => this.#python.numbers[this.#carState + slot];
      this.#runner.before_step(throttle, steering, brake, horn, scriptDrives);
      entitySync.sendPoses();

      const events = entitySync.arena.step({
        throttle: control(THROTTLE),
        steering: control(STEERING),
        brake: control(BRAKE),
      });
      this.#steps++;
      for (const { point, speed } of events) {
        if (speed > 0 && this.#crashes.length < CRASHES_SHOWN) this.#crashes.push({ point, speed });
      }

      entitySync.receivePoses();
      this.#python.numbers[this.#carState + SPEED] = entitySync.arena.car.speed;
      const rows = events.map(({ began, pair, speed }) => [
        began,
        entitySync.idOf(pair[0]),
        entitySync.idOf(pair[1]),
        speed,
      ]);
      this.#runner.after_step(this.#steps * Arena.stepSeconds, JSON.stringify(rows));
    });
  }

  /** Has the entities draw themselves, and gathers what has changed since the last frame. */
  frame(): ArenaFrame {
    this.#picture.paint = [];
    this.#guard(() => {
      this.#picture = JSON.parse(this.#runner.picture());
    });
    return {
      ...this.#picture,
      ...this.#entitySync.takeChanges(),
      step: this.#steps,
      car: this.#entitySync.arena.car,
      crashes: this.#crashes.splice(0),
      output: this.#python.takeOutput(),
      failure: this.#failure,
    };
  }

  dispose(): void {
    this.#entitySync.arena.dispose();
  }

  #guard(work: () => void): void {
    if (this.#failure) return;
    try {
      work();
    } catch (error) {
      const { message, line } = this.#python.explain(error, 'level.py');
      this.#failure = { message, line: line ?? lineOfMiscalled(message, this.#source) };
    }
  }

  #hostModule() {
    const entitySync = this.#entitySync;
    const ofPair = (test: (one: number, other: number) => boolean) => (first: number, second: number) => {
      const one = entitySync.bodyOf(first);
      const other = entitySync.bodyOf(second);
      return one !== undefined && other !== undefined && test(one, other);
    };
    return {
      stepSeconds: Arena.stepSeconds,
      attachCar: (pose: number, state: number) => {
        entitySync.attachCar(pose);
        this.#carState = state;
      },
      add: (description: string, pose: number) => entitySync.add(JSON.parse(description), pose),
      remove: (id: number) => entitySync.remove(id),
      restyle: (id: number, style: string) => entitySync.restyle({ id, ...JSON.parse(style) }),
      setTopSpeed: (speed: number) => entitySync.arena.setTopSpeed(speed),
      addSensor: (degrees: number, range: number, seesRoad: boolean) => entitySync.addSensor(degrees, range, seesRoad),
      sensedDistance: (sensor: number) => entitySync.sense(sensor).distance,
      sensedEntity: (sensor: number) => entitySync.idOf(entitySync.sense(sensor).entity),
      castRay: (x: number, y: number, degrees: number, range: number) =>
        JSON.stringify(entitySync.castRay([x, y], degrees, range)),
      isRoad: (x: number, y: number) => entitySync.arena.isRoad([x, y]),
      touches: ofPair((one, other) => entitySync.arena.touches(one, other)),
      encloses: ofPair((outer, inner) => entitySync.arena.encloses(outer, inner)),
    };
  }
}
