import type { Row } from '../row.js';
import { sweepRaces } from '../sweeps.js';

export const row: Row = {
  id: 'box-cast',
  order: 54,
  work: '`shapeCast` of a box',
  target: 2,
  isHeadline: true,
  races: (inputs) => sweepRaces(inputs, (size) => ({ type: 'box', halfExtents: [size, size / 2, size] })),
};
