import type { DisplayList, Palette, Size, TextRun } from '../display-list.js';
import { textColor, toHex } from '../palette.js';
import {
  LABEL_FONT_PIXELS,
  LabelLayout,
  type PlacedLabel,
  SCRIPT_DROPS,
  SCRIPT_SIZE,
} from '../picture/label-layout.js';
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
    textBaseline: 'middle',
    lineJoin: 'round',
    lineWidth: 3,
    strokeStyle: palette.paper,
  });
  for (const placed of new LabelLayout().place(list, viewport)) paintLabel(context, placed, palette);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The picture is too large to save as a PNG.'))));
  });
}

function paintLabel(context: CanvasRenderingContext2D, { label, x, y }: PlacedLabel, palette: Palette): void {
  const runs = label.runs ?? [{ text: label.text }];
  const measure = ({ text, italic, script }: TextRun) => {
    const pixels = LABEL_FONT_PIXELS * (script ? SCRIPT_SIZE : 1);
    context.font = `${italic ? 'italic ' : ''}500 ${pixels}px system-ui, sans-serif`;
    return context.measureText(text).width;
  };
  context.fillStyle = toHex(textColor(label.color ?? 'ink'), palette);
  context.globalAlpha = label.opacity ?? 1;
  let left = x - runs.reduce((sum, run) => sum + measure(run), 0) / 2;
  for (const run of runs) {
    const width = measure(run);
    const middle = y + (run.script ? SCRIPT_DROPS[run.script] * LABEL_FONT_PIXELS : 0);
    context.strokeText(run.text, left, middle);
    context.fillText(run.text, left, middle);
    left += width;
  }
}
