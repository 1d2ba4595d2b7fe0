import { signal } from '@preact/signals';
import type { LabFrame } from '../../../lab-kit/lab.js';
import { mount } from '../../../lab-kit/mount.js';

const CSS = `
.inventory { position: absolute; left: 10px; bottom: 48px; display: flex; flex-wrap: wrap; gap: 6px; }
.inventory button { min-height: 30px; cursor: pointer; }
.inventory [aria-pressed='true'] { border-color: var(--selection); box-shadow: 0 0 0 1px var(--selection); font-weight: 600; }
@media (pointer: coarse) { .inventory { bottom: 126px; } }
.stage:has(.touch.used) .inventory { bottom: 126px; }
`;

/** What the player has picked up, and which of it is in hand. */
export class Inventory {
  private readonly names = signal<readonly string[]>([]);
  private readonly inHand = signal<string | null>(null);

  constructor(private readonly frame: LabFrame) {
    const View = () => this.view();
    frame.addStyle(CSS);
    mount(frame, 'hud', <View />);
  }

  get items(): readonly string[] {
    return this.names.value;
  }

  get selected(): string | null {
    return this.inHand.value;
  }

  add(name: string): void {
    this.names.value = [...this.items, name];
    this.frame.look(name, { hidden: true });
    this.select(name);
  }

  /** Goes through the items, and then to an empty hand. */
  selectNext(): void {
    const index = this.selected === null ? -1 : this.items.indexOf(this.selected);
    this.select(this.items[index + 1] ?? null);
    this.frame.announce(this.selected ?? 'Nothing in hand');
  }

  clear(): void {
    for (const name of this.items) this.frame.look(name, { hidden: false });
    this.names.value = [];
    this.select(null);
  }

  private select(name: string | null): void {
    this.inHand.value = name;
    this.frame.redraw();
  }

  private view() {
    return (
      // biome-ignore lint/a11y/useSemanticElements: these buttons are no form.
      <div class="inventory" role="group" aria-label="Inventory">
        {this.items.map((name) => (
          <button
            key={name}
            type="button"
            class="chip"
            tabIndex={-1}
            aria-pressed={name === this.selected}
            // The picture keeps the focus, and with it the keys that walk.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => this.select(this.selected === name ? null : name)}
          >
            {name}
          </button>
        ))}
      </div>
    );
  }
}
