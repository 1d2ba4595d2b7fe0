// What a cylinder and a cone share: each is a straight line turned about y, between two level rims.

import type { Bounds, Vec3 } from '../core/index.js';
import { arcPoints } from '../math/arc.js';
import { centeredBounds } from '../math/bounds.js';
import type { Point } from '../math/vector.js';
import { type Keys, ORIGIN, positiveKey } from './keys.js';
import type { FacetedLook, HandleSpec, Triangles } from './kind.js';
import { stretchedBy } from './unit-shapes.js';

export interface Revolved {
  readonly radius: number;
  readonly halfHeight: number;
}

/** No side strays more than five millionths of the radius from the circle, and neighbours differ by under one shade. */
const SIDES = 1024;
/** For lines, which cost more than triangles: each point is tested for being hidden. */
const OUTLINE_SIDES = 128;
const UP = [0, 1, 0];

export const REVOLVED_KEYS: Keys = {
  radius: positiveKey('Radius', 0.5),
  halfHeight: positiveKey('Half its height', 0.5),
};

export function revolvedBounds({ radius, halfHeight }: Revolved): Bounds {
  return centeredBounds([radius, halfHeight, radius]);
}

/** The radius is dragged at the height `rimHeight`. */
export function revolvedHandles({ radius, halfHeight }: Revolved, rimHeight: number): HandleSpec[] {
  return [
    { type: 'radius', key: 'radius', label: 'radius', value: radius, from: [0, rimHeight, 0], along: UP },
    { type: 'length', key: 'halfHeight', label: 'height', value: halfHeight, from: ORIGIN, along: UP },
  ];
}

/** Counter-clockwise from above. The first point comes again at the end. */
function rim(radius: number, height: number, sides: number): Vec3[] {
  const points = arcPoints([0, height, 0], [radius, 0, 0], [0, 0, -radius], 2 * Math.PI, sides);
  return points.with(sides, points[0]);
}

/** Strips up the side, and a fan on each cap. `taper` is the top's radius, as a share of the base's. */
function facesOf({ radius, halfHeight }: Revolved, taper: number, sides: number): Vec3[][] {
  const base = rim(radius, -halfHeight, sides);
  const top = rim(radius * taper, halfHeight, sides);
  return Array.from({ length: sides }, (_, side): Vec3[][] => {
    const next = side + 1;
    const under: Vec3[] = [[0, -halfHeight, 0], base[next], base[side]];
    if (taper === 0) return [under, [base[side], base[next], top[side]]];
    return [under, [base[side], base[next], top[next], top[side]], [[0, halfHeight, 0], top[side], top[next]]];
  }).flat();
}

/** The rims, and the two lines where sight grazes the side. */
function contourOf({ radius, halfHeight }: Revolved, taper: number, [x, y, z]: Point): Vec3[][] {
  const rims = [rim(radius, -halfHeight, OUTLINE_SIDES)];
  if (taper > 0) rims.push(rim(radius * taper, halfHeight, OUTLINE_SIDES));

  // Level with the eye, the endless surface is a circle, and the lines pass through its tangents from the eye.
  const radiusAtEye = radius * (1 + ((taper - 1) * (y + halfHeight)) / (2 * halfHeight));
  const spread = Math.acos(radiusAtEye / Math.hypot(x, z));
  if (Number.isNaN(spread)) return rims;
  const grazes = [spread, -spread].map((turn): Vec3[] => {
    const angle = Math.atan2(z, x) + turn;
    const across = radius * Math.cos(angle);
    const ahead = radius * Math.sin(angle);
    return [
      [across, -halfHeight, ahead],
      [across * taper, halfHeight, ahead * taper],
    ];
  });
  return [...rims, ...grazes];
}

const unitTriangles = new Map<number, Triangles>();

function unitTrianglesOf(taper: number): Triangles {
  let triangles = unitTriangles.get(taper);
  if (!triangles) {
    const faces = facesOf({ radius: 1, halfHeight: 1 }, taper, SIDES);
    const corners = faces.flatMap(([a, b, c, d]) => (d ? [a, b, c, a, c, d] : [a, b, c]));
    triangles = { positions: new Float32Array(corners.flat()), indices: Uint32Array.from(corners.keys()) };
    unitTriangles.set(taper, triangles);
  }
  return triangles;
}

/** `taper` is 1 for a cylinder, and 0 for a cone. */
export function revolvedLook(shape: Revolved, taper: 0 | 1): FacetedLook {
  return {
    type: 'faceted',
    triangles: unitTrianglesOf(taper),
    frame: stretchedBy([shape.radius, shape.halfHeight, shape.radius]),
    closed: true,
    contour: (eye) => contourOf(shape, taper, eye),
    curvedFaces: (sides) => facesOf(shape, taper, sides),
  };
}
