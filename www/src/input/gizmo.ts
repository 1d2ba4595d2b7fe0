import type { Quat, Vec3 } from '../core/index.js';
import { toDegrees, toRadians } from '../math/angles.js';
import { arcPoints } from '../math/arc.js';
import { roundTo } from '../math/numbers.js';
import { rotate, rotationAbout } from '../math/rotation.js';
import type { Point } from '../math/vector.js';
import { AXES, add, addScaled, cross, distance, dot, length, perpendiculars, scale, subtract } from '../math/vector.js';
import type { Color } from '../render/display-list.js';
import { formatNumber } from '../render/numbers.js';
import type { Sketch } from '../render/sketch.js';
import type { Pixel, Viewport } from '../render/viewport.js';
import { isCast } from '../scene/index.js';
import { type Drag, followPointer, nearLine } from './drag.js';
import { pivotOf, placedShapeOf, scaleThing, turnThing } from './gizmo-edits.js';
import type { GizmoMode } from './handle.js';
import { anchorOf, isGroup, isQuery, type SceneEditor, type Thing } from './scene-editor.js';

const ARM_PIXELS = 84;
/** The arms begin this share of the way out, which leaves the middle for dragging the thing itself. */
const HUB = 0.24;
const SNAP_DEGREES = 15;
const COLORS = ['x', 'y', 'z'] as const;

/** One arrow, square or ring. */
interface Part {
  id: string;
  color: Color;
  /** What the pointer must be near. */
  line: Point[];
  draw(sketch: Sketch, color: Color, width: number): void;
  grab(pixel: Pixel, point: Point): Drag;
}

/** Moves, rotates or scales the selection. It is made afresh for each frame, at a constant size on the screen. */
export class Gizmo {
  private readonly parts: Part[];
  private readonly viewport: Viewport;
  private readonly pivot: Vec3;
  private readonly arm: number;

  constructor(
    private readonly editor: SceneEditor,
    private readonly thing: Thing,
    mode: GizmoMode,
    /** Shows a drag's amount so far. */
    private readonly report: (text: string) => void,
  ) {
    this.viewport = editor.target.viewport;
    this.pivot = pivotOf(thing);
    this.arm = ARM_PIXELS * this.viewport.unitsPerPixel(this.pivot);
    const onlyMoves = isQuery(thing) && !thing.probe && !isCast(thing);
    if (mode === 'move' || onlyMoves)
      this.parts = [0, 1, 2].flatMap((axis) => [...this.square(axis), ...this.arrow(axis)]);
    else this.parts = mode === 'rotate' ? [0, 1, 2].map((axis) => this.ring(axis)) : this.scalers();
  }

  /** While a part is held, the others are left out. */
  draw(sketch: Sketch, active: string | null, amount: string | null): void {
    for (const part of this.parts) {
      if (amount === null || part.id === active) part.draw(sketch, part.color, part.id === active ? 3.5 : 2.25);
    }
    if (amount) sketch.list.labels.unshift({ key: 'gizmo', at: this.pivot, text: amount });
  }

  pick(pixel: Pixel, reach: number): { id: string; grab(): Drag } | null {
    const near = this.parts.map((part) => ({ part, ...nearLine(this.viewport, pixel, part.line) }));
    const [best] = near.filter(({ pixels }) => pixels <= reach).sort((a, b) => a.pixels - b.pixels);
    return best ? { id: best.part.id, grab: () => best.part.grab(pixel, best.point) } : null;
  }

  private out(direction: Point, share: number): Vec3 {
    return addScaled(this.pivot, direction, this.arm * share);
  }

  /** From 0, across the view, to 1, along it. */
  private endOn(direction: Point): number {
    return Math.abs(dot(direction, this.viewport.sightLine(this.pivot)));
  }

  private moving(pixel: Pixel, constraint: { along?: Readonly<Vec3>; normal?: Readonly<Vec3> }): Drag {
    const follow = followPointer(this.viewport, this.pivot, pixel, constraint);
    return {
      move: (now) => {
        const shift = subtract(follow(now), this.pivot);
        this.editor.moveThing(this.thing, add(anchorOf(this.thing), shift));
        this.report('');
      },
    };
  }

  private arrow(axis: number): Part[] {
    const along = AXES[axis];
    if (this.endOn(along) > 0.97) return [];
    const line = [this.out(along, HUB), this.out(along, 1)];
    const draw: Part['draw'] = (sketch, color, width) =>
      sketch.line(line, { color, width, arrow: true, hidden: 'show' });
    return [
      { id: `gizmo.${COLORS[axis]}`, color: COLORS[axis], line, draw, grab: (pixel) => this.moving(pixel, { along }) },
    ];
  }

