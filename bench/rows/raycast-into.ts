import type { Hit } from '../../www/src/core/index.js';
import { singleRayRaces } from '../mesh-rays.js';
import type { Row } from '../row.js';

export const row: Row = {
  id: 'raycast-into',
  order: 22,
  work: 'One `raycast`, with `into`',
  target: 6,
  isHeadline: true,
  races: (inputs) =>
    singleRayRaces(inputs, (world) => {
      const options = { into: {} as Hit };
      return (ray) => world.raycast(ray, options);
    }),
};
