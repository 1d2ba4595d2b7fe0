/** What a logged value can be in a case. */

/** Each role's name for the reader, and how many numbers it can take. */
export const ROLES = {
  start: ['Ray start', 3],
  direction: ['Ray direction', 3],
  end: ['Ray end', 3],
  delta: ['From start to end', 3],
  sphere: ['Sphere centre', 3],
  box: ['Box centre', 3],
  capsule: ['Capsule centre', 3],
  capsuleEnd: ['Centre of a cap of the capsule', 3],
  position: ['Body position', 3],
  radius: ['Sphere radius', 1],
  diameter: ['Sphere diameter', 1],
  capsuleRadius: ['Capsule radius', 1],
  height: ['Capsule height, tip to tip', 1],
  halfWhole: ['Capsule half height, with a cap', 1],
  straight: ['Capsule height, without the caps', 1],
  halfHeight: ['Capsule half height, without a cap', 1],
  axis: ['Capsule axis: 0, 1 or 2', 1],
  sweepRadius: ['Radius of the sweep', 1],
  sweepEnd: ['Centre of a cap of the swept capsule', 3],
  sweepHeight: ['Swept capsule height, tip to tip', 1],
  sweepHalfWhole: ['Swept capsule half height, with a cap', 1],
  sweepHalfHeight: ['Swept capsule half height, without a cap', 1],
  sweepHalfSize: ['Swept box half size', 3, 1],
  sweepSize: ['Swept box size', 3, 1],
  sweepRotation: ['Rotation of the swept shape', 4],
  sweepDegrees: ['Angles of the swept shape, in degrees', 3],
  sweepRotator: ['Pitch, yaw, roll of the swept shape', 3],
  range: ['Ray length', 1],
  maxTime: ['Ray length, in directions', 1],
  minDistance: ['Where the ray begins', 1],
  halfSize: ['Box half size', 3, 1],
  size: ['Box size', 3, 1],
  scale: ['Scale', 3, 1],
  min: ['Box min corner', 3],
  max: ['Box max corner', 3],
  corner: ['Triangle corner', 3],
  normal: ['Plane normal', 3],
  planePoint: ['Point on the plane', 3],
  offset: ['Plane: n·p = d', 1],
  constant: ['Plane: n·p + d = 0', 1],
  rotation: ['Box rotation', 4],
  degrees: ['Angles in degrees', 3],
  radians: ['Angles in radians', 3],
  rotator: ['Pitch, yaw, roll', 3],
  matrixByAxes: ['Matrix by axes', 16, 9],
  matrixByRows: ['Matrix by rows', 16, 9],
  mask: ['Layers that the ray sees', 1],
  layers: ['Layers of the body', 1],
  backFaces: ['Back faces count', 1],
  solid: ['Bodies are solid', 1],
  all: ['Report every hit', 1],
  ignore: ['Leave out'],
} as const satisfies Record<string, readonly [name: string, ...counts: number[]]>;

export type Role = keyof typeof ROLES;

/** The roles that take this many numbers. */
export function rolesFor(count: number): Role[] {
  const takes = (role: Role) => role === 'ignore' || ROLES[role].some((entry) => entry === count);
  return (Object.keys(ROLES) as Role[]).filter(takes);
}
