import type { ButtonBinding, GameInput, GameInputOptions } from './game-input-types.js';
import { readGamepads, type Stick } from './gamepad.js';
import { isForControl } from './pointers.js';
import { TouchControls } from './touch-controls.js';

export { TOUCH_CSS } from './touch-controls.js';

const RADIANS_PER_PIXEL = { locked: 0.0024, dragged: 0.005 };
const RADIANS_PER_SECOND = 2.4;
/** A trigger counts as held beyond this. */
const HELD = 0.3;

/** By `KeyboardEvent.code`, so they are in the same places on any layout: left, right, down, up. */
const WASD = ['KeyA', 'KeyD', 'KeyS', 'KeyW'];
const ARROWS = ['ArrowLeft', 'ArrowRight', 'ArrowDown', 'ArrowUp'];
const IJKL = ['KeyJ', 'KeyL', 'KeyK', 'KeyI'];

/** The game that was last touched or focused. Only it hears the gamepad. */
let lastUsed: object | null = null;

/** Keys, mouse, gamepad and touch, as one stick to move, one to look, and named buttons. */
export class GameControls<Name extends string> implements GameInput<Name> {
  move: Stick = [0, 0];
  look: Stick = [0, 0];
  device: GameInput['device'] = matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard';

  private readonly bindings: [Name, ButtonBinding][];
  private readonly touch: TouchControls;
  /** Key codes, `mouse0` and the like, and `touch:name`. */
  private readonly down = new Set<string>();
  /** What went down since the last sample, so that a tap between two frames is not lost. */
  private readonly tapped = new Set<string>();
  private amounts = new Map<Name, number>();
  private former = new Map<Name, number>();
  private turned: Stick = [0, 0];
  private dragging: { id: number; x: number; y: number } | null = null;
  private lockRefused = false;

  constructor(
    private readonly stage: HTMLElement,
    private readonly options: GameInputOptions<Name>,
    signal: AbortSignal,
    /** The reader has begun to play, by a key, a press or a finger. */
    private readonly played: () => void,
  ) {
    this.bindings = Object.entries(options.buttons ?? {}) as [Name, ButtonBinding][];
    this.touch = new TouchControls(() => this.play('touch'));
    if (signal.aborted) return;
    const buttons = this.bindings.flatMap(([name, { label }]) =>
      label ? { label, setHeld: (held: boolean) => this.set(`touch:${name}`, held) } : [],
    );
    this.touch.mount(stage, options.stick !== false, buttons, signal);
    if (options.look) stage.style.touchAction = 'none';
    lastUsed ??= this;
    this.listen(signal);
    signal.addEventListener('abort', () => {
      stage.style.touchAction = '';
      if (this.pointerLocked) document.exitPointerLock();
      if (lastUsed === this) lastUsed = null;
    });
  }

  get pointerLocked(): boolean {
    return (this.stage.getRootNode() as ShadowRoot).pointerLockElement === this.stage;
  }

  amount(button: Name): number {
    return this.amounts.get(button) ?? 0;
  }

  held(button: Name): boolean {
    return this.amount(button) > HELD;
  }

  pressed(button: Name): boolean {
    return this.held(button) && !this.wasHeld(button);
  }

  released(button: Name): boolean {
    return !this.held(button) && this.wasHeld(button);
  }

  /** Takes the state for one frame. */
  sample(seconds: number): void {
    lastUsed ??= this;
    const pad = lastUsed === this ? readGamepads() : { left: [0, 0], right: [0, 0], buttons: [] };
    if ([...pad.left, ...pad.right, ...pad.buttons].some(Boolean)) this.device = 'gamepad';
    const on = (source: string) => Number(this.down.has(source) || this.tapped.has(source));
    const stick = (...sets: string[][]) => {
      const [left, right, down, up] = [0, 1, 2, 3].map((way) => Math.max(...sets.map((codes) => on(codes[way]))));
      return [right - left, up - down];
    };
    const arrowsLook = this.options.arrows === 'look';
    const [moveKeys, lookKeys] = arrowsLook ? [stick(WASD), stick(IJKL, ARROWS)] : [stick(WASD, ARROWS), stick(IJKL)];

    const [x, y] = [0, 1].map((axis) => moveKeys[axis] + pad.left[axis] + this.touch.stick[axis]);
    const excess = Math.max(Math.hypot(x, y), 1);
    this.move = [x / excess, y / excess];
    this.look = this.turned.map(
      (turned, axis) => turned + (lookKeys[axis] + pad.right[axis]) * RADIANS_PER_SECOND * seconds,
    ) as Stick;

    this.former = this.amounts;
    this.amounts = new Map();
    for (const [name, { keys = [], mouse, gamepad = [] }] of this.bindings) {
      const sources = [...keys, `mouse${mouse}`, `touch:${name}`].map(on);
      this.amounts.set(name, Math.max(...sources, ...gamepad.map((index) => pad.buttons[index] ?? 0)));
    }
    this.turned = [0, 0];
    this.tapped.clear();
  }

