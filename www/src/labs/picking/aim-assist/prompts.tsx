import { signal } from '@preact/signals';
import type { LabFrame } from '../../../lab-kit/lab.js';
import { mount } from '../../../lab-kit/mount.js';
import { clamp } from '../../../math/numbers.js';
import type { Pixel } from '../../../render/viewport.js';

const CSS = `
.popup, .message { position: absolute; width: max-content; max-width: 80%; text-align: center; }
.popup {
  left: var(--x); translate: clamp(8px - var(--x), -50%, 100cqw - 8px - var(--x) - 100%);
  padding: 4px 11px; border-radius: 8px; background: var(--ink); color: var(--paper); font-weight: 500;
}
.message { left: 50%; top: 30%; translate: -50%; font-size: 14px; }
`;

const MESSAGE_SECONDS = 3;

/** What the game says over the picture: the title of the chosen thing, and what came of using one. */
export class Prompts {
  private readonly popup = signal<{ title: string; at: Pixel } | null>(null);
  private readonly message = signal('');
  private messageSeconds = 0;

  constructor(private readonly frame: LabFrame) {
    const View = () => this.view();
    frame.addStyle(CSS);
    mount(frame, 'hud', <View />);
  }

  /** Under a place, and always within the picture. An empty title hides it. */
  showTitle(title: string, [x, y]: Pixel): void {
    if (title && title !== this.popup.value?.title) this.frame.announce(title);
    this.popup.value = title ? { title, at: [x, clamp(y + 24, 60, this.frame.size.height - 90)] } : null;
  }

  /** For a few seconds. An empty message hides it. */
  say(message: string): void {
    this.message.value = message;
    this.messageSeconds = MESSAGE_SECONDS;
    if (message) this.frame.announce(message);
  }

  update(seconds: number): void {
    this.messageSeconds -= seconds;
    if (this.messageSeconds <= 0) this.message.value = '';
  }

  private view() {
    const popup = this.popup.value;
    return (
      <>
        <div class="popup" hidden={!popup} style={popup ? { '--x': `${popup.at[0]}px`, top: `${popup.at[1]}px` } : {}}>
          {popup?.title}
        </div>
        <div class="message chip" hidden={!this.message.value}>
          {this.message.value}
        </div>
      </>
    );
  }
}
