import { onDemand } from '../core/on-demand.js';

/** The code that answers 2D lines, with the part of the core that it asks. */
export const planarAnswers = onDemand(async () => {
  const module = await import('./planar/answers.js');
  await module.initExtras();
  return module;
});
