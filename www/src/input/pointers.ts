import { distance } from '../math/vector.js';
import type { Pixel } from '../render/viewport.js';
import { CameraDrag } from './camera-drag.js';
import type { CameraRig } from './camera-rig.js';
import type { Drag } from './drag.js';

/** A press that strays less than this is a click. */
const CLICK_PIXELS = { mouse: 2, touch: 5 };
const ZOOM_PER_WHEEL_PIXEL = 0.0015;
const WHEEL_REST_MS = 200;

/** What the pointers act on. */
export interface PointerTarget {
  readonly rig: CameraRig;
  /** Whether the reader may move the camera. */
  readonly cameraIsFree: boolean;
  /** Whether the figure has the page to itself, so that no gesture need be left for scrolling. */
  readonly ownsGestures: boolean;
  /** Takes hold of whatever is at a pixel, the camera included. */
  grab(pixel: Pixel, event: PointerEvent): Drag | null;
  hover(pixel: Pixel | null, event: PointerEvent): void;
}

/** Where an event is in the picture, whatever CSS scale or zoom lies between. */
export function pixelOf(
  stage: HTMLElement,
  rig: CameraRig,
  { clientX, clientY }: { clientX: number; clientY: number },
): Pixel {
  const box = stage.getBoundingClientRect();
  return [((clientX - box.left) * rig.size.width) / box.width, ((clientY - box.top) * rig.size.height) / box.height];
}

/** Whether an event is for a button or a field that lies over the picture. */
export function isForControl(event: Event): boolean {
  return (
    event.target instanceof Element &&
    event.target.closest('button:not(.handle), a, input, select, textarea, .error') !== null
  );
}

/** Turns mouse, pen, touch and wheel events into drags and camera moves, and leaves the page its scrolling. */
export class Pointers {
  private held: { id: number; drag: Drag; start: Pixel; moved: boolean } | null = null;
  private readonly fingers = new Map<number, Pixel>();
  /** From a press until the pointer leaves, the wheel zooms. */
  private active = false;
  private wheelTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly stage: HTMLElement,
    private readonly target: PointerTarget,
    signal: AbortSignal,
  ) {
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ) => stage.addEventListener(type, listener, { signal, passive: false });
    on('pointerdown', (event) => this.down(event));
    on('pointermove', (event) => this.move(event));
    on('pointerup', (event) => this.up(event));
    on('lostpointercapture', (event) => event.target === stage && this.up(event));
    on('pointercancel', (event) => this.up(event));
    on('pointerleave', (event) => this.leave(event));
    on('touchstart', (event) => this.touchStart(event));
    on('wheel', (event) => this.wheel(event));
    on('contextmenu', (event) => (target.cameraIsFree || this.held) && !isForControl(event) && event.preventDefault());
    signal.addEventListener('abort', () => clearTimeout(this.wheelTimer));
  }

  /** Puts back what is being dragged. False if nothing is. */
  cancel(): boolean {
    const { held } = this;
    this.held = null;
    held?.drag.cancel?.();
    return held !== null;
  }

  private pixel(event: { clientX: number; clientY: number }): Pixel {
    return pixelOf(this.stage, this.target.rig, event);
  }

  private down(event: PointerEvent): void {
    if (isForControl(event)) return;
    const pixel = this.pixel(event);
    this.active = true;
    if (event.pointerType === 'touch') this.fingers.set(event.pointerId, pixel);
    if (this.fingers.size === 2 && this.target.cameraIsFree) {
      // A second finger soon after the first means a pinch. Later, it is a stray touch.
      if (!this.held?.moved) this.cancel();
      else if (this.held.drag instanceof CameraDrag) this.held = null;
      return;
    }
    const drag = this.held ? null : this.target.grab(pixel, event);
    if (!drag) return;
    // This keeps the browser from selecting text, and from moving the focus that the grab has just placed.
    event.preventDefault();
    this.held = { id: event.pointerId, drag, start: pixel, moved: false };
    // A locked pointer, or one made up by a script, cannot be captured and need not be.
    if (event.isTrusted && !document.pointerLockElement) this.stage.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    const pixel = this.pixel(event);
    const { held } = this;
    if (!held && this.fingers.size === 2) this.pinch(event.pointerId, pixel);
    else if (!held) this.target.hover(isForControl(event) ? null : pixel, event);
    if (this.fingers.has(event.pointerId)) this.fingers.set(event.pointerId, pixel);
    if (held?.id !== event.pointerId) return;
    if (event.buttons === 0 && event.pointerType === 'mouse') {
      this.up(event);
      return;
    }
    held.moved ||= distance(pixel, held.start) >= CLICK_PIXELS[event.pointerType === 'touch' ? 'touch' : 'mouse'];
    if (held.moved) held.drag.move(pixel, event);
  }

  private up(event: PointerEvent): void {
    const { held } = this;
    if (this.fingers.delete(event.pointerId) && this.fingers.size === 1 && !held) this.target.rig.release();
    if (held?.id !== event.pointerId) return;
    this.held = null;
    held.drag.end?.(held.moved || event.type === 'pointercancel', event);
    if (event.type === 'pointerup' && event.pointerType !== 'touch') this.target.hover(this.pixel(event), event);
  }

  private leave(event: PointerEvent): void {
    if (event.pointerType !== 'touch') this.active = false;
    if (!this.held) this.target.hover(null, event);
  }

  private pinch(id: number, pixel: Pixel): void {
    const before = this.fingers.get(id);
    const other = [...this.fingers].find(([finger]) => finger !== id)?.[1];
    if (!before || !other || !this.target.cameraIsFree) return;
    const { rig } = this.target;
    rig.pan([(pixel[0] - before[0]) / 2, (pixel[1] - before[1]) / 2]);
    const middle: Pixel = [(pixel[0] + other[0]) / 2, (pixel[1] + other[1]) / 2];
    rig.zoom(Math.max(distance(before, other), 1) / Math.max(distance(pixel, other), 1), middle);
  }

  /** Cancelling this event is what keeps a finger from scrolling the page, so it is done only over a thing to drag. */
  private touchStart(event: TouchEvent): void {
    if (!event.cancelable || isForControl(event)) return;
    const pinching = event.targetTouches.length === 2 && this.target.cameraIsFree;
    const holding = this.held !== null && !(this.held.drag instanceof CameraDrag);
    if (pinching || holding) event.preventDefault();
  }

  private wheel(event: WheelEvent): void {
    const { rig, cameraIsFree, ownsGestures } = this.target;
    if (!cameraIsFree || isForControl(event) || !(event.ctrlKey || event.metaKey || this.active || ownsGestures))
      return;
    event.preventDefault();
    if (this.held) return;
    // A trackpad's pinch comes as a wheel with Ctrl, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 5 : 1);
    rig.zoom(Math.exp(Math.max(Math.min(pixels, 150), -150) * ZOOM_PER_WHEEL_PIXEL), this.pixel(event));
    clearTimeout(this.wheelTimer);
    this.wheelTimer = setTimeout(() => rig.release(), WHEEL_REST_MS);
  }
}
