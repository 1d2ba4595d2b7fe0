export { PolygonError } from '../runtime/refusal.js';
export { Arena, type ArenaEvent, type CarControls, type CarState, type EntityOptions, type Sighting } from './arena.js';
export { pointInTriangle, type TriangleWorking } from './point-in-triangle.js';
export { MAX_CORNERS } from './points.js';
export { Polygon } from './polygon.js';
export { locate2d, type Shape2, sweep2d } from './sweep.js';
export type * from './types.js';
