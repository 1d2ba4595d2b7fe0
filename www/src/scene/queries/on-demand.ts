// The queries that a basic figure does not download.

export { distance } from './distance.js';
export { overlap } from './overlap.js';
export { shapecast } from './shapecast.js';
