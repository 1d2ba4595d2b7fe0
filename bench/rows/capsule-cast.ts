import type { Row } from '../row.js';
import { sweepRaces } from '../sweeps.js';

export const row: Row = {
  id: 'capsule-cast',
  order: 52,
  work: '`shapeCast` of a capsule',
  target: 2,
  isHeadline: true,
  races: (inputs) => sweepRaces(inputs, (size) => ({ type: 'capsule', radius: size / 2, halfHeight: size })),
};
