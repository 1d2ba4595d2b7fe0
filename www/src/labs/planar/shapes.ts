import { Polygon, PolygonError, type Vec2 } from '../../core/index.js';
import type { Handle } from '../../input/handle.js';
import type { FlatView, LabFrame, LabPointer } from '../../lab-kit/lab.js';
import { toDegrees, toRadians } from '../../math/angles.js';
import { roundTo } from '../../math/numbers.js';
import type { Point } from '../../math/vector.js';
import { add, addScaled, distance, rotate2d, subtract, toVec2 } from '../../math/vector.js';
import type { Color } from '../../render/display-list.js';
import type { Sketch } from '../../render/sketch.js';
import { type Item, readKey, type Scene, type Values } from '../../scene/index.js';
import { cornersOf, itemsOfKind, snapped } from './flat.js';

const COLORS: readonly Color[] = ['query', 'bounds', 'normal', 'brown'];
/** A polygon with more corners than this gets no handles on them: they would hide it. */
const MAX_CORNER_HANDLES = 60;
/** From a polygon's origin to the handle that turns it. */
const KNOB_SHARE_OF_VIEW = 0.09;

/** How many digits the place of a fault is given with. */
const PLACE_DIGITS = 5;

/** A `polygon` line. While its rings are not a valid polygon it has a `fault`, and is still drawn and dragged. */
export interface Shape {
  item: Item;
  name: string;
  color: Color;
  /** Where they are now. */
  rings: Vec2[][];
  polygon: Polygon | null;
  fault: { message: string; at: Vec2 | undefined } | null;
}

/** A shape that is a valid polygon. */
export type ValidShape = Shape & { polygon: Polygon };

const ringsOf = (item: Item) => [readKey<Vec2[]>(item, 'points'), ...readKey<Vec2[][]>(item, 'holes')];
const positionOf = (item: Item) => readKey<Vec2>(item, 'at');
const rotationOf = (item: Item) => toRadians(readKey(item, 'rotate'));
const isLocked = (item: Item) => readKey<boolean>(item, 'locked');

const toWorld = (item: Item, point: Vec2) => toVec2(add(rotate2d(point, rotationOf(item)), positionOf(item)));

/** The rings of a `polygon` line, turned and moved as it says. */
export function placedRings(item: Item): Vec2[][] {
  return ringsOf(item).map((ring) => ring.map((point) => toWorld(item, point)));
}

/** A view of all of a scene's 2D lines, for a scene that the usual view would crop or lose. */
export function fitUnlessWithin(usual: FlatView): (scene: Scene) => FlatView | undefined {
  return ({ items }) => {
    const keys: Record<string, string[]> = { point: ['at'], ray2d: ['from', 'to'] };
    const points = items.flatMap((item) =>
      item.kind === 'polygon' ? placedRings(item)[0] : (keys[item.kind] ?? []).map((key) => readKey<Vec2>(item, key)),
    );
    const [low, high] = [Math.min, Math.max].map((pick) =>
      points.reduce((best, [x, y]): Vec2 => [pick(best[0], x), pick(best[1], y)], points[0] ?? [0, 0]),
    );
    const [width, height] = subtract(high, low);
    const fitted = {
      centre: toVec2(addScaled(low, [width, height], 0.5)),
      height: 1.3 * Math.max(height, width / 1.5),
    };
    const isCropped = distance(fitted.centre, usual.centre) + fitted.height / 2 > 0.7 * usual.height;
    return fitted.height > 0 && (isCropped || fitted.height < usual.height / 4) ? fitted : undefined;
  };
}

/** The core names a place in the polygon's own coordinates. A reader looks for it where the polygon is drawn. */
function placedFault(item: Item, { message, point }: PolygonError): NonNullable<Shape['fault']> {
  if (!point) return { message, at: undefined };
  const at = toWorld(item, point);
  const size = Math.max(...[...at, ...point].map(Math.abs)) || 1;
  const step = 10 ** (Math.floor(Math.log10(size)) - PLACE_DIGITS + 1);
  const place = `(${at.map((value) => roundTo(value, step)).join(', ')})`;
  return { message: message.replace(/\(.*?\)/, place), at };
}

function readShape(item: Item, number: number): Shape {
  const color = readKey<string | undefined>(item, 'color') ?? COLORS[number % COLORS.length];
  const shape = { item, name: item.name, color, rings: placedRings(item) };
  try {
    const polygon = new Polygon(ringsOf(item), { position: positionOf(item), rotation: rotationOf(item) });
    return { ...shape, polygon, fault: null };
  } catch (error) {
    if (!(error instanceof PolygonError)) throw error;
    return { ...shape, polygon: null, fault: placedFault(item, error) };
  }
}

/** What `Shapes` uses of a lab's frame. */
export type ShapesFrame = Pick<LabFrame, 'live' | 'view' | 'signal' | 'cursor' | 'edit'>;

/** The scene's polygons: kept in step with its text, drawn, and dragged by their corners or their insides. */
export class Shapes {
  readonly #frame: ShapesFrame;
  #shapes: Shape[] = [];
  #held: { name: string; offset: Point } | null = null;

