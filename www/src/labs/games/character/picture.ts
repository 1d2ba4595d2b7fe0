import type { Vec3 } from '../../../core/index.js';
import { drawPlane } from '../../../lab-kit/moves/move-marks.js';
import { rotate, rotationAbout } from '../../../math/rotation.js';
import { add, distance, mix } from '../../../math/vector.js';
import { blend } from '../../../render/palette.js';
import type { Sketch } from '../../../render/sketch.js';
import type { LiveScene } from '../../../scene/index.js';
import type { Level } from './level.js';
import type { Reason } from './reasons.js';

const UP = [0, 1, 0];
/** In heights of the character. */
const SIGN_RANGE = 5;
/** The square pixels of picture that each sign needs. */
const SIGN_AREA = 110_000;

/** The character's own shape. A capsule also gets a visor and a pack, which show the way that it faces. */
export function drawCharacter(sketch: Sketch, { player }: Level, position: Vec3, heading: number, opacity = 1): void {
  const { shape } = player;
  sketch.solid({ ...player, position, color: 'query', shadow: true, opacity });
  if (shape.type !== 'capsule' || opacity < 1) return;
  const radius = shape.radius * Math.abs(player.scale[0]);
  const neck = shape.halfHeight * Math.abs(player.scale[1]);
  const turn = rotationAbout(UP, heading);
  const at = (up: number, back: number) => add(position, rotate(turn, [0, up, back]));
  const across = rotationAbout(rotate(turn, [0, 0, 1]), Math.PI / 2);
  const visor = { type: 'capsule', radius: 0.42 * radius, halfHeight: 0.36 * radius } as const;
  const pack = { type: 'box', halfExtents: [0.62 * radius, 0.8 * radius, 0.3 * radius] } as const;
  sketch.solid({ shape: visor, position: at(neck, -0.66 * radius), rotation: across, color: 'white', shadow: false });
  const color = blend('query', 0.35, 'white');
  sketch.solid({ shape: pack, position: at(0.35 * neck, radius), rotation: turn, color, shadow: false });
}

/** The names that have a space in them, of as many of the nearest bodies as there is room for. */
export function drawSigns(sketch: Sketch, live: LiveScene, { height }: Level, position: Vec3): void {
  const signs = live.bodies.flatMap(({ id, name }) => {
    const bounds = name.includes(' ') && live.world.bounds(id);
    const middle = bounds && mix(bounds.min, bounds.max, 0.5);
    return middle ? { name, middle, away: distance(middle, position) } : [];
  });
  // A sign that is right beside the character would cover it.
  const nearby = signs
    .filter(({ away }) => away > height && away < SIGN_RANGE * height)
    .sort((a, b) => a.away - b.away);
  const { size } = sketch.viewport;
  const room = Math.ceil((size.width * size.height) / SIGN_AREA);
  for (const { name, middle } of nearby.slice(0, room)) sketch.label(name, middle, name, 'ink', { centered: true });
}

export function drawReason(sketch: Sketch, { isStop, contact }: Reason): void {
  if (isStop && contact) drawPlane(sketch, contact, 'miss');
}
