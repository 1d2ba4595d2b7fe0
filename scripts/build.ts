// `npm run build`: the library into dist/, and the playground into site/. With `-- --bundles`, only what a browser loads.

import { buildBundles, buildPackage } from './build/package.js';
import { buildReferences, linkReferences } from './build/references.js';
import { fromRoot } from './lib/paths.js';

if (process.argv.includes('--bundles')) {
  await buildBundles();
} else {
  linkReferences();
  await buildPackage();
  await buildReferences(fromRoot('site/api'));
}