  private square(axis: number): Part[] {
    const normal = AXES[axis];
    if (this.endOn(normal) < 0.25) return [];
    const u = AXES[(axis + 1) % 3];
    const v = AXES[(axis + 2) % 3];
    const corner = (a: number, b: number) => addScaled(this.out(u, a), v, this.arm * b);
    const ring = [corner(0.34, 0.34), corner(0.54, 0.34), corner(0.54, 0.54), corner(0.34, 0.54)];
    const draw: Part['draw'] = (sketch, color, width) =>
      sketch.polygon([ring], { color, width: width / 2, fill: width / 8, hidden: 'show' });
    const line = [ring[0], ring[2], ring[1], ring[3]];
    return [
      {
        id: `gizmo.across-${COLORS[axis]}`,
        color: COLORS[axis],
        line,
        draw,
        grab: (pixel) => this.moving(pixel, { normal }),
      },
    ];
  }

  /** Only the near half of a ring shows, unless it faces the eye. */
  private ring(axis: number): Part {
    const normal = AXES[axis];
    const faceOn = this.endOn(normal) > 0.92;
    const across = faceOn ? perpendiculars(normal)[0] : cross(normal, this.viewport.sightLine(this.pivot));
    const u = scale(across, this.arm / length(across));
    const line = arcPoints(this.pivot, u, cross(normal, u), faceOn ? 2 * Math.PI : Math.PI);
    const draw: Part['draw'] = (sketch, color, width) => {
      sketch.circle(this.pivot, this.arm, { color, width: 1, opacity: 0.25, hidden: 'show' }, normal);
      sketch.line(line, { color, width, hidden: 'show' });
    };
    return {
      id: `gizmo.about-${COLORS[axis]}`,
      color: COLORS[axis],
      line,
      draw,
      grab: (pixel, point) => this.turning(pixel, point, normal),
    };
  }

  /** A ring that faces the eye follows the pointer round. One seen from the side goes by the pull along its rim. */
  private turning(grabbed: Pixel, point: Point, normal: Readonly<Vec3>): Drag {
    const spoke = subtract(point, this.pivot);
    const rim = cross(normal, spoke);
    const onPlane = followPointer(this.viewport, point, grabbed, { normal });
    const onRim = followPointer(this.viewport, point, grabbed, { along: rim });
    const angleAt = (pixel: Pixel) => {
      if (this.endOn(normal) < 0.35) return dot(subtract(onRim(pixel), point), rim) / dot(rim, rim);
      const now = subtract(onPlane(pixel), this.pivot);
      return Math.atan2(dot(now, rim), dot(now, spoke));
    };
    return {
      move: (pixel) => {
        const degrees = roundTo(toDegrees(angleAt(pixel)), this.editor.target.snapping ? SNAP_DEGREES : 0.1);
        turnThing(this.editor, this.thing, rotationAbout(normal, toRadians(degrees)));
        this.report(`${formatNumber(degrees, 1)}°`);
      },
    };
  }

  /** One along each of the body's own axes, and a ring for all three. */
  private scalers(): Part[] {
    const { thing, viewport, pivot } = this;
    const placed = placedShapeOf(thing);
    const rotation: Readonly<Quat> = placed?.rotation ?? [0, 0, 0, 1];
    const arms = (placed && !isGroup(thing) ? [0, 1, 2] : []).flatMap((axis): Part[] => {
      const along = rotate(rotation, AXES[axis]);
      if (this.endOn(along) > 0.97) return [];
      const line = [this.out(along, HUB), this.out(along, 0.9)];
      const draw: Part['draw'] = (sketch, color, width) => {
        sketch.line(line, { color, width, hidden: 'show' });
        sketch.dot(line[1], { color, marker: 'square', radius: 3 + width, hidden: 'show' });
      };
      const grab: Part['grab'] = (pixel, point) => {
        const follow = followPointer(viewport, point, pixel, { along });
        return this.scaling((now) => dot(subtract(follow(now), pivot), along) / distance(point, pivot), axis);
      };
      return [{ id: `gizmo.stretch-${COLORS[axis]}`, color: COLORS[axis], line, draw, grab }];
    });
    const line = arcPoints(
      pivot,
      subtract(this.out(viewport.right, 1.15), pivot),
      subtract(this.out(viewport.up, 1.15), pivot),
    );
    const center = viewport.project(pivot);
    const all: Part = {
      id: 'gizmo.size',
      color: 'selection',
      line,
      draw: (sketch, color, width) => sketch.line(line, { color, width: width * 0.7, hidden: 'show' }),
      grab: (pixel) => this.scaling((now) => distance(now, center) / distance(pixel, center), null),
    };
    return [all, ...arms];
  }

  private scaling(factorAt: (pixel: Pixel) => number, axis: number | null): Drag {
    return {
      move: (pixel) => {
        const step = this.editor.target.snapping ? 0.1 : 0.01;
        const factor = Math.max(roundTo(factorAt(pixel), step), step);
        scaleThing(this.editor, this.thing, factor, axis);
        this.report(`× ${formatNumber(factor, 2)}`);
      },
    };
  }
}
