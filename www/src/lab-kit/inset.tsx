import { render } from 'preact';
import { LabelLayer } from '../element/overlay.js';
import { clamp } from '../math/numbers.js';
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
  private labels: LabelLayer | null = null;
  private readonly occluders = new Occluders();
  private readonly painter: Painter;

  constructor(
    private readonly root: HTMLElement,
    redraw: () => void,
    fail: (error: unknown) => void,
  ) {
    this.painter = new Painter(redraw, fail);
  }

  paint(
    context: CanvasRenderingContext2D,
    inset: Inset | null,
    main: { list: DisplayList; size: Size; palette: Palette },
    ratio: number,
  ): void {
    if (!inset) {
      render(null, this.root);
      return;
    }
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

    const place = { left: `${left}px`, top: `${TOP}px`, width: `${width}px`, height: `${size.height}px` };
    const view = (
      <div class="inset" style={place}>
        <b>{inset.label}</b>
        <div ref={this.holdLabels} />
      </div>
    );
    render(view, this.root);
    this.labels?.show(list, viewport, palette);
  }

  dispose(): void {
    this.painter.release();
    this.occluders.dispose();
    render(null, this.root);
    this.root.remove();
  }

  /** Labels are placed by the figure's own layer, as those of the main picture are. */
  private readonly holdLabels = (parent: HTMLElement | null) => {
    this.labels = parent && new LabelLayer(parent);
  };
}
