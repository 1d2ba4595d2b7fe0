import type { Point } from '../../math/vector.js';
import { centroid, distance, mix } from '../../math/vector.js';
import type { Path } from '../backends/paths.js';
import type { DotMark, FaceMark, LineMark, Mark, Palette } from '../display-list.js';
import { toHex } from '../palette.js';
import type { Pixel, Viewport } from '../viewport.js';
import type { Occluders } from './occluders.js';

/** A line's visibility is sampled this often. Farther apart, thin things are missed; nearer costs time. */
const SAMPLE_PIXELS = 7;
/** The samples that one picture may spend on its lines. */
const SAMPLE_BUDGET = 900;
/** Each change of visibility is then found to within 1/2^this of the spacing. */
const REFINEMENTS = 3;
const HIDDEN_OPACITY = 0.45;
/** Lines are cut this far outside the picture, and a wide one farther, so that its end never shows. */
const CLIP_MARGIN_PIXELS = 16;

/** A stretch of a line that is in the picture, cut at sample points. */
interface Stretch {
  points: Point[];
  /** Whether each piece between two points is behind a solid. */
  hidden: boolean[];
}

/** Turns marks into paths. Without `occluders`, nothing is hidden. */
export function markPaths(
  marks: readonly Mark[],
  viewport: Viewport,
  palette: Palette,
  occluders: Occluders | null,
): Path[] {
  const tested = (mark: Mark) => occluders !== null && mark.hidden !== 'show';
  const stretches = new Map<Mark, Stretch[]>();
  for (const mark of marks) if (mark.kind === 'line') stretches.set(mark, stretchesOf(mark, viewport));

  const spots = marks.filter((mark): mark is DotMark | FaceMark => mark.kind !== 'line' && tested(mark));
  const spotsHidden = occluders?.hide(viewport, spots.map(middleOf)) ?? [];
  const hiddenSpots = new Set<Mark>(spots.filter((_, index) => spotsHidden[index]));
  const testedStretches = marks.filter(tested).flatMap((mark) => stretches.get(mark) ?? []);
  if (occluders) findHiddenPieces(testedStretches, viewport, occluders);

  return marks.flatMap((mark) => {
    const color = toHex(mark.color, palette);
    if (mark.kind === 'line') return linePaths(mark, stretches.get(mark) ?? [], viewport, color);
    const hidden = hiddenSpots.has(mark);
    if (hidden && mark.hidden === 'hide') return [];
    const opacity = (mark.opacity ?? 1) * (hidden ? HIDDEN_OPACITY : 1);
    if (mark.kind === 'dot')
      return viewport.sees(mark.at) ? dotPaths(mark, viewport.project(mark.at), color, opacity, palette) : [];
    return [{ runs: mark.rings.map((ring) => viewport.projectRing(ring)), closed: true, fill: color, opacity }];
  });
}

function middleOf(mark: DotMark | FaceMark): Point {
  return mark.kind === 'dot' ? mark.at : centroid(mark.rings[0] ?? []);
}

function stretchesOf({ points, closed, width = 0 }: LineMark, viewport: Viewport): Stretch[] {
  const stretches: Stretch[] = [];
  let current: Stretch | undefined;
  for (let index = 0; index < points.length - (closed ? 0 : 1); index++) {
    const piece = viewport.clipSegment(
      points[index],
      points[(index + 1) % points.length],
      CLIP_MARGIN_PIXELS + width / 2,
    );
    if (!piece) continue;
    if (!current || current.points.at(-1) !== piece[0]) {
      current = { points: [piece[0]], hidden: [] };
      stretches.push(current);
    }
    current.points.push(piece[1]);
  }
  return stretches;
}

/** Samples all lines in one batch of rays, and then narrows down each place where one goes behind something. */
function findHiddenPieces(stretches: Stretch[], viewport: Viewport, occluders: Occluders): void {
  let total = 0;
  for (const { points } of stretches) {
    for (let index = 1; index < points.length; index++) {
      total += distance(viewport.project(points[index - 1]), viewport.project(points[index]));
    }
  }
  const spacing = Math.max(SAMPLE_PIXELS, total / SAMPLE_BUDGET);
  const samples = stretches.map(({ points }) => sample(points, viewport, spacing));
  const answers = occluders.hide(viewport, samples.flat());

  const changes: { before: Point; after: Point; wasHidden: boolean; stretch: Stretch; index: number }[] = [];
  let cursor = 0;
  stretches.forEach((stretch, which) => {
    const points = samples[which];
    stretch.points = [points[0]];
    for (let index = 1; index < points.length; index++) {
      const wasHidden = answers[cursor + index - 1];
      const isHidden = answers[cursor + index];
      if (wasHidden !== isHidden) {
        changes.push({
          before: points[index - 1],
          after: points[index],
          wasHidden,
          stretch,
          index: stretch.points.length,
        });
        stretch.points.push(points[index]);
        stretch.hidden.push(wasHidden);
      }
      stretch.points.push(points[index]);
      stretch.hidden.push(isHidden);
    }
    cursor += points.length;
  });

  for (let round = 0; round < REFINEMENTS; round++) {
    const middles = changes.map(({ before, after }) => mix(before, after, 0.5));
    occluders.hide(viewport, middles).forEach((hidden, index) => {
      const change = changes[index];
      change[hidden === change.wasHidden ? 'before' : 'after'] = middles[index];
      change.stretch.points[change.index] = mix(change.before, change.after, 0.5);
    });
  }
}

