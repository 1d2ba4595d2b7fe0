// Only the playground imports this table, which keeps what is in it out of figures.

import type { LineTools } from '../shapes/kind.js';
import { SHAPE_TOOLS } from '../shapes/table.js';
import { AUTHORING_TOOLS } from './authoring/tools.js';
import { rayTools, spherecastTools } from './queries/cast.js';
import { closestTools } from './queries/closest.js';
import { distanceTools } from './queries/distance.js';
import type { QueryType } from './queries/index.js';
import { moveTools } from './queries/move.js';
import { overlapTools } from './queries/overlap.js';
import { shapecastTools } from './queries/shapecast.js';

const QUERY_TOOLS: Record<QueryType, LineTools> = {
  ray: rayTools,
  spherecast: spherecastTools,
  closest: closestTools,
  shapecast: shapecastTools,
  overlap: overlapTools,
  distance: distanceTools,
  move: moveTools,
};

/** The icon and the first values of each shape, query, mark and value. */
export const LINE_TOOLS: Readonly<Record<string, LineTools | undefined>> = {
  ...SHAPE_TOOLS,
  ...QUERY_TOOLS,
  ...AUTHORING_TOOLS,
};
