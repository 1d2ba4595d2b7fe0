import type { ShapeKind, ShapeTools } from './kind.js';
import { REVOLVED_KEYS, type Revolved, revolvedBounds, revolvedHandles, revolvedLook } from './revolved.js';

export interface Cylinder extends Revolved {
  readonly type: 'cylinder';
}

export const cylinder: ShapeKind<Cylinder> = {
  help: 'A solid cylinder, along y',
  keys: REVOLVED_KEYS,
  evenAxes: [0, 2],
  floor: true,
  create: ({ read }) => ({ type: 'cylinder', radius: read('radius'), halfHeight: read('halfHeight') }),
  bounds: revolvedBounds,
  look: (shape) => revolvedLook(shape, 1),
  handles: (shape) => revolvedHandles(shape, 0),
};

export const cylinderTools: ShapeTools<Cylinder> = {
  icon: 'M4.5 5a5.5 2.2 0 1 0 11 0a5.5 2.2 0 1 0-11 0v10a5.5 2.2 0 0 0 11 0V5',
  firstValues: ({ point, length }) => ({ at: point(0), radius: length(0.7), halfHeight: length(0.9) }),
  rust: ({ radius, halfHeight }, { float }) =>
    `Cylinder { radius: ${float(radius)}, half_height: ${float(halfHeight)} }`,
};
