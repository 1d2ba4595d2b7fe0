import type { Row } from '../row.js';
import { SWEEP_PEERS, sweepRaces } from '../sweeps.js';

export const row: Row = {
  id: 'box-cast',
  order: 54,
  work: '`shapeCast` of a box',
  peer: SWEEP_PEERS,
  target: 1,
  races: (inputs) => sweepRaces(inputs, (size) => ({ type: 'box', halfExtents: [size, size / 2, size] })),
};
