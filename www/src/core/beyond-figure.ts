/**
 * The code behind the methods of `World` that a basic figure does not download. Each takes the raw world, or the
 * world as a `Resource`, since to import `world.ts` would make a circle.
 */

export { explainSlide, moveAndSlide } from './character/slide.js';
export { distance, explainDistance, explainSeparation } from './distance.js';
export { explainOverlaps } from './explain/overlaps.js';
export { filteredCall, filteredQuery } from './filter.js';
export { fall } from './picking/fall.js';
export { pick } from './picking/pick.js';
export { selectTarget } from './picking/target.js';
export { probeContacts } from './probe.js';
export { overlaps, sensorEvents, trianglesIn } from './region.js';
export { explainShapeCast, shapeCast, shapeCastAll } from './shape-cast.js';
