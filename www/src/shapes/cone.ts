import type { ShapeKind, ShapeTools } from './kind.js';
import { REVOLVED_KEYS, type Revolved, revolvedBounds, revolvedHandles, revolvedLook } from './revolved.js';

export interface Cone extends Revolved {
  readonly type: 'cone';
}

export const cone: ShapeKind<Cone> = {
  help: 'A solid cone, with its tip toward +y',
  keys: REVOLVED_KEYS,
  evenAxes: [0, 2],
  create: ({ read }) => ({ type: 'cone', radius: read('radius'), halfHeight: read('halfHeight') }),
  bounds: revolvedBounds,
  look: (shape) => revolvedLook(shape, 0),
  handles: (shape) => revolvedHandles(shape, -shape.halfHeight),
};

export const coneTools: ShapeTools<Cone> = {
  icon: 'M3.5 15 10 2.5 16.5 15a6.5 2.4 0 0 1-13 0z',
  firstValues: ({ point, length }) => ({ at: point(0), radius: length(0.9), halfHeight: length(1) }),
  rust: ({ radius, halfHeight }, { float }) => `Cone { radius: ${float(radius)}, half_height: ${float(halfHeight)} }`,
};
