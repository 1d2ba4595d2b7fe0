import { instances } from './instances.js';
import { instantiate, once } from './instantiate.js';

/** Loads only the second module, which `Polygon` and `Arena` are in. */
// Marked pure, so that a bundle that never asks for it drops the second module.
export const initExtras: () => Promise<void> = /* @__PURE__ */ once(async () => {
  const [glue, bytes] = await Promise.all([import('../generated/extras.js'), import('../generated/extras-bytes.js')]);
  instances.extras = await instantiate(glue, bytes.unpack());
});
