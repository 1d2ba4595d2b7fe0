import { signal } from '@preact/signals';
import type { GameInput } from '../../input/game-input-types.js';
import type { Role } from '../../render/display-list.js';
import type { Pixel } from '../../render/viewport.js';
import type { LabFrame } from '../lab.js';
import { mount } from '../mount.js';

const CSS = `
:host([lab]) .stage { min-height: 340px; container-type: inline-size; }
/* A finger on the picture looks about, so some room is left to scroll by. */
:host([fill]) .frame { min-height: 0; overflow-y: auto; }
:host([fill]) .stage { min-height: min(340px, 100% - 60px); }
/* A value that grew and wrapped would resize the picture in the middle of a move. */
.readouts { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); column-gap: 12px; white-space: nowrap; }
.readouts dd { overflow: hidden; text-overflow: ellipsis; }
@media (max-width: 480px) { .readouts > :last-child:nth-child(odd) { grid-column: 1 / -1; } }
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

interface HudState {
  rows: readonly LedgerRow[];
  isOnTarget: boolean;
  device?: GameInput['device'];
  /** Where the reticle is, if not in the middle. */
  at?: Pixel;
}

/** What lies over the picture: a reticle, a ledger that says why each body was or was not chosen, and the controls. */
export class Hud {
  private readonly state = signal<HudState>({ rows: [], isOnTarget: false });

  constructor(
    frame: LabFrame,
    private readonly helpTexts: Partial<Record<GameInput['device'], string>>,
  ) {
    const View = () => this.view();
    frame.addStyle(CSS);
    mount(frame, 'hud', <View />);
  }

  show(rows: readonly LedgerRow[], isOnTarget: boolean, device: GameInput['device'], at?: Pixel): void {
    this.state.value = { rows, isOnTarget, device, at };
  }

  private view() {
    const { rows, isOnTarget, device, at } = this.state.value;
    const help = device && this.helpTexts[device];
    return (
      <>
        <div class={isOnTarget ? 'reticle on' : 'reticle'} style={at && { left: `${at[0]}px`, top: `${at[1]}px` }} />
        <ul class="ledger" hidden={rows.length === 0}>
          {rows.slice(0, MAX_ROWS).map(({ name, note, role }) => (
            <li style={{ '--role': `var(--${role})` }}>
              <b>{name}</b> <span>{note}</span>
            </li>
          ))}
        </ul>
        {help && <div class={'touch' in this.helpTexts ? 'help chip always' : 'help chip'}>{help}</div>}
      </>
    );
  }
}
