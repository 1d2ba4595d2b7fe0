import { oneQuad } from '../inputs/scenes.js';
import { accelerateRaces } from '../peers/plain-three.js';
import type { Row } from '../row.js';

export const row: Row = {
  id: 'accelerate-quad',
  order: 211,
  work: 'The same, on a scene of one quad',
  target: 0.91,
  races: (inputs) => accelerateRaces(inputs.wants('one quad') ? [['one quad', oneQuad]] : [], inputs.queries(20_000)),
};
