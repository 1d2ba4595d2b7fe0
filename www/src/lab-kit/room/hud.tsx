import { KeyedChildren, make, setHidden, setText } from '../../element/dom.js';
import type { GameInput } from '../../input/game-input-types.js';
import type { Role } from '../../render/display-list.js';
import type { LabFrame } from '../lab.js';

const CSS = `
:host([lab]) .stage { min-height: 340px; container-type: inline-size; }
/* A finger on the picture looks about, so some room is left to scroll by. */
:host([fill]) .frame { min-height: 0; overflow-y: auto; }
:host([fill]) .stage { min-height: min(340px, 100% - 60px); }
/* A value that grew and wrapped would resize the picture in the middle of a move. */
.readouts { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); column-gap: 12px; white-space: nowrap; }
.readouts dd { overflow: hidden; text-overflow: ellipsis; }
.ledger {
  position: absolute; left: 10px; top: 10px; max-width: calc(100% - 90px); margin: 0; padding: 5px 10px;
  border: 1px solid var(--line); border-radius: 8px; background: var(--veil); list-style: none;
  font-size: 12.5px; font-variant-numeric: tabular-nums;
}
.stage:has(.inset) .ledger { max-width: calc(100% - 150px); }
.ledger li { white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
.ledger b { font-weight: 600; }
.ledger b::before { content: ''; display: inline-block; width: 8px; height: 8px; margin-right: 6px; border-radius: 50%; background: var(--role); }
.ledger span { margin-left: 6px; color: var(--muted); }
.help { position: absolute; left: 50%; bottom: 10px; translate: -50%; width: max-content; max-width: calc(100% - 20px); text-align: center; color: var(--muted); }
@media (pointer: coarse) { .help:not(.always) { display: none; } }
.stage:has(.touch.used) .help:not(.always) { display: none; }
.reticle {
  position: absolute; left: 50%; top: 50%; translate: -50% -50%; width: 18px; height: 18px; border-radius: 50%;
  border: 2px solid var(--ink); box-shadow: 0 0 0 1.5px var(--veil), inset 0 0 0 1px var(--veil);
  background: radial-gradient(circle, var(--ink) 1.5px, transparent 2.2px);
}
.reticle.on { width: 26px; height: 26px; }
@container (width < 480px) { .ledger, .help { font-size: 11.5px; } .ledger { padding: 3px 7px; } }
`;

/** More rows than this would cover the picture. */
const MAX_ROWS = 6;

/** What became of one body. */
export interface LedgerRow {
  name: string;
  note: string;
  role: Role;
}

/** What lies over the picture: a reticle, a ledger that says why each body was or was not chosen, and the controls. */
export class Hud {
  readonly reticle = make('div', { class: 'reticle' });
  readonly help = make('div', { class: 'help chip' });
  private readonly ledger = make('ul', { class: 'ledger', hidden: '' });
  private readonly rows = new KeyedChildren(this.ledger, () => make('li', {}, make('b'), ' ', make('span')));

  constructor(
    frame: LabFrame,
    private readonly helpTexts: Partial<Record<GameInput['device'], string>>,
  ) {
    frame.addStyle(CSS);
    this.help.classList.toggle('always', 'touch' in helpTexts);
    frame.hud.append(this.reticle, this.ledger, this.help);
  }

  show(rows: readonly LedgerRow[], isOnTarget: boolean, device: GameInput['device']): void {
    const shown = [...rows.slice(0, MAX_ROWS).entries()];
    this.rows.update(
      shown,
      ([index]) => String(index),
      (row, [, { name, note, role }]) => {
        setText(row.children[0], name);
        setText(row.children[1], note);
        row.style.setProperty('--role', `var(--${role})`);
      },
    );
    setHidden(this.ledger, rows.length === 0);
    this.reticle.classList.toggle('on', isOnTarget);
    setText(this.help, this.helpTexts[device] ?? '');
    setHidden(this.help, !this.helpTexts[device]);
  }
}
