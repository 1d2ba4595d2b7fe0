import type { Bounds, Vec3 } from '../../core/index.js';
import type { MeshPart } from '../../formats/types.js';
import { add, addScaled, cross, distance, dot, length, mix, normalize, scale, subtract } from '../../math/vector.js';
import type { Scene, Triangles } from '../../scene/index.js';
import { roundAll } from '../state/rounding.js';
import { addParts, isImportedInParts } from './parts.js';

/** What is in the scene already. */
export interface Surroundings {
  /** The bounds of every body but the planes. */
  obstacles: readonly Bounds[];
  /** The height of the highest level plane, or `-Infinity`. */
  floor: number;
}

/** Steep enough to leave the horizon, and the larger things that stand on it, out of the picture. */
const TOWARD_CAMERA = normalize([0.25, 0.42, 1]);
/** From the front left and a little above, so that the camera sees where it lands. */
const RAY_DIRECTION = normalize([1, -0.22, -0.62]);
/** A mesh this many times the size of a body cannot be hidden by it. */
const MAX_HIDDEN_RATIO = 4;
/** The camera's distance, in diagonals of the mesh's bounds. Any mesh fits in the picture from here. */
const CAMERA_DISTANCE = 1.75;
/** A level is long and low, so the camera and the ends of the ray come this much nearer. */
const LEVEL_NEARNESS = 0.78;
const MAX_TRIANGLES_TRIED = 20_000;

type ImportedMesh = Triangles & { parts?: readonly MeshPart[] };

/** Adds an imported mesh at its own size, as a body or a group, a ray that hits it, and a camera that frames both. */
export function placeMesh(scene: Scene, name: string, src: string, mesh: ImportedMesh, around: Surroundings): Scene {
  const bounds = boundsOf(mesh.positions);
  const size = distance(bounds.min, bounds.max) || 1;
  const middle = mix(bounds.min, bounds.max, 0.5);
  const at = clearPlace(bounds, size, around);
  const { parts = [] } = mesh;
  const isGroup = isImportedInParts(parts);
  const isLevel = isGroup && bounds.max[1] - bounds.min[1] < size / 4;
  const room = isLevel ? LEVEL_NEARNESS * size : size;

  const aim = chooseTarget(mesh, addScaled(middle, TOWARD_CAMERA, size / 8), size);
  const nearestToMiddle = addScaled(aim.point, RAY_DIRECTION, dot(subtract(middle, aim.point), RAY_DIRECTION));
  const pastTarget = distance(nearestToMiddle, aim.point) + size / 50;
  const halfLength = isLevel ? Math.max(0.56 * room, pastTarget) : 0.56 * size;
  const rayEnd = (side: number) =>
    roundAll(add(addScaled(nearestToMiddle, RAY_DIRECTION, side * halfLength), at), aim.step);

  const target = add(middle, at);
  const back = CAMERA_DISTANCE * room;
  const view = {
    at: roundAll(addScaled(target, TOWARD_CAMERA, back), size / 100),
    target: roundAll(target, size / 100),
  };
  const viewport = { up: undefined, fov: undefined, height: undefined };

  const place = { at: at.some(Boolean) ? at : undefined };
  let staged = isGroup ? scene.add('group', name, place) : scene.add('mesh', name, { src, ...place });
  if (isGroup) staged = addParts(staged, name, src, parts);
  staged = staged.add('ray', staged.freeName('probe'), { from: rayEnd(-1), to: rayEnd(1) });
  return staged.get('') ? staged.set('', { ...view, ...viewport }) : staged.add('camera', '', view);
}

function boundsOf(positions: Float32Array): Bounds {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (let index = 0; index < positions.length; index++) {
    const axis = index % 3;
    min[axis] = Math.min(min[axis], positions[index]);
    max[axis] = Math.max(max[axis], positions[index]);
  }
  return { min, max };
}

/** The mesh stays where its file puts it if it can be seen there. Otherwise it goes above the floor, and in front. */
function clearPlace({ min, max }: Bounds, size: number, { obstacles, floor }: Surroundings): number[] {
  const lift = Math.max(0, floor - min[1]);
  const middle = add(mix(min, max, 0.5), [0, lift, 0]);
  const rivals = obstacles.filter((other) => MAX_HIDDEN_RATIO * distance(other.min, other.max) > size);
  // The room that the ray needs, and the way to the camera.
  const stations = [0, 0.6, 1.2, 1.8].map((back) => addScaled(middle, TOWARD_CAMERA, back * size));
  const crowded = rivals.some((other) =>
    stations.some((station) => {
      const gaps = station.map((value, axis) => Math.max(other.min[axis] - value, value - other.max[axis], 0));
      return length(gaps) < 0.6 * size;
    }),
  );
  const front = rivals.reduce((most, other) => Math.max(most, other.max[2]), -Infinity);
  return roundAll([0, lift, crowded ? front + 0.7 * size - middle[2] : 0], size / 100);
}

/** The middle of a triangle near `wish` that is not edge-on to the ray, and how finely a ray must be written to hit it. */
function chooseTarget({ positions, indices }: Triangles, wish: Vec3, size: number): { point: Vec3; step: number } {
  let best = { point: wish, step: size / 100 };
  let bestScore = Infinity;
  const stride = 3 * Math.ceil(indices.length / 3 / MAX_TRIANGLES_TRIED);
  for (let first = 0; first < indices.length; first += stride) {
    const [a, b, c] = [0, 1, 2].map((corner) => [...positions.subarray(3 * indices[first + corner]).subarray(0, 3)]);
    const twiceAreaSeen = Math.abs(dot(cross(subtract(b, a), subtract(c, a)), RAY_DIRECTION));
    if (twiceAreaSeen === 0) continue;
    const point = scale(add(add(a, b), c), 1 / 3);
    const widthSeen = twiceAreaSeen / Math.max(distance(a, b), distance(b, c), distance(c, a));
    const score = length(cross(subtract(point, wish), RAY_DIRECTION)) / size + (1e-5 * size) / widthSeen;
    if (score >= bestScore) continue;
    bestScore = score;
    best = { point, step: Math.min(size / 100, widthSeen / 4) };
  }
  return best;
}
