import { onDemand } from '../core/on-demand.js';

/** All that a figure needs for marks and expressions. Code that shows such a scene awaits its `load` first. */
export const authoredFigure = onDemand(() => import('./authored-figure.js'));
