import type { Point } from '../../math/vector.js';
import { dot, mix } from '../../math/vector.js';
import type { DisplayList, Label } from '../display-list.js';
import type { Pixel, Viewport } from '../viewport.js';

export const LABEL_FONT_PIXELS = 13;
export const LABEL_HEIGHT = 17;
/** The size of a subscript or a superscript, and how far each lies below the baseline, as shares of the font's size. */
export const SCRIPT_SIZE = 0.75;
export const SCRIPT_DROPS = { sub: 0.25, super: -0.35 };
/** Labels have tabular digits, so their width can be told without asking the page, which would force a layout. */
const CHARACTER_WIDTH = 7.1;
const GAP = 8;
const MAX_LABELS = 120;
const MAX_OBSTACLES = 100;

/** The places round a point, best first, as steps right and down. */
const SIDES = [
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
  [0, -1.5],
  [0, 1.5],
  [1.4, 0],
  [-1.4, 0],
  [1, -3],
  [-1, 3],
  [-1, -3],
  [1, 3],
  [2, -1],
  [-2, -1],
  [2, 1],
  [-2, 1],
  [0, -4.5],
  [0, 4.5],
];

interface Box {
  /** The middle. */
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PlacedLabel extends Box {
  label: Label;
}

const overlap = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;

/** Finds each label a place clear of the others. A label stays on its side until something is in the way. */
export class LabelLayout {
  private sides = new Map<string, number>();

  /** Earlier labels choose first, and one with no room is left out. None covers a dot or an arrowhead. `textScale` enlarges them all. */
  place({ labels, marks }: DisplayList, viewport: Viewport, textScale = 1): PlacedLabel[] {
    const { width: right, height: bottom } = viewport.size;
    const fits = ({ x, y, width, height }: Box) =>
      x >= width / 2 && x <= right - width / 2 && y >= height / 2 && y <= bottom - height / 2;
    const taken = labels.length > 0 ? obstacles(marks, viewport) : [];
    const strokes = labels.length > 0 ? thickStrokes(marks, viewport) : [];
    const placed: PlacedLabel[] = [];
    const sides = new Map<string, number>();

    for (const label of labels) {
      if (placed.length === MAX_LABELS) break;
      if (!viewport.sees(label.at)) continue;
      const [x, y] = viewport.project(label.at);
      if (x < 0 || y < 0 || x > right || y > bottom) continue;
      const box = { label, x, y, width: estimateWidth(label.text) * textScale, height: LABEL_HEIGHT * textScale };
      if (label.centred) {
        placed.push(box);
        continue;
      }
      const isFree = (place: Box) => fits(place) && !taken.some((other) => overlap(place, other));
      let chosen: (PlacedLabel & { side: number }) | undefined;
      for (const side of sidesToTry(label, viewport, this.sides.get(label.key))) {
        const place = beside(box, side);
        if (!isFree(place)) continue;
        const isClear = !strokes.some((stroke) => crosses(stroke, place));
        if (isClear || !chosen) chosen = { ...place, side };
        if (isClear) break;
      }
      if (!chosen) continue;
      sides.set(label.key, chosen.side);
      taken.push(chosen);
      placed.push(chosen);
    }
    this.sides = sides;
    return placed;
  }
}

function beside(box: PlacedLabel, side: number): PlacedLabel {
  const [across, down] = SIDES[side];
  const x = box.x + across * GAP + (Math.sign(across) * box.width) / 2;
  return { ...box, x, y: box.y + down * GAP * 0.8 + (Math.sign(down) * box.height) / 2 };
}

/** The straight, heavy lines, such as rays, which a label covers only when it has no other place. */
function thickStrokes(marks: DisplayList['marks'], viewport: Viewport): Pixel[][] {
  const lines = marks.flatMap((mark) =>
    mark.kind === 'line' && mark.points.length === 2 && (mark.width ?? 0) >= 2 ? [mark.points] : [],
  );
  const pieces = lines.slice(-MAX_OBSTACLES).map(([from, to]) => viewport.clipSegment(from, to));
  return pieces.flatMap((piece) => (piece ? [piece.map((end) => viewport.project(end))] : []));
}

function crosses([from, to]: Pixel[], box: Box): boolean {
  const [runX, runY] = [to[0] - from[0], to[1] - from[1]];
  const [x, y] = mix(from, to, 0.5);
  const offLine = Math.abs((box.x - x) * runY - (box.y - y) * runX);
  const around = { x, y, width: Math.abs(runX), height: Math.abs(runY) };
  return overlap(around, box) && offLine * 2 < box.width * around.height + box.height * around.width;
}

/** The side that it had comes first, and is most often taken, so the rest are not sorted until they are asked for. */
function* sidesToTry({ toward }: Label, viewport: Viewport, former: number | undefined): Generator<number> {
  if (former !== undefined) yield former;
  const wish = toward ? [dot(toward, viewport.right), -dot(toward, viewport.up)] : [0, 0];
  const merits = SIDES.map((step, side) => dot(step, wish) / Math.hypot(...step) - Math.min(side * 0.1, 0.9));
  yield* [...SIDES.keys()].sort((a, b) => merits[b] - merits[a]);
}

function obstacles(marks: DisplayList['marks'], viewport: Viewport): Box[] {
  const points: Point[] = [];
  for (const mark of marks) {
    if (mark.kind === 'dot') points.push(mark.at);
    if (mark.kind !== 'line' || !mark.arrow || mark.points.length < 2) continue;
    const [tail, tip] = mark.points.slice(-2);
    points.push(tip, mix(tail, tip, 0.6));
  }
  const pixels = points
    .slice(-MAX_OBSTACLES)
    .flatMap((point) => (viewport.sees(point) ? [viewport.project(point)] : []));
  const boxes = pixels.map(([x, y]) => ({ x, y, width: 10, height: 10 }));
  for (const mark of marks) {
    if (mark.kind !== 'dot' || !mark.clearance || !viewport.sees(mark.at)) continue;
    const [x, y] = viewport.project(mark.at);
    boxes.push({ x, y, width: 2 * mark.clearance, height: 2 * mark.clearance });
  }
  return boxes;
}

function estimateWidth(text: string): number {
  const narrow = text.match(/[ .,:()iljtfr]/g)?.length ?? 0;
  const wide = text.match(/[\u2e80-\uffff]/g)?.length ?? 0;
  return (text.length - narrow * 0.42 + wide * 0.85) * CHARACTER_WIDTH + 9;
}
