import { onDemand } from '../../core/on-demand.js';

export const rareKeys = onDemand(() => import('./rare-keys.js'));
