import { singleRayRaces } from '../mesh-rays.js';
import type { Row } from '../row.js';

export const row: Row = {
  id: 'raycast',
  order: 20,
  work: 'One `raycast`',
  target: 5,
  isHeadline: true,
  races: (inputs) => singleRayRaces(inputs, (world) => (ray) => world.raycast(ray)),
};
