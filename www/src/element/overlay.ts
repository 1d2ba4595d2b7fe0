import type { Handle } from '../input/handle.js';
import type { Color, DisplayList, Palette } from '../render/display-list.js';
import { textColor, toHex } from '../render/palette.js';
import { LABEL_FONT_PIXELS, LabelLayout } from '../render/picture/label-layout.js';
import type { Viewport } from '../render/viewport.js';
import { KeyedChildren, make, setHidden, setRuns, setText } from './dom.js';
import type { Readout } from './lab-contract.js';
import { formatValue } from './live-values.js';
import type { Shell } from './shell.js';

/** A button at the picture's top right, or on a phone under it. */
export interface Tool {
  id: string;
  label: string;
  pressed?: boolean;
  /** Shows only while the pointer is over the figure. */
  hoverOnly?: boolean;
  press(): void;
}

export const inkFor = (color: Color | undefined, palette: Palette): string => toHex(textColor(color ?? 'ink'), palette);

export class LabelLayer {
  readonly spans: KeyedChildren<HTMLElement>;
  private readonly layout = new LabelLayout();
  private palette: Palette | undefined;

  constructor(parent: HTMLElement) {
    this.spans = new KeyedChildren(parent, () => make('span', { class: 'label' }));
  }

  show(list: DisplayList, viewport: Viewport, palette: Palette, textScale = 1): void {
    this.spans.update(
      this.layout.place(list, viewport, textScale),
      ({ label }) => label.key,
      (span, { label, x, y }) => {
        setRuns(span, label.runs ?? [{ text: label.text }]);
        const look = `${label.color} ${label.opacity} ${textScale}`;
        // Writing a style costs more than all the rest, and from frame to frame only the place changes.
        if (look !== span.dataset.look || palette !== this.palette) {
          span.dataset.look = look;
          span.style.fontSize = `${LABEL_FONT_PIXELS * textScale}px`;
          span.style.opacity = String(label.opacity ?? '');
          span.style.color = inkFor(label.color, palette);
        }
        span.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) translate(-50%, -50%)`;
      },
    );
    this.palette = palette;
  }
}

/** The parts of a picture that are DOM: labels, the handles' buttons, tools and readouts. */
export class Overlay {
  readonly handles: KeyedChildren<HTMLElement>;
  private readonly labels: LabelLayer;
  private readonly tools: KeyedChildren<HTMLElement>;
  private readonly readouts: KeyedChildren<HTMLElement>;

  constructor(shell: Shell) {
    this.labels = new LabelLayer(shell.labels);
    this.handles = new KeyedChildren<HTMLElement>(shell.handles, (id) =>
      make('button', { class: 'handle', type: 'button', 'data-handle': id, 'aria-roledescription': 'handle' }),
    );
    this.tools = new KeyedChildren<HTMLElement>(shell.tools, () => make('button', { type: 'button' }));
    this.readouts = new KeyedChildren<HTMLElement>(shell.readouts, () => make('div', {}, make('dt'), make('dd')));
  }

  showPicture(
    list: DisplayList,
    handles: readonly Handle[],
    viewport: Viewport,
    palette: Palette,
    textScale: number,
  ): void {
    this.labels.show(list, viewport, palette, textScale);
    this.handles.update(
      handles,
      ({ id }) => id,
      (button, { at, label, quiet = false }) => {
        setHidden(button, !viewport.sees(at));
        if (button.ariaLabel !== label) button.ariaLabel = label;
        button.classList.toggle('quiet', quiet);
        const [x, y] = viewport.project(at);
        button.style.transform = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;
      },
    );
  }

  showTools(tools: readonly Tool[]): void {
    this.tools.update(
      tools,
      ({ id }) => id,
      (button, { label, pressed, hoverOnly = false, press }) => {
        setText(button, label);
        button.classList.toggle('hover-only', hoverOnly);
        button.ariaPressed = pressed === undefined ? null : String(pressed);
        button.onclick = press;
      },
    );
  }

  showReadouts(readouts: readonly Readout[], palette: Palette): void {
    this.readouts.update(
      readouts,
      ({ id }) => id,
      (row, { label, value, color }) => {
        const [term, detail] = row.children as HTMLCollectionOf<HTMLElement>;
        setText(term, label);
        setText(detail, formatValue(value));
        detail.style.color = inkFor(color, palette);
      },
    );
  }

  clear(): void {
    for (const children of [this.labels.spans, this.handles, this.tools, this.readouts]) children.clear();
  }
}
