// The queries that a basic figure does not download. Kinds load one at a time, so one file saves round trips at start-up.

export { distance } from './distance.js';
export { move } from './move.js';
export { overlap } from './overlap.js';
export { shapecast } from './shapecast.js';
