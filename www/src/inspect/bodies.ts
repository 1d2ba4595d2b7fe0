// The keys that describe a body in scene text. Numbers are written in full, so that they are read back the same.

import { SHAPE_FIELDS } from '../core/generated/shape-table.js';
import { type BodyState, type Mesh, type Shape, trianglesOf, type Vec3, type Vec3Like } from '../core/index.js';
import { IDENTITY_POSE, toWorld } from '../math/pose.js';
import { AXES } from '../math/vector.js';
import { toBase64 } from '../platform/bytes.js';
import { writeString } from '../scene/text/tokens.js';

/** Scene text has no flat solids, so one is given this thickness, as a share of its size. */
export const FLAT_THICKNESS = 1e-7;

/** A shape that is only numbers. */
type PlainShape = Extract<Shape, Record<string, string | number | Vec3Like | { x: number; z: number }>>;

export function list(entries: ArrayLike<number | string>): string {
  return `(${Array.from(entries).join(', ')})`;
}

export function pointOf(point: Vec3Like): Vec3 {
  return 'x' in point ? [point.x, point.y, point.z] : [point[0], point[1], point[2]];
}

export function vector(point: Vec3Like): string {
  return list(pointOf(point));
}

/** The numbers of the bits that are set. */
export function bits(mask: number): string {
  return list([...Array(32).keys()].filter((bit) => (mask >>> bit) & 1));
}

/** `shape` is as `World.body` gives it. `sourceOf` gives the name of a mesh's `meshdata` line. */
export function shapeKeys(shape: Shape, sourceOf: (mesh: Mesh) => string): string {
  if ('mesh' in shape) return `src ${writeString(sourceOf(shape.mesh))}`;
  if ('hull' in shape) {
    const { positions, vertexCount } = shape.hull;
    const points = Array.from({ length: vertexCount }, (_, at) => list(positions.subarray(3 * at, 3 * at + 3)));
    return `points ${list(points)}`;
  }
  if ('heightfield' in shape) {
    const { columns, rows, size, heights } = shape.heightfield;
    return `columns ${columns} rows ${rows} size ${list(size)} heights "${toBase64(heights)}"`;
  }
  return numberKeys(shape);
}

/** The type has the compiler ask above for the keys of any new kind of shared data. */
function numberKeys(shape: PlainShape): string {
  const fields = SHAPE_FIELDS[shape.type].map(
    ({ key }) => [key, Reflect.get(shape, key) as number | number[]] as const,
  );
  // A capsule with no straight part is not flat, and a triangle's numbers are not sizes.
  const keepsZeros = shape.type === 'capsule' || shape.type === 'triangle';
  const least = keepsZeros ? 0 : FLAT_THICKNESS * (Math.max(...fields.flatMap(([, value]) => value)) || 1);
  const spell = (value: number | number[]) =>
    typeof value === 'number' ? value || least : list(value.map((size) => size || least));
  return fields.map(([key, value]) => `${key} ${spell(value)}`).join(' ');
}

export function meshKeys(mesh: Mesh): string {
  const { positions, indices } = trianglesOf(mesh);
  return `positions "${toBase64(positions)}" indices "${toBase64(indices)}"`;
}

export function rotationAndScaleKeys({ rotation, scale }: BodyState): string[] {
  const isTurned = rotation.slice(0, 3).some(Boolean);
  const isScaled = scale.some((factor) => factor !== 1);
  return [isTurned ? `quat ${list(rotation)}` : '', isScaled ? `scale ${list(scale)}` : ''];
}

/** All but the shape's keys. Those with their default values are empty. */
export function bodyKeys(body: BodyState): string[] {
  const { layers, sensor, restitution, friction } = body;
  return [
    ...poseKeys(body),
    layers === 1 ? '' : `layers ${bits(layers)}`,
    sensor ? 'sensor' : '',
    restitution === 0 ? '' : `restitution ${restitution}`,
    friction === 0.5 ? '' : `friction ${friction}`,
  ];
}

function poseKeys(body: BodyState): string[] {
  if (!body.shear) return [`at ${list(body.position)}`, ...rotationAndScaleKeys(body)];
  const unmoved = { ...body, position: IDENTITY_POSE.position };
  return [`matrix ${list([...AXES.flatMap((axis) => [...toWorld(unmoved, axis), 0]), ...body.position, 1])}`];
}
