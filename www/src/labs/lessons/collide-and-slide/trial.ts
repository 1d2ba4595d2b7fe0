/** The scene's `move`, cut into frames and made twice: by the textbook's step and push, and by a `Character`. */

import { type Bounds, Character, textbook, type Vec3, World } from '../../../core/index.js';
import { stretched } from '../../../lab-kit/lesson/subject.js';
import { scale, subtract, toVec3 } from '../../../math/vector.js';
import type { LiveScene, PlacedShape } from '../../../scene/index.js';
import { findSlide } from './slide.js';

export const FRAMES = 24;

/** Where each version has the body at the start, and then after each frame. */
export interface Trial {
  mover: PlacedShape;
  /** The move of one frame. */
  step: Vec3;
  textbook: Vec3[];
  robust: Vec3[];
}

/** The textbook moves only balls and boxes, and knows only boxes as obstacles. So those are all that either sees. */
export function runTrial(live: LiveScene): Trial | undefined {
  const slide = findSlide(live);
  if (!slide) return undefined;
  const { mover, query } = slide;
  const step = scale(query.delta, 1 / FRAMES);
  const others = live.bodies.filter(({ name }) => name !== query.subject).map((body) => body.collider ?? body);
  const boxes = others.filter(({ shape }) => shape.type === 'box');

  const world = new World();
  const add = ({ shape, position, rotation, scale }: PlacedShape) => world.add({ shape, position, rotation, scale });
  try {
    const tiles = boxes.flatMap((box) => world.bounds(add(box)) ?? []);
    const id = add(mover);
    const advance = textbookFrame(mover, world.bounds(id), step, boxes, tiles);
    if (!advance) return undefined;
    const character = new Character(world, id);
    const start = toVec3(mover.position);
    const trial = { mover, step, textbook: [start], robust: [start] };
    for (let frame = 0; frame < FRAMES; frame++) {
      trial.textbook.push(advance(trial.textbook[frame]));
      trial.robust.push(character.move(step).position);
    }
    character.dispose();
    return trial;
  } finally {
    world.dispose();
  }
}

function textbookFrame(
  mover: PlacedShape,
  bounds: Bounds | null,
  step: Vec3,
  boxes: readonly PlacedShape[],
  tiles: readonly Bounds[],
): ((center: Vec3) => Vec3) | undefined {
  if (!bounds) return undefined;
  const halfExtents = scale(subtract(bounds.max, bounds.min), 0.5);
  if (mover.shape.type === 'box') return (center) => textbook.stepAndPushBox({ center, step, halfExtents }, tiles);
  if (mover.shape.type !== 'sphere') return undefined;
  const walls = boxes.flatMap((box) => {
    const { shape, position, rotation } = box;
    return shape.type === 'box' ? { position, rotation, halfExtents: stretched(shape.halfExtents, box) } : [];
  });
  return (center) => textbook.stepAndPushBall({ center, step, radius: halfExtents[0] }, walls);
}
