import type { Vec3 } from '../../core/index.js';
import { addScaled, distance, length, mix } from '../../math/vector.js';
import type { RecordedCall, RecordedFrames } from './calls.js';

/** This many of the last calls decide the first view. */
const MAX_CALLS = 5000;
/** This share of their places, at each end of each axis, may lie out of the picture. */
const OUTLIER_SHARE = 0.05;
const MIN_SIZE = 5;
/** Far from the origin, a smaller view would round the camera on to its target. */
const MIN_SIZE_SHARE = 1e-9;
const TOWARD_CAMERA = [0.65, 1.05, 1.6];

/** The places where a call happens. */
export function placesOf(call: RecordedCall): Vec3[] {
  const result = 'result' in call && typeof call.result === 'object' ? call.result : null;
  const places = [
    call,
    'fields' in call && call.fields,
    'probe' in call && call.probe,
    'state' in call && call.state,
    result,
  ];
  return places.flatMap((part) => {
    const { origin, from, point, position, matrix } = (part || {}) as Partial<Record<string, Vec3>>;
    const place = origin ?? from ?? point ?? position ?? (matrix?.slice(12, 15) as Vec3 | undefined);
    // `level.raycast` takes whatever ray three does, even one with a NaN.
    return place?.every(Number.isFinite) ? [place] : [];
  });
}

/** A `camera` line that shows where the queries and the moves were, or else the bodies. */
export function cameraLineOf({ start, frames }: RecordedFrames): string {
  const calls = frames.flat();
  const asked = calls
    .filter((call) => 'result' in call)
    .slice(-MAX_CALLS)
    .flatMap(placesOf);
  const places = asked.length > 0 ? asked : [...start, ...calls].slice(-MAX_CALLS).flatMap(placesOf);
  const skipped = Math.floor(OUTLIER_SHARE * places.length);
  const sorted = [0, 1, 2].map((axis) => Float64Array.from(places, (place) => place[axis]).sort());
  const low = sorted.map((values) => values[skipped] ?? 0);
  const high = sorted.map((values) => values.at(-1 - skipped) ?? 0);
  const target = mix(low, high, 0.5);
  const size = Math.max(distance(low, high), MIN_SIZE, MIN_SIZE_SHARE * length(target));
  const at = addScaled(target, TOWARD_CAMERA, size);
  const written = (point: Vec3) => `(${point.map((part) => Number(part.toFixed(2))).join(', ')})`;
  return `camera at ${written(at)} target ${written(target)}`;
}
