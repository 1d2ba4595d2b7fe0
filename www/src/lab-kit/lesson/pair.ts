/** For the lessons about two bodies: which they are, and the colour of each. */

import type { Color } from '../../render/display-list.js';
import { blend } from '../../render/palette.js';
import type { Sketch } from '../../render/sketch.js';
import type { LiveScene, SceneBody } from '../../scene/index.js';

export const PAIR_COLORS = ['query', 'normal'] as const;

/** The scene's first two bodies that suit, unless the reader has taken one away. */
export function pairOf<Body extends SceneBody>(
  live: LiveScene,
  suits: (body: SceneBody) => body is Body,
): readonly [Body, Body] | undefined {
  const [first, second] = live.bodies.filter(suits);
  return second && [first, second];
}

/** Gives each body the colour that its marks and the prose have. */
export function tintBodies({ list }: Sketch, bodies: readonly SceneBody[], colors: readonly Color[] = PAIR_COLORS) {
  bodies.forEach((body, index) => {
    const solid = list.solids.find(({ name }) => name === body.name);
    if (solid) list.tints.set(solid, blend(colors[index], 0.5, 'lit'));
  });
}