  private wasHeld(button: Name): boolean {
    return (this.former.get(button) ?? 0) > HELD;
  }

  private use(device: GameInput['device']): void {
    this.device = device;
    lastUsed = this;
    if (device === 'touch') this.touch.isUsed.value = true;
  }

  private play(device: GameInput['device']): void {
    this.use(device);
    this.played();
  }

  private set(source: string, down: boolean): void {
    if (down && !this.down.has(source)) this.tapped.add(source);
    this.down[down ? 'add' : 'delete'](source);
  }

  private listen(signal: AbortSignal): void {
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
      capture = false,
    ) => this.stage.addEventListener(type, listener, { signal, capture });
    on('keydown', (event) => this.keyDown(event), true);
    on('keyup', (event) => this.set(event.code, false), true);
    on('focusin', () => this.use(this.device));
    on('focusout', () => this.down.clear());
    on('pointerdown', (event) => this.pointerDown(event));
    on('pointermove', (event) => this.pointerMove(event));
    on('pointerup', (event) => this.pointerUp(event));
    on('pointercancel', (event) => this.pointerUp(event));
    on('contextmenu', (event) => this.bindings.some(([, { mouse }]) => mouse === 2) && event.preventDefault());
    document.addEventListener('pointerlockerror', () => this.refuseLock(), { signal });
  }

  private keyDown(event: KeyboardEvent): void {
    const isBound = this.bindings.some(([, { keys }]) => keys?.includes(event.code));
    const isOurs = isBound || [WASD, ARROWS, IJKL].some((codes) => codes.includes(event.code));
    if (!isOurs || event.target !== this.stage || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.play('keyboard');
    this.set(event.code, true);
  }

  private pointerDown(event: PointerEvent): void {
    if (isForControl(event)) return;
    const isMouse = event.pointerType === 'mouse';
    this.play(isMouse ? 'keyboard' : 'touch');
    // The figure has taken this press for a handle or a body.
    if (event.defaultPrevented && this.options.look) return;
    const locking = isMouse && this.options.look === 'lock' && !this.pointerLocked;
    if (locking) Promise.resolve(this.stage.requestPointerLock?.()).catch(() => this.refuseLock());
    // The click that takes the lock is not also a shot.
    if (isMouse && (!locking || this.lockRefused)) this.set(`mouse${event.button}`, true);
    if (!this.options.look || this.pointerLocked) return;
    this.dragging = { id: event.pointerId, x: event.clientX, y: event.clientY };
    if (event.isTrusted && !locking) this.stage.setPointerCapture(event.pointerId);
  }

  private pointerMove(event: PointerEvent): void {
    const { dragging } = this;
    if (event.pointerType === 'mouse') this.followMouseButtons(event);
    if (this.pointerLocked) this.turn(event.movementX, event.movementY, RADIANS_PER_PIXEL.locked);
    else if (dragging?.id === event.pointerId && event.buttons !== 0) {
      this.turn(event.clientX - dragging.x, event.clientY - dragging.y, RADIANS_PER_PIXEL.dragged);
      Object.assign(dragging, { x: event.clientX, y: event.clientY });
    }
  }

  /** A second button that goes down or up while another is held comes as a move. */
  private followMouseButtons({ button, buttons }: PointerEvent): void {
    [1, 4, 2].forEach((bit, index) => {
      if (!(buttons & bit) || button === index) this.set(`mouse${index}`, Boolean(buttons & bit));
    });
  }

  private pointerUp(event: PointerEvent): void {
    if (this.dragging?.id === event.pointerId) this.dragging = null;
    if (event.pointerType === 'mouse') this.followMouseButtons(event);
  }

  private turn(right: number, down: number, radiansPerPixel: number): void {
    this.turned = [this.turned[0] + right * radiansPerPixel, this.turned[1] - down * radiansPerPixel];
  }

  private refuseLock(): void {
    this.lockRefused = true;
  }
}
