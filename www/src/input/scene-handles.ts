import type { Vec3 } from '../core/index.js';
import { roundTo } from '../math/numbers.js';
import type { Pose } from '../math/pose.js';
import { IDENTITY_POSE, toLocal, toWorld } from '../math/pose.js';
import { rotate } from '../math/rotation.js';
import type { Point } from '../math/vector.js';
import { add, addScaled, cross, distance, dot, length, mix, normalize, scale, subtract } from '../math/vector.js';
import type { Color } from '../render/display-list.js';
import { isComputed, queryKind, readKey, type SceneBody, type SceneGroup, type Values } from '../scene/index.js';
import { readerOf } from '../scene/kinds.js';
import type { AimSpec } from '../scene/queries/kind.js';
import { shapeKind } from '../shapes/index.js';
import type { HandleSpec } from '../shapes/kind.js';
import type { Constraint, Handle } from './handle.js';
import {
  anchorOf,
  findThing,
  isBody,
  isGroup,
  isMovable,
  isQuery,
  type SceneEditor,
  type Thing,
} from './scene-editor.js';

/** In a bigger scene, only the selected body has handles. */
const MAX_BODIES_WITH_HANDLES = 16;
const MAX_QUERIES_WITH_HANDLES = 64;
/** A direction's handle is at the tip of the vector as written, if that is between these lengths on the screen. */
const DIRECTION_PIXELS = { least: 24, most: 500, otherwise: 90 };
/** On a smaller sphere, the radius's handle would take every grab that was meant for the body. */
const MIN_RADIUS_PIXELS = 18;
const END_ON_COSINE = 0.9;

type LengthSpec = HandleSpec & { type: 'radius' | 'length' };

/** The handles of every query and body that is not locked. */
export function sceneHandles(editor: SceneEditor, selection: string | null): Handle[] {
  const { live } = editor.target;
  const things = new Set<Thing | undefined>([
    ...live.queries.slice(0, MAX_QUERIES_WITH_HANDLES),
    ...(live.bodies.length <= MAX_BODIES_WITH_HANDLES ? live.bodies : []),
    findThing(live, selection),
  ]);
  const isFree = (thing: Thing) => !thing.locked && (thing.name === selection || !live.shown(thing, 'hidden'));
  return [...things].flatMap((thing) =>
    thing && isFree(thing) ? new HandleMaker(editor, thing).all(thing.name === selection) : [],
  );
}

/** The middle of a body's shape or a group's members, which need not be its position. */
export function middleOf(body: SceneBody | SceneGroup): Vec3 {
  if (isGroup(body)) return toWorld(body, mix(body.bounds.min, body.bounds.max, 0.5));
  const kind = shapeKind(body.shape.type);
  const { min, max } = kind.bounds(body.shape);
  return toWorld(body, kind.middle?.(body.shape) ?? mix(min, max, 0.5));
}

/** Turns the handles that a shape or a query describes into ones that edit its line. */
class HandleMaker {
  /** A shape describes its handles in its own space, and a query in the world. */
  private readonly pose: Pose;

  constructor(
    private readonly editor: SceneEditor,
    private readonly thing: Thing,
  ) {
    this.pose = isBody(thing) ? thing : IDENTITY_POSE;
  }

  all(isSelected: boolean): Handle[] {
    const { thing } = this;
    if (isGroup(thing)) return isMovable(thing) ? [this.position(thing)] : [];
    const read = readerOf(thing.item);
    const specs = isBody(thing)
      ? shapeKind(thing.shape.type).handles(thing.shape, read, isSelected)
      : queryKind(thing.kind).handles(thing, read, isSelected);
    const quiet = specs.some((spec) => spec.type === 'radius' && this.isTiny(spec));
    const handles = specs.flatMap((spec) => {
      if (isComputed(thing.item, spec.type === 'aim' ? 'direction' : spec.key)) return [];
      if (spec.type === 'aim') return this.aim(spec);
      return spec.type === 'point' ? this.point(spec) : { ...this.length(spec), quiet };
    });
    return isBody(thing) && isMovable(thing) ? [this.position(thing), ...handles] : handles;
  }

