import type { Point } from '../../math/vector.js';
import { dot, length, mix, normalize, subtract } from '../../math/vector.js';
import type { DisplayList, Label, LineMark } from '../display-list.js';
import type { Viewport } from '../viewport.js';

export const LABEL_FONT_PIXELS = 13;
export const LABEL_HEIGHT = 17;
/** The size of a subscript or a superscript, and how far each lies below the baseline, as shares of the font's size. */
export const SCRIPT_SIZE = 0.75;
export const SCRIPT_DROPS = { sub: 0.25, super: -0.35 };
/** Labels have tabular digits, so their width can be told without asking the page, which would force a layout. */
const CHARACTER_WIDTH = 7.1;
const PADDING = 9;
const GAP = 8;
const MAX_LABELS = 120;
/** In a crowd, most labels must cover some line, and the search for a place that covers none would be slow. */
const MAX_LABELS_CLEAR_OF_LINES = 24;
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

/** The gaps, in pixels, that are tried for a label that is `aligned`. */
const STRAIGHT_GAPS = [6, 14, 24];
/** No place is farther than this from its point, not counting the label's own size. */
const MAX_REACH = 32;

interface Box {
  /** The middle. */
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The box round a straight line, and the vector from one of its ends to the other. */
interface Stroke extends Box {
  runX: number;
  runY: number;
}

export interface PlacedLabel extends Box {
  label: Label;
}

const overlap = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;

/** Finds each label a place clear of the others. A label stays on its side until something is in the way. */
export class LabelLayout {
  private sides = new Map<string, number>();

  /**
   * Earlier labels choose first, and one with no room is left out. None covers a dot or an arrowhead. `textScale` is
   * the size of their text, as a share of the usual.
   */
  place({ labels, marks }: DisplayList, viewport: Viewport, textScale = 1): PlacedLabel[] {
    const { width: right, height: bottom } = viewport.size;
    const fits = ({ x, y, width, height }: Box) =>
      x >= width / 2 && x <= right - width / 2 && y >= height / 2 && y <= bottom - height / 2;
    const taken = labels.length > 0 ? obstacles(marks, viewport) : [];
    const strokes =
      labels.length > 0 && labels.length <= MAX_LABELS_CLEAR_OF_LINES ? thickStrokes(marks, viewport) : [];
    const placed: PlacedLabel[] = [];
    const sides = new Map<string, number>();

    for (const label of labels) {
      if (placed.length === MAX_LABELS) break;
      if (!viewport.sees(label.at)) continue;
      const [x, y] = viewport.project(label.at);
      if (x < 0 || y < 0 || x > right || y > bottom) continue;
      const box = { label, x, y, width: widthOf(label) * textScale, height: LABEL_HEIGHT * textScale };
      if (label.centered) {
        placed.push(box);
        continue;
      }
      // Most of a picture is out of a label's reach, so what is near is picked out once.
      const reach = { x, y, width: 2 * (box.width + MAX_REACH), height: 2 * (box.height + MAX_REACH + box.width / 2) };
      const nearBoxes = taken.filter((other) => overlap(reach, other));
      const nearStrokes = strokes.filter((stroke) => crosses(stroke, reach));
      const wish = wishOf(label, viewport);
      let chosen: (PlacedLabel & { side: number }) | undefined;
      for (const side of sidesToTry(label, wish, this.sides.get(label.key))) {
        const place = side < SIDES.length ? beside(box, side) : straightOut(box, wish, side - SIDES.length);
        if (!fits(place) || nearBoxes.some((other) => overlap(place, other))) continue;
        const isClear = !nearStrokes.some((stroke) => crosses(stroke, place));
        if (isClear || !chosen) chosen = { label, side, ...place };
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

function beside({ x, y, width, height }: Box, side: number): Box {
  const [across, down] = SIDES[side];
  const right = across * GAP + (Math.sign(across) * width) / 2;
  const lower = down * GAP * 0.8 + (Math.sign(down) * height) / 2;
  return { x: x + right, y: y + lower, width, height };
}

/** In just the direction `wish`, and far enough to clear a line that runs across it. */
function straightOut({ x, y, width, height }: Box, wish: Point, step: number): Box {
  const [across, down] = normalize(wish);
  const away = STRAIGHT_GAPS[step] + (Math.abs(across) * width + Math.abs(down) * height) / 2;
  return { x: x + across * away, y: y + down * away, width, height };
}

/** The straight, heavy lines, such as rays, which a label covers only when it has no other place. */
function thickStrokes(marks: DisplayList['marks'], viewport: Viewport): Stroke[] {
  const lines = marks.filter((mark) => mark.kind === 'line' && mark.points.length === 2 && (mark.width ?? 0) >= 2);
  return (lines as LineMark[]).slice(-MAX_OBSTACLES).flatMap(({ points }) => {
    const piece = viewport.clipSegment(points[0], points[1]);
    if (!piece) return [];
    const [from, to] = piece.map((end) => viewport.project(end));
    const [x, y] = mix(from, to, 0.5);
    const [runX, runY] = subtract(to, from);
    return { x, y, width: Math.abs(runX), height: Math.abs(runY), runX, runY };
  });
}

function crosses(stroke: Stroke, box: Box): boolean {
  const offLine = Math.abs((box.x - stroke.x) * stroke.runY - (box.y - stroke.y) * stroke.runX);
  return overlap(stroke, box) && offLine * 2 < box.width * stroke.height + box.height * stroke.width;
}

/** The direction that a label prefers, as steps right and down. */
function wishOf({ toward }: Label, viewport: Viewport): Point {
  return toward ? [dot(toward, viewport.right), -dot(toward, viewport.up)] : [0, 0];
}

/**
 * Indices into `SIDES`, and past its end into `STRAIGHT_GAPS`. One of the first few is most often taken, so the rest
 * are not sorted until they are asked for.
 */
function* sidesToTry({ aligned }: Label, wish: Point, former: number | undefined): Generator<number> {
  if (aligned && length(wish) > 0.2) for (const step of STRAIGHT_GAPS.keys()) yield SIDES.length + step;
  if (former !== undefined && former < SIDES.length) yield former;
  if (length(wish) === 0) return yield* SIDES.keys();
  const merits = SIDES.map((step, side) => dot(step, wish) / length(step) - Math.min(side * 0.1, 0.9));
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

function widthOf({ text, runs }: Label): number {
  const shrinkage = runs?.reduce((sum, run) => sum + (run.script ? estimateWidth(run.text) : 0), 0) ?? 0;
  return estimateWidth(text) - shrinkage * (1 - SCRIPT_SIZE) + PADDING;
}

function estimateWidth(text: string): number {
  const narrow = text.match(/[ .,:()iljtfr]/g)?.length ?? 0;
  const wide = text.match(/[\u2e80-\uffff]/g)?.length ?? 0;
  return (text.length - narrow * 0.42 + wide * 0.85) * CHARACTER_WIDTH;
}
