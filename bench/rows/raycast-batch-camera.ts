import { batchRaces } from '../mesh-rays.js';
import type { Row } from '../row.js';

export const row: Row = {
  id: 'batch-camera',
  order: 12,
  work: "`raycastBatch`, a camera's rays",
  target: 10,
  isHeadline: true,
  races: (inputs) => batchRaces(inputs, 'camera'),
};
