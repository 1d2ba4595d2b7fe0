// How each kind of entity looks.

import type { CarState, Vec2 } from '../../../core/index.js';
import { rotate2d } from '../../../math/rotation.js';
import { add, toVec2 } from '../../../math/vector.js';
import { blend } from '../../../render/palette.js';
import type { Sketch } from '../../../render/sketch.js';
import type { Beam } from '../../../scripting/arena/protocol.js';
import { cornersOf } from '../../planar/flat.js';
import { type Pose, placed, type Sprite } from './level-copy.js';
import type { VisibleArea } from './scenery.js';

const NIGHT = '#0a1020';
const GLASS = '#222a38';
/** The sun is to the upper left. */
const SHADOW: Vec2 = [0.2, -0.26];
const MAX_CHEQUERS = 400;

const block = (left: number, bottom: number, right: number, top: number) =>
  cornersOf({ min: [left, bottom], max: [right, top] });
/** A shape on the car's left, and its twin on the right. */
const bothSides = (left: Vec2[]) => [left, left.map(([x, y]): Vec2 => [x, -y])];

export function drawShadow(sketch: Sketch, { rings }: Sprite, pose: Pose): void {
  const fallen = { ...pose, at: toVec2(add(pose.at, SHADOW)) };
  sketch.face(
    rings.map((ring) => placed(fallen, ring)),
    { color: NIGHT, opacity: 0.2 },
  );
}

function chequers([halfWidth, halfHeight]: Vec2): Vec2[][] {
  const size = Math.max(0.75, Math.sqrt((4 * halfWidth * halfHeight) / MAX_CHEQUERS));
  const [columns, rows] = [halfWidth, halfHeight].map((half) => Math.min(Math.ceil((2 * half) / size), MAX_CHEQUERS));
  const x = (column: number) => halfWidth * ((2 * column) / columns - 1);
  const y = (row: number) => halfHeight * ((2 * row) / rows - 1);
  const cells = Array.from({ length: columns * rows }, (_, cell) => [cell % columns, Math.floor(cell / columns)]);
  return cells
    .filter(([column, row]) => (column + row) % 2)
    .map(([column, row]) => block(x(column), y(row), x(column + 1), y(row + 1)));
}

export function drawSprite(sketch: Sketch, area: VisibleArea, sprite: Sprite, pose: Pose): void {
  const { kind, color, solid } = sprite;
  const rings = sprite.rings.map((ring) => placed(pose, ring));
  const corner = sprite.rings[0]?.[2] ?? [0, 0];
  const edge = blend(NIGHT, 0.3, color);

  if (kind === 'text') {
    sketch.label(`text ${sprite.id}`, pose.at, sprite.text, color, { centered: true });
  } else if (kind === 'zone' || kind === 'bay') {
    sketch.polygon(rings, { color, fill: 0.28, width: 1.5, dashed: kind === 'zone' });
    if (kind === 'bay') sketch.label(`bay ${sprite.id}`, pose.at, 'P', 'normal', { centered: true });
  } else if (kind === 'goal') {
    sketch.polygon(rings, { color, fill: 0.55, width: 2 });
    sketch.face(
      chequers(corner).map((cell) => placed(pose, cell)),
      { color: 'white', opacity: 0.75 },
    );
  } else if (kind !== 'drawn') {
    sketch.face(rings, { color: kind === 'cone' ? edge : color, opacity: solid ? 1 : 0.35 });
    if (kind !== 'cone' && kind !== 'wall') sketch.polygon(rings, { color: edge, width: 1, dashed: !solid });
  }

  if (kind === 'cone') {
    for (const [radius, band] of [
      [0.31, color],
      [0.2, 'white'],
      [0.11, color],
    ] as const) {
      sketch.circle(pose.at, radius, { color: band, fill: 1, width: 0 });
    }
  } else if (kind === 'box' && area.pixels(sprite.radius) > 5) {
    const inset = Math.min(0.15 * Math.min(...corner) + 0.12, 0.6);
    const inner = placed(pose, block(inset - corner[0], inset - corner[1], corner[0] - inset, corner[1] - inset));
    sketch.polygon([inner], { color: blend('white', 0.22, color), fill: 1, width: 0 });
    if (sprite.radius < 3) sketch.line([...inner, inner[0], inner[2]], { color: edge, width: 1, opacity: 0.6 });
  }
}

export function drawCar(sketch: Sketch, { rings, color }: Sprite, pose: Pose, car: CarState): void {
  const paint = (shapes: Vec2[][], color: string, opacity = 1) =>
    sketch.face(
      shapes.map((shape) => placed(pose, shape)),
      { color, opacity },
    );

  const tyre = block(-0.4, -0.16, 0.4, 0.16);
  for (const side of [0.84, -0.84]) {
    paint(
      [placed({ at: [1.25, side], angle: car.wheelAngle }, tyre), placed({ at: [-1.25, side], angle: 0 }, tyre)],
      '#1b1e24',
    );
  }
  paint(rings, color);
  sketch.polygon(
    rings.map((ring) => placed(pose, ring)),
    { color: blend(NIGHT, 0.35, color), width: 1 },
  );
  paint([block(1, -0.14, 1.98, 0.14), block(-1.98, -0.14, -1.45, 0.14)], 'white', 0.8);
  paint(
    [
      [
        [1, -0.6],
        [1.08, 0],
        [1, 0.6],
        [0.4, 0.72],
        [-1.4, 0.62],
        [-1.4, -0.62],
        [0.4, -0.72],
      ],
    ],
    GLASS,
  );
  paint([block(-0.95, -0.56, 0.35, 0.56)], blend('white', 0.22, color));
  paint(
    bothSides([
      [2, 0.36],
      [2, 0.6],
      [1.78, 0.82],
      [1.7, 0.5],
    ]),
    '#fff6d0',
  );

  const lamp = car.braking > 0 ? '#ff3b30' : car.speed < -0.1 ? 'white' : '#9c2a25';
  paint(bothSides(block(-2.02, 0.32, -1.8, 0.72)), lamp);
  if (car.braking === 0) return;
  for (const at of placed(pose, [
    [-2.1, 0.52],
    [-2.1, -0.52],
  ]))
    sketch.circle(at, 0.45, { color: lamp, fill: 0.3, width: 0 });
}

export function drawBeams(sketch: Sketch, beams: Beam[], { at, angle }: Pose): void {
  for (const beam of beams) {
    const along = (metres: number) => add(at, rotate2d([beam.start + metres, 0], angle + beam.angle));
    const sees = beam.distance < beam.range;
    const color = beam.seesRoad ? 'yellow' : 'cyan';
    sketch.line([along(0), along(beam.distance)], { color, width: sees ? 1.75 : 1.25, opacity: sees ? 0.95 : 0.5 });
    if (sees) sketch.dot(along(beam.distance), { color: 'hit', radius: 3 });
  }
}
