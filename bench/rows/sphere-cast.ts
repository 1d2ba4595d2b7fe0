import type { Row } from '../row.js';
import { sweepRaces } from '../sweeps.js';

export const row: Row = {
  id: 'sphere-cast',
  order: 50,
  work: '`sphereCast`',
  target: 4,
  isHeadline: true,
  races: (inputs) => sweepRaces(inputs, (size) => ({ type: 'sphere', radius: size })),
};
