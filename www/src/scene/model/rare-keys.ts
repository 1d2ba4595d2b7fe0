// The code behind the keys of a body that few scenes have. A figure loads it when it meets one.

export { hullAround } from './hull-collider.js';
export { boxAroundSheared, editOfMatrix, poseOfMatrix } from './matrix.js';
