// The queries that a basic figure does not download.

export { distance } from './distance.js';
export { move } from './move.js';
export { overlap } from './overlap.js';
export { shapecast } from './shapecast.js';
