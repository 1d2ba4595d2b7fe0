import { KINDS, type Scene, writtenKey } from '../../../scene/index.js';

/** The `picked` key of each body that has one. */
type Picks = ReadonlyMap<string, string>;

function picksIn({ items }: Scene): Picks {
  const picked = items.filter((item) => writtenKey(item, 'picked') !== undefined);
  return new Map(picked.map((item) => [item.name, String(writtenKey(item, 'picked'))]));
}

function areSame(first: Picks, second: Picks): boolean {
  return first.size === second.size && [...first].every(([name, text]) => second.get(name) === text);
}

/** What Undo stroke goes back through. A figure has no undo of its own, and this one leaves other edits alone. */
export class PickHistory {
  private earlier: Picks[] = [];

  constructor(private scene: Scene) {}

  /** Takes every new scene, whether a stroke made it, or typing, or the playground's undo. */
  follow(scene: Scene): void {
    const before = picksIn(this.scene);
    this.scene = scene;
    if (areSame(before, picksIn(scene))) return;
    this.earlier.push(before);
    // Once a picked body has gone or has a new name, the earlier picks are of another scene.
    if ([...before.keys()].some((name) => !scene.get(name))) this.earlier = [];
  }

  /** Goes back to the picks before these, and gives the scene that has them. */
  undo(): Scene {
    const picks = this.earlier.pop();
    if (picks) this.scene = this.sceneWith(picks);
    return this.scene;
  }

  cleared(): Scene {
    return this.sceneWith(new Map());
  }

  private sceneWith(picks: Picks): Scene {
    const names = [...picksIn(this.scene).keys(), ...picks.keys()].filter(
      (name) => KINDS[this.scene.get(name)?.kind ?? '']?.keys.picked,
    );
    return names.reduce((edited, name) => edited.set(name, { picked: picks.get(name) }), this.scene);
  }
}
