import { make, setHidden, setText } from '../element/dom.js';
import { LabelLayer } from '../element/overlay.js';
import { clamp } from '../math/vector.js';
import { Painter } from '../render/backends/painter.js';
import type { DisplayList, Palette, Size } from '../render/display-list.js';
import { Occluders } from '../render/picture/occluders.js';
import { Sketch } from '../render/sketch.js';
import { Viewport } from '../render/viewport.js';
import type { Inset } from './lab.js';

const MARGIN = 10;
/** Leaves room for the tools. */
const TOP = 44;

/** A second view, at the picture's top right. */
export class InsetView {
  private readonly title = make('b');
  readonly element = make('div', { class: 'inset', hidden: '' }, this.title);
  private readonly labels = new LabelLayer(this.element);
  private readonly occluders = new Occluders();
  private readonly painter: Painter;

  constructor(redraw: () => void, fail: (error: unknown) => void) {
    this.painter = new Painter(redraw, fail);
  }

  paint(
    context: CanvasRenderingContext2D,
    inset: Inset | null,
    main: { list: DisplayList; size: Size; palette: Palette },
    ratio: number,
  ): void {
    setHidden(this.element, !inset);
    if (!inset) return;
    const { palette } = main;
    const width = Math.round(clamp(Math.min(main.size.width * 0.3, main.size.height * 0.62), 120, 320));
    const size = { width, height: Math.round(width * 0.68) };
    const left = main.size.width - width - MARGIN;
    const viewport = new Viewport(inset.view, size);
    const list = { ...main.list, view: inset.view, axes: false, extras: [...main.list.extras], marks: [], labels: [] };
    inset.draw?.(new Sketch(list, viewport));
    this.occluders.sync(list.solids, list.extras);

    context.save();
    context.translate(left, TOP);
    context.beginPath();
    context.roundRect(0, 0, size.width, size.height, 8);
    context.clip();
    context.fillStyle = palette.paper;
    context.fill();
    this.painter.paint(context, { list, viewport, palette, occluders: this.occluders }, ratio);
    context.restore();

    Object.assign(this.element.style, {
      left: `${left}px`,
      top: `${TOP}px`,
      width: `${width}px`,
      height: `${size.height}px`,
    });
    setText(this.title, inset.label);
    this.labels.show(list, viewport, palette);
  }

  dispose(): void {
    this.painter.release();
    this.occluders.dispose();
    this.element.remove();
  }
}
