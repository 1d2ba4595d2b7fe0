import { type Signal, signal, useSignal } from '@preact/signals';
import { render } from 'preact';
import { useRef } from 'preact/hooks';
import type { Stick } from './gamepad.js';

const STICK_PIXELS = 42;
const KNOB_PIXELS = 30;

export const TOUCH_CSS = `
.touch { position: absolute; inset: auto 14px 14px; display: none; align-items: flex-end; gap: 10px; pointer-events: none; }
.touch.used { display: flex; }
@media (pointer: coarse) { .touch { display: flex; } }
.touch > * {
  flex: none; border: 1px solid var(--muted); border-radius: 50%; pointer-events: auto; touch-action: none;
  background: color-mix(in srgb, var(--paper) 62%, transparent);
}
.touch .stick { width: 104px; height: 104px; margin-right: auto; padding: 29px; }
.touch .knob { width: 44px; height: 44px; border-radius: 50%; background: var(--muted); opacity: 0.75; }
.touch button { width: 58px; height: 58px; padding: 0; font-size: 12.5px; font-weight: 500; }
.touch button:first-of-type { margin-left: auto; }
.touch button.held { background: var(--selection); }
`;

/** A button on the screen, and what to tell when it is pressed or let go. */
export interface TouchButton {
  label: string;
  setHeld(held: boolean): void;
}

type FingerEvent = PointerEvent & { currentTarget: HTMLElement };

/** A stick and buttons over the picture, which show on touch screens. */
export class TouchControls {
  /** A finger has been used, so they show even where the main pointer is a mouse. */
  readonly isUsed = signal(false);
  private readonly tilt = signal<Stick>([0, 0]);

  constructor(private readonly touched: () => void) {}

  get stick(): Stick {
    return this.tilt.peek();
  }

  /** Shows them until the lab is left. */
  mount(stage: HTMLElement, hasStick: boolean, buttons: readonly TouchButton[], life: AbortSignal): void {
    const { isUsed, tilt, touched } = this;
    const View = () => (
      <div class={isUsed.value ? 'touch used' : 'touch'}>
        {hasStick && <StickView tilt={tilt} touched={touched} />}
        {buttons.map((button) => (
          <ButtonView key={button.label} {...button} touched={touched} />
        ))}
      </div>
    );
    const root = stage.appendChild(document.createElement('div'));
    render(<View />, root);
    life.addEventListener('abort', () => {
      render(null, root);
      root.remove();
    });
  }
}

function StickView({ tilt, touched }: { tilt: Signal<Stick>; touched(): void }) {
  const follow = (event: FingerEvent | null) => {
    tilt.value = event ? tiltToward(event) : [0, 0];
  };
  const [x, y] = tilt.value;
  return (
    <div class="stick" {...useFinger(touched, follow)}>
      <div class="knob" style={{ translate: `${x * KNOB_PIXELS}px ${-y * KNOB_PIXELS}px` }} />
    </div>
  );
}

function tiltToward({ currentTarget, clientX, clientY }: FingerEvent): Stick {
  const box = currentTarget.getBoundingClientRect();
  const x = (clientX - box.x - box.width / 2) / STICK_PIXELS;
  const y = (box.y + box.height / 2 - clientY) / STICK_PIXELS;
  const reach = Math.max(Math.hypot(x, y), 1);
  return [x / reach, y / reach];
}

function ButtonView({ label, setHeld, touched }: TouchButton & { touched(): void }) {
  const isHeld = useSignal(false);
  const follow = (event: FingerEvent | null) => {
    isHeld.value = event !== null;
    setHeld(isHeld.value);
  };
  return (
    <button type="button" class={isHeld.value ? 'held' : undefined} tabIndex={-1} {...useFinger(touched, follow)}>
      {label}
    </button>
  );
}

/** Each control follows its own finger, and keeps its events from the picture. `follow` gets `null` when it lifts. */
function useFinger(touched: () => void, follow: (event: FingerEvent | null) => void) {
  const finger = useRef<number | null>(null);
  const release = ({ pointerId }: FingerEvent) => {
    if (pointerId !== finger.current) return;
    finger.current = null;
    follow(null);
  };
  return {
    onPointerDown(event: FingerEvent) {
      event.stopPropagation();
      event.preventDefault();
      finger.current = event.pointerId;
      if (event.isTrusted) event.currentTarget.setPointerCapture(event.pointerId);
      touched();
      follow(event);
    },
    onPointerMove(event: FingerEvent) {
      event.stopPropagation();
      if (event.pointerId === finger.current) follow(event);
    },
    onPointerUp: release,
    onPointerCancel: release,
  };
}
