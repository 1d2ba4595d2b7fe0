import type { Vec3 } from '../core/index.js';
import { arcPoints } from '../math/arc.js';
import { BOX_FACES, boxCorners } from '../math/bounds.js';
import type { Pose } from '../math/pose.js';
import { IDENTITY_POSE } from '../math/pose.js';
import type { Point } from '../math/vector.js';
import { distance, perpendiculars, scale, toVec3 } from '../math/vector.js';
import { lookOf } from '../shapes/index.js';
import type { Color, DisplayList, DotMark, DrawnShape, FaceMark, Label, LineMark, Solid } from './display-list.js';
import { silhouette, sweptSilhouette } from './picture/silhouette.js';
import { contourOf, cornersAround, facesOf, roundOf, vertexOf } from './shapes.js';
import type { Viewport } from './viewport.js';

export type LineStyle = Omit<LineMark, 'kind' | 'points'>;
export type FaceStyle = Omit<FaceMark, 'kind' | 'rings'>;
export type DotStyle = Omit<DotMark, 'kind' | 'at'>;

/** An outline, with an optional wash of the same colour inside it. */
export interface ShapeStyle extends LineStyle {
  /** The opacity of the wash. Default: none. */
  fill?: number;
}

/** The style of a mark that shows through solids. */
export const THROUGH = { hidden: 'show' } as const;

/** A mesh with more triangles than this is outlined by its box. */
const MAX_WIRE_TRIANGLES = 600;

/** Adds to a display list. Points have two or three numbers; widths and dots are in CSS pixels. */
export class Sketch {
  constructor(
    readonly list: DisplayList,
    readonly viewport: Viewport,
  ) {}

  /** The length in the world that looks `count` pixels long at a point. */
  pixels(count: number, at: Point): number {
    return count * this.viewport.unitsPerPixel(at);
  }

  /** What `draw` adds goes under the marks so far, and not over them. */
  under(draw: () => void): void {
    const above = this.list.marks;
    this.list.marks = [];
    draw();
    this.list.marks = this.list.marks.concat(above);
  }

  line(points: readonly Point[], style: LineStyle): void {
    this.list.marks.push({ kind: 'line', points, ...style });
  }

  arrow(from: Point, to: Point, style: LineStyle): void {
    this.line([from, to], { width: 2, arrow: true, ...style });
  }

  dot(at: Point, style: DotStyle): void {
    this.list.marks.push({ kind: 'dot', at, ...style });
  }

  /** A flat polygon with no outline. Rings after the first are holes. */
  face(rings: readonly (readonly Point[])[], style: FaceStyle): void {
    this.list.marks.push({ kind: 'face', rings, ...style });
  }

  /** A flat polygon with an outline, unless `width` is 0. Rings after the first are holes. */
  polygon(rings: readonly (readonly Point[])[], { fill, ...style }: ShapeStyle): void {
    if (fill) this.face(rings, { color: style.color, opacity: fill, hidden: style.hidden });
    if (style.width !== 0) for (const ring of rings) this.line(ring, { closed: true, ...style });
  }

  /** A circle that faces along `normal`, which in a flat view can be left out. */
  circle(center: Point, radius: number, style: ShapeStyle, normal: Point = [0, 0, 1]): void {
    this.polygon([this.circlePoints(center, radius, normal)], style);
  }

  /** Enough points round a circle that it looks smooth. */
  circlePoints(center: Point, radius: number, normal: Point): Vec3[] {
    const [u, v] = perpendiculars(normal).map((axis) => scale(axis, radius));
    const steps = radius < this.pixels(16, center) ? 20 : 72;
    return arcPoints(center, u, v, 2 * Math.PI, steps).slice(1);
  }

  /** The exact outline of a sphere swept from one point to another, or of a still one. */
  sweptSphere(from: Point, to: Point, radius: number, style: ShapeStyle): void {
    this.envelope(silhouette(this.viewport, from, to, radius), style);
  }

