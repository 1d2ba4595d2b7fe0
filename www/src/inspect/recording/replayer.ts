// Makes a recording's calls again, in a world of its own that gives out the same ids.

import {
  type BodyId,
  Character,
  type HeightField,
  Marble,
  type Mesh,
  type MoveReport,
  type TargetOptions,
  type World,
} from '../../core/index.js';
import { restoreMemory, worldWithIds } from '../../core/recording.js';
import type { CallOf, RecordedCall, RecordedFrames, RecordedQuery } from './calls.js';
import { optionsOf, StandIns } from './stand-ins.js';

/** The result of a call that cannot be made again as it was, and so is not compared. */
export const UNCHECKED = Symbol('unchecked');

interface ReplayedCharacter {
  character: Character;
  /** The bodies that its filter refuses in the move at hand. */
  answers: { refused: readonly BodyId[] };
}

export class Replayer {
  readonly world: World;
  /** How the last move came about, if the last call was one that can be explained. */
  report: MoveReport | undefined;
  private readonly standIns = new StandIns();
  private readonly characters = new Map<number, ReplayedCharacter>();
  private readonly marbles = new Map<number, Marble>();
  private hasSensorEvents = false;

  constructor({ start, frames }: RecordedFrames) {
    const calls = [start, ...frames].flat();
    this.world = worldWithIds(calls.flatMap((call) => (call.type === 'add' ? call.body : [])));
  }

  /** Makes a call, and gives its result in the form of the recorded one. */
  run(call: RecordedCall): unknown {
    const { world, standIns } = this;
    this.report = undefined;
    switch (call.type) {
      case 'add':
        return world.add(standIns.body(call.fields));
      case 'update':
        return world.update(call.body, standIns.whole(call.fields));
      case 'remove':
        return world.remove(call.body);
      case 'updateMesh':
        return (standIns.shared(call.shared) as Mesh).update(call.positions);
      case 'updateHeightField':
        return (standIns.shared(call.shared) as HeightField).update(call.patch);
      case 'newCharacter':
        return this.makeCharacter(call);
      case 'move':
        return this.move(call);
      case 'moveAndSlide': {
        const options = optionsOf(call.options);
        this.report = world.explain({ type: call.type, body: call.body, delta: call.delta, options });
        return world.moveAndSlide(call.body, call.delta, options);
      }
      case 'fall':
        return world.fall(call.body, call.velocity, call.seconds, optionsOf(call.options));
      case 'placeMarble':
        return this.placeMarble(call);
      case 'step':
        return this.step(call);
      default:
        return this.query(call);
    }
  }

  /** After a call that came out differently, puts things as the recording has them. */
  catchUp(call: RecordedCall): void {
    if (call.type === 'step') this.placeMarble(call);
    if (call.type !== 'move' && call.type !== 'moveAndSlide' && call.type !== 'fall') return;
    this.world.update(call.body, { position: call.result.position });
    if (call.type === 'move') this.makeCharacter(call);
  }

  dispose(): void {
    for (const { character } of this.characters.values()) character.dispose();
    for (const marble of this.marbles.values()) marble.dispose();
    this.world.dispose();
    this.standIns.dispose();
  }

  private query(call: RecordedQuery): unknown {
    const { world, standIns } = this;
    const options = optionsOf(call.options);
    switch (call.type) {
      case 'raycast':
      case 'raycastAll':
      case 'raycastAny':
      case 'pick':
        return world[call.type](call, options);
      case 'sphereCast':
      case 'sphereCastAll':
        return world[call.type](call, call.radius, options);
      case 'shapeCast':
      case 'shapeCastAll':
        return world[call.type](call, standIns.body(call.probe), options);
      case 'linecast':
        return world.linecast(call.from, call.to, options);
      case 'raycastBatch':
        return world.raycastBatch(call.rays, options);
      case 'closestPoint':
      case 'containsPoint':
        return world[call.type](call.point, options);
      case 'contacts':
        return world.contacts(standIns.probe(call.probe), options);
      case 'overlaps':
        return world.overlaps(standIns.region(call.probe), options);
      case 'trianglesIn':
        return world.trianglesIn(call.body, standIns.region(call.probe), options);
      case 'distance':
        return world.distance(standIns.probe(call.first), standIns.probe(call.second));
      case 'selectTarget':
        return world.selectTarget(standIns.camera(call.camera), options as TargetOptions);
      case 'sensorEvents': {
        // The first call's events are those since one that was not recorded.
        const isFirst = !this.hasSensorEvents;
        this.hasSensorEvents = true;
        const events = world.sensorEvents();
        return isFirst ? UNCHECKED : events;
      }
      case 'sceneRaycast':
        return UNCHECKED;
    }
  }

  private makeCharacter(call: CallOf<'move' | 'newCharacter'>): void {
    const answers = { refused: (call.type === 'move' && call.options?.refused) || [] };
    const filter = (id: BodyId) => !answers.refused.includes(id);
    const character = new Character(this.world, call.body, { ...call.settings, filter });
    this.characters.get(call.character)?.character.dispose();
    this.characters.set(call.character, { character, answers });
  }

  private move(call: CallOf<'move'>): unknown {
    if (!this.characters.has(call.character)) this.makeCharacter(call);
    const { character, answers } = this.characters.get(call.character) as ReplayedCharacter;
    const { maxSlope, stepHeight, snapDistance, up, mask, exclude, sensors } = call.settings;
    // Those that were not given are named too, so that they go back to their defaults.
    character.update({ maxSlope, stepHeight, snapDistance, up, mask, exclude, sensors });
    if (call.memory) restoreMemory(character, call.memory);
    answers.refused = call.options?.refused ?? [];
    this.report = character.explain(call.delta);
    return character.move(call.delta);
  }

  /** Makes the marble as it was after a call. */
  private placeMarble(call: CallOf<'step' | 'placeMarble'>): void {
    const marble = this.marbles.get(call.marble) ?? new Marble(this.world, call.settings);
    this.marbles.set(call.marble, marble);
    restoreMemory(marble, call.memory);
  }

  private step(call: CallOf<'step'>): unknown {
    const marble = this.marbles.get(call.marble);
    if (!marble) {
      // This step felt bodies that moved before the recording. One that takes no time leaves them to the next.
      if (call.seconds > 0) this.placeMarble(call);
      return UNCHECKED;
    }
    marble.step(call.seconds, { push: call.push, boundedPlanes: call.boundedPlanes });
    const { position, velocity, angularVelocity, rotation, log } = marble;
    return { position, velocity, angularVelocity, rotation, ...log };
  }
}
