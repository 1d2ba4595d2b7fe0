import { readNumber, readObject, readOptions, refuse } from '../runtime/arguments.js';
import { extras } from '../runtime/instances.js';
import type { Vec3, Vec3Like } from '../types.js';
import { pack, packPlaced } from './arguments.js';
import type { Wall } from './balls.js';

function packEach<Item>(items: readonly Item[], name: string, packOne: (item: Item) => Float64Array): Float64Array {
  if (!Array.isArray(items)) refuse(name, 'an array', items);
  return Float64Array.from(items.flatMap((item) => [...packOne(item)]));
}

/** A ball's centre after it moves by `step` and is pushed out of the deepest wall. It jitters, and creeps downhill. */
export function stepAndPushBall(
  ball: { center: Vec3Like; step: Vec3Like; radius: number },
  walls: readonly Wall[],
): Vec3 {
  const { center, step, radius } = readOptions(ball, 'ball', ['center', 'step', 'radius']);
  const packed = packEach(walls, 'walls', (wall) =>
    packPlaced({ halfExtents: readObject(wall, 'wall').halfExtents }, wall, 'wall'),
  );
  const [x, y, z] = extras().textbookStepAndPushBall(pack({ center, step }), readNumber(radius, 'radius'), packed);
  return [x, y, z];
}

/** A box's centre after it moves by `step` and is pushed out of each tile in turn. It catches on seams. */
export function stepAndPushBox(
  box: { center: Vec3Like; step: Vec3Like; halfExtents: Vec3Like },
  tiles: readonly { min: Vec3Like; max: Vec3Like }[],
): Vec3 {
  const { center, step, halfExtents } = readOptions(box, 'box', ['center', 'step', 'halfExtents']);
  const packed = packEach(tiles, 'tiles', (tile) => {
    const { min, max } = readOptions(tile, 'tile', ['min', 'max']);
    return pack({ min, max });
  });
  const [x, y, z] = extras().textbookStepAndPushBox(pack({ center, step, halfExtents }), packed);
  return [x, y, z];
}
