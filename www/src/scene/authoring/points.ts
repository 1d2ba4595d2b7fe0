import { addScaled, type Point, perpendiculars } from '../../math/vector.js';
import type { SceneMark } from '../types.js';

const POINT_KEYS = ['at', 'from', 'to', 'a', 'b', 'c', 'd'];

/** The keys of a mark that are places, each with its value. */
export function placesOf({ read }: SceneMark): [key: string, at: Point][] {
  if (read('points')) return [];
  return POINT_KEYS.filter((key) => read(key)).map((key) => [key, read<Point>(key)]);
}

/** The points that a mark is drawn through. */
export function pointsOf(mark: SceneMark): Point[] {
  return mark.read<Point[] | undefined>('points') ?? placesOf(mark).map(([, at]) => at);
}

/** The points that a view of a mark must hold. */
export function extentOf(mark: SceneMark): Point[] {
  if (mark.kind !== 'circle') return pointsOf(mark);
  const radius = mark.read<number>('radius');
  const ends = (axis: Point) => [radius, -radius].map((reach) => addScaled(mark.read('at'), axis, reach));
  return perpendiculars(mark.read('normal')).flatMap(ends);
}
