import type { Camera } from '../camera.js';
import { filteredQuery } from '../filter.js';
import { readObject, vectorArgument } from '../runtime/arguments.js';
import { decodeList, readFloat } from '../runtime/reader.js';
import type { BodyId } from '../types.js';
import type { World } from '../world.js';
import { rawCamera } from './arguments.js';
import { stagePick } from './pick.js';
import { rawWorld } from './raw-world.js';
import type { Gesture, PickOptions } from './types.js';

/** Decides what a gesture selects. Any object with this method will do. */
export interface Selector {
  select(world: World, camera: Camera, gesture: Gesture, options?: PickOptions): BodyId[];
}

function pickAfter(world: World, camera: Camera, gesture: Gesture, options?: PickOptions, previous?: BodyId): BodyId[] {
  const to = vectorArgument(readObject(gesture, 'gesture').to, 'to', 2);
  const select = (own?: PickOptions) => rawWorld(world).pickAfter(rawCamera(camera), to, ...stagePick(own), previous);
  return decodeList(filteredQuery(options, select), readFloat);
}

/** Selects the nearest body under the cursor. */
export class NearestSelector implements Selector {
  select(world: World, camera: Camera, gesture: Gesture, options?: PickOptions): BodyId[] {
    return pickAfter(world, camera, gesture, options);
  }
}

/** Selects the next body under the cursor each time, from front to back and round again. */
export class CycleSelector implements Selector {
  #previous: BodyId | undefined;

  select(world: World, camera: Camera, gesture: Gesture, options?: PickOptions): BodyId[] {
    const selected = pickAfter(world, camera, gesture, options, this.#previous);
    this.#previous = selected[0];
    return selected;
  }
}

/** Selects every body whose centre is in the rectangle, unless blockers hide it. A click selects the nearest. */
export class RectangleSelector implements Selector {
  select(world: World, camera: Camera, gesture: Gesture, options?: PickOptions): BodyId[] {
    const to = vectorArgument(readObject(gesture, 'gesture').to, 'to', 2);
    const from = vectorArgument(gesture.from ?? to, 'from', 2);
    const select = (own?: PickOptions) =>
      rawWorld(world).selectRectangle(rawCamera(camera), from, to, ...stagePick(own));
    return decodeList(filteredQuery(options, select), readFloat);
  }
}
