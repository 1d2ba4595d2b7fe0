import { HitlabError, type Vec2 } from '../core/index.js';

/** A mouse, pointer or touch event, or React's wrapper of one. */
export type PointerLike = { target?: unknown } & (
  | { clientX: number; clientY: number }
  | { changedTouches: ArrayLike<{ clientX: number; clientY: number }> }
);

/** Where the pointer and the canvas were, in CSS pixels from the window's top left. */
export interface PointerPlace {
  client: Vec2;
  /** The top left of the picture, inside any border and padding. */
  corner: Vec2;
  /** The sizes of the picture and of the window. */
  canvas: Vec2;
  window: Vec2;
  /** `canvas.width` and `canvas.height` */
  buffer: Vec2;
  scroll: Vec2;
  pixelRatio: number;
  isLocked: boolean;
}

/** Without a canvas, the event's target is taken. */
export function readPointer(event: PointerLike, given: HTMLCanvasElement | undefined): PointerPlace {
  const canvas = given ?? (event?.target as HTMLCanvasElement | undefined);
  if (canvas?.localName !== 'canvas') {
    throw new HitlabError('invalid-argument', 'canvas must be the canvas element that the game is drawn in');
  }
  const { clientX, clientY } = ('changedTouches' in Object(event) ? Object(event).changedTouches[0] : event) ?? {};
  if (!Number.isFinite(clientX + clientY)) {
    throw new HitlabError('invalid-argument', 'event must be a mouse, pointer or touch event');
  }
  const page = canvas.ownerDocument;
  const view = page.defaultView as Window;
  const box = canvas.getBoundingClientRect();
  const style = view.getComputedStyle(canvas);
  const pixelsOf = (name: string) => Number.parseFloat(style.getPropertyValue(name));
  const insetOf = (side: string, scale: number) =>
    (pixelsOf(`border-${side}-width`) + pixelsOf(`padding-${side}`)) * scale || 0;
  // A CSS transform scales the box, and not the style's numbers.
  const scaleX = box.width / canvas.offsetWidth;
  const scaleY = box.height / canvas.offsetHeight;
  const left = insetOf('left', scaleX);
  const right = insetOf('right', scaleX);
  const top = insetOf('top', scaleY);
  const bottom = insetOf('bottom', scaleY);
  if (box.width === 0 || box.height === 0)
    throw new HitlabError('invalid-argument', 'canvas must be showing on the page');
  return {
    client: [clientX, clientY],
    corner: [box.left + left, box.top + top],
    canvas: [box.width - left - right, box.height - top - bottom],
    window: [view.innerWidth, view.innerHeight],
    buffer: [canvas.width, canvas.height],
    scroll: [view.scrollX, view.scrollY],
    pixelRatio: view.devicePixelRatio,
    isLocked: Boolean(page.pointerLockElement),
  };
}