  constructor(frame: ShapesFrame) {
    this.#frame = frame;
    frame.signal.addEventListener('abort', () => this.#keepOnly([]));
  }

  get all(): readonly Shape[] {
    const follow = (item: Item, number: number) =>
      this.#shapes[number]?.item === item ? this.#shapes[number] : readShape(item, number);
    this.#keepOnly(itemsOfKind(this.#frame, 'polygon').map(follow));
    return this.#shapes;
  }

  get valid(): ValidShape[] {
    return this.all.filter((shape): shape is ValidShape => shape.polygon !== null);
  }

  /** The first fault, as a sentence. */
  get complaint(): string | undefined {
    const broken = this.all.find((shape) => shape.fault);
    return broken && `${broken.name}: ${broken.fault?.message}`;
  }

  draw(sketch: Sketch, { triangles = false, bounds = false, knobs = true } = {}): void {
    for (const { item, name, color, rings, polygon, fault } of this.all) {
      if (knobs && !isLocked(item)) sketch.line([positionOf(item), this.#knobOf(item)], { color: 'muted', width: 1 });
      if (triangles) {
        for (const triangle of polygon?.triangles ?? []) {
          sketch.line(triangle, { color, closed: true, width: 1, opacity: 0.35 });
        }
      }
      sketch.polygon(rings, { color, fill: fault ? 0.05 : 0.16, width: 2, dashed: Boolean(fault) });
      if (bounds && polygon) sketch.line(cornersOf(polygon.bounds), { color, closed: true, dashed: true, width: 1 });
      if (fault?.at) {
        sketch.dot(fault.at, { color: 'miss', marker: 'ring', radius: 11 });
        sketch.dot(fault.at, { color: 'miss', marker: 'cross', radius: 5 });
        sketch.label(`${name}.fault`, fault.at, 'not a polygon', 'miss');
      } else if (rings[0].length > 0) {
        sketch.label(
          name,
          rings[0].reduce((top, point) => (point[1] > top[1] ? point : top)),
          name,
          color,
        );
      }
    }
  }

  handles(): Handle[] {
    return this.#unlocked().flatMap((shape) => [...this.#cornerHandles(shape), ...this.#poseHandles(shape)]);
  }

  /** Drags a whole polygon by any point of it. */
  pointer({ type, ray }: LabPointer): boolean {
    const at: Vec2 = [ray.origin[0], ray.origin[1]];
    if (this.#held && type === 'move') {
      this.#set(this.#held.name, { at: snapped(add(at, this.#held.offset), this.#frame) });
      return true;
    }
    const shape = this.#unlocked().findLast(({ polygon }) => polygon && polygon.locate(at) !== 'outside');
    this.#held = shape && type === 'down' ? { name: shape.name, offset: subtract(positionOf(shape.item), at) } : null;
    this.#frame.cursor = shape && type !== 'leave' ? 'grab' : null;
    return Boolean(shape);
  }

  #knobOf(item: Item): Vec2 {
    const reach = KNOB_SHARE_OF_VIEW * (this.#frame.view.orthographic?.height ?? 1);
    return toVec2(add(positionOf(item), rotate2d([reach, 0], rotationOf(item))));
  }

  #unlocked(): Shape[] {
    return this.all.filter(({ item }) => !isLocked(item));
  }

  #cornerHandles({ item, name, color, rings }: Shape): Handle[] {
    if (rings.flat().length > MAX_CORNER_HANDLES) return [];
    return rings.flatMap((ring, ringNumber) =>
      ring.map(
        (at, corner): Handle => ({
          id: `${name}.${ringNumber}.${corner}`,
          label: `${name}, ${ringNumber === 0 ? '' : `hole ${ringNumber}, `}corner ${corner + 1}`,
          at: [...at, 0],
          color,
          move: ([x, y]) => {
            const local = snapped(rotate2d(subtract([x, y], positionOf(item)), -rotationOf(item)), this.#frame);
            const moved = ringsOf(item)[ringNumber].with(corner, local);
            const holes = ringsOf(item).with(ringNumber, moved).slice(1);
            this.#set(name, ringNumber === 0 ? { points: moved } : { holes });
          },
        }),
      ),
    );
  }

  #poseHandles({ item, name }: Shape): Handle[] {
    const turn = (to: Point) => {
      const [x, y] = subtract(to, positionOf(item));
      this.#set(name, { rotate: Math.round(toDegrees(Math.atan2(y, x))) + 0 });
    };
    const handle = (part: string, at: Vec2, move: Handle['move']): Handle => {
      return { id: `${name}.${part}`, label: `${name}, ${part}`, at: [...at, 0], color: 'muted', move };
    };
    return [
      handle('position', positionOf(item), (to) => this.#set(name, { at: snapped(to, this.#frame) })),
      handle('rotation', this.#knobOf(item), turn),
    ];
  }

  #set(name: string, values: Values): void {
    this.#frame.edit(this.#frame.live.scene.set(name, values));
  }

  #keepOnly(shapes: Shape[]): void {
    for (const shape of this.#shapes) if (!shapes.includes(shape)) shape.polygon?.dispose();
    this.#shapes = shapes;
  }
}
