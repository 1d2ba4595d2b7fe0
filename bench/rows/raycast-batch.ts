import { batchRaces } from '../mesh-rays.js';
import type { Row } from '../row.js';

export const row: Row = {
  id: 'batch',
  order: 10,
  work: '`raycastBatch`, random rays',
  target: 12,
  isHeadline: true,
  races: (inputs) => batchRaces(inputs, 'random'),
};
