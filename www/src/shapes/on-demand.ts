// The shapes that a basic figure does not download. They come together, since each file's name costs a figure bytes.

export { cone } from './cone.js';
export { cylinder } from './cylinder.js';
export { heightfield } from './heightfield.js';
export { hull } from './hull.js';
