import { addScaled, normalize, subtract } from '../../../math/vector.js';
import type { Sketch } from '../../../render/sketch.js';
import type { Effects } from './effects.js';
import type { LevelCopy, Sprite } from './level-copy.js';
import { drawGround, drawStrokes, VisibleArea } from './scenery.js';
import { drawBeams, drawCar, drawShadow, drawSprite } from './sprites.js';

const LIES_FLAT: readonly Sprite['kind'][] = ['zone', 'goal', 'bay', 'text'];
/** Room for a shadow, or for half a line of text. */
const MARGIN_METRES = 4;

/** The whole level, from the ground up. */
export function drawLevel(sketch: Sketch, levelCopy: LevelCopy, effects: Effects): void {
  const area = new VisibleArea(sketch);
  const { frame, sprites, carPose } = levelCopy;
  const all = [...sprites.values()];
  const seen = all.filter(
    ({ kind, latest, radius }) => kind !== 'road' && area.shows(latest.at, radius + MARGIN_METRES),
  );
  const flat = seen.filter(({ kind }) => LIES_FLAT.includes(kind));
  const standing = seen.filter(({ kind }) => !LIES_FLAT.includes(kind));
  const poseOfOwner = (id: number) => {
    const owner = sprites.get(id);
    return owner && levelCopy.poseOf(owner);
  };

  drawGround(
    sketch,
    area,
    all.filter(({ kind }) => kind === 'road'),
  );
  drawStrokes(sketch, area, levelCopy.paint);
  for (const sprite of flat) drawSprite(sketch, area, sprite, levelCopy.poseOf(sprite));
  effects.drawTracks(sketch, area, frame.step);
  for (const sprite of standing) if (sprite.solid) drawShadow(sketch, sprite, levelCopy.poseOf(sprite));
  for (const sprite of standing) if (sprite.kind !== 'car') drawSprite(sketch, area, sprite, levelCopy.poseOf(sprite));
  drawStrokes(sketch, area, frame.strokes, poseOfOwner);
  drawBeams(sketch, frame.beams, carPose);
  const car = sprites.get(0);
  if (car) drawCar(sketch, car, carPose, frame.car);
  effects.drawSparks(sketch, frame.step);

  const goals = all.filter(({ kind }) => kind === 'goal' || kind === 'bay');
  if (!frame.outcome) for (const goal of goals) pointTo(sketch, area, goal);
}

/** An arrow at the edge of the picture, for a goal that is out of it. */
function pointTo(sketch: Sketch, area: VisibleArea, { latest, color }: Sprite): void {
  if (area.shows(latest.at, 0)) return;
  const direction = normalize(subtract(latest.at, area.center));
  const inset = sketch.pixels(14, area.center);
  const reach = Math.min(...area.half.map((half, axis) => (half - inset) / Math.abs(direction[axis])));
  const [tail, tip] = [reach - 1.5 * inset, reach].map((metres) => addScaled(area.center, direction, metres));
  sketch.arrow(tail, tip, { color: color === 'green' ? 'normal' : color, width: 3 });
}
