// Dragging an author's marks. Only the points that are written as plain numbers move.

import type { Vec3 } from '../core/index.js';
import { toDigits } from '../math/numbers.js';
import type { Point } from '../math/vector.js';
import { add, subtract, toVec3 } from '../math/vector.js';
import type { Pixel } from '../render/viewport.js';
import { placesOf, pointsOf } from '../scene/authoring/points.js';
import { isComputed, readKey, type SceneMark, type Values, writtenKey } from '../scene/index.js';
import { type Drag, followPointer, nearLine } from './drag.js';
import type { Handle } from './handle.js';
import type { SceneEditor } from './scene-editor.js';

/** Past this many, only dots and the selection have handles. Each is a stop for the Tab key. */
const MAX_MARKS_WITH_HANDLES = 24;
const MAX_DOTS_WITH_HANDLES = 200;

const LABELS: Record<string, string> = { at: 'position', from: 'start', to: 'end' };

/** One point that can be moved, and the keys that put it somewhere else. */
interface Grip {
  key: string;
  at: Point;
  movedTo(place: Point): Values;
}

/** A point that was written with two numbers stays in its plane. */
const likeWritten = (place: Point, written: Point) => place.slice(0, written.length);

function gripsOf(mark: SceneMark): Grip[] {
  const { item, read } = mark;
  if (read('locked')) return [];
  const corners = isComputed(item, 'points') ? undefined : read<Point[] | undefined>('points');
  if (corners) {
    return corners.map((at, index) => ({
      key: `points.${index}`,
      at,
      movedTo: (place) => ({ points: corners.with(index, likeWritten(place, at)) }),
    }));
  }
  return placesOf(mark).flatMap(([key, at]): Grip[] => {
    if (isComputed(item, key)) return [];
    const direction = key === 'to' && (writtenKey(item, 'direction') as Point | undefined);
    if (!direction)
      return [{ key, at, movedTo: (place) => ({ [key]: likeWritten(place, readKey<Point>(item, key)) }) }];
    const tidy = (place: Point) => subtract(place, read('from')).map((value) => toDigits(value, 6));
    return [{ key: 'direction', at, movedTo: (place) => ({ direction: likeWritten(tidy(place), direction) }) }];
  });
}

/** A dot is there to be dragged, so its handle always shows. Those of other marks show when they are pointed at. */
export function markHandles(editor: SceneEditor, marks: readonly SceneMark[], selection: string | null): Handle[] {
  const dots = marks.filter(({ kind }) => kind === 'dot').slice(0, MAX_DOTS_WITH_HANDLES);
  const others = marks.filter(({ kind }) => kind !== 'dot');
  const shown = others.length <= MAX_MARKS_WITH_HANDLES ? others : others.filter(({ name }) => name === selection);
  return [...dots, ...shown].flatMap((mark) =>
    gripsOf(mark).map(({ key, at, movedTo }): Handle => {
      const { name, kind, item, read } = mark;
      const isFlat = at.length === 2;
      return {
        id: `${name}.${key}`,
        label: `${name}: ${LABELS[key] ?? key}`,
        owner: name,
        at: toVec3(at),
        color: read<string | undefined>('color') ?? 'query',
        shy: kind !== 'dot' && name !== selection,
        ...(isFlat && { normal: [0, 0, 1] as Vec3 }),
        ...editor.restraints?.constraintOf(item),
        move: (to) => editor.set(item, movedTo(editor.placed(item, to, toVec3(at)))),
      };
    }),
  );
}

/** The mark whose lines pass near a pixel, and a drag that moves all of it. */
export function findMark(
  editor: SceneEditor,
  marks: readonly SceneMark[],
  pixel: Pixel,
  reach: number,
): { name: string; grab?(): Drag } | null {
  const { viewport } = editor.target;
  for (const mark of marks.toReversed()) {
    const points = pointsOf(mark);
    if (points.length === 0) continue;
    const { pixels, point } = nearLine(viewport, pixel, [...points, points[0]]);
    if (pixels > reach) continue;
    const grips = gripsOf(mark).filter(({ key }) => key !== 'direction');
    if (grips.length === 0) return { name: mark.name };
    const grab = (): Drag => {
      const follow = followPointer(viewport, point, pixel, editor.restraints?.constraintOf(mark.item));
      return { move: (now) => moveMark(editor, mark, grips, subtract(follow(now), point)) };
    };
    return { name: mark.name, grab };
  }
  return null;
}

function moveMark(editor: SceneEditor, { item, read }: SceneMark, grips: readonly Grip[], shift: Point): void {
  const anchor = toVec3(grips[0].at);
  const rounded = subtract(editor.placed(item, add(anchor, shift), anchor), anchor);
  const moved = (at: Point) => add(at, rounded).map((value) => toDigits(value, 12));
  if (read('points')) editor.set(item, { points: grips.map(({ at }) => likeWritten(moved(at), at)) });
  else editor.set(item, Object.assign({}, ...grips.map(({ at, movedTo }) => movedTo(moved(at)))));
}