  /** The outline of all that a convex shape passes through on its way to `to`. */
  sweptShape(shape: DrawnShape, pose: Pose, to: Point, style: ShapeStyle): void {
    const { viewport } = this;
    const reach = Math.max(...cornersAround(shape, pose).map((corner) => distance(corner, pose.position)));
    const outlineAt = (origin: Point) => {
      const moved = { ...pose, position: toVec3(origin) };
      const round = roundOf(shape, moved);
      return round
        ? silhouette(viewport, round.from, round.to, round.radius)
        : contourOf(shape, moved, viewport).flat();
    };
    this.envelope(sweptSilhouette(viewport, pose.position, to, reach, outlineAt), style);
  }

  private envelope(outline: Vec3[], { fill, ...style }: ShapeStyle): void {
    // Part of it is nearly always in view, so the wash does not fade with its middle.
    if (fill) this.face([outline], { color: style.color, opacity: fill, hidden: 'show' });
    if (style.width !== 0) this.line(outline, { closed: true, ...style });
  }

  /** The twelve edges of an axis-aligned box. */
  bounds(bounds: { min: Point; max: Point }, style: ShapeStyle): void {
    this.boxEdges(boxCorners(bounds), style);
  }

  /** Any shape, as lines that can be seen through. */
  outline(shape: DrawnShape, placement: Partial<Pose>, style: ShapeStyle, maxTriangles = MAX_WIRE_TRIANGLES): void {
    const pose = { ...IDENTITY_POSE, ...placement };
    const round = roundOf(shape, pose);
    const look = lookOf(shape);
    if (round) {
      this.sweptSphere(round.from, round.to, round.radius, style);
    } else if (look.type !== 'faceted') {
      const half = this.pixels(90, pose.position);
      const patch = { type: 'quad', halfExtents: [half, half] } as const;
      this.outline(patch, { ...pose, scale: [1, 1, 1] }, { dashed: true, ...style });
    } else if (look.contour) {
      const { fill, ...stroke } = style;
      if (fill) this.sweptShape(shape, pose, pose.position, { ...style, width: 0 });
      for (const line of contourOf(shape, pose, this.viewport)) this.line(line, stroke);
    } else if (look.unit === 'box' || (!look.faces && look.triangles.indices.length > maxTriangles * 3)) {
      this.boxEdges(cornersAround(shape, pose), style);
    } else if (look.faces) {
      for (const face of facesOf(shape, pose)) this.polygon([face], style);
    } else {
      const { indices } = look.triangles;
      for (let start = 0; start < indices.length; start += 3) {
        const corners = [...indices.subarray(start, start + 3)].map((index) => vertexOf(look, pose, index));
        this.line(corners, { ...style, closed: true, width: 0.75, hidden: 'show', opacity: 0.5 });
      }
    }
  }

  /** A shaded shape, for this frame only. */
  solid(solid: Pick<Solid, 'shape' | 'color'> & Partial<Solid>): void {
    this.list.extras.push({ ...IDENTITY_POSE, ...solid });
  }

  /** Text beside a point. `key` names the label from frame to frame, so that it does not jump about. */
  label(
    key: string,
    at: Point,
    text: string,
    color: Color = 'ink',
    options: Pick<Label, 'centered' | 'toward'> = {},
  ): void {
    this.list.labels.push({ key, at, text, color, ...options });
  }

  /** The edges of any box, from corners in the order of `boxCorners`. */
  boxEdges(corners: Vec3[], { fill, ...style }: ShapeStyle): void {
    const faces = BOX_FACES.map((loop) => loop.map((corner) => corners[corner]));
    // Two faces lie behind every pixel of the box.
    if (fill) for (const face of faces) this.face([face], { color: style.color, opacity: fill / 2, hidden: 'show' });
    if (style.width === 0) return;
    for (const face of faces.slice(0, 2)) this.line(face, { closed: true, ...style });
    for (const corner of BOX_FACES[0]) this.line([corners[corner], corners[corner + 1]], style);
  }
}
