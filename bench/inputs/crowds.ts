// Worlds of many spheres, boxes and capsules.

import { Box3, Vector3 } from 'three';
import type { Quat, Vec3 } from '../../www/src/core/index.js';
import { Random } from './random.js';

export type Solid =
  | { type: 'sphere'; radius: number }
  | { type: 'box'; halfExtents: Vec3 }
  | { type: 'capsule'; radius: number; halfHeight: number };

export interface CrowdBody {
  shape: Solid;
  position: Vec3;
  rotation: Quat;
}

export interface Crowd {
  name: string;
  bodies: CrowdBody[];
  focus: Box3;
}

function randomSolid(index: number, random: Random): Solid {
  if (index % 3 === 0) return { type: 'sphere', radius: random.between(0.3, 1) };
  if (index % 3 === 1) return { type: 'box', halfExtents: random.within([0.3, 0.3, 0.3], [1, 1, 1]) };
  return { type: 'capsule', radius: random.between(0.2, 0.6), halfHeight: random.between(0.3, 1) };
}

/** Bodies a unit or two across, in a cube that gives each a cell `spacing` wide. */
export function scatter(name: string, count: number, spacing = 5): Crowd {
  const random = new Random(2);
  const half = (Math.cbrt(count) * spacing) / 2;
  const focus = new Box3(new Vector3(-half, -half, -half), new Vector3(half, half, half));
  const bodies = Array.from({ length: count }, (_, index) => ({
    shape: randomSolid(index, random),
    position: random.within(focus.min.toArray(), focus.max.toArray()),
    rotation: random.rotation(),
  }));
  return { name, bodies, focus };
}

/** Bodies that arrive in order are hard on a tree that grows one body at a time. */
export function sortedAlongX(crowd: Crowd): Crowd {
  return { ...crowd, name: 'sorted', bodies: crowd.bodies.toSorted((a, b) => a.position[0] - b.position[0]) };
}

const BODIES = 10_000;

/** Each is made only when a race wants it. */
export const generatedCrowds: Record<string, (name: string) => Crowd> = {
  scattered: (name) => scatter(name, BODIES),
  overlapping: (name) => scatter(name, BODIES, 0.7),
  sorted: (name) => sortedAlongX(scatter(name, BODIES)),
};
