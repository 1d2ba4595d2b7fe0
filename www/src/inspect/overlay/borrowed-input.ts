// While the inspector is open it has the keys and the pointer. The game must still see the release of a key or a
// button whose press it saw, and nothing else.

/** `code` is empty on some virtual keyboards. */
const keyOf = ({ code, key }: KeyboardEvent) => code || key;

function focusedIn(root: DocumentOrShadowRoot): HTMLElement | null {
  const element = root.activeElement as HTMLElement | null;
  return (element?.shadowRoot && focusedIn(element.shadowRoot)) ?? element;
}

export class BorrowedInput {
  private readonly focused = focusedIn(document);
  private readonly locked = document.pointerLockElement;
  private readonly scroll = { left: scrollX, top: scrollY };
  /** What the pointer is over, and so what a press that opened the inspector began on. */
  private readonly hovered = [...document.querySelectorAll(':hover')].at(-1);
  /** The keys that went down in the inspector, and are not up yet. */
  private readonly typed = new Set<string>();
  private hasPressed = false;

  constructor(private readonly signal: AbortSignal) {
    if (this.locked) document.exitPointerLock();
  }

  /** Call it again when the frame has a new document. */
  lendTo(frame: HTMLIFrameElement): void {
    const inner = frame.contentWindow as Window;
    const options = { capture: true, signal: this.signal };
    inner.addEventListener('keydown', this.keyDown, options);
    inner.addEventListener('keyup', this.keyUp, options);
    inner.addEventListener('pointerdown', this.pointerDown, options);
    for (const target of [inner, frame.parentElement as HTMLElement]) {
      target.addEventListener('pointerup', this.pointerUp, options);
      target.addEventListener('mouseup', this.pointerUp, options);
    }
    inner.focus();
  }

  giveBack(): void {
    window.focus();
    this.focused?.focus({ preventScroll: true });
    scrollTo({ ...this.scroll, behavior: 'instant' });
    // The browser may refuse, as it does in a hidden tab. The game then asks again at the next click, as after Escape.
    if (this.locked?.isConnected) Promise.resolve(this.locked.requestPointerLock()).catch(() => undefined);
    if (this.typed.size > 0) this.hideRestOfTyping();
  }

  private readonly keyDown = (event: KeyboardEvent): void => {
    if (!event.repeat) this.typed.add(keyOf(event));
    // A key that the player still holds is no command to the inspector.
    else if (!this.typed.has(keyOf(event))) swallow(event);
  };

  private readonly keyUp = (event: KeyboardEvent): void => {
    if (this.typed.delete(keyOf(event))) return;
    (this.focused ?? document).dispatchEvent(new KeyboardEvent('keyup', event));
  };

  private readonly pointerDown = (): void => {
    this.hasPressed = true;
  };

  private readonly pointerUp = (event: Event): void => {
    if (this.hasPressed) return;
    event.stopPropagation();
    const Copy = event.type === 'mouseup' ? MouseEvent : PointerEvent;
    (this.locked ?? this.hovered)?.dispatchEvent(new Copy(event.type, event));
  };

  /** The key that closed the inspector repeats and comes up in the game's window. */
  private hideRestOfTyping(): void {
    const done = new AbortController();
    const hide = (event: KeyboardEvent) => {
      const isFresh = event.type === 'keydown' && !event.repeat;
      if (!isFresh && this.typed.has(keyOf(event))) swallow(event);
      if (!event.repeat) this.typed.delete(keyOf(event));
      if (this.typed.size === 0) done.abort();
    };
    addEventListener('keydown', hide, { capture: true, signal: done.signal });
    addEventListener('keyup', hide, { capture: true, signal: done.signal });
  }
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
