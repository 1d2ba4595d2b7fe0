// The code behind the keys of a body that few scenes have. A figure loads it when it meets one.

export { editInGroup, groupAmong, poseInGroup } from './groups.js';
export { hullAround } from './hull-collider.js';
export { boxAroundSheared, editOfMatrix, poseOfMatrix } from './matrix.js';
export { meshPart } from './mesh-part.js';
