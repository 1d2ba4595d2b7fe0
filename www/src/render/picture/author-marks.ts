// The marks that a scene's author wrote, drawn as a geometry book would.

import type { Vec3 } from '../../core/index.js';
import { arcPoints } from '../../math/arc.js';
import type { Point } from '../../math/vector.js';
import {
  add,
  addScaled,
  angleBetween,
  centroid,
  cross,
  distance,
  dot,
  length,
  mix,
  normalize,
  scale,
  subtract,
} from '../../math/vector.js';
import { pointsOf } from '../../scene/authoring/points.js';
import type { MarkKind } from '../../scene/authoring-slot.js';
import type { LabelPart, SceneMark } from '../../scene/index.js';
import type { Color, DotMark, Label, Mark, TextRun, WhenHidden } from '../display-list.js';
import { formatNumber, formatVector } from '../numbers.js';
import type { LineStyle, Sketch } from '../sketch.js';

/** An angle within this many radians of a right angle gets a square. A label with one decimal then reads 90.0. */
const RIGHT_ANGLE_TOLERANCE = 8e-4;
/** The side of that square, as a share of the arc's radius. */
const SQUARE_SHARE = 0.4;
/** In radians. Few enough corners to be cheap, and too many to see. */
const ARC_STEP = 0.2;
/** A dimension's extension lines start this far from what it measures, and end this far beyond its line. */
const EXTENSION_PIXELS = 5;
const DOT_PIXELS = 7;

/** Where a mark's label goes. */
type LabelPlace = Pick<Label, 'at' | 'toward'>;

interface Painter {
  /** In pixels, unless the mark has its own. */
  width: number;
  draw(sketch: Sketch, mark: SceneMark, style: LineStyle & { width: number }): LabelPlace | undefined;
}

const endsOf = ({ read }: SceneMark) => [read<Point>('from'), read<Point>('to')];

/** The side of a line that faces up the screen or, for an upright line, right. */
function sideOf({ viewport }: Sketch, from: Point, to: Point): Vec3 {
  const side = normalize(cross(subtract(to, from), viewport.sightLine(from)));
  if (length(side) === 0) return viewport.up;
  return scale(side, dot(side, addScaled(viewport.up, viewport.right, 0.2)) < 0 ? -1 : 1);
}

function fill(sketch: Sketch, ring: readonly Point[], { read }: SceneMark, style: LineStyle): void {
  const opacity = read<number>('fill') * read<number>('opacity');
  if (opacity > 0) sketch.face([ring], { color: style.color, hidden: style.hidden, opacity });
}

const drawAngle: Painter['draw'] = (sketch, mark, style) => {
  const corner = mark.read<Point>('at');
  const [from, to] = endsOf(mark);
  const first = normalize(subtract(from, corner));
  const second = normalize(subtract(to, corner));
  const radians = angleBetween(first, second);
  if (Number.isNaN(radians)) return undefined;

  // Arms in one line lie in no one plane, so the arc faces the reader.
  const inPlane = addScaled(second, first, -dot(first, second));
  const across = length(inPlane) > 1e-9 ? normalize(inPlane) : sideOf(sketch, corner, from);
  const isRight = Math.abs(radians - Math.PI / 2) < RIGHT_ANGLE_TOLERANCE;
  const wanted = sketch.pixels(mark.read<number>('size') * (isRight ? SQUARE_SHARE : 1), corner);
  const radius = Math.min(wanted, 0.7 * distance(corner, from), 0.7 * distance(corner, to));
  const u = scale(first, radius);
  const v = scale(across, radius);
  const steps = 2 * Math.ceil(radians / (2 * ARC_STEP));
  const rim = isRight ? [u, add(u, v), v].map((arm) => add(corner, arm)) : arcPoints(corner, u, v, radians, steps || 2);
  fill(sketch, [corner, ...rim], mark, style);
  sketch.line(rim, style);
  const middle = rim[(rim.length - 1) / 2];
  // It is never seen, and keeps labels off the corner.
  sketch.dot(mix(corner, middle, 0.5), { color: style.color, radius: 0, hidden: 'show' });
  return { at: middle, toward: normalize(subtract(middle, corner)) };
};

