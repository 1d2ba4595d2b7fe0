import type { ErrorDetail } from './api.js';
import { readAttribute } from './attribute-table.js';
import { make, setText, styleSheet } from './dom.js';
import { FIGURE_CSS } from './styles.js';
import { Theme } from './theme.js';

const STAGE_HELP =
  'Arrow keys orbit, plus and minus zoom. Tab reaches the handles, which arrows, Page Up and Page Down move.';
/** The part of a faulty line that is quoted, on either side of the fault. */
const QUOTED_COLUMNS = 36;

/** The figures of a document share their sheets. */
const sheets = new WeakMap<Document, Map<string, CSSStyleSheet>>();

function sheetFor(page: Window & typeof globalThis, css: string): CSSStyleSheet {
  const known = sheets.get(page.document) ?? new Map<string, CSSStyleSheet>();
  const sheet = known.get(css) ?? styleSheet(css, page);
  sheets.set(page.document, known.set(css, sheet));
  return sheet;
}

/** A figure's shadow DOM. It is there before anything loads, so the page does not jump. */
export class Shell {
  readonly root: ShadowRoot;
  readonly theme: Theme;
  readonly canvas = make('canvas', { width: '0', height: '0', 'aria-hidden': 'true' });
  readonly poster = make('slot', { name: 'poster' });
  readonly labels = make('div', { class: 'layer', 'aria-hidden': 'true' });
  readonly handles = make('div', { class: 'layer' });
  readonly tools = make('div', { class: 'tools', part: 'tools' });
  readonly hint = make('p', { class: 'hint', part: 'hint', hidden: '' });
  readonly readouts = make('dl', { class: 'readouts', part: 'readouts' });
  /** What has the figure's `height`: the picture, the readouts and a lab's controls. */
  readonly frame = make('div', { class: 'frame' });
  /** A lab's panel and prose. */
  readonly below = make('div', { class: 'below' });
  readonly stage = make('div', {
    class: 'stage',
    part: 'stage',
    tabindex: '0',
    role: 'application',
    'aria-description': STAGE_HELP,
  });

  /** Each is an object, since the same CSS may be added twice and taken away once. */
  private readonly styles = new Set([{ css: FIGURE_CSS }]);
  private readonly captionSlot = make('slot', { name: 'caption' });
  private readonly caption = make('figcaption', { part: 'caption', hidden: '' }, this.captionSlot);
  private readonly errorBox = make('div', { class: 'error', part: 'error', role: 'alert', hidden: '' });
  private readonly warningText = make('span');
  private readonly warningBox = make('div', { class: 'warning', part: 'warning', role: 'status', hidden: '' });
  private readonly status = make('div', { class: 'status', role: 'status' });

  constructor(
    private readonly host: HTMLElement,
    themeChanged: () => void,
  ) {
    this.theme = new Theme(themeChanged);
    this.root = host.attachShadow({ mode: 'open' });
    this.applyStyles();
    this.stage.append(this.canvas, this.poster, this.labels, this.handles, this.hint, this.errorBox);
    this.frame.append(this.stage, this.readouts);
    const dismiss = make('button', { type: 'button', 'aria-label': 'Dismiss' }, '×');
    dismiss.onclick = () => this.warningBox.toggleAttribute('hidden', true);
    this.warningBox.append(this.warningText, dismiss);
    this.root.append(
      make(
        'figure',
        { class: 'figure', part: 'figure' },
        this.frame,
        this.warningBox,
        this.below,
        this.status,
        this.theme.probes,
        this.caption,
      ),
    );
    this.captionSlot.addEventListener('slotchange', () => this.followAttributes());
    this.followAttributes();
  }

  followAttributes(): void {
    const caption = readAttribute(this.host, 'caption') ?? '';
    const height = readAttribute(this.host, 'height')?.trim() ?? '';
    // Writing a slot's own text fires `slotchange`, so only a change may be written.
    setText(this.captionSlot, caption);
    this.caption.hidden = !caption && this.captionSlot.assignedNodes().length === 0;
    this.stage.setAttribute('aria-label', caption || 'Interactive figure');
    // On a phone, an embedded figure's buttons get a row of their own. A figure that fills its page keeps them on the picture.
    const neighbour = readAttribute(this.host, 'fill') ? this.errorBox : this.readouts;
    if (this.tools.nextSibling !== neighbour) neighbour.before(this.tools);
    this.frame.style.height = /^[\d.]+$/.test(height) ? `${height}px` : height;
  }

  /** Adds CSS, until `signal` is aborted. */
  addStyle(css: string, signal: AbortSignal): void {
    const style = { css };
    this.styles.add(style);
    this.applyStyles();
    signal.addEventListener('abort', () => {
      this.styles.delete(style);
      this.applyStyles();
    });
  }

  /** A sheet belongs to one document, so this is also called when the figure has moved to another. */
  applyStyles(): void {
    const page = this.host.ownerDocument.defaultView;
    if (page) this.root.adoptedStyleSheets = [...this.styles].map(({ css }) => sheetFor(page, css));
  }

  /** While the reader drags, a readout that wraps must not resize the picture under the pointer. */
  holdStage(held: boolean): void {
    this.stage.style.flex = held ? `0 0 ${getComputedStyle(this.stage).height}` : '';
  }

  announce(text: string): void {
    this.status.textContent = text;
  }

  /** One that the reader has dismissed stays away until it changes. */
  showWarning(text: string): void {
    if (text === this.warningText.textContent) return;
    this.warningText.textContent = text;
    this.warningBox.hidden = !text;
  }

  /** With the scene's text, the faulty line is quoted. */
  showError(error: ErrorDetail | null, text?: string): void {
    this.errorBox.hidden = !error;
    this.errorBox.replaceChildren(error?.message ?? '');
    const line = error?.line && text?.split(/\r\n?|\n/)[error.line - 1];
    if (!line) return;
    const column = (error.column ?? 1) - 1;
    const start = Math.max(column - QUOTED_COLUMNS, Math.min(line.search(/\S|$/), column));
    const quoted = line.slice(start, column + QUOTED_COLUMNS).replace(/\t/g, ' ');
    this.errorBox.append(make('pre', {}, `${quoted}\n${' '.repeat(column - start)}^`));
  }
}
