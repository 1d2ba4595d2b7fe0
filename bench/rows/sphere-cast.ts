import type { Row } from '../row.js';
import { SWEEP_PEERS, sweepRaces } from '../sweeps.js';

export const row: Row = {
  id: 'sphere-cast',
  order: 50,
  work: '`sphereCast`',
  peer: SWEEP_PEERS,
  target: 2,
  races: (inputs) => sweepRaces(inputs, (size) => ({ type: 'sphere', radius: size })),
};
