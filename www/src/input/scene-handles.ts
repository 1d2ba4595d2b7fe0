import type { Vec3 } from '../core/index.js';
import type { Point } from '../math/vector.js';
import {
  add,
  addScaled,
  cross,
  distance,
  dot,
  length,
  mix,
  normalize,
  rotate,
  scale,
  subtract,
  toLocal,
  toWorld,
} from '../math/vector.js';
import type { Color } from '../render/display-list.js';
import { localBounds } from '../render/shapes.js';
import { type CastQuery, readKey, type SceneBody, type SceneQuery } from '../scene/index.js';
import type { Handle } from './handle.js';
import { anchorOf, findThing, isBody, roundTo, type SceneEditor, type Thing } from './scene-editor.js';

/** In a bigger scene, only the selected body has handles. */
const MAX_BODIES_WITH_HANDLES = 16;
const MAX_QUERIES_WITH_HANDLES = 64;
/** A direction's handle is at the tip of the vector as written, if that is between these lengths on the screen. */
const DIRECTION_PIXELS = { least: 24, most: 500, otherwise: 90 };
/** On a smaller sphere, the radius's handle would take every grab that was meant for the body. */
const MIN_RADIUS_PIXELS = 18;

/** The handles of every query and body that is not locked. */
export function sceneHandles(editor: SceneEditor, selection: string | null): Handle[] {
  const { live } = editor.target;
  const things = new Set<Thing | undefined>([
    ...live.queries.slice(0, MAX_QUERIES_WITH_HANDLES),
    ...(live.bodies.length <= MAX_BODIES_WITH_HANDLES ? live.bodies : []),
    findThing(live, selection),
  ]);
  return [...things].flatMap((thing) => {
    if (!thing || thing.locked) return [];
    const maker = new HandleMaker(editor, thing);
    return isBody(thing) ? maker.ofBody(thing) : maker.ofQuery(thing);
  });
}

/** The middle of a body's shape, which for a triangle or a mesh need not be its position. */
export function middleOf(body: SceneBody): Vec3 {
  const { shape } = body;
  if (shape.type === 'triangle') return toWorld(body, scale(add(add(shape.a, shape.b), shape.c), 1 / 3));
  const bounds = localBounds(shape);
  return toWorld(body, bounds ? mix(bounds.min, bounds.max, 0.5) : [0, 0, 0]);
}

class HandleMaker {
  constructor(
    private readonly editor: SceneEditor,
    private readonly thing: Thing,
  ) {}

  ofBody(body: SceneBody): Handle[] {
    const { shape } = body;
    const middle = middleOf(body);
    const move = (to: Vec3) => this.editor.moveThing(body, add(body.position, subtract(to, middle)));
    const handles: Handle[] = [{ ...this.handle('at', 'position', middle, move), quiet: true }];
    const stretch = Math.abs(body.scale[0]);

    if (shape.type === 'triangle') {
      for (const key of ['a', 'b', 'c'] as const) {
        const largest = Math.max(...body.scale.map(Math.abs));
        const moveCorner = (to: Vec3) =>
          this.set({ [key]: this.editor.rounded(toLocal(body, to), shape[key], this.editor.stepAt(to, largest)) });
        handles.push(this.handle(key, `corner ${key}`, toWorld(body, shape[key]), moveCorner));
      }
    } else if (shape.type === 'sphere') {
      handles.push(this.radius(body.position, this.downRight(body.position), shape.radius, stretch));
    } else if (shape.type === 'capsule') {
      const axis = rotate(body.rotation, [0, 1, 0]);
      const side = cross(this.editor.target.viewport.sightLine(body.position), axis);
      const outward = length(side) > 0.1 ? normalize(side) : this.downRight(body.position);
      const top = addScaled(body.position, axis, shape.radius * stretch);
      const height = this.length('halfHeight', 'height', top, axis, shape.halfHeight, stretch);
      const radius = this.radius(body.position, outward, shape.radius, stretch);
      handles.push(radius, { ...height, quiet: radius.quiet });
    }
    return handles;
  }

  ofQuery(query: SceneQuery): Handle[] {
    if (query.kind === 'closest') return [this.point('at', 'point', query.point)];
    const handles = [this.point('from', 'start', query.origin)];
    if (query.to) handles.push(this.point('to', 'end', query.to));
    else handles.push(...this.aim(query));
    if (query.kind === 'spherecast') {
      const side = cross(query.direction, this.editor.target.viewport.sightLine(query.origin));
      handles.push(
        this.radius(query.origin, length(side) > 0.1 ? normalize(side) : this.downRight(query.origin), query.radius, 1),
      );
    }
    return handles;
  }

  /** For a ray that is written with a direction: that vector's tip, and the end of its range. */
  private aim({ origin, direction, range, item }: CastQuery): Handle[] {
    const { editor } = this;
    const written = readKey<Vec3>(item, 'direction');
    const pixel = editor.target.viewport.unitsPerPixel(origin);
    const fits = length(written) >= DIRECTION_PIXELS.least * pixel && length(written) <= DIRECTION_PIXELS.most * pixel;
    const arm = fits ? length(written) : DIRECTION_PIXELS.otherwise * pixel;
    const turnTo = (to: Point) =>
      editor.rounded(
        scale(normalize(subtract(to, origin)), length(written)),
        written,
        10 ** Math.floor(Math.log10(length(written)) - 3.5),
      );
    const moveTip = (to: Vec3) =>
      this.set({ direction: fits ? editor.rounded(subtract(to, origin), written, editor.stepAt(to)) : turnTo(to) });
    const tip = this.handle('direction', 'direction', addScaled(origin, direction, arm), moveTip);
    if (range === Infinity) return [tip];
    const moveEnd = (to: Vec3) =>
      this.set({ direction: turnTo(to), range: roundTo(distance(to, origin), editor.stepAt(to)) });
    return [this.handle('range', 'end of range', addScaled(origin, direction, range), moveEnd), tip];
  }

  private point(key: string, label: string, at: Vec3): Handle {
    return this.handle(key, label, at, (to) => this.set({ [key]: this.editor.rounded(to, at) }));
  }

  private radius(center: Point, outward: Vec3, radius: number, stretch: number): Handle {
    const quiet = radius * stretch < MIN_RADIUS_PIXELS * this.editor.target.viewport.unitsPerPixel(center);
    return { ...this.length('radius', 'radius', center, outward, radius, stretch), quiet };
  }

  private length(key: string, label: string, from: Point, along: Vec3, value: number, stretch: number): Handle {
    const move = (to: Vec3) => {
      const step = this.editor.stepAt(anchorOf(this.thing), stretch);
      this.set({ [key]: Math.max(roundTo(dot(subtract(to, from), along) / stretch, step), step) });
    };
    return { ...this.handle(key, label, addScaled(from, along, value * stretch), move), along };
  }

  /** On the outline, and clear of the gizmo's arrows and of a level ray. */
  private downRight(center: Point): Vec3 {
    const { viewport } = this.editor.target;
    return normalize(cross(viewport.sightLine(center), add(viewport.right, viewport.up)));
  }

  private handle(part: string, label: string, at: Vec3, move: Handle['move']): Handle {
    const { name } = this.thing;
    const color: Color = isBody(this.thing) ? 'muted' : 'query';
    return { id: `${name}.${part}`, label: `${name}: ${label}`, owner: name, at, color, move };
  }

  private set(values: Record<string, number | Vec3>): void {
    this.editor.target.set(this.thing.name, values);
  }
}
