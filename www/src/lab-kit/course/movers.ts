/** The bodies of a game's level that `motion` lines move, and how low the level goes. */

import type { Quat, Vec3 } from '../../core/index.js';
import { toRadians } from '../../math/angles.js';
import { boxCorners } from '../../math/bounds.js';
import { clamp } from '../../math/numbers.js';
import { compose, rotate, rotationAbout } from '../../math/rotation.js';
import { addScaled, distance, length } from '../../math/vector.js';
import { type Item, type LiveScene, poseOf, readKey, type SceneBody } from '../../scene/index.js';

/** A body that a `motion` line moves. */
export interface Mover {
  name: string;
  /** With that of its group worked in. */
  scale: Readonly<Vec3>;
  poseAt(seconds: number): { position: Vec3; rotation: Quat };
}

/** A plane whose normal rises less than this is a wall. */
const WALL_SLOPE = 0.05;

/** A mover waits at each end for this share of its period, to let the player on and off. */
const DWELL = 0.15;

const motionsOf = (live: LiveScene) => live.scene.items.filter(({ kind }) => kind === 'motion');

export function readMovers(live: LiveScene): Mover[] {
  return motionsOf(live).flatMap((motion) =>
    readKey<string[]>(motion, 'bodies').flatMap((name) => {
      const body = live.body(name);
      return body ? [moverOf(body, motion)] : [];
    }),
  );
}

/** Below this height a player has fallen off: it is under `floor`, and `margin` under wherever a mover can get. */
export function fallHeightOf(live: LiveScene, floor: number, margin: number): number {
  const reaches = motionsOf(live).flatMap((motion) =>
    readKey<string[]>(motion, 'bodies').map((name) => lowestReach(live, name, motion) - margin),
  );
  return hasGround(live) ? -Infinity : Math.min(floor, ...reaches);
}

/** The lowest that a body gets, as its `motion` line carries and spins it. */
function lowestReach(live: LiveScene, name: string, motion: Item): number {
  const body = live.body(name);
  const bounds = body && live.world.bounds(body.id);
  if (!body || !bounds) return Infinity;
  const [spinX, , spinZ] = readKey<Vec3>(motion, 'spin');
  const swing = Math.max(...boxCorners(bounds).map((corner) => distance(corner, body.position)));
  const bottom = spinX === 0 && spinZ === 0 ? bounds.min[1] : body.position[1] - swing;
  return bottom + Math.min(readKey<Vec3>(motion, 'by')[1], 0);
}

/** A plane has no bounds and no edge, so one that faces up catches the player wherever it falls. */
function hasGround({ bodies }: LiveScene): boolean {
  return bodies.some((body) => {
    const { shape, rotation } = body.collider ?? body;
    return shape.type === 'plane' && rotate(rotation, [0, 1, 0])[1] > WALL_SLOPE;
  });
}

function moverOf(body: SceneBody, motion: Item): Mover {
  const { position: home, rotation: turned } = poseOf(body.item, body.group);
  const by = readKey<Vec3>(motion, 'by');
  const spin = readKey<Vec3>(motion, 'spin');
  const period = readKey<number>(motion, 'period');
  const phase = readKey<number>(motion, 'phase');
  return {
    name: body.name,
    scale: body.scale,
    poseAt(seconds) {
      const cycle = seconds / period + phase;
      const out = clamp((2 * Math.abs(cycle - Math.round(cycle)) - DWELL) / (1 - 2 * DWELL), 0, 1);
      return {
        position: addScaled(home, by, out * out * (3 - 2 * out)),
        rotation: compose(rotationAbout(spin, toRadians(length(spin) * seconds)), turned),
      };
    },
  };
}
