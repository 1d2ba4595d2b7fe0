// Compares a program's ray with the true one under the pointer. A slip is named when making it gives the program's ray.

import type { Ray, Vec2 } from '../core/index.js';
import { toDigits } from '../math/numbers.js';
import { addScaled, angleBetween, cross, distance, length, normalize, subtract } from '../math/vector.js';
import type { GameCamera, RayMaker } from './game-camera.js';
import type { Cause } from './handover.js';
import type { PointerPlace } from './pointer-place.js';

/** Events and a canvas's size are rounded to whole pixels, so an error this small is no slip. */
const TOLERANCE_PIXELS = 1.5;

/** One way to take a step of the conversion. The right way has no `slip`. */
interface Variant<Value> {
  value: Value;
  slip?: Cause;
}

export interface Comparison {
  trueRay: Ray;
  /** Empty if the ray is the true one. */
  slips: Cause[];
}

const wrong = <Value>(value: Value, kind: string, message: string): Variant<Value> => ({
  value,
  slip: { kind, message },
});
const size = ([width, height]: Vec2) => `${Math.round(width)} × ${Math.round(height)}`;
const brief = (value: number) => toDigits(value, 3);

export function comparePointer(ray: Ray, camera: GameCamera, pointer: PointerPlace): Comparison {
  const [truePlace, ...otherPlaces] = placesOf(pointer);
  const cameras: Variant<RayMaker>[] = [
    { value: camera.rayAt },
    ...camera.stale.map(({ rayAt, message }) => wrong(rayAt, 'stale-camera', message)),
  ];
  const trueRay = camera.rayAt(truePlace.place);
  const guesses = [truePlace, ...otherPlaces].flatMap(({ place, slips }) =>
    cameras.map(({ value: rayAt, slip }) => ({
      slips: slip ? [...slips, slip] : slips,
      error: pixelsFrom(ray, rayAt, place, pointer),
    })),
  );
  const [best] = guesses
    .filter(({ error }) => error <= TOLERANCE_PIXELS)
    .sort((a, b) => a.slips.length - b.slips.length || a.error - b.error);
  if (best) return { trueRay, slips: best.slips };
  return { trueRay, slips: [describeUnknown(ray, trueRay, guesses[0].error, camera)] };
}

/** Every place on the screen that the usual slips lead to, alone or together. The true one is first. */
function placesOf(pointer: PointerPlace): { place: Vec2; slips: Cause[] }[] {
  const places = sharesOf(pointer).flatMap((share) =>
    RANGES.flatMap((range) =>
      FLIPS.map((flip) => {
        const [x, y] = share.value;
        const place: Vec2 = [range.value(x), range.value(flip.value(y))];
        return {
          place,
          slips: [...share.slips, ...(range.slip ? [range.slip] : []), ...(flip.slip ? [flip.slip] : [])],
        };
      }),
    ),
  );
  if (!pointer.isLocked) return places;
  const message = 'The pointer is locked, so the event does not say where the player aims. Cast through (0, 0).';
  const unlocked = places.map(({ place, slips }) => ({ place, slips: [{ kind: 'pointer-lock', message }, ...slips] }));
  return [{ place: [0, 0], slips: [] }, ...unlocked];
}

const FLIPS: Variant<(y: number) => number>[] = [
  { value: (y) => 1 - y },
  wrong(
    (y) => y,
    'y-not-flipped',
    "y is not flipped. The page's y runs down and the camera's runs up, so use 1 - 2 * y / height.",
  ),
];

const RANGES: Variant<(share: number) => number>[] = [
  { value: (share) => 2 * share - 1 },
  wrong(
    (share) => share,
    'ndc-range',
    'The coordinates run from 0 to 1, and the camera takes -1 to 1. Use 2 * x / width - 1.',
  ),
];

/** How far across and down the canvas the pointer is, from 0 to 1, by each way of working that out. */
function sharesOf(pointer: PointerPlace): { value: Vec2; slips: Cause[] }[] {
  const { client, corner, canvas, window, buffer, scroll, pixelRatio } = pointer;
  const unfilled = `The canvas does not fill the window: it is ${size(canvas)}, at (${corner.map(Math.round).join(', ')}), in a window of ${size(window)}.`;
  const useRect = 'of canvas.getBoundingClientRect().';
  const inCanvas = subtract(client, corner);
  const offsets: Variant<number[]>[] = [
    { value: inCanvas },
    wrong(client, 'canvas-offset', `${unfilled} Subtract the left and top ${useRect}`),
    wrong(
      addScaled(inCanvas, scroll, 1),
      'page-scroll',
      'The page is scrolled. Use clientX and clientY, not pageX and pageY.',
    ),
  ];
  const ratio = `The pixel ratio is ${brief(pixelRatio)}, and the event is in CSS pixels.`;
  const sizes: Variant<Vec2>[] = [
    { value: canvas },
    wrong(window, 'canvas-size', `${unfilled} Divide by the width and height ${useRect}`),
    wrong(
      buffer,
      'pixel-ratio',
      `The event is in CSS pixels, but canvas.width and canvas.height count device pixels, at a pixel ratio of ${brief(buffer[0] / canvas[0])}. Divide by the width and height ${useRect}`,
    ),
    wrong(
      [canvas[0] / pixelRatio, canvas[1] / pixelRatio],
      'pixel-ratio',
      `${ratio} Do not multiply it by devicePixelRatio.`,
    ),
  ];
  const shares = offsets.flatMap((offset) =>
    sizes.map((whole) => ({
      value: [offset.value[0] / whole.value[0], offset.value[1] / whole.value[1]] as Vec2,
      slips: [offset.slip ?? [], whole.slip ?? []].flat(),
    })),
  );
  // Taking both the window's corner and its size is so common that it is named as one slip.
  const asWindow = `${unfilled} The ray was made as if it did. Use the left, top, width and height ${useRect}`;
  const value: Vec2 = [client[0] / window[0], client[1] / window[1]];
  return shares.toSpliced(1, 0, { value, slips: [{ kind: 'canvas-offset', message: asWindow }] });
}

/** How far a ray is from the one through a place, in CSS pixels. It is infinite if no pixel has a ray like it. */
function pixelsFrom(ray: Ray, rayAt: RayMaker, place: Vec2, { canvas }: PointerPlace): number {
  const there = rayAt(place);
  const beside = rayAt([place[0], place[1] + 2 / canvas[1]]);
  const aside = length(cross(subtract(ray.origin, there.origin), there.direction));
  const turn = angleBetween(normalize(ray.direction), there.direction);
  // In perspective, pixels differ in direction. Otherwise they differ in origin.
  const pixelSize = distance(beside.origin, there.origin);
  if (pixelSize > 0) return turn < 1e-5 ? aside / pixelSize : Number.POSITIVE_INFINITY;
  const isFromEye = aside <= 1e-5 * (1 + length(there.origin));
  return isFromEye ? turn / angleBetween(beside.direction, there.direction) : Number.POSITIVE_INFINITY;
}

function describeUnknown(ray: Ray, trueRay: Ray, pixels: number, { stale }: GameCamera): Cause {
  if (Number.isFinite(pixels)) {
    const advice = stale.at(-1)?.message ?? 'Was it made from another event, or before the camera turned?';
    return { kind: 'off-pointer', message: `The ray is ${Math.round(pixels)} pixels from the pointer. ${advice}` };
  }
  const gap = brief(distance(ray.origin, trueRay.origin));
  return {
    kind: 'stale-camera',
    message: `The ray does not come from the camera, and starts ${gap} from where it should. Make it after the camera has moved and its matrices have been updated.`,
  };
}
