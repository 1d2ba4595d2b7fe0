import type { Vec3 } from '../../../core/index.js';
import type { Handle } from '../../../input/handle.js';
import type { LabFrame } from '../../../lab-kit/lab.js';
import type { Part } from '../../../lab-kit/lesson/fault.js';
import { lesson } from '../../../lab-kit/lesson/index.js';
import { toRadians } from '../../../math/angles.js';
import { clamp } from '../../../math/numbers.js';
import { add, distance, dot } from '../../../math/vector.js';
import { formatNumber } from '../../../render/numbers.js';
import type { Sketch } from '../../../render/sketch.js';
import { THROUGH } from '../../../render/sketch.js';
import type { CastQuery } from '../../../scene/index.js';
import { COLUMNS, type Pixel, ROWS, Screen, toNdc } from './screen.js';

const SCENE = `camera at (-5.9, 3.9, 6.9) target (-0.3, 1.3, 0.4) fov 37
sphere ball at (1.8, 1.6, 2.1) radius 1.1 color teal
box crate at (2.4, 0.9, -1.2) halfExtents 0.9 rotate (0, 25, 0) color purple
ray click from (-4, 1.6, 0) direction (0.925, 0.13, 0.357) locked
`;

/** What the lesson's camera looks at. */
const TARGET: Vec3 = [2, 1.2, 0];
/** A ray that goes less forward than this runs along the screen, or away from it. */
const LEAST_FORWARD = 1e-6;
const FIELDS_OF_VIEW = { 30: '30°', 45: '45°', 60: '60°' };

const tidy = (vector: Vec3, decimals: number) => vector.map((value) => Number(value.toFixed(decimals))) as Vec3;

function picture(frame: LabFrame): Part {
  const screen = new Screen();
  const { camera } = screen;
  frame.signal.addEventListener('abort', () => camera.dispose());

  const findRay = () => frame.live.queries.find((query): query is CastQuery => query.kind === 'ray');
  const fov = frame.controls.choice<string>({
    id: 'fov',
    label: 'Field of view',
    options: FIELDS_OF_VIEW,
    value: '45',
    onChange: () => now && shoot(now.ray.origin, now.pixel),
  });
  const fovY = () => toRadians(Number(fov.value));

  /** The scene holds only the ray. The eye is its start, and the pixel is where it goes through the screen. */
  let now: { ray: CastQuery; pixel: Pixel } | undefined;
  function sceneChanged(): void {
    const ray = findRay();
    now = undefined;
    if (!ray || distance(ray.origin, TARGET) === 0) return;
    camera.update({ position: ray.origin, target: TARGET, fovY: fovY() });
    // No pixel gives a ray that points away from the screen.
    if (dot(ray.direction, camera.forward) < LEAST_FORWARD) return;
    const pixel = screen.pixelOf(add(ray.origin, ray.direction));
    if (pixel.every(Number.isFinite)) now = { ray, pixel };
  }

  function shoot(eye: Vec3, [x, y]: Pixel): void {
    if (!now || distance(eye, TARGET) === 0) return;
    camera.update({ position: eye, fovY: fovY() });
    const { direction } = camera.ray(toNdc([clamp(x, 0, COLUMNS), clamp(y, 0, ROWS)]));
    frame.edit(frame.live.scene.set(now.ray.name, { from: eye, direction: tidy(direction, 5) }));
    sceneChanged();
  }

  function handles(): Handle[] {
    if (!now) return [];
    const { ray, pixel } = now;
    const moveEye = (to: Vec3) => shoot(tidy(to, 2), pixel);
    const movePixel = (to: Vec3) => shoot(ray.origin, screen.pixelOf(to));
    const at = screen.pointOf(pixel);
    return [
      { id: 'click.pixel', label: 'The click', at, normal: camera.forward, color: 'query', move: movePixel },
      { id: 'click.eye', label: 'The eye', at: ray.origin, color: 'query', move: moveEye },
    ];
  }

  function draw(sketch: Sketch): void {
    if (!now) return;
    const { ray, pixel } = now;
    const middle = screen.pointOf([COLUMNS / 2, ROWS / 2]);
    const across = screen.pointOf([pixel[0], ROWS / 2]);
    const point = screen.pointOf(pixel);
    screen.draw(sketch, frame.live);
    sketch.arrow(ray.origin, middle, { color: 'ink', ...THROUGH });
    sketch.arrow(middle, across, { color: 'x', width: 2.5, ...THROUGH });
    sketch.arrow(across, point, { color: 'y', width: 2.5, ...THROUGH });
    sketch.line([ray.origin, point], { color: 'query', width: 3, ...THROUGH });
    sketch.label('eye', ray.origin, 'eye', 'query');
    sketch.label('corner', screen.pointOf([0, 0]), 'pixel (0, 0)', 'muted', { toward: camera.up });
  }

  function values() {
    if (!now) return {};
    const [x, y] = toNdc(now.pixel);
    const halfHeight = camera.unitsPerNdc(add(camera.position, camera.forward));
    const [column, row] = now.pixel;
    const sizes = { halfHeight, halfWidth: (halfHeight * COLUMNS) / ROWS, angle: `${fov.value}°` };
    return { column, row, x, y, ...sizes, direction: now.ray.direction };
  }

  function readouts() {
    if (!now) return [{ id: 'pixel', label: 'Pixel', value: 'no ray goes through the screen', color: 'miss' }];
    const [column, row] = now.pixel.map((value) => formatNumber(value, 1));
    const hit = frame.live.results[now.ray.name].hit;
    return [
      { id: 'pixel', label: 'Pixel', value: `(${column}, ${row})`, color: 'query' },
      { id: 'picked', label: 'Picks', value: hit?.body ?? 'nothing', color: hit ? 'hit' : 'miss' },
    ];
  }

  return { draw, handles, values, readouts, sceneChanged, controls: [fov] };
}

export default lesson({
  scene: SCENE,
  hint: 'Drag the blue point across the screen.',
  overlays: { gaps: false },
  prose: [
    'A click gives you two numbers, but the world has three. So think of the screen as a window, with your {query:eye} behind it. Everything that a pixel shows lies on one line: from the eye, through that pixel, and onward. That line is the {query@click:ray} to cast.',
    `This screen is ${COLUMNS} by ${ROWS} pixels. First forget its size: make the middle 0, and the edges −1 and 1. Pixels count *down* from the top, so {y:y} must be flipped. Forgetting that is the classic bug.`,
    `$ {x:x} = 2 × {query=column} ÷ ${COLUMNS} − 1 = {x=x}\n{y:y} = 1 − 2 × {query=row} ÷ ${ROWS} = {y=y}`,
    'Next, how big is the window? Hold it 1 ahead of the eye, and the *field of view* decides. The tangent, tan, just turns that angle into a length.',
    `$ half height = tan({=angle} ÷ 2) = {=halfHeight}\nhalf width = {=halfHeight} × ${COLUMNS} ÷ ${ROWS} = {=halfWidth}`,
    'Now follow the three arrows from the eye: {ink:forward} to the middle of the window, then {x:right}, then {y:up}. Shrink the result until it is 1 long, and that is the direction.',
    '$ {ink:forward}\n  + {x=x} × {=halfWidth} × {x:right}\n  + {y=y} × {=halfHeight} × {y:up}\n→ {query=direction}',
    'In hitlab, the last two steps are `camera.ray([x, y])`. The little picture on the screen was made with it, by one ray for each pixel.',
  ],
  tryThis:
    'Pick the {ink@crate:crate}. Then change the field of view: the pixel stays where it is, but its ray swings, and may pick something else.',
  picture,
});
