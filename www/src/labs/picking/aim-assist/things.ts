import type { LabFrame } from '../../../lab-kit/lab.js';
import { showMoves } from '../../../lab-kit/room/bodies.js';
import { PLAYER } from '../../../lab-kit/room/layers.js';
import { add, scale, subtract } from '../../../math/vector.js';
import { readKey } from '../../../scene/index.js';
import type { Inventory } from './inventory.js';

/** All that aim assist needs of an object. */
export interface Interactable {
  /** What the popup says. While it is empty, the object is not interactable. */
  title(): string;
  /** Does it, and says what happened. */
  act(): string;
  update?(seconds: number): void;
}

const DOOR_TRAVEL = [1.2, 0, 0];
/** The share of its way that the door has left to go shrinks at this rate a second. */
const DOOR_RATE = 6;

function pickup(name: string, inventory: Inventory): Interactable {
  return {
    title: () => `Take the ${name}`,
    act() {
      inventory.add(name);
      return name === 'gem' ? 'The gem is yours. Well done!' : `You have the ${name}.`;
    },
  };
}

class Door implements Interactable {
  private state: 'locked' | 'shut' | 'open' = 'locked';

  constructor(
    private readonly frame: LabFrame,
    private readonly inventory: Inventory,
  ) {}

  title(): string {
    if (this.state !== 'locked') return this.state === 'open' ? 'Close the door' : 'Open the door';
    const { selected } = this.inventory;
    if (selected === 'brass key') return 'Unlock the door';
    return selected ? `Locked: the ${selected} does not fit` : 'Locked: find a key';
  }

  act(): string {
    if (this.state === 'locked' && this.inventory.selected !== 'brass key') return 'It will not move.';
    this.state = this.state === 'open' ? 'shut' : 'open';
    return `The door slides ${this.state}.`;
  }

  update(seconds: number): void {
    const { live } = this.frame;
    const door = live.body('door');
    if (!door) return;
    const goal = add(readKey<number[]>(door.item, 'at'), scale(DOOR_TRAVEL, Number(this.state === 'open')));
    const step = scale(subtract(goal, door.position), Math.min(DOOR_RATE * seconds, 1));
    const { contacts } = live.world.moveAndSlide(door.id, step, { mask: this.state === 'shut' ? PLAYER : 0 });
    // Like a lift's, it opens again for whoever is in the way.
    if (contacts.length > 0 && Math.abs(step[0]) > 1e-3) this.state = 'open';
    showMoves(this.frame, [door]);
  }
}

/** The room's objects as they are at the start, by the names of their bodies. */
export function makeInteractables(frame: LabFrame, inventory: Inventory): Map<string, Interactable> {
  let isLit = false;
  const light = (on: boolean) => {
    isLit = on;
    frame.look('lamp', on ? { color: '#ffe27a' } : null);
    frame.look('switch', on ? { color: 'green' } : null);
  };
  light(false);

  const lightSwitch: Interactable = {
    title: () => (isLit ? 'Turn the lamp off' : 'Turn the lamp on'),
    act() {
      light(!isLit);
      return isLit ? 'There is light enough to read by.' : 'The lamp goes out.';
    },
  };
  const book: Interactable = {
    title: () => (isLit ? 'Read the book' : ''),
    act: () => '“Brass for the door. A gem lies behind this wall.”',
  };
  return new Map([
    ...['brass key', 'iron key', 'gem'].map((name) => [name, pickup(name, inventory)] as const),
    ['door', new Door(frame, inventory)],
    ['switch', lightSwitch],
    ['book', book],
  ]);
}
