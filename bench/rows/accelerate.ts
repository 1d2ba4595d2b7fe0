import { sceneMakers } from '../inputs/scenes.js';
import { accelerateRaces } from '../peers/plain-three.js';
import type { Row } from '../row.js';

export const row: Row = {
  id: 'accelerate',
  order: 210,
  work: '`intersectObject` after `accelerate`',
  target: 5,
  races: (inputs) => accelerateRaces(sceneMakers(inputs), inputs.queries(256)),
};
