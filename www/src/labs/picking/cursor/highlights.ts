import { tint } from '../../../lab-kit/room/bodies.js';
import type { Sketch } from '../../../render/sketch.js';
import type { SceneBody } from '../../../scene/index.js';

/** How a body shows that it is under the cursor. */
type Highlight = (sketch: Sketch, body: SceneBody) => void;

const glow: Highlight = (sketch, { name }) => tint(sketch, name, 'white', 0.4);

const halo: Highlight = (sketch, body) =>
  sketch.outline(body.shape, body, { color: body.color ?? 'hit', width: 5, opacity: 0.6, hidden: 'show' });

const blush: Highlight = (sketch, { name }) => tint(sketch, name, 'hit', 0.8);

const HIGHLIGHTS = new Map([
  ['ball', halo],
  ['ring', blush],
]);

/** Each body has its own. Those that name none glow in their own colour. */
export function highlight(sketch: Sketch, body: SceneBody): void {
  (HIGHLIGHTS.get(body.name) ?? glow)(sketch, body);
}
