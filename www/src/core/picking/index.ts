export { Carry, type CarryOptions } from './carry.js';
export { type StickOptions, steerCursor } from './cursor.js';
export { GravityGun, type GravityGunOptions } from './gravity-gun.js';
export { CycleSelector, NearestSelector, RectangleSelector, type Selector } from './selectors.js';
export type * from './types.js';
export { Walker, type WalkerOptions, type WalkInput } from './walker.js';
