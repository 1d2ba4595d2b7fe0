import type { DisplayList, Palette, Size } from '../display-list.js';
import { textColor, toHex } from '../palette.js';
import { LABEL_FONT_PIXELS, LabelLayout } from '../picture/label-layout.js';
import { Occluders } from '../picture/occluders.js';
import { Viewport } from '../viewport.js';
import { Painter } from './painter.js';

const PIXEL_RATIO = 2;

/** A picture with its labels, on its paper, at twice its size. */
export async function renderPng({
  list,
  size,
  palette,
}: {
  list: DisplayList;
  size: Size;
  palette: Palette;
}): Promise<Blob> {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: size.width * PIXEL_RATIO,
    height: size.height * PIXEL_RATIO,
  });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const viewport = new Viewport(list.view, size);
  const occluders = new Occluders();
  context.scale(PIXEL_RATIO, PIXEL_RATIO);
  await new Promise<void>((resolve, reject) => {
    const paint = () => {
      context.fillStyle = palette.paper;
      context.fillRect(0, 0, size.width, size.height);
      if (painter.paint(context, { list, viewport, palette, occluders }, PIXEL_RATIO)) resolve();
    };
    const painter = new Painter(paint, reject);
    occluders.sync(list.solids, list.extras);
    paint();
  }).finally(() => occluders.dispose());

  Object.assign(context, {
    textAlign: 'center',
    textBaseline: 'middle',
    lineJoin: 'round',
    lineWidth: 3,
    strokeStyle: palette.paper,
  });
  context.font = `500 ${LABEL_FONT_PIXELS}px system-ui, sans-serif`;
  for (const { label, x, y } of new LabelLayout().place(list, viewport)) {
    context.fillStyle = toHex(textColor(label.color ?? 'ink'), palette);
    context.strokeText(label.text, x, y);
    context.fillText(label.text, x, y);
  }
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The picture is too large to save as a PNG.'))));
  });
}