const drawDimension: Painter['draw'] = (sketch, mark, style) => {
  const [from, to] = endsOf(mark);
  const along = normalize(subtract(to, from));
  const wish = mark.read<Point | undefined>('toward') ?? [0, 0, 0];
  const square = addScaled(wish, along, -dot(wish, along));
  const offset = mark.read<number>('offset');
  const side = scale(length(square) > 1e-9 ? normalize(square) : sideOf(sketch, from, to), offset < 0 ? -1 : 1);
  const aside = (point: Point, pixels: number) => addScaled(point, side, sketch.pixels(pixels, from));
  const gap = Math.abs(offset);

  for (const end of [from, to]) {
    const extension = [Math.min(EXTENSION_PIXELS, gap - EXTENSION_PIXELS), gap + EXTENSION_PIXELS];
    const points = extension.map((pixels) => aside(end, pixels));
    sketch.line(points, { ...style, width: 1, dashed: false, opacity: 0.6 * (style.opacity ?? 1) });
  }
  const middle = aside(mix(from, to, 0.5), gap);
  for (const end of [from, to]) sketch.arrow(middle, aside(end, gap), style);
  return { at: middle, toward: side };
};

const PAINTERS: Record<MarkKind, Painter> = {
  dot: {
    width: DOT_PIXELS,
    draw(sketch, { read }, { color, width, opacity, hidden }) {
      const at = read<Point>('at');
      sketch.dot(at, { color, opacity, hidden, radius: width / 2, marker: read<DotMark['marker']>('marker') });
      // A label leaves room for a dot of the usual size, and must stand further off a large one.
      const toward = normalize(read<Point | undefined>('toward') ?? [0, 0, 0]);
      return { at: addScaled(at, toward, sketch.pixels(Math.max(width - DOT_PIXELS, 0) / 2, at)) };
    },
  },
  segment: {
    width: 2,
    draw(sketch, mark, style) {
      const [from, to] = endsOf(mark);
      sketch.line([from, to], style);
      return { at: mix(from, to, 0.5), toward: sideOf(sketch, from, to) };
    },
  },
  arrow: {
    width: 2.25,
    draw(sketch, mark, style) {
      const [from, to] = endsOf(mark);
      sketch.arrow(from, to, style);
      return { at: to, toward: normalize(subtract(to, from)) };
    },
  },
  label: { width: 1, draw: (_, { read }) => ({ at: read<Point>('at') }) },
  angle: { width: 1.25, draw: drawAngle },
  dimension: { width: 1.25, draw: drawDimension },
  face: {
    width: 1.25,
    draw(sketch, mark, style) {
      const corners = pointsOf(mark);
      if (corners.length < 3) return undefined;
      fill(sketch, corners, mark, style);
      sketch.line(corners, { ...style, closed: true });
      return { at: centroid(corners) };
    },
  },
  circle: {
    width: 1.5,
    draw(sketch, mark, style) {
      const center = mark.read<Point>('at');
      const ring = sketch.circlePoints(center, mark.read<number>('radius'), mark.read<Point>('normal'));
      fill(sketch, ring, mark, style);
      sketch.line(ring, { ...style, closed: true });
      const toward = mark.read<Point | undefined>('toward') ?? add(sketch.viewport.up, sketch.viewport.right);
      const at = ring.reduce((best, point) => (dot(subtract(point, best), toward) > 0 ? point : best));
      return { at, toward: normalize(toward) };
    },
  },
};

/** A label's live values as text. Neighbours that are set alike become one run. */
export function runsOf(parts: readonly LabelPart[]): TextRun[] {
  const runs: TextRun[] = [];
  for (const { value, decimals, italic, script } of parts) {
    const text = textOf(value, decimals);
    const last = runs.at(-1);
    if (last && last.italic === italic && last.script === script) last.text += text;
    else runs.push({ text, italic, script });
  }
  return runs;
}

function textOf(value: LabelPart['value'], decimals?: number): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return formatNumber(value, decimals);
  return typeof value === 'string' ? value : formatVector(value, decimals);
}

