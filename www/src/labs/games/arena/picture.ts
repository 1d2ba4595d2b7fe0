import { addScaled, normalize, subtract } from '../../../math/vector.js';
import type { Sketch } from '../../../render/sketch.js';
import type { Effects } from './effects.js';
import type { Mirror, Sprite } from './mirror.js';
import { drawGround, drawStrokes, Sight } from './scenery.js';
import { drawBeams, drawCar, drawShadow, drawSprite } from './sprites.js';

const LIES_FLAT: readonly Sprite['kind'][] = ['zone', 'goal', 'bay', 'text'];
/** Room for a shadow, or for half a line of text. */
const MARGIN_METRES = 4;

/** The whole level, from the ground up. */
export function drawLevel(sketch: Sketch, mirror: Mirror, effects: Effects): void {
  const sight = new Sight(sketch);
  const { frame, sprites, carPose } = mirror;
  const all = [...sprites.values()];
  const seen = all.filter(
    ({ kind, latest, radius }) => kind !== 'road' && sight.shows(latest.at, radius + MARGIN_METRES),
  );
  const flat = seen.filter(({ kind }) => LIES_FLAT.includes(kind));
  const standing = seen.filter(({ kind }) => !LIES_FLAT.includes(kind));
  const poseOfOwner = (id: number) => {
    const owner = sprites.get(id);
    return owner && mirror.poseOf(owner);
  };

  drawGround(
    sketch,
    sight,
    all.filter(({ kind }) => kind === 'road'),
  );
  drawStrokes(sketch, sight, mirror.paint);
  for (const sprite of flat) drawSprite(sketch, sight, sprite, mirror.poseOf(sprite));
  effects.drawTracks(sketch, sight, frame.step);
  for (const sprite of standing) if (sprite.solid) drawShadow(sketch, sprite, mirror.poseOf(sprite));
  for (const sprite of standing) if (sprite.kind !== 'car') drawSprite(sketch, sight, sprite, mirror.poseOf(sprite));
  drawStrokes(sketch, sight, frame.strokes, poseOfOwner);
  drawBeams(sketch, frame.beams, carPose);
  const car = sprites.get(0);
  if (car) drawCar(sketch, car, carPose, frame.car);
  effects.drawSparks(sketch, frame.step);

  const goals = all.filter(({ kind }) => kind === 'goal' || kind === 'bay');
  if (!frame.outcome) for (const goal of goals) pointTo(sketch, sight, goal);
}

/** An arrow at the edge of the picture, for a goal that is out of it. */
function pointTo(sketch: Sketch, sight: Sight, { latest, color }: Sprite): void {
  if (sight.shows(latest.at, 0)) return;
  const direction = normalize(subtract(latest.at, sight.center));
  const inset = sketch.pixels(14, sight.center);
  const reach = Math.min(...sight.half.map((half, axis) => (half - inset) / Math.abs(direction[axis])));
  const [tail, tip] = [reach - 1.5 * inset, reach].map((metres) => addScaled(sight.center, direction, metres));
  sketch.arrow(tail, tip, { color: color === 'green' ? 'normal' : color, width: 3 });
}
