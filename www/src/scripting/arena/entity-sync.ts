import { Arena, Polygon, type Vec2 } from '../../core/index.js';
import { toDegrees, toRadians } from '../../math/angles.js';
import type { Python } from '../python.js';
import type { ArenaFrame, Beam, Look, Style } from './protocol.js';

const MAX_DISTANCE = 1e9;

/** What `arena.add` sends. */
interface Description extends Omit<Look, 'id'> {
  mass: number | null;
  watched: boolean;
}

/** An entity, as the script and the core each know it. */
interface SyncedEntity {
  /** The script's name for it. */
  id: number;
  /** The core's name for it. Text, and entities with no polygon, have none. */
  body: number | undefined;
  /** Roads cannot be moved or made solid. */
  isRoad: boolean;
  /** Where its x, y and angle in degrees lie among Python's numbers. */
  slot: number;
  /** Those numbers, when the core last heard of them. */
  pose: [x: number, y: number, degrees: number];
}

/** Keeps the core's arena in step with the script's entities, and notes what the page has yet to be told. */
export class EntitySync {
  readonly arena = new Arena();
  readonly #python: Python;
  readonly #syncedById = new Map<number, SyncedEntity>();
  readonly #syncedByBody = new Map<number, SyncedEntity>();
  readonly #sensors: Pick<Beam, 'angle' | 'range' | 'seesRoad'>[] = [];
  #lastId = 0;
  #added = new Map<number, Look>();
  #restyled = new Map<number, Style>();
  #removed: number[] = [];
  #moved = new Set<SyncedEntity>();

  constructor(python: Python) {
    this.#python = python;
  }

  attachCar(slot: number): void {
    const look = { kind: 'car', color: 'query', text: '', solid: true, width: 0 } as const;
    this.#enrol({ ...look, id: 0, rings: [Arena.carOutline] }, Arena.CAR, slot);
  }

  add({ mass, watched, width = 0, ...look }: Description, slot: number): number {
    const [x, y, degrees] = checked(this.#readPose(slot));
    const placement = { position: [x, y], rotation: toRadians(degrees) };
    let body: number | undefined;
    if (look.kind === 'road') {
      body = this.arena.addRoad(look.rings[0], width);
    } else if (look.rings.length > 0) {
      const shape = new Polygon(look.rings, placement);
      body = this.arena.add(shape, { solid: look.solid, mass, watched });
      shape.dispose();
    }
    this.#enrol({ ...look, width, id: ++this.#lastId }, body, slot);
    return this.#lastId;
  }

  remove(id: number): void {
    const synced = this.#syncedById.get(id);
    if (!synced) return;
    if (synced.body !== undefined) {
      this.arena.remove(synced.body);
      this.#syncedByBody.delete(synced.body);
    }
    this.#syncedById.delete(id);
    this.#moved.delete(synced);
    this.#restyled.delete(id);
    if (!this.#added.delete(id)) this.#removed.push(id);
  }

  restyle(style: Style): void {
    const body = this.bodyOf(style.id);
    if (body !== undefined) this.arena.setSolid(body, style.solid);
    this.#restyled.set(style.id, style);
  }

  /** The core's name for an entity that has a polygon, once the core knows where the script has put it. */
  bodyOf(id: number): number | undefined {
    const synced = this.#syncedById.get(id);
    if (!synced || synced.isRoad) return undefined;
    this.#sendPose(synced);
    return synced.body;
  }

  idOf(body: number | null): number | null {
    return body === null ? null : (this.#syncedByBody.get(body)?.id ?? null);
  }

  addSensor(degrees: number, range: number, seesRoad: boolean): void {
    this.#sensors.push({ angle: toRadians(degrees), range, seesRoad });
  }

  sense(sensor: number) {
    const { angle, range, seesRoad } = this.#sensors[sensor];
    this.bodyOf(0);
    return this.arena.sense(angle, range, seesRoad ? 'road' : 'solids');
  }

  castRay(origin: Vec2, degrees: number, range: number): [id: number | null, distance: number] {
    const { entity, distance } = this.arena.look(origin, toRadians(degrees), range);
    return [this.idOf(entity), distance];
  }

  /** Tells the core of every entity that the script has moved. */
  sendPoses(): void {
    for (const synced of this.#syncedById.values()) this.#sendPose(synced);
  }

  /** Tells the script of every entity that the core has moved. */
  receivePoses(): void {
    const poses = this.arena.loosePoses();
    for (let at = 0; at < poses.length; at += 4) {
      const synced = this.#syncedByBody.get(poses[at]);
      if (!synced) continue;
      const [x, y, degrees] = synced.pose;
      if (x === poses[at + 1] && y === poses[at + 2] && toRadians(degrees) === poses[at + 3]) continue;
      synced.pose = [poses[at + 1], poses[at + 2], withinHalfTurn(toDegrees(poses[at + 3]))];
      this.#python.numbers.set(synced.pose, synced.slot);
      this.#moved.add(synced);
    }
  }

  /** The changes since the last call. */
  takeChanges(): Pick<ArenaFrame, 'added' | 'restyled' | 'removed' | 'poses' | 'beams'> {
    const changes = {
      added: [...this.#added.values()],
      restyled: [...this.#restyled.values()],
      removed: this.#removed.splice(0),
      poses: this.#takePoses(),
      beams: this.#sensors.map((sensor, number) => {
        const { start, distance } = this.sense(number);
        return { ...sensor, start, distance };
      }),
    };
    this.#added.clear();
    this.#restyled.clear();
    return changes;
  }

  #takePoses(): number[] {
    const poses: number[] = [];
    for (const { id, pose } of this.#moved) poses.push(id, pose[0], pose[1], toRadians(pose[2]));
    this.#moved.clear();
    return poses;
  }

  #enrol(look: Look, body: number | undefined, slot: number): void {
    const synced: SyncedEntity = { id: look.id, body, isRoad: look.kind === 'road', slot, pose: this.#readPose(slot) };
    this.#syncedById.set(look.id, synced);
    if (body !== undefined) this.#syncedByBody.set(body, synced);
    this.#added.set(look.id, look);
    this.#moved.add(synced);
  }

  #readPose(slot: number): SyncedEntity['pose'] {
    const { numbers } = this.#python;
    return [numbers[slot], numbers[slot + 1], numbers[slot + 2]];
  }

  #sendPose(synced: SyncedEntity): void {
    const { numbers } = this.#python;
    const { slot, pose } = synced;
    const isUnmoved = numbers[slot] === pose[0] && numbers[slot + 1] === pose[1] && numbers[slot + 2] === pose[2];
    if (isUnmoved || synced.isRoad) return;
    const [x, y, degrees] = checked(this.#readPose(slot));
    synced.pose = [x, y, degrees];
    this.#moved.add(synced);
    if (synced.body !== undefined) this.arena.moveTo(synced.body, [x, y], toRadians(degrees));
  }
}

/** Python's setters do not check, because a script may call them thousands of times in a step. */
function checked(pose: SyncedEntity['pose']): SyncedEntity['pose'] {
  if (Math.abs(pose[0]) <= MAX_DISTANCE && Math.abs(pose[1]) <= MAX_DISTANCE && Number.isFinite(pose[2])) return pose;
  throw new Error(
    `An entity's x, y and angle became ${pose.join(', ')}. They must be numbers, and x and y within 1e9.`,
  );
}

function withinHalfTurn(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}
