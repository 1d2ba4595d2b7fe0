import type { Row } from '../row.js';
import { SWEEP_PEERS, sweepRaces } from '../sweeps.js';

export const row: Row = {
  id: 'capsule-cast',
  order: 52,
  work: '`shapeCast` of a capsule',
  peer: SWEEP_PEERS,
  target: 1,
  races: (inputs) => sweepRaces(inputs, (size) => ({ type: 'capsule', radius: size / 2, halfHeight: size })),
};
