// The playground in a frame over a running page. The frame has its own elements, styles, listeners and wasm, so the
// page's are left alone. Its code comes as the text of a module, which every bundler can carry.

import type { Handover, PlaygroundWindow, Show } from '../handover.js';
import { BorrowedInput } from './borrowed-input.js';

const BLANK_PAGE = '<!doctype html><html lang="en"><title>hitlab inspector</title><div id="app"></div></html>';

/** The page's own style sheets may have rules for any dialog or frame. */
const FILL = { all: 'initial', display: 'block', position: 'fixed', inset: '0', width: '100%', height: '100%' };

function make<Tag extends 'dialog' | 'iframe'>(tag: Tag, style: Record<string, string>): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries({ ...FILL, ...style }))
    element.style.setProperty(name, value, 'important');
  return element;
}

export class Overlay {
  readonly closed: Promise<void>;
  private readonly life = new AbortController();
  // A modal dialog lies over everything, even a canvas in full screen.
  private readonly dialog = make('dialog', { background: '#0b0e1499', cursor: 'progress' });
  private readonly frame = make('iframe', {});
  private readonly input = new BorrowedInput(this.life.signal);
  private readonly started: Promise<Show>;
  private latest: Handover | undefined;
  private hasShown = false;
  private queue: Promise<unknown> = Promise.resolve();

  constructor() {
    const { dialog, frame } = this;
    this.closed = new Promise((resolve) => this.life.signal.addEventListener('abort', () => resolve()));
    dialog.ariaLabel = 'hitlab inspector';
    frame.title = 'hitlab inspector';
    frame.srcdoc = BLANK_PAGE;
    dialog.append(frame);
    dialog.addEventListener('close', this.close);
    document.documentElement.append(dialog);
    dialog.showModal();
    this.input.lendTo(frame);
    this.started = this.start();
  }

  /** A page that has been rewritten may have lost it. */
  get isOpen(): boolean {
    return this.dialog.isConnected;
  }

  /** Of the cases that wait their turn, only the last is shown. If the first fails, the overlay closes. */
  async show(handover: Handover): Promise<void> {
    this.latest = handover;
    const showing = this.queue.then(async () => {
      const show = await this.started;
      if (this.latest !== handover) return;
      await show(handover);
      this.hasShown = true;
    });
    this.queue = showing.catch(() => undefined);
    try {
      await Promise.race([showing, this.closed]);
    } catch (error) {
      if (!this.hasShown) this.close();
      throw error;
    }
  }

  readonly close = (): void => {
    if (this.life.signal.aborted) return;
    this.life.abort();
    this.latest = undefined;
    this.dialog.close();
    this.dialog.remove();
    this.input.giveBack();
  };

  private async start(): Promise<Show> {
    const { frame } = this;
    const loaded = new Promise((resolve) => frame.addEventListener('load', resolve, { once: true }));
    const [{ default: code }] = await Promise.all([import('../../app/inspector/main.ts?script'), loaded]);
    const inner = frame.contentWindow as Window & PlaygroundWindow;
    this.input.lendTo(frame);
    const script = inner.document.createElement('script');
    // The frame is under the page's Content Security Policy.
    script.nonce = document.querySelector<HTMLScriptElement>('script[nonce]')?.nonce ?? '';
    script.text = code;
    inner.document.head.append(script);
    script.remove();
    if (!inner.startInspector) {
      throw new Error("The inspector could not start. The page's Content Security Policy must allow an inline script.");
    }
    return inner.startInspector(this.close);
  }
}
