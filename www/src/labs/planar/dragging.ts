// Dragging 2D lines: by their handles, and bodies by their insides too.

import { locate2d, type Vec2 } from '../../core/index.js';
import type { Handle } from '../../input/handle.js';
import { SceneRestraints } from '../../input/restraints.js';
import { SceneEditor } from '../../input/scene-editor.js';
import type { LabFrame, LabPointer } from '../../lab-kit/lab.js';
import { toDegrees } from '../../math/angles.js';
import { rotate2d } from '../../math/rotation.js';
import { add, distance, type Point, subtract, toVec2, toVec3 } from '../../math/vector.js';
import type { Color } from '../../render/display-list.js';
import type { Sketch } from '../../render/sketch.js';
import { Viewport } from '../../render/viewport.js';
import { type Item, isComputed, type PlanarShape, readKey, type Values } from '../../scene/index.js';
import { angleOf, placeKeyOf, ringsOf } from '../../scene/planar/rings.js';
import { snapped } from './flat.js';

/** A polygon with more corners than this gets no handles on them: they would hide it. */
const MAX_CORNER_HANDLES = 60;
/** From a polygon's origin to the handle that turns it. */
const KNOB_SHARE_OF_VIEW = 0.09;

/** A handle, and the key that it writes. */
interface Grip {
  key: string;
  /** The end of its id, and of its label, where those are not the key. */
  id?: string;
  label?: string;
  at: Vec2;
  movedTo(to: Point): Values | undefined;
}

export class PlanarDragging {
  #held: { shape: PlanarShape; offset: Point } | null = null;

  constructor(
    private readonly frame: LabFrame,
    private readonly colorOf: (shape: PlanarShape) => Color,
  ) {}

  handles(): Handle[] {
    const { planar } = this.frame.live;
    return this.#movable(planar ? [...planar.queries, ...planar.bodies] : []).flatMap((shape) => {
      const { name, item } = shape;
      const grips = this.#gripsOf(shape).filter(({ key }) => !isComputed(item, key));
      return grips.map(({ key, id = key, label = id, at, movedTo }): Handle => {
        return {
          id: `${name}.${id}`,
          label: `${name}, ${label}`,
          owner: name,
          at: toVec3(at),
          color: id === 'position' || id === 'rotation' ? 'muted' : this.colorOf(shape),
          shy: this.#isQuiet(shape) && !['at', 'from', 'to'].includes(id),
          move: (to) => this.#set(name, movedTo(to)),
        };
      });
    });
  }

  /** The arm of each handle that turns a polygon. */
  draw(sketch: Sketch): void {
    for (const shape of this.#movable(this.frame.live.planar?.bodies ?? [])) {
      if (shape.rings.length === 0 || this.#isQuiet(shape) || isComputed(shape.item, 'rotate')) continue;
      sketch.line([shape.center, this.#knobOf(shape)], { color: 'muted', width: 1 });
    }
  }

  /** Drags a whole body by any point of it. */
  pointer({ type, ray }: LabPointer): boolean {
    const at = toVec2(ray.origin);
    if (this.#held && type === 'move') {
      const { shape, offset } = this.#held;
      this.#set(shape.name, { at: this.#placed(shape.item, add(at, offset), shape.center) });
      return true;
    }
    const shape = this.#movable(this.frame.live.planar?.bodies ?? []).findLast(
      ({ item, tested }) => tested && !isComputed(item, 'at') && locate2d(tested, at) !== 'outside',
    );
    this.#held = shape && type === 'down' ? { shape, offset: subtract(shape.center, at) } : null;
    this.frame.cursor = shape && type !== 'leave' ? 'grab' : null;
    return Boolean(shape);
  }

  #movable(shapes: readonly PlanarShape[]): PlanarShape[] {
    return shapes.filter((shape) => !readKey(shape.item, 'locked') && !this.frame.live.shown(shape, 'hidden'));
  }

  /** Among an author's marks, the handles that reshape a thing show only when they are pointed at. */
  #isQuiet({ name }: PlanarShape): boolean {
    return this.frame.live.scene.isAuthored && this.frame.selection !== name;
  }

  #gripsOf(shape: PlanarShape): Grip[] {
    const { item, center, rings } = shape;
    const key = placeKeyOf(item);
    const other = item.kind === 'ray2d' ? readKey<Vec2>(item, 'to') : undefined;
    const gripOf = (own: string, at: Vec2, otherEnd?: Vec2): Grip => ({
      key: own,
      at,
      movedTo: (to) => {
        const place = this.#placed(item, to, at);
        return otherEnd && distance(place, otherEnd) === 0 ? undefined : { [own]: place };
      },
    });
    const place = gripOf(key, center, other);
    const ends = other ? [place, gripOf('to', other, center)] : [place];
    if (item.kind === 'polygon') return [...this.#cornerGrips(shape), { ...place, id: 'position' }, this.#knob(shape)];
    if (rings.length > 0) return [...ends, ...this.#cornerGrips(shape)];
    return shape.radius > 0 ? [...ends, this.#radiusGrip(shape)] : ends;
  }

  #cornerGrips({ item, center, rings }: PlanarShape): Grip[] {
    if (rings.flat().length > MAX_CORNER_HANDLES) return [];
    return rings.flatMap((ring, ringNumber) =>
      ring.map((at, corner) => ({
        key: ringNumber === 0 ? 'points' : 'holes',
        id: `${ringNumber}.${corner}`,
        label: `${ringNumber === 0 ? '' : `hole ${ringNumber}, `}corner ${corner + 1}`,
        at,
        movedTo: (to: Point): Values => {
          const local = snapped(rotate2d(subtract(to, center), -angleOf(item)), this.frame);
          const moved = ringsOf(item)[ringNumber].with(corner, local);
          return ringNumber === 0 ? { points: moved } : { holes: ringsOf(item).with(ringNumber, moved).slice(1) };
        },
      })),
    );
  }

  #radiusGrip({ center, radius }: PlanarShape): Grip {
    const movedTo = (to: Point) => {
      const [reach] = snapped([distance(toVec2(to), center), 0], this.frame);
      return reach > 0 ? { radius: reach } : undefined;
    };
    return { key: 'radius', at: toVec2(add(center, [0, radius])), movedTo };
  }

  #knob(shape: PlanarShape): Grip {
    const movedTo = (to: Point) => {
      const [x, y] = subtract(to, shape.center);
      return { rotate: Math.round(toDegrees(Math.atan2(y, x))) + 0 };
    };
    return { key: 'rotate', id: 'rotation', at: this.#knobOf(shape), movedTo };
  }

  #knobOf({ item, center }: PlanarShape): Vec2 {
    const reach = KNOB_SHARE_OF_VIEW * (this.frame.view.orthographic?.height ?? 1);
    return toVec2(add(center, rotate2d([reach, 0], angleOf(item))));
  }

  /** Where a point goes when it is dragged toward `to`: onto its rail if it has one, and otherwise onto the grid. */
  #placed(item: Item, to: Point, before: Vec2): Vec2 {
    const { live, view, size } = this.frame;
    const target = { live, viewport: new Viewport(view, size), snapping: false, colliding: false, set() {} };
    const onRail = new SceneRestraints(new SceneEditor(target)).restrain(item, toVec3(before), toVec3(toVec2(to)));
    return onRail ? toVec2(onRail) : snapped(to, this.frame);
  }

  #set(name: string, values: Values | undefined): void {
    if (values) this.frame.edit(this.frame.live.scene.set(name, values));
  }
}
