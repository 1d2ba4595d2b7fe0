import { make } from '../../../element/dom.js';
import type { LabFrame } from '../../../lab-kit/lab.js';

const CSS = `
.inventory { position: absolute; left: 10px; bottom: 48px; display: flex; flex-wrap: wrap; gap: 6px; }
.inventory button { min-height: 30px; cursor: pointer; }
.inventory [aria-pressed='true'] { border-color: var(--selection); box-shadow: 0 0 0 1px var(--selection); font-weight: 600; }
@media (pointer: coarse) { .inventory { bottom: 126px; } }
.stage:has(.touch.used) .inventory { bottom: 126px; }
`;

/** What the player has picked up, and which of it is in hand. */
export class Inventory {
  readonly items: string[] = [];
  selected: string | null = null;
  private readonly element = make('div', { class: 'inventory', role: 'group', 'aria-label': 'Inventory' });

  constructor(private readonly frame: LabFrame) {
    frame.addStyle(CSS);
    frame.hud.append(this.element);
  }

  add(name: string): void {
    const button = make('button', { type: 'button', class: 'chip', tabindex: '-1' }, name);
    // The picture keeps the focus, and with it the keys that walk.
    button.addEventListener('mousedown', (event) => event.preventDefault());
    button.addEventListener('click', () => this.select(this.selected === name ? null : name));
    this.element.append(button);
    this.items.push(name);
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
    for (const name of this.items.splice(0)) this.frame.look(name, { hidden: false });
    this.element.replaceChildren();
    this.select(null);
  }

  private select(name: string | null): void {
    this.selected = name;
    for (const button of this.element.children) button.ariaPressed = String(button.textContent === name);
    this.frame.redraw();
  }
}
