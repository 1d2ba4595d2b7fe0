/** The engines' coordinate systems, and the way from each into hitlab's: right-handed, with y up. */

import type { Quat, Vec3 } from '../../../core/index.js';
import { AXES } from '../../../math/vector.js';
import { combine, type Frame } from './orientation.js';

export interface Axes {
  up: 'y' | 'z';
  hand: 'right' | 'left';
}

export const ENGINES = {
  Unity: { up: 'y', hand: 'left' },
  Unreal: { up: 'z', hand: 'left' },
  Godot: { up: 'y', hand: 'right' },
  'three.js': { up: 'y', hand: 'right' },
  'glam or Bevy': { up: 'y', hand: 'right' },
  hitlab: { up: 'y', hand: 'right' },
} as const satisfies Record<string, Axes>;

export type Engine = keyof typeof ENGINES;

/** What only that engine writes. A plain `(1, 2, 3)` is both Unity's and Godot's, so it is not here. */
const SIGNATURES: [RegExp, Engine][] = [
  [/\btype"?:\s*["']((raycast|sphereCast)(All|Any)?|linecast)["']/, 'hitlab'],
  [/Origin: \(.*\), Dir: \(|Center: \(.*\), Extents: \(|\(normal:\(|new Vector3\([^)]*\df\b/, 'Unity'],
  [/\bUnity(Engine|Editor)\.|\bm_(Center|Extent|Origin|Direction|Local\w+)\b|\bfloat3\([^)]*\df\b/, 'Unity'],
  [/\bX=\S+[ ,]+Y=|\bP(itch)?=\S+[ ,]+Y(aw)?=|\bLogTemp\b|\bFVector\b|\bV\([XYZ]=|\.\d{6}\|-?\d/, 'Unreal'],
  [/\[[PNX]: \(|\bres:\/\/|\bcollider_id\b/, 'Godot'],
  [/\b(D?Vec[34]A?|Dir3A?)(::new)?\(/, 'glam or Bevy'],
  [/\bTHREE\.|\bis(Vector3|Euler|Matrix4)\b|\belements"?:|\bVector3 \{ ?x:|\bRaycaster\b/, 'three.js'],
  [/\b(Box|Capsule)Cast|\bCapsuleCollider\b/, 'Unity'],
];

/** Unity's JSON has `{"x": …}` too, but writes 1 as `1.0`, which JavaScript never does. */
const isJavaScript = (text: string) => /\{\s*"?x"?:/.test(text) && !/[xyz]"?:\s*-?\d+\.0+(?!\d)|eulerAngles/.test(text);

/** The engine that wrote a log, if its form gives that away. */
export function engineOf(text: string): Engine | undefined {
  return SIGNATURES.find(([pattern]) => pattern.test(text))?.[1] ?? (isJavaScript(text) ? 'three.js' : undefined);
}

/** A point or a direction in hitlab's axes, so that the picture looks as it did in the engine. */
export function convertVector([x, y, z]: readonly number[], { up, hand }: Axes): Vec3 {
  const [height, depth] = up === 'y' ? [y, z] : [z, -y];
  // Adding 0 turns −0 into 0.
  return [x + 0, height + 0, (hand === 'left' ? -depth : depth) + 0];
}

/** In a mirror, a turn goes the other way about its axis. */
export function convertRotation(quaternion: readonly number[], axes: Axes): Quat {
  const axis = quaternion.map((value) => (axes.hand === 'left' ? -value : value));
  return [...convertVector(axis, axes), quaternion[3]];
}

/** The body's own axes are converted too, as its size is. */
export function convertFrame(frame: Frame, axes: Axes): Frame {
  const [x, y, z, origin] = frame.map((vector) => convertVector(vector, axes));
  const units = AXES.map((unit) => convertVector(unit, axes));
  const along = (axis: number) =>
    combine(
      [x, y, z],
      units.map((unit) => unit[axis]),
    );
  return [along(0), along(1), along(2), origin];
}

export function describeConversion({ up, hand }: Axes): string {
  const depth = up === 'y' ? { right: 'z', left: '−z' } : { right: '−y', left: 'y' };
  if (up === 'y' && hand === 'right') return 'The numbers stay as they are.';
  return `(x, y, z) becomes (x, ${up}, ${depth[hand]}), so it looks as it did there.`;
}
