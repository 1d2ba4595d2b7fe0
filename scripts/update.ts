// `npm run update` rewrites the committed records that the checks compare with. `npm run update -- hash` does one.

import { writeFileSync } from 'node:fs';
import { buildPackage } from './build/package.js';
import { API_REPORT, reportApi } from './checks/api-report.js';
import { fromRoot } from './lib/paths.js';
import { runSteps } from './lib/steps.js';
import { buildWasm } from './lib/wasm.js';

async function updateHash(): Promise<void> {
  // Tests are not type-checked, so the compiler is kept from following this import.
  const { hashQueries } = await import(new URL('../www/test/same-bits/workload.ts', import.meta.url).href);
  const hashes = JSON.stringify(await hashQueries(), null, 2);
  writeFileSync(fromRoot('crate/tests/fixtures/same-bits.json'), `${hashes}\n`);
  console.log(hashes);
}

async function updateApiReport(): Promise<void> {
  await buildPackage();
  writeFileSync(fromRoot(API_REPORT), await reportApi());
}

await buildWasm();
await runSteps({ hash: updateHash, api: updateApiReport }, process.argv.slice(2));
