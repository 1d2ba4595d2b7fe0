/**
 * The code behind the methods of `World` that a basic figure does not download. Each takes the raw world, or the
 * world as a `Resource`, since to import `world.ts` would make a circle.
 */

export { fall } from './picking/fall.js';
export { pick } from './picking/pick.js';
export { selectTarget } from './picking/target.js';
