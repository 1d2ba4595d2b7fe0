import type { Vec3 } from '../../core/index.js';
import { boundsOf } from '../../math/bounds.js';
import { addScaled, mix, normalize, scale } from '../../math/vector.js';
import { shapeKind } from '../../shapes/index.js';
import type { DisplayList, Solid } from '../display-list.js';
import { cornersAround, isGround, isOpaque, roundOf } from '../shapes.js';
import type { Viewport } from '../viewport.js';

/** The look of a surface, for all three backends. A colour is multiplied by something between these two. */
export const SHADE: Readonly<Vec3> = [0.76, 0.76, 0.8];
export const LIGHT: Readonly<Vec3> = [1.1, 1.1, 1.09];
/** In the shade a colour is also multiplied by this much of itself, so it grows richer there and not muddy. */
export const RICHNESS = 0.8;
/** How much of the light comes from the lamp. The rest comes from the sky. */
export const LAMP_SHARE = 0.74;
/** Back faces lean this far toward the colour of a miss. */
export const BACK_TINT = 0.26;
export const CHECKER_SHADE = 0.55;

/** The lamp follows the camera, above its left shoulder, so no side of a body is ever in the dark. */
export function lampDirection(viewport: Viewport): Vec3 {
  return normalize(addScaled(addScaled(scale(viewport.forward, -0.62), viewport.right, -0.42), viewport.up, 0.66));
}

/** From 0 to 1, for a unit normal. The light wraps round, so that the edge of the shade is soft. */
export function lightOn(x: number, y: number, z: number, lamp: Readonly<Vec3>): number {
  const facing = 0.5 + 0.5 * (x * lamp[0] + y * lamp[1] + z * lamp[2]);
  return LAMP_SHARE * facing * facing + (1 - LAMP_SHARE) * (0.5 + 0.5 * y);
}

export function shadeChannel(value: number, channel: number, light: number): number {
  const shade = SHADE[channel] * (1 - RICHNESS * (1 - value));
  return value * (shade + (LIGHT[channel] - shade) * light);
}

/** A soft shadow that falls straight down from `center`. */
export interface Shadow {
  solid: Solid;
  center: Vec3;
  /** The height of the solid's underside. */
  bottom: number;
  /** Along x and z. */
  radii: [number, number];
}

export const MAX_SHADOWS = 12;
/** In a crowd, only the solids that ask for a shadow get one. */
const CROWD = 40;

/** Looking through a crowd at every frame would take too long. */
const knownCasters = new WeakMap<readonly Solid[], Solid[]>();

const isUsualCaster = (solid: Solid) =>
  (solid.shadow ?? shapeKind(solid.shape.type).shadow) === undefined && isOpaque(solid);

function castersAmong(solids: readonly Solid[]): Solid[] {
  let casters = knownCasters.get(solids);
  if (!casters) {
    const others = solids.length > CROWD ? [] : solids.filter(isUsualCaster);
    casters = [...solids.filter((solid) => solid.shadow), ...others];
    knownCasters.set(solids, casters);
  }
  return casters;
}

export function shadowsOf({ solids, extras, flat }: DisplayList): Shadow[] {
  if (flat) return [];
  const casters = [...extras.filter((solid) => solid.shadow), ...castersAmong(solids)].filter(
    (solid) => !isGround(solid),
  );
  return casters.slice(0, MAX_SHADOWS).map((solid) => {
    const round = roundOf(solid.shape, solid);
    const { min, max } = boundsOf(round ? [round.from, round.to] : cornersAround(solid.shape, solid));
    const padding = round?.radius ?? 0;
    const [x, z] = [0, 2].map((axis) => (max[axis] - min[axis]) / 2 + padding);
    // Even a thin upright thing needs some shadow to stand on.
    const radii: [number, number] = [Math.max(x, z * 0.15), Math.max(z, x * 0.15)];
    return { solid, center: mix(min, max, 0.5), bottom: min[1] - padding, radii };
  });
}
