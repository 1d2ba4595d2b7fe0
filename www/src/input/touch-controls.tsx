import type { Stick } from './gamepad.js';

const STICK_PIXELS = 42;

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

/** A stick and buttons over the picture, which show on touch screens. */
export class TouchControls {
  readonly element = document.createElement('div');
  stick: Stick = [0, 0];

  constructor(private readonly touched: () => void) {
    this.element.className = 'touch';
  }

  addStick(): void {
    const pad = this.add('div', 'stick');
    const knob = pad.appendChild(Object.assign(document.createElement('div'), { className: 'knob' }));
    const tilt = (x: number, y: number) => {
      const reach = Math.max(Math.hypot(x, y), 1);
      this.stick = [x / reach, y / reach];
      knob.style.translate = `${this.stick[0] * 30}px ${-this.stick[1] * 30}px`;
    };
    const follow = (event: PointerEvent) => {
      const box = pad.getBoundingClientRect();
      tilt(
        (event.clientX - box.x - box.width / 2) / STICK_PIXELS,
        (box.y + box.height / 2 - event.clientY) / STICK_PIXELS,
      );
    };
    this.hold(pad, follow, () => tilt(0, 0));
  }

  addButton(label: string, setHeld: (held: boolean) => void): void {
    const button = Object.assign(this.add('button', ''), { type: 'button', textContent: label, tabIndex: -1 });
    const set = (held: boolean) => setHeld(button.classList.toggle('held', held));
    this.hold(
      button,
      () => set(true),
      () => set(false),
    );
  }

  private add<Tag extends 'div' | 'button'>(tag: Tag, className: string): HTMLElementTagNameMap[Tag] {
    return this.element.appendChild(Object.assign(document.createElement(tag), { className }));
  }

  /** Each control follows its own finger, and keeps that finger's events from the picture under it. */
  private hold(control: HTMLElement, follow: (event: PointerEvent) => void, release: () => void): void {
    let finger: number | null = null;
    control.addEventListener('pointerdown', (event) => {
      event.stopPropagation();
      event.preventDefault();
      finger = event.pointerId;
      if (event.isTrusted) control.setPointerCapture(finger);
      this.touched();
      follow(event);
    });
    control.addEventListener('pointermove', (event) => {
      event.stopPropagation();
      if (event.pointerId === finger) follow(event);
    });
    for (const type of ['pointerup', 'pointercancel'] as const) {
      control.addEventListener(type, (event) => {
        if (event.pointerId !== finger) return;
        finger = null;
        release();
      });
    }
  }
}
