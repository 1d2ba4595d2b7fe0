import type { RawArena } from '../generated/extras.js';
import { readArenaEvent, readCar, readSensed } from '../generated/extras-table.js';
import { readFlag, readNumber, readOptions, refuse } from '../runtime/arguments.js';
import { extras } from '../runtime/instances.js';
import { decode, decodeList } from '../runtime/reader.js';
import { Resource, rawOf } from '../runtime/resource.js';
import type { Vec2Like } from '../types.js';
import { allocating } from './memory.js';
import { pointsIn, readPoint, readPointLists } from './points.js';
import { type Polygon, rawPolygon } from './polygon.js';
import type { Vec2 } from './types.js';

/** How an entity takes part in collisions. */
export interface EntityOptions {
  /** Whether it blocks others. Default true. */
  solid?: boolean;
  /** Kilograms, for a thing that can be pushed. Default: it moves only when it is told to. */
  mass?: number | null;
  /** Whether its meetings with entities other than the car are reported. Default false. */
  watched?: boolean;
}

/** Throttle and steering (left is positive) run from −1 to 1, and the brake from 0 to 1. */
export interface CarControls {
  throttle?: number;
  steering?: number;
  brake?: number;
}

/** The car after a step, in metres, seconds and radians. */
export interface CarState {
  /** Negative in reverse. */
  speed: number;
  wheelAngle: number;
  /** How fast the rear tyres are sliding sideways. */
  slip: number;
  /** From 0 to 1. */
  braking: number;
  onRoad: boolean;
}

/** Two entities began to touch, or ceased to. */
export interface ArenaEvent {
  began: boolean;
  /** The lower id first. */
  pair: [number, number];
  /** Where they met, and how fast they were closing if that stopped them. Zeros for a parting. */
  point: Vec2;
  speed: number;
}

/** The nearest solid entity along a ray, or `null` and the ray's whole range. */
export interface Sighting {
  entity: number | null;
  distance: number;
}

/** A top-down car, the entities that it can hit or drive over, and roads. Nothing tunnels, at any speed. */
export class Arena extends Resource {
  /** The car's id. */
  static readonly CAR = 0;

  constructor() {
    super('Arena', extras().RawArena.create());
  }

  /** The length of a step. */
  static get stepSeconds(): number {
    return extras().RawArena.stepSeconds();
  }

  /** The car's polygon, facing +x. */
  static get carOutline(): Vec2[] {
    return pointsIn(extras().RawArena.carOutline());
  }

  get car(): CarState {
    return decode(this.#raw.car(), readCar);
  }

  /** Adds a copy of a polygon, where it is now, and returns its id. */
  add(shape: Polygon, options: EntityOptions = {}): number {
    const {
      solid = true,
      mass = null,
      watched = false,
    } = readOptions(options, 'options', ['solid', 'mass', 'watched']);
    const kilograms = mass === null ? null : readNumber(mass, 'mass');
    const raw = rawPolygon(shape, 'shape');
    return allocating(() => this.#raw.add(raw, readFlag(solid, 'solid'), kilograms, readFlag(watched, 'watched')));
  }

  /** Adds a road along the points, and returns its id. Once there is one, the car is slower everywhere else. */
  addRoad(points: ArrayLike<Vec2Like>, width: number): number {
    const { coordinates } = readPointLists([points], () => 'points');
    return allocating(() => this.#raw.addRoad(coordinates, readNumber(width, 'width')));
  }

  /** Removes an entity or a road. The car, and an id that is not there, are left alone. */
  remove(entity: number): void {
    this.#raw.remove(readEntity(entity));
  }

  /** Has an entity travel there during the next step. The car and loose things are put there at once, and stop. */
  moveTo(entity: number, position: Vec2Like, rotation: number): void {
    const [x, y] = readPoint(position, 'position');
    this.#raw.moveTo(readEntity(entity), x, y, readNumber(rotation, 'rotation'));
  }

  setSolid(entity: number, solid: boolean): void {
    this.#raw.setSolid(readEntity(entity), readFlag(solid, 'solid'));
  }

  /** On a road, in metres a second. */
  setTopSpeed(speed: number): void {
    this.#raw.setTopSpeed(readNumber(speed, 'speed'));
  }

  /** Lets `stepSeconds` pass. */
  step(controls: CarControls = {}): ArenaEvent[] {
    const {
      throttle = 0,
      steering = 0,
      brake = 0,
    } = readOptions(controls, 'controls', ['throttle', 'steering', 'brake']);
    const events = this.#raw.step(
      readNumber(throttle, 'throttle'),
      readNumber(steering, 'steering'),
      readNumber(brake, 'brake'),
    );
    return decodeList(events, readArenaEvent);
  }

  /** `id, x, y, rotation` of the car and of each loose thing: all that the arena moves by itself. */
  loosePoses(): Float64Array {
    return this.#raw.loosePoses();
  }

  /** Reads a sensor that looks `angle` to the car's left. Its ray starts at the outline, `start` from the centre. */
  sense(angle: number, range: number, sees: 'solids' | 'road' = 'solids'): Sighting & { start: number } {
    if (sees !== 'solids' && sees !== 'road') refuse('sees', "'solids' or 'road'", sees);
    return decode(this.#raw.sense(readNumber(angle, 'angle'), readRange(range), sees === 'road'), readSensed);
  }

  /** Casts a ray at every solid entity but the car. */
  look(origin: Vec2Like, angle: number, range: number): Sighting {
    const [x, y] = readPoint(origin, 'origin');
    const { entity, distance } = decode(this.#raw.look(x, y, readNumber(angle, 'angle'), readRange(range)), readSensed);
    return { entity, distance };
  }

  /** An arena with no roads is paved all over. */
  isRoad(point: Vec2Like): boolean {
    return this.#raw.isRoad(...readPoint(point, 'point'));
  }

  touches(one: number, other: number): boolean {
    return this.#raw.touches(readEntity(one), readEntity(other));
  }

  /** Whether `inner` lies wholly within `outer`. */
  encloses(outer: number, inner: number): boolean {
    return this.#raw.encloses(readEntity(outer), readEntity(inner));
  }

  get #raw(): RawArena {
    return rawOf(this);
  }
}

function readEntity(id: unknown): number {
  return typeof id === 'number' && id >>> 0 === id ? id : refuse('entity', "an entity's id", id);
}

function readRange(range: unknown): number {
  return readNumber(range, 'range') >= 0 ? Number(range) : refuse('range', '0 or more', range);
}
