import type { Quat, Vec3 } from '../core/index.js';
import { roundTo, toDigits } from '../math/numbers.js';
import type { Pose } from '../math/pose.js';
import { toLocal, toWorld } from '../math/pose.js';
import { compose, degreesFromQuat, rotate } from '../math/rotation.js';
import { add, addScaled, length, subtract, toVec3 } from '../math/vector.js';
import { isCast, readKey, type Values, writtenKey } from '../scene/index.js';
import { shapeKind } from '../shapes/index.js';
import { anchorOf, isGroup, isQuery, type SceneEditor, type Thing } from './scene-editor.js';
import { middleOf } from './scene-handles.js';

/** Each edit starts from the thing as it was when the drag began, so rounding never adds up. */

const tidy = (value: number) => toDigits(value, 5);

/** What the gizmo turns and scales: a body, a group, or a query's probe. */
export const placedShapeOf = (thing: Thing) => (isQuery(thing) ? thing.probe : thing);

export function pivotOf(thing: Thing): Vec3 {
  return isQuery(thing) ? toVec3(anchorOf(thing)) : middleOf(thing);
}

/** Five digits of the vector's length, in every coordinate. */
function tidyVector(vector: Vec3, size = length(vector)): number[] {
  return vector.map((value) => roundTo(value, 10 ** Math.floor(Math.log10(size) - 3.5)));
}

export function turnThing(editor: SceneEditor, thing: Thing, turn: Quat): void {
  const placed = placedShapeOf(thing);
  if (placed) {
    const rotation = compose(turn, placed.rotation);
    const written = writtenKey(thing.item, 'quat')
      ? { quat: rotation.map((value) => roundTo(value, 1e-6)) }
      : { rotate: degreesFromQuat(rotation).map((degrees) => roundTo(degrees, 0.01)) };
    editor.set(thing.item, { ...written, ...keepPivot(thing, { ...placed, rotation }) });
  } else if (isQuery(thing) && isCast(thing)) {
    const { origin, to, item } = thing;
    const arm = rotate(turn, to ? subtract(to, origin) : readKey<Vec3>(item, 'direction'));
    editor.set(thing.item, to ? { to: tidyVector(add(origin, arm), length(arm)) } : { direction: tidyVector(arm) });
  }
}

/** Along one of a body's axes, or all. Axes that must be scaled alike go together, and a ray grows longer. */
export function scaleThing(editor: SceneEditor, thing: Thing, factor: number, axis: number | null): void {
  if (isGroup(thing)) {
    const size = tidy(thing.scale[0] * factor);
    editor.set(thing.item, { scale: size, ...keepPivot(thing, { ...thing, scale: [size, size, size] }) });
    return;
  }
  const placed = isQuery(thing) ? thing.probe : thing;
  if (placed) {
    const { evenAxes = [] } = shapeKind(placed.shape.type);
    const axes = axis === null ? [0, 1, 2] : evenAxes.includes(axis) ? evenAxes : [axis];
    const scale = placed.scale.map((value, index) => (axes.includes(index) ? tidy(value * factor) : value)) as Vec3;
    editor.set(thing.item, { scale, ...keepPivot(thing, { ...placed, scale }) });
  } else if (isQuery(thing) && isCast(thing)) {
    const { origin, to, range } = thing;
    const arm = to && subtract(to, origin);
    if (arm) editor.set(thing.item, { to: tidyVector(addScaled(origin, arm, factor), length(arm) * factor) });
    else if (range < Infinity) editor.set(thing.item, { range: tidy(range * factor) });
  }
}

/** The position that keeps a body's middle where it was, if that is not its position already. */
function keepPivot(body: Thing, changed: Pose): Values {
  if (isQuery(body)) return {};
  const pivot = middleOf(body);
  const offset = length(subtract(pivot, body.position));
  if (offset === 0) return {};
  const drift = subtract(toWorld(changed, toLocal(body, pivot)), pivot);
  return { at: tidyVector(subtract(body.position, drift), offset) };
}