  /** The pointer drags a body by its surface, so this one is for the keyboard. */
  private position(body: SceneBody | SceneGroup): Handle {
    const middle = middleOf(body);
    const move = (to: Vec3) => this.editor.moveThing(body, add(body.position, subtract(to, middle)));
    return { ...this.handle('at', 'position', middle, move), ...this.constraint(), quiet: true };
  }

  /** For a ray that is written with a direction: that vector's tip, and the end of its range. */
  private aim({ origin, direction, range }: AimSpec): Handle[] {
    const { editor } = this;
    const written = readKey<Vec3>(this.thing.item, 'direction');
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
    if (range === Infinity || isComputed(this.thing.item, 'range')) return [tip];
    const moveEnd = (to: Vec3) =>
      this.set({ direction: turnTo(to), range: roundTo(distance(to, origin), editor.stepAt(to)) });
    return [this.handle('range', 'end of range', addScaled(origin, direction, range), moveEnd), tip];
  }

  private point(spec: HandleSpec & { type: 'point' }): Handle {
    const { key, part = key, label, at, shy, valueAt, pose = this.pose } = spec;
    const { editor } = this;
    const stretch = Math.max(...pose.scale.map(Math.abs));
    const before = toWorld(pose, at);
    const move = (to: Vec3) => {
      const held = valueAt ? undefined : editor.restraints?.restrain(this.thing.item, before, to);
      const step = editor.stepAt(to, stretch) * (held ? 1e-4 : 1);
      const local = editor.rounded(toLocal(pose, held ?? to), at, step);
      this.set({ [key]: valueAt?.(local) ?? local });
    };
    const along = spec.along && normalize(subtract(toWorld(pose, add(at, spec.along)), before));
    // Seen end on, it could not be dragged, and would cover the handle behind it.
    const quiet = along && Math.abs(dot(along, editor.target.viewport.sightLine(before))) > END_ON_COSINE;
    return { ...this.handle(part, label, before, move), ...(along ? { along } : this.constraint()), shy, quiet };
  }

  private constraint(): Constraint | undefined {
    return this.editor.restraints?.constraintOf(this.thing.item);
  }

  private length(spec: LengthSpec): Handle {
    const { key, label, value } = spec;
    const { from, along, stretch } = this.lineOf(spec);
    const move = (to: Vec3) => {
      const step = this.editor.stepAt(anchorOf(this.thing), stretch);
      this.set({ [key]: Math.max(roundTo(dot(subtract(to, from), along) / stretch, step), step) });
    };
    return { ...this.handle(key, label, addScaled(from, along, value * stretch), move), along };
  }

  private isTiny(spec: LengthSpec): boolean {
    const { from, stretch } = this.lineOf(spec);
    return spec.value * stretch < MIN_RADIUS_PIXELS * this.editor.target.viewport.unitsPerPixel(from);
  }

  /** The line in the world that a length is measured along, and how much the thing's scale stretches it. */
  private lineOf(spec: LengthSpec): { from: Vec3; along: Vec3; stretch: number } {
    const { pose = this.pose } = spec;
    const from = toWorld(pose, spec.from);
    if (spec.type === 'length') {
      const arm = toWorld({ ...pose, position: [0, 0, 0] }, spec.along);
      return { from, along: normalize(arm), stretch: length(arm) };
    }
    const sight = this.editor.target.viewport.sightLine(from);
    const side = spec.along && cross(sight, rotate(pose.rotation, spec.along));
    const along = side && length(side) > 0.1 ? normalize(side) : this.downRight(from);
    return { from, along, stretch: Math.abs(pose.scale[0]) };
  }

  /** On the outline, and clear of the gizmo's arrows and of a level ray. */
  private downRight(center: Point): Vec3 {
    const { viewport } = this.editor.target;
    return normalize(cross(viewport.sightLine(center), add(viewport.right, viewport.up)));
  }

  private handle(part: string, label: string, at: Vec3, move: Handle['move']): Handle {
    const { name } = this.thing;
    const color: Color = !isQuery(this.thing)
      ? 'muted'
      : (this.editor.target.live.shown<Color | undefined>(this.thing, 'color') ?? 'query');
    return { id: `${name}.${part}`, label: `${name}: ${label}`, owner: name, at, color, move };
  }

  private set(values: Values): void {
    this.editor.set(this.thing.item, values);
  }
}