function labelOf(mark: SceneMark, place: LabelPlace, color: Color): Label | undefined {
  const { name, kind, read } = mark;
  let parts = read<LabelPart[] | undefined>(kind === 'label' ? 'text' : 'label');
  if (kind === 'dimension') parts ??= [{ value: distance(read('from'), read('to')) }];
  if (kind === 'label') parts ??= [{ value: name }];
  const runs = runsOf(parts ?? []);
  const text = runs.map((run) => run.text).join('');
  if (!text) return undefined;
  const written = kind === 'dimension' ? undefined : read<Point | undefined>('toward');
  return {
    key: `${name}.label`,
    at: place.at,
    toward: written ? normalize(written) : place.toward,
    aligned: true,
    text,
    runs: runs.some(({ italic, script }) => italic || script) ? runs : undefined,
    color,
    opacity: read<number>('opacity'),
    centered: read<boolean | undefined>('centered'),
  };
}

function shifted(mark: Mark, offset: Point): Mark {
  const move = (point: Point) => add(point, offset);
  if (mark.kind === 'dot') return { ...mark, at: move(mark.at) };
  if (mark.kind === 'line') return { ...mark, points: mark.points.map(move) };
  return { ...mark, rings: mark.rings.map((ring) => ring.map(move)) };
}

function glowOf(mark: Mark): Mark[] {
  const glow = { color: 'selection', opacity: 0.25, hidden: 'show' } as const;
  if (mark.kind === 'dot' && mark.radius !== 0)
    return [{ ...mark, ...glow, marker: 'disc', radius: (mark.radius ?? 4) + 8 }];
  return mark.kind === 'line' ? [{ ...mark, ...glow, width: (mark.width ?? 0) + 7, dashed: false, arrow: false }] : [];
}

const isOpaqueFill = (mark: Mark) => mark.kind === 'face' && mark.opacity === 1;

/**
 * Dots go over lines, whatever their order in the text. Fills and glows go under queries and lines, so that none is
 * dimmed. But an opaque fill is meant to cover, so it and the marks before it keep their order.
 */
export function drawMarks(sketch: Sketch, marks: readonly SceneMark[], emphasised: readonly string[]): void {
  const labels: Label[] = [];
  const { list } = sketch;
  const earlier = list.marks.splice(0);
  const glows: Mark[] = [];
  const isDot = ({ kind }: SceneMark) => kind === 'dot';
  for (const mark of [...marks.filter((each) => !isDot(each)), ...marks.filter(isDot)]) {
    const { read } = mark;
    const painter = PAINTERS[mark.kind as MarkKind];
    const color = read<Color | undefined>('color') ?? 'ink';
    const style = {
      color,
      width: read<number | undefined>('width') ?? painter.width,
      dashed: read<boolean>('dashed'),
      opacity: read<number>('opacity'),
      hidden: read<WhenHidden>('behind'),
    };
    const first = list.marks.length;
    // A line of no width would still be drawn, as a hairline.
    const place = painter.draw(sketch, mark, style.width > 0 ? style : { ...style, opacity: 0 });
    const count = list.marks.length - first;
    for (let copy = 1; copy + 1 <= read<number>('copies'); copy++) {
      const offset = scale(read('spacing'), copy);
      list.marks.push(...list.marks.slice(first, first + count).map((each) => shifted(each, offset)));
    }
    if (emphasised.includes(mark.name)) {
      const own = list.marks.slice(first);
      if (mark.kind === 'label' && place) own.push({ kind: 'dot', at: place.at, color });
      if (mark.kind === 'angle') own.push({ kind: 'line', points: [read('from'), read('at'), read('to')], color });
      glows.push(...own.flatMap(glowOf));
    }
    const label = place && labelOf(mark, place, color);
    if (label) labels.push(label);
  }
  const covered = list.marks.splice(0, list.marks.findLastIndex(isOpaqueFill) + 1);
  const fills = list.marks.filter(({ kind }) => kind === 'face');
  const strokes = list.marks.filter(({ kind }) => kind !== 'face');
  list.marks = covered.concat(fills, glows, earlier, strokes);
  // Earlier labels choose their place first, and the author's matter most.
  list.labels.unshift(...labels);
}