/** Points evenly spaced on the screen, which in perspective is not evenly along the line. */
function sample(points: Point[], viewport: Viewport, spacing: number): Point[] {
  const samples = [points[0]];
  for (let index = 1; index < points.length; index++) {
    const from = points[index - 1];
    const to = points[index];
    const steps = Math.ceil(distance(viewport.project(from), viewport.project(to)) / spacing);
    const fromScale = viewport.unitsPerPixel(from);
    const toScale = viewport.unitsPerPixel(to);
    for (let step = 1; step < steps; step++) {
      samples.push(mix(from, to, (step * fromScale) / (step * fromScale + (steps - step) * toScale)));
    }
    samples.push(to);
  }
  return samples;
}

function linePaths(mark: LineMark, stretches: Stretch[], viewport: Viewport, stroke: string): Path[] {
  const { width = 1.5, opacity = 1 } = mark;
  const seen: Pixel[][] = [];
  const unseen: Pixel[][] = [];
  let run: Pixel[] = [];
  for (const { points, hidden } of stretches) {
    for (let piece = 0; piece < points.length - 1; piece++) {
      if (piece === 0 || hidden[piece] !== hidden[piece - 1]) {
        run = [viewport.project(points[piece])];
        (hidden[piece] ? unseen : seen).push(run);
      }
      run.push(viewport.project(points[piece + 1]));
    }
  }
  const paths: Path[] = [{ runs: seen, stroke, width, opacity, dash: mark.dashed ? [2 + width, 3 + width * 1.5] : [] }];
  if (unseen.length > 0 && mark.hidden !== 'hide') {
    paths.push({ runs: unseen, stroke, width: Math.min(width, 1.75), opacity: opacity * 0.6, dash: [3, 5] });
  }
  const last = stretches.at(-1);
  const tipHidden = last?.hidden.at(-1);
  if (mark.arrow && last?.points.at(-1) === mark.points.at(-1) && !(tipHidden && mark.hidden === 'hide')) {
    paths.push(...arrowhead(mark, viewport, stroke, opacity * (tipHidden ? HIDDEN_OPACITY : 1)));
  }
  return paths;
}

/** It shrinks with its last segment, so that an arrow seen end-on does not point anywhere. */
function arrowhead({ points, width = 1.5 }: LineMark, viewport: Viewport, color: string, opacity: number): Path[] {
  const segment = points.length > 1 && viewport.clipSegment(points[points.length - 2], points[points.length - 1]);
  if (!segment) return [];
  const [tail, tip] = segment.map((point) => viewport.project(point));
  const span = distance(tail, tip);
  if (span < 1e-3) return [];
  const size = Math.min(4 + width * 2.4, points.length > 2 ? Infinity : span * 0.7) / span;
  const x = (tail[0] - tip[0]) * size;
  const y = (tail[1] - tip[1]) * size;
  const barb = (side: number): Pixel => [tip[0] + x - side * y, tip[1] + y + side * x];
  return [{ runs: [[tip, barb(0.36), barb(-0.36)]], closed: true, fill: color, stroke: color, width, opacity }];
}

const MARKER_CORNERS = {
  square: [[-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9]],
  diamond: [[0, -1.25, 1.25, 0, 0, 1.25, -1.25, 0]],
  cross: [
    [-0.9, -0.9, 0.9, 0.9],
    [-0.9, 0.9, 0.9, -0.9],
  ],
};

function dotPaths(mark: DotMark, center: Pixel, color: string, opacity: number, palette: Palette): Path[] {
  const { radius = 4, marker = 'disc' } = mark;
  const place = (numbers: number[]) =>
    numbers.flatMap((x, index): Pixel[] =>
      index % 2 ? [] : [[center[0] + x * radius, center[1] + numbers[index + 1] * radius]],
    );
  const outline: Path =
    marker === 'disc' || marker === 'ring'
      ? { runs: [], circle: { center, radius }, opacity }
      : { runs: MARKER_CORNERS[marker].map(place), closed: true, opacity };
  if (marker === 'ring' || marker === 'cross') return [{ ...outline, stroke: color, width: 1.75 }];
  // A rim of paper sets a dot off from whatever is behind it.
  const rim = radius >= 3 ? [{ ...outline, stroke: palette.paper, width: 3 }] : [];
  return [...rim, { ...outline, fill: color }];
}
